// Whatever the input and the room, the pieces of a call together are its whole result, and it stops
// when it is told to.
#include "trial.hpp"

#include <frusta/frusta.hpp>

#include <algorithm>

namespace frusta::fuzz {
namespace {

using Numbers = std::span<std::uint32_t>;

/// `whole(room)` and `in_pieces(room, receiver)` list at most `most_each` numbers for each input.
template <class Whole, class InPieces>
void compare_pieces(Trial& t, std::size_t inputs, std::size_t most_each, Whole whole,
                    InPieces in_pieces) {
    const Numbers all = t.array<std::uint32_t>(inputs * most_each);
    const Result<std::size_t> total = whole(all);

    const Numbers room = t.array<std::uint32_t>(most_each + t.count());
    const std::size_t wanted = t.flip() ? SIZE_MAX : 1 + t.below(3);
    std::size_t pieces = 0;
    std::vector<std::uint32_t> joined;
    const auto receive = [&](std::size_t count) {
        require(count > 0 && count <= room.size(), "a piece is not empty, and fits its room");
        require(pieces < wanted, "no piece follows a stop");
        joined.insert(joined.end(), room.data(), room.data() + count);
        return ++pieces < wanted;
    };
    const Result<std::size_t> delivered = in_pieces(room, receive);
    require(delivered.has_value() == total.has_value(), "both forms refuse the same input");
    require(joined.size() == (delivered ? *delivered : 0), "the count is that of the pieces");
    if (total) {
        require(pieces == wanted ? joined.size() <= *total : joined.size() == *total,
                "only a stop leaves results out");
        require(std::ranges::equal(joined, all.first(joined.size())), "the pieces are the whole");
    }
}

/// Compares `call` with `call##_in_pieces`. The arguments are those before the room.
#define COMPARE_LISTS(inputs, call, ...)                                                           \
    compare_pieces(                                                                                \
        t, inputs, 1, [&](Numbers room) { return call(__VA_ARGS__, room); },                       \
        [&](Numbers room, auto& receive) { return call##_in_pieces(__VA_ARGS__, room, receive); })

template <class Camera, class Cloud>
void visible_pieces(Trial& t, const Camera& camera, const Cloud& cloud) {
    compare_pieces(
        t, cloud.size(), 1,
        [&](Numbers room) { return project_visible(camera, cloud, {.index = room}); },
        [&](Numbers room, auto& receive) {
            return project_visible_in_pieces(camera, cloud, {.index = room}, receive);
        });
}

void pieces_of_points(Trial& t, const Projector& projector, const ConvexVolume& volume) {
    const Positions points = t.positions(t.count());
    const ScreenArea area = {t.number(), t.number(), t.number_or(100), t.number_or(100)};
    visible_pieces(t, projector, points);
    COMPARE_LISTS(points.size(), volume.cull, points);
    COMPARE_LISTS(points.size(), select_points, volume, points);
    if (const Result<BakedStore> baked = BakedStore::create(points)) {
        visible_pieces(t, projector, *baked);
        COMPARE_LISTS(points.size(), select_points, projector, area, *baked);
    }
    const auto camera = CalibratedCamera::create(
        {6, 6, 9, 3, 0, 19, 7}, Distortion::fisheye({0, 0, 0, 0}), {}, t.options());
    visible_pieces(t, camera.value(), points);
}

void pieces_of_bounds(Trial& t, const Projector& projector, const ConvexVolume& volume) {
    const std::size_t count = t.count();
    const Boxes boxes = t.boxes(count);
    const Strided<const float> floats = t.floats(count, 12);
    const Objects objects = {
        boxes, ModelMatrices::row_major_3x4(floats.data(), count, floats.stride_bytes())};
    const Meshlets meshlets = {{boxes.min, t.floats(count)}, boxes.max, t.floats(count)};
    const Frustum frustum = Frustum::of(projector).value();
    const double least_pixels = t.number_or(10);
    COMPARE_LISTS(boxes.size(), frustum.cull, boxes);
    COMPARE_LISTS(boxes.size(), cull_objects, volume, objects);
    COMPARE_LISTS(boxes.size(), cull_by_size, projector, objects, least_pixels);
    COMPARE_LISTS(boxes.size(), cull_meshlets, projector, meshlets);
}

void pieces_of_triangles(Trial& t, const Projector& projector) {
    const Mesh mesh = Mesh::unindexed(t.positions(t.count()), t.enumerator<Topology>(3));
    const std::span<float> scratch = t.array<float>(scratch_size(mesh));
    COMPARE_LISTS(mesh.triangle_count(), cull_triangles, projector, mesh, scratch);
    compare_pieces(
        t, mesh.triangle_count(), max_pieces_per_triangle,
        [&](Numbers room) { return setup_triangles(projector, mesh, scratch, {.source = room}); },
        [&](Numbers room, auto& receive) {
            return setup_triangles_in_pieces(projector, mesh, scratch, {.source = room}, receive);
        });
}

void take_pieces(Input input) {
    const std::span<const Backend> backends = available_backends();
    const Options options = {backends[input.below(backends.size())]};
    Trial t(input, options);
    const Conventions conventions = t.conventions();
    const Result<Projector> projector =
        Projector::create(t.matrix(conventions), Viewport::sized(200, 200), conventions, options);
    if (!projector) {
        return;
    }
    const ConvexVolume volume = ConvexVolume::of(Frustum::of(*projector).value()).value();
    const std::size_t job = t.below(3);
    if (job == 0) {
        pieces_of_points(t, *projector, volume);
    } else if (job == 1) {
        pieces_of_bounds(t, *projector, volume);
    } else {
        pieces_of_triangles(t, *projector);
    }
}

} // namespace
} // namespace frusta::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    frusta::fuzz::take_pieces({bytes, size});
    return 0;
}
