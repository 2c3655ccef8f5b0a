// Single values: matrices, conventions, options and the like.
#include "c_api/translate.hpp"

#include "math/conventions.hpp"

#include <cstring>

namespace frusta::c_api {

Vec3 from_c(const frusta_vec3& vector) noexcept {
    return {vector.x, vector.y, vector.z};
}

Result<Mat4> from_c(const frusta_mat4* matrix) noexcept {
    if (matrix == nullptr) {
        return Error::null_pointer;
    }
    return Mat4::from_column_major(matrix->values);
}

Result<Conventions> from_c(const frusta_conventions* conventions) noexcept {
    FRUSTA_CHECK(check_sized(conventions));
    const auto& [size, handedness, depth_range, reversed_depth, clip_y, window_y] = *conventions;
    const Conventions read = {saturated<Handedness>(handedness), saturated<DepthRange>(depth_range),
                              reversed_depth == 1, saturated<YDirection>(clip_y),
                              saturated<YDirection>(window_y)};
    FRUSTA_CHECK(check_conventions(read), unless(reversed_depth <= 1, Error::unknown_enum_value));
    return read;
}

Result<Viewport> from_c(const frusta_viewport* viewport) noexcept {
    FRUSTA_CHECK(check_sized(viewport));
    return Viewport{viewport->x,      viewport->y,         viewport->width,
                    viewport->height, viewport->min_depth, viewport->max_depth};
}

Result<Options> from_c(const frusta_options* options) noexcept {
    if (options == nullptr) {
        return Options{};
    }
    FRUSTA_CHECK(check_sized(options));
    return Options{saturated<Backend>(options->backend),
                   saturated<Arithmetic>(options->arithmetic),
                   saturated<Streaming>(options->streaming),
                   {options->parallel_for, options->parallel_context, options->workers}};
}

Result<Allocator> from_c(const frusta_allocator* allocator) noexcept {
    if (allocator == nullptr) {
        return Allocator{};
    }
    FRUSTA_CHECK(check_sized(allocator));
    return Allocator{allocator->allocate, allocator->deallocate, allocator->context};
}

Result<ReceiverFromC> from_c(frusta_piece_receiver receiver) noexcept {
    FRUSTA_CHECK(unless(receiver.receive != nullptr, Error::null_pointer));
    return ReceiverFromC{receiver};
}

Result<PinholeLens> from_c(const frusta_pinhole_lens* lens) noexcept {
    FRUSTA_CHECK(check_sized(lens));
    return PinholeLens{lens->fx,     lens->fy,
                       lens->cx,     lens->cy,
                       lens->skew,   lens->width,
                       lens->height, lens->z_near,
                       lens->z_far,  saturated<PixelCenter>(lens->pixel_center)};
}

Result<OpenCvPose> from_c(const frusta_opencv_pose* pose) noexcept {
    FRUSTA_CHECK(unless(pose != nullptr, Error::null_pointer));
    OpenCvPose read = {.translation = from_c(pose->translation)};
    std::memcpy(read.rotation, pose->rotation, sizeof read.rotation);
    return read;
}

frusta_vec3 to_c(const Vec3& vector) noexcept {
    return {vector.x, vector.y, vector.z};
}

frusta_mat4 to_c(const Mat4& matrix) noexcept {
    frusta_mat4 copy;
    std::memcpy(copy.values, matrix.data(), sizeof(copy.values));
    return copy;
}

frusta_box to_c(const Box& box) noexcept {
    return {to_c(box.min), to_c(box.max)};
}

frusta_plane to_c(const Plane& plane) noexcept {
    return {to_c(plane.normal), plane.offset};
}

frusta_conventions to_c(const Conventions& conventions) noexcept {
    return {sizeof(frusta_conventions),    to_c(conventions.handedness),
            to_c(conventions.depth_range), conventions.reversed_depth ? 1U : 0U,
            to_c(conventions.clip_y),      to_c(conventions.window_y)};
}

frusta_viewport to_c(const Viewport& viewport) noexcept {
    const auto& [x, y, width, height, min_depth, max_depth] = viewport;
    return {sizeof(frusta_viewport), x, y, width, height, min_depth, max_depth};
}

frusta_options to_c(const Options& options) noexcept {
    const auto& [run, context, workers] = options.parallel;
    return {sizeof(frusta_options),
            to_c(options.backend),
            to_c(options.arithmetic),
            to_c(options.streaming),
            run,
            context,
            workers};
}

frusta_pinhole_lens to_c(const PinholeLens& lens) noexcept {
    const auto& [fx, fy, cx, cy, skew, width, height, z_near, z_far, pixel_center] = lens;
    return {sizeof(frusta_pinhole_lens),
            to_c(pixel_center),
            fx,
            fy,
            cx,
            cy,
            skew,
            width,
            height,
            z_near,
            z_far};
}

frusta_opencv_pose to_c(const OpenCvPose& pose) noexcept {
    frusta_opencv_pose copy = {{}, to_c(pose.translation)};
    std::memcpy(copy.rotation, pose.rotation, sizeof copy.rotation);
    return copy;
}

frusta_ray to_c(const Ray& ray) noexcept {
    return {to_c(ray.origin), to_c(ray.direction), ray.length};
}

frusta_summary to_c(Summary summary) noexcept {
    return {summary.any, summary.all};
}

} // namespace frusta::c_api
