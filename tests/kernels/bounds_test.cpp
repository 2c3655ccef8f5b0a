// Culling boxes, spheres and points, and the box around positions, against the reference.
#include "kernels/bounds_arguments.hpp"

#include <frusta/bounds_of.hpp>

namespace frusta::test {
namespace {

template <class Volume, class Elements>
void classify_or_cull(Trial& trial, const Volume& volume, const Elements& elements) {
    if (trial.random.one_in(2)) {
        volume.classify(elements, trial.output<Containment>(trial.count, 0)).value();
        return;
    }
    record_list(trial, volume.count_kept(elements),
                [&](auto kept) { return volume.cull(elements, kept); });
}

template <class Bounds>
void against_either_volume(Trial& trial, const Bounds& bounds) {
    if (trial.random.one_in(2)) {
        classify_or_cull(trial, trial.camera().frustum(trial.options), bounds);
    } else {
        classify_or_cull(trial, volume_of_any_kind(trial), bounds);
    }
}

TEST_CASE("boxes against a volume") {
    compare_with_reference(
        [](Trial& trial) { against_either_volume(trial, boxes_of_any_form(trial)); });
}

TEST_CASE("spheres against a volume") {
    compare_with_reference(
        [](Trial& trial) { against_either_volume(trial, spheres_of_any_form(trial)); });
}

TEST_CASE("points against a volume") {
    compare_with_reference([](Trial& trial) {
        const Positions points = trial.positions(trial.count);
        classify_or_cull(trial, volume_of_any_kind(trial), points);
    });
}

TEST_CASE("the box around positions") {
    compare_with_reference([](Trial& trial) {
        const auto [low, high] = bounds_of(trial.positions(trial.count), trial.options).value();
        for (const double end : {low.x, low.y, low.z, high.x, high.y, high.z}) {
            trial.record(std::bit_cast<std::uint64_t>(end));
        }
    });
}

TEST_CASE("the pinned hash of convex volumes") {
    check_pinned_bounds(0x75C789034A155D13, 0x75C789034A155D13, [](PinnedBounds& pin) {
        const ConvexVolume casters = pin.casters();
        for (const auto& [normal, offset] : casters.planes()) {
            pin.hash.add(std::bit_cast<std::uint64_t>(normal.x + offset));
        }
        std::vector<std::uint32_t> kept(PinnedBounds::count);
        pin.add({kept.data(), casters.cull(pin.boxes(), kept).value()});
        pin.add({kept.data(), casters.cull(pin.spheres(), kept).value()});
        pin.add({kept.data(), casters.cull(pin.boxes().min, kept).value()});
        const Box box = bounds_of(pin.boxes().min.slice(0, 40), casters.options()).value();
        pin.hash.add(std::bit_cast<std::uint64_t>(box.max.y - box.min.z));
    });
}

} // namespace
} // namespace frusta::test
