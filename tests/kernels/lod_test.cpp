// Sizes on screen, nearest w and meshlets, against the reference.
#include "kernels/bounds_arguments.hpp"

#include <frusta/level_of_detail.hpp>
#include <frusta/meshlets.hpp>

namespace frusta::test {
namespace {

template <class Bounds>
void measure_from_the_eye(Trial& trial, const Bounds& bounds) {
    const Projector projector = trial.camera().projector(trial.options);
    if (trial.random.one_in(3)) {
        record_list(trial, count_kept_by_size(projector, bounds, 200),
                    [&](auto kept) { return cull_by_size(projector, bounds, 200, kept); });
    } else {
        screen_sizes(projector, bounds, trial.output<float>(trial.count, 0)).value();
        nearest_w(projector, bounds, trial.output<float>(trial.count, 0)).value();
    }
}

TEST_CASE("sizes and nearest w of bounds") {
    compare_with_reference([](Trial& trial) {
        const Objects objects = objects_of_any_form(trial);
        if (trial.random.one_in(2)) {
            measure_from_the_eye(trial, objects);
        } else if (objects.has_spheres()) {
            measure_from_the_eye(trial, objects.spheres());
        } else {
            measure_from_the_eye(trial, objects.boxes());
        }
    });
}

TEST_CASE("meshlets") {
    compare_with_reference([](Trial& trial) {
        const Meshlets meshlets = {spheres_of_any_form(trial), trial.positions(trial.count),
                                   trial.floats(trial.count)};
        const Projector projector = trial.camera().projector(trial.options);
        record_list(trial, count_kept_meshlets(projector, meshlets),
                    [&](auto kept) { return cull_meshlets(projector, meshlets, kept); });
    });
}

TEST_CASE("the pinned hash of levels of detail") {
    check_pinned_bounds(0xBDED7373E6A9D75B, 0x68C5125B41C5BF33, [](PinnedBounds& pin) {
        std::vector<float> values(PinnedBounds::count);
        std::vector<std::uint32_t> kept(PinnedBounds::count);
        const auto add_all = [&](const auto& bounds) {
            screen_sizes(pin.projector, bounds, values).value();
            pin.add(values);
            nearest_w(pin.projector, bounds, values).value();
            pin.add(values);
            pin.add({kept.data(), cull_by_size(pin.projector, bounds, 100, kept).value()});
        };
        add_all(pin.boxes());
        add_all(pin.spheres());
        add_all(Objects(pin.boxes(), pin.models()));
        add_all(Objects(pin.spheres(), pin.models()));
        const Meshlets meshlets = {pin.spheres(), pin.boxes().max, pin.spheres().radii};
        pin.add({kept.data(), cull_meshlets(pin.projector, meshlets, kept).value()});
    });
}

} // namespace
} // namespace frusta::test
