// A block is small, so a lens is nearly linear across it. The pixels of the centres of two opposite
// faces then give the picture of its edges along that axis, and those give its outline.
#include "ops/points/lens_footprints.hpp"

#include "kernels/points/table.hpp"
#include "math/vec3_math.hpp"
#include "ops/baked/baked_culling.hpp"

namespace frusta::detail {
namespace {

constexpr std::size_t faces = 6;
constexpr std::size_t boxes_at_once = 16;

struct FacePixel {
    float x;
    float y;
    std::uint8_t flags;
};

void list_face_centers(const Box& box, Vec3* out) {
    const Vec3 center = 0.5 * box.min + 0.5 * box.max;
    for (const Vec3& side : {box.min, box.max}) {
        *out++ = {side.x, center.y, center.z};
        *out++ = {center.x, side.y, center.z};
        *out++ = {center.x, center.y, side.z};
    }
}

float footprint_from_faces(const Box& box, const Vec3& eye, const FacePixel* pixels) {
    const auto has_no_pixel = [](const FacePixel& face) {
        return (face.flags & (flag::behind | flag::invalid)) != 0;
    };
    if (std::any_of(pixels, pixels + faces, has_no_pixel)) {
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
    const auto edge = [&, scale = distance / least_distance](std::size_t axis) {
        const FacePixel& low = pixels[axis];
        const FacePixel& high = pixels[axis + 3];
        return scale * (Vec3{high.x, high.y, 0} - Vec3{low.x, low.y, 0});
    };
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
    for_each_piece(blocks, boxes_at_once, [&](Range some) {
        Box boxes[boxes_at_once];
        Vec3 centers[boxes_at_once * faces];
        for (std::size_t i = 0; i < some.count; ++i) {
            boxes[i] = box_of_block(cloud, some.first + i);
            list_face_centers(boxes[i], centers + i * faces);
        }
        const std::size_t count = some.count * faces;
        FacePixel pixels[boxes_at_once * faces];
        // Nothing can be wrong with these buffers.
        static_cast<void>(camera.project(Positions::packed_doubles(&centers[0].x, count),
                                         {.x = {&pixels[0].x, count, sizeof(FacePixel)},
                                          .y = {&pixels[0].y, count, sizeof(FacePixel)},
                                          .flags = {&pixels[0].flags, count, sizeof(FacePixel)}}));
        for (std::size_t i = 0; i < some.count; ++i) {
            *out++ = footprint_from_faces(boxes[i], camera.position(), pixels + i * faces);
        }
    });
}

} // namespace frusta::detail
