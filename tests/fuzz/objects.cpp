// Runs one call on volumes, objects or their detail twice from the same bytes, on a SIMD backend
// and on the scalar reference. Errors, counts and outputs must agree bit for bit.
#include "trial.hpp"

#include <frusta/bounds_of.hpp>
#include <frusta/level_of_detail.hpp>
#include <frusta/meshlets.hpp>
#include <frusta/object_culling.hpp>
#include <frusta/world_bounds.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace frusta::fuzz {
namespace {

Spheres any_spheres(Trial& t, std::size_t count) {
    if (t.flip()) {
        return {t.positions(count), t.floats(t.about(count))};
    }
    const Strided<const float> rows = t.floats(count, 4);
    return Spheres::interleaved(rows.data(), rows.size(), rows.stride_bytes());
}

Objects any_objects(Trial& t) {
    constexpr decltype(&ModelMatrices::row_major_3x4) layouts[] = {
        ModelMatrices::row_major_3x4, ModelMatrices::column_major_3x4, ModelMatrices::row_major_4x4,
        ModelMatrices::column_major_4x4};
    const std::size_t count = t.count();
    const std::size_t layout = t.below(4);
    const Strided<const float> floats = t.floats(t.about(count), layout < 2 ? 12 : 16);
    const ModelMatrices models =
        layouts[layout](floats.data(), floats.size(), floats.stride_bytes());
    return t.flip() ? Objects(t.boxes(count), models) : Objects(any_spheres(t, count), models);
}

Result<ConvexVolume> any_volume(Trial& t, const Projector& projector) {
    const Frustum frustum = Frustum::of(projector).value();
    t.note(static_cast<std::uint64_t>(frustum.corners().error()));
    if (t.flip()) {
        return t.flip() ? ConvexVolume::of(frustum) : ConvexVolume::casters(frustum, t.vec3());
    }
    std::vector<Plane> planes(t.rarely() ? 31 + t.below(3) : t.below(5));
    for (Plane& plane : planes) {
        plane = {t.vec3(), t.number()};
    }
    return ConvexVolume::create(planes, t.options());
}

template <class Cull>
void note_list(Trial& t, std::size_t count, Cull cull) {
    const std::span<std::uint32_t> room = t.array<std::uint32_t>(t.about(count));
    const Result<std::size_t> kept = cull(room);
    if (t.succeeded(kept)) {
        for (std::size_t i = 0; i < *kept; ++i) {
            require(room[i] < count && (i == 0 || room[i - 1] < room[i]), "indices ascend");
            t.note(room[i]);
        }
    }
}

void note_written(Trial& t, const Result<void>& result) {
    if (t.succeeded(result)) {
        t.note_outputs();
    }
}

template <class Bounds>
void call_with_bounds(Trial& t, const Projector& projector, const ConvexVolume& volume,
                      const Bounds& bounds) {
    const std::size_t count = bounds.size();
    const double least = t.number_or(10);
    switch (t.below(5)) {
    case 0:
        return note_list(t, count, [&](auto room) {
            if constexpr (std::is_same_v<Bounds, Objects>) {
                return cull_objects(volume, bounds, room);
            } else {
                return volume.cull(bounds, room);
            }
        });
    case 1: {
        const std::vector<ConvexVolume> views(t.below(max_views + 2), volume);
        return note_written(t, view_masks(views, bounds, t.output<std::uint32_t>(count)));
    }
    case 2:
        return note_list(t, count,
                         [&](auto room) { return cull_by_size(projector, bounds, least, room); });
    default:
        const Strided<float> out = t.output<float>(count);
        const Result<void> result =
            t.flip() ? screen_sizes(projector, bounds, out) : nearest_w(projector, bounds, out);
        for (std::size_t i = 0; result && i < out.size(); ++i) {
            require(!std::isnan(*out.slice(i, 1).data()), "a size or a nearest w is never NaN");
        }
        return note_written(t, result);
    }
}

void call_with_objects(Trial& t, const Projector& projector, const ConvexVolume& volume) {
    const Objects objects = any_objects(t);
    const std::size_t count = objects.size();
    switch (t.below(8)) {
    case 0:
        return note_written(t,
                            world_boxes(objects, {t.points(count), t.points(count)}, t.options()));
    case 1:
        return note_written(
            t, world_spheres(objects, {t.points(count), t.output<float>(count)}, t.options()));
    case 2: {
        const Meshlets meshlets = {any_spheres(t, count), t.positions(t.about(count)),
                                   t.floats(t.about(count))};
        return note_list(t, count,
                         [&](auto room) { return cull_meshlets(projector, meshlets, room); });
    }
    case 3: {
        const Positions points = t.positions(count);
        const Result<Box> box = bounds_of(points, t.options());
        t.note(box ? std::bit_cast<std::uint64_t>(box->max.x - box->min.z) : 0);
        return note_list(t, points.size(), [&](auto room) { return volume.cull(points, room); });
    }
    case 4:
        return objects.has_spheres() ? call_with_bounds(t, projector, volume, objects.spheres())
                                     : call_with_bounds(t, projector, volume, objects.boxes());
    default:
        return call_with_bounds(t, projector, volume, objects);
    }
}

std::vector<std::uint64_t> transcript_of_objects(const Input& input, const Options& options) {
    Trial t(input, options);
    const Conventions conventions = t.conventions();
    const Mat4 matrix = t.matrix(conventions);
    const Result<Projector> projector =
        Projector::create(matrix, t.viewport(), conventions, options);
    if (t.succeeded(projector)) {
        const Result<ConvexVolume> volume = any_volume(t, *projector);
        if (t.succeeded(volume)) {
            call_with_objects(t, *projector, *volume);
        }
    }
    return t.transcript();
}

} // namespace
} // namespace frusta::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace frusta;
    fuzz::Input input(bytes, size);
    const std::span<const Backend> backends = available_backends();
    const Backend backend = backends[backends.size() - 1 - input.below(backends.size())];
    const bool fused = input.flip() && backend != Backend::sse2;
    const Arithmetic arithmetic = fused ? Arithmetic::fused : Arithmetic::unfused;
    fuzz::require(fuzz::transcript_of_objects(input, {backend, arithmetic}) ==
                      fuzz::transcript_of_objects(input, {Backend::scalar, arithmetic}),
                  "every backend equals the reference");
    return 0;
}
