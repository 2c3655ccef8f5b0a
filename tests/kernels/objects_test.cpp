// Culling objects, and their world bounds, against the reference.
#include "kernels/bounds_arguments.hpp"

#include <frusta/object_culling.hpp>
#include <frusta/world_bounds.hpp>

namespace frusta::test {
namespace {

TEST_CASE("objects against a volume") {
    compare_with_reference([](Trial& trial) {
        const Objects objects = objects_of_any_form(trial);
        const ConvexVolume volume = volume_of_any_kind(trial);
        record_list(trial, count_kept_objects(volume, objects),
                    [&](auto kept) { return cull_objects(volume, objects, kept); });
    });
}

TEST_CASE("masks of views") {
    compare_with_reference([](Trial& trial) {
        const ConvexVolume views[] = {volume_of_any_kind(trial), volume_of_any_kind(trial),
                                      volume_of_any_kind(trial)};
        const Objects objects = objects_of_any_form(trial);
        const Strided<std::uint32_t> masks = trial.output<std::uint32_t>(trial.count, 0);
        if (trial.random.one_in(2)) {
            view_masks(views, objects, masks).value();
        } else if (objects.has_spheres()) {
            view_masks(views, objects.spheres(), masks).value();
        } else {
            view_masks(views, objects.boxes(), masks).value();
        }
    });
}

TEST_CASE("world bounds of objects") {
    compare_with_reference([](Trial& trial) {
        const Objects objects = objects_of_any_form(trial);
        if (trial.random.one_in(2)) {
            const WorldBoxes out = {point_outputs(trial, trial.count),
                                    point_outputs(trial, trial.count)};
            world_boxes(objects, out, trial.options).value();
        } else {
            const ClipPoints out = trial.float_outputs(trial.count, !trial.random.one_in(4));
            world_spheres(objects, {{out.x, out.y, out.z}, out.w}, trial.options).value();
        }
    });
}

TEST_CASE("the pinned hash of objects") {
    check_pinned_bounds(0xC4C0DB67FFFA8687, 0xB2071BAB7CDBE4D9, [](PinnedBounds& pin) {
        constexpr std::size_t count = PinnedBounds::count;
        const Options& options = pin.projector.options();
        const ConvexVolume views[] = {ConvexVolume::of(Frustum::of(pin.projector).value()).value(),
                                      pin.casters()};
        std::vector<std::uint32_t> words(count);
        std::vector<float> world(6 * count);
        for (const Objects& objects :
             {Objects(pin.boxes(), pin.models()), Objects(pin.spheres(), pin.models())}) {
            pin.add({words.data(), cull_objects(views[0], objects, words).value()});
            view_masks(views, objects, words).value();
            pin.add(words);
            world_boxes(objects, WorldBoxes::interleaved(world.data(), count), options).value();
            pin.add(world);
            world_spheres(objects, WorldSpheres::interleaved(world.data(), count), options).value();
            pin.add(world);
        }
    });
}

} // namespace
} // namespace frusta::test
