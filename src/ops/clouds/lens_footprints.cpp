// A block is small, so a lens is nearly linear across it. The pixels of the centres of two opposite
// faces then give the picture of its edges along that axis, and those give its outline.
#include "ops/clouds/lens_footprints.hpp"

#include "kernels/points/table.hpp"
#include "math/vec3_math.hpp"
#include "ops/calibrated/calibrated_input.hpp"
#include "ops/clouds/baked_culling.hpp"

namespace frusta::detail {
namespace {

constexpr std::size_t faces = 6;
constexpr std::size_t boxes_at_once = 4; // This is at the bottom of a deep stack.
constexpr std::size_t faces_at_once = boxes_at_once * faces;

/// Of one box: the three low faces, then the three high ones.
struct FacePixels {
    const float* x;
    const float* y;
    const std::uint8_t* flags;
};

void list_face_centers(const Box& box, Vec3* out) {
    const Vec3 center = 0.5 * box.min + 0.5 * box.max;
    for (const Vec3& side : {box.min, box.max}) {
        *out++ = {side.x, center.y, center.z};
        *out++ = {center.x, side.y, center.z};
        *out++ = {center.x, center.y, side.z};
    }
}

float footprint_from_faces(const Box& box, const Vec3& eye, const FacePixels& pixels) {
    const auto has_no_pixel = [](std::uint8_t flags) {
        return (flags & (flag::behind | flag::invalid)) != 0;
    };
    if (std::any_of(pixels.flags, pixels.flags + faces, has_no_pixel)) {
        return boundless_footprint;
    }
    const Vec3 half = 0.5 * (box.max - box.min);
    const Vec3 to_center = box.min + half - eye;
    const double distance = std::sqrt(dot(to_center, to_center));
    const double least_distance = distance - std::sqrt(dot(half, half));
    if (!(least_distance > distance * least_share_of_w)) {
        return boundless_footprint;
    }
    // At the scale of the nearest corner, so as to err on the large side.
    const double scale = distance / least_distance;
    const auto pixel = [&](std::size_t face) { return Vec3{pixels.x[face], pixels.y[face], 0}; };
    const auto edge = [&](std::size_t axis) { return scale * (pixel(axis + 3) - pixel(axis)); };
    double area = 0;
    double extent = 0; // What a box as thin as a wire covers.
    for (std::size_t axis = 0; axis < 3; ++axis) {
        area += std::abs(cross(edge(axis), edge((axis + 1) % 3)).z);
        extent += std::abs(edge(axis).x) + std::abs(edge(axis).y);
    }
    const double covered = std::max(area, extent);
    return covered < boundless_footprint ? static_cast<float>(covered) : boundless_footprint;
}

} // namespace

void lens_footprints(const CalibratedCamera& camera, const BakedCloud& cloud, Range blocks,
                     float* out) noexcept {
    Box boxes[boxes_at_once];
    Vec3 centers[faces_at_once];
    const Positions positions = Positions::packed_doubles(&centers[0].x, faces_at_once);
    const CalibratedInput input(camera, LoadStage(camera.options(), positions));
    for_each_piece(blocks, boxes_at_once, [&](Range some) {
        for (std::size_t i = 0; i < some.count; ++i) {
            boxes[i] = box_of_block(cloud, some.first + i);
            list_face_centers(boxes[i], centers + i * faces);
        }
        float x[faces_at_once];
        float y[faces_at_once];
        float depth[faces_at_once];
        std::uint8_t flags[faces_at_once];
        input.project({0, some.count * faces}, {x, y, depth, nullptr, flags, false});
        for (std::size_t i = 0; i < some.count; ++i) {
            const std::size_t first = i * faces;
            *out++ = footprint_from_faces(boxes[i], camera.position(),
                                          {x + first, y + first, flags + first});
        }
    });
}

} // namespace frusta::detail
