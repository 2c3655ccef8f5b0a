#include "guarantees/calls.hpp"

#include <frusta/level_of_detail.hpp>
#include <frusta/meshlets.hpp>
#include <frusta/object_culling.hpp>
#include <frusta/world_bounds.hpp>

namespace frusta::test {
namespace {

/// The three forms of a call that lists indices.
template <class Count, class Cull, class InPieces>
void list_three_ways(Rehearsal& r, const char* name, Count count, Cull cull, InPieces in_pieces) {
    std::vector<std::uint32_t> kept(r.count);
    const auto hash_kept = [&](std::size_t size) { r.hash(first_of(kept, size)); };
    r.hash(r.shared(name, count));
    hash_kept(r.shared(name, [&] { return cull(kept); }));
    r.serial(name, [&] { return in_pieces(std::span(kept).first(r.count / 9 + 1), hash_kept); });
}

template <class Bounds>
void view_and_measure(Rehearsal& r, std::span<const ConvexVolume> views, const Bounds& bounds) {
    const Projector projector = r.projector();
    std::vector<std::uint32_t> masks(r.count);
    r.shared("view_masks", [&] { return view_masks(views, bounds, masks); });
    r.hash(masks);
    std::vector<float> values(r.count);
    r.shared("screen_sizes", [&] { return screen_sizes(projector, bounds, values); });
    r.hash(values);
    r.shared("nearest_w", [&] { return nearest_w(projector, bounds, values); });
    r.hash(values);
    list_three_ways(
        r, "cull_by_size", [&] { return count_kept_by_size(projector, bounds, 50); },
        [&](auto& kept) { return cull_by_size(projector, bounds, 50, kept); },
        [&](auto kept, auto& to) {
            return cull_by_size_in_pieces(projector, bounds, 50, kept, to);
        });
}

void place_and_cull(Rehearsal& r, std::span<const ConvexVolume> views, const Objects& objects) {
    view_and_measure(r, views, objects);
    list_three_ways(
        r, "cull_objects", [&] { return count_kept_objects(views[0], objects); },
        [&](auto& kept) { return cull_objects(views[0], objects, kept); },
        [&](auto kept, auto& to) { return cull_objects_in_pieces(views[0], objects, kept, to); });
    std::vector<float> world(6 * r.count);
    r.shared("world_boxes", [&] {
        return world_boxes(objects, WorldBoxes::interleaved(world.data(), r.count), r.options);
    });
    r.hash(world);
    r.shared("world_spheres", [&] {
        return world_spheres(objects, WorldSpheres::interleaved(world.data(), r.count), r.options);
    });
    r.hash(world);
}

void calls(Rehearsal& r) {
    const Frustum frustum = r.camera.frustum(r.options);
    const ConvexVolume views[] = {ConvexVolume::of(frustum).value(),
                                  ConvexVolume::casters(frustum, {1, -2, 0}).value()};
    const Cloud cloud = r.cloud();
    const std::vector<double> doubles(cloud.floats.begin(), cloud.floats.end());
    const std::vector<float> radii(r.count, 0.9f);
    std::vector<float> flattening;
    for (std::size_t i = 0; i < r.count; ++i) {
        flattening.insert(flattening.end(), {1, 0.5, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0});
    }
    const ModelMatrices models = ModelMatrices::row_major_3x4(flattening.data(), r.count);
    // Doubles take the most stack.
    const Boxes boxes = {cloud.positions(), Positions::packed_doubles(doubles.data(), r.count)};
    const Spheres spheres = {cloud.positions(), radii};
    place_and_cull(r, views, {boxes, models});
    place_and_cull(r, views, {spheres, models});
    view_and_measure(r, views, boxes);
    view_and_measure(r, views, spheres);

    const Projector projector = r.projector();
    const Meshlets meshlets = {spheres, boxes.max, radii};
    list_three_ways(
        r, "cull_meshlets", [&] { return count_kept_meshlets(projector, meshlets); },
        [&](auto& kept) { return cull_meshlets(projector, meshlets, kept); },
        [&](auto kept, auto& to) {
            return cull_meshlets_in_pieces(projector, meshlets, kept, to);
        });
}

const Family family("objects", calls);

} // namespace
} // namespace frusta::test
