// Unprojection is projection by the inverse: a matrix, a divide, and an offset. It runs on the
// same kernels.
#include <frusta/unprojector.hpp>

#include "base/checks.hpp"
#include "exec/in_double.hpp"
#include "exec/tasks.hpp"
#include "kernels/dispatch.hpp"
#include "math/halfspaces.hpp"
#include "math/mapping.hpp"
#include "math/view_geometry.hpp"
#include "ops/project/project.hpp"

#include <frusta/model.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <optional>

namespace frusta {
namespace {

using namespace detail;
using Homogeneous = std::array<double, 4>;

Homogeneous times(const Mat4& matrix, double x, double y, double z) {
    Homogeneous product;
    for (std::size_t row = 0; row < 4; ++row) {
        product[row] =
            matrix(row, 0) * x + matrix(row, 1) * y + matrix(row, 2) * z + matrix(row, 3);
    }
    return product;
}

Result<Vec3> divided(const Homogeneous& h, const Vec3& origin) {
    FRUSTA_CHECK(unless(h[3] != 0, Error::point_at_infinity));
    const Vec3 point = {origin.x + h[0] / h[3], origin.y + h[1] / h[3], origin.z + h[2] / h[3]};
    if (!is_finite(point)) {
        return Error::point_at_infinity;
    }
    return point;
}

/// A point to measure from, so that the floats in the kernel are small and do not cancel: the eye,
/// or for a parallel lens the middle of the view.
Vec3 origin_of(const Mat4& from_clip, bool has_eye) {
    const Homogeneous eye = {from_clip(0, 2), from_clip(1, 2), from_clip(2, 2), from_clip(3, 2)};
    const Result<Vec3> origin = divided(has_eye ? eye : times(from_clip, 0, 0, 0.5), {});
    return origin ? *origin : Vec3{};
}

/// The point that batches are measured from in floats, or nothing if they need doubles. That is
/// `origin`, which `from_window` is relative to, unless it lies too far from the near plane, as it
/// does under a very deep parallel lens.
std::optional<Vec3> origin_for_floats(const Mat4& from_window, const Vec3& origin,
                                      const Viewport& v, double near_depth) {
    const auto on_near_plane = [&](double across, double along) {
        return divided(
            times(from_window, v.x + across * v.width, v.y + along * v.height, near_depth), {});
    };
    const Result<Vec3> middle = on_near_plane(0.5, 0.5);
    const Result<Vec3> side = on_near_plane(0, 0.5);
    const Result<Vec3> top = on_near_plane(0.5, 0);
    if (!middle || !side || !top) {
        return origin;
    }
    const double size =
        2 * std::min(largest_magnitude(*side - *middle), largest_magnitude(*top - *middle));
    // A narrow range of depths magnifies the terms that cancel.
    const double magnified = std::max(std::abs(v.min_depth), std::abs(v.max_depth)) /
                             std::abs(v.max_depth - v.min_depth);
    if (largest_magnitude(*middle) * magnified <= most_cancellation * size) {
        return origin;
    }
    // From a near plane at depth 0, the depth's term grows with the result and cancels nothing.
    const Vec3 nearest = origin + *middle;
    if (near_depth == 0 && largest_magnitude(nearest) <= most_cancellation * size) {
        return nearest;
    }
    return std::nullopt;
}

Mat4 window_to_clip(const Viewport& viewport, const Conventions& conventions) {
    Mat4 matrix = Mat4::identity();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const AxisMap map = axis_map(viewport, conventions, axis);
        matrix(axis, axis) = 1 / map.scale;
        matrix(axis, 3) = -map.offset / map.scale;
    }
    return matrix;
}

std::size_t row_stride_of(const DepthImage& image) {
    return image.row_stride_bytes != 0 ? image.row_stride_bytes : image.width * sizeof(float);
}

Error check_image(const DepthImage& image) {
    // Beyond this, a pixel's centre is not a float.
    constexpr std::size_t longest_side = std::size_t{1} << 23;
    FRUSTA_CHECK(
        unless(std::max(image.width, image.height) <= longest_side, Error::invalid_image_size));
    return check_extent(image.first, image.width != 0 ? image.height : 0, row_stride_of(image),
                        image.width * sizeof(float));
}

/// Calls `body(window, pixels)` with the window coordinates of each block of the `rows`.
template <class Body>
void for_each_window_block(const DepthImage& image, Range rows, Body body) {
    Block block;
    float* const xs = block.columns[0];
    float* const ys = block.columns[1];
    for (std::size_t row = rows.first; row < rows.end(); ++row) {
        std::fill_n(ys, std::min(image.width, block_size), static_cast<float>(row) + 0.5f);
        for_each_piece({0, image.width}, block_size, [&](Range columns) {
            const float* depths = advance(image.first, row * row_stride_of(image));
            const float first_center = static_cast<float>(columns.first) + 0.5f;
            for (int i = 0; i < static_cast<int>(columns.count); ++i) {
                xs[i] = first_center + static_cast<float>(i);
            }
            // Copied, because a row stride need not keep floats aligned.
            std::memcpy(block.columns[2], depths + columns.first, columns.count * sizeof(float));
            body(Arrays{xs, ys, block.columns[2], nullptr},
                 Range{row * image.width + columns.first, columns.count});
        });
    }
}

Result<void> unproject_in_double(const Options& options, const DoubleMap& map,
                                 const Positions& window, const AnyPoints& out) {
    FRUSTA_CHECK(check_positions(options, window), out.check(window.size()));
    map_all(LoadStage(options, window), map, out);
    return {};
}

Result<void> unproject_in_double(const Options& options, const DoubleMap& map,
                                 const DepthImage& image, const AnyPoints& out) {
    FRUSTA_CHECK(check_image(image));
    FRUSTA_CHECK(out.check(image.width * image.height));
    Tasks(options.parallel, image.height, image.width).for_each([&](Range rows) {
        for_each_window_block(image, rows, [&](const Arrays& window, Range pixels) {
            map_block(options, map, {window, {}}, out, pixels);
        });
    });
    return {};
}

} // namespace

Result<Unprojector> Unprojector::create(const Mat4& matrix, const Viewport& viewport,
                                        const Conventions& conventions,
                                        const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved, check_invertible(viewport, conventions));
    const Mat4 to_clip = in_standard_clip(matrix, viewport, conventions);
    const Result<Mat4> from_clip = inverse(to_clip);
    FRUSTA_CHECK(from_clip);

    Unprojector unprojector;
    unprojector.options_ = *resolved;
    const bool reversed = conventions.reversed_depth;
    unprojector.near_depth_ = reversed ? viewport.max_depth : viewport.min_depth;
    unprojector.far_depth_ = reversed ? viewport.min_depth : viewport.max_depth;

    const Vec3 origin = unprojector.origin_ = origin_of(*from_clip, !is_parallel(matrix));
    Mat4& from_window = unprojector.from_window_;
    from_window = translation(-1 * origin) * *from_clip * window_to_clip(viewport, conventions);
    std::optional<Vec3> batch_origin = origin;
    if (is_at_infinity(planes_of(to_clip, reversed).back())) {
        from_window = with_infinity_at(from_window, 2, unprojector.far_depth_);
    } else {
        batch_origin = origin_for_floats(from_window, origin, viewport, unprojector.near_depth_);
    }

    const Vec3 offset = batch_origin.value_or(Vec3{});
    unprojector.in_double_ = !batch_origin || is_far_from_origin(offset);
    unprojector.for_batches_ = translation(origin - offset) * from_window;
    const Result<Projection> projection = plain_projection(unprojector.for_batches_, offset);
    FRUSTA_CHECK(unless(projection.has_value(), Error::singular_matrix));
    unprojector.projection_ = *projection;
    return unprojector;
}

Result<void> Unprojector::unproject(const Positions& window, const Points& out) const noexcept {
    if (in_double_) {
        return unproject_in_double(options_, projective_map(from_window_, origin_), window, out);
    }
    return check_and_project(options_, projection_, for_batches_, window, out).error();
}

Result<void> Unprojector::unproject(const Positions& window,
                                    const DoublePoints& out) const noexcept {
    return unproject_in_double(options_, projective_map(from_window_, origin_), window, out);
}

Result<void> Unprojector::unproject_image(const DepthImage& image,
                                          const Points& out) const noexcept {
    if (in_double_) {
        return unproject_in_double(options_, projective_map(from_window_, origin_), image, out);
    }
    FRUSTA_CHECK(check_image(image));
    FRUSTA_CHECK(check_outputs(image.width * image.height, out.x, out.y, out.z));
    const auto& kernels = kernels_for<ProjectKernels>(options_);
    const OutputLayout layout(options_, {out.x, out.y, out.z});
    Tasks(options_.parallel, image.height, image.width).for_each([&](Range rows) {
        for_each_window_block(image, rows, [&](const Arrays& window, Range pixels) {
            const std::size_t count = pixels.count;
            const LoadStage loader(options_, Positions::planar({window.x, count}, {window.y, count},
                                                               {window.z, count}));
            kernels.project(projection_, loader.vertices_from(0), count, layout.from(pixels.first));
        });
    });
    return {};
}

Result<void> Unprojector::unproject_image(const DepthImage& image,
                                          const DoublePoints& out) const noexcept {
    return unproject_in_double(options_, projective_map(from_window_, origin_), image, out);
}

Result<Vec3> Unprojector::unproject_point(double x, double y, double depth) const noexcept {
    if (!is_finite(Vec3{x, y, depth})) {
        return Error::non_finite_value;
    }
    return divided(times(from_window_, x, y, depth), origin_);
}

Result<Ray> Unprojector::pick_ray(double x, double y) const noexcept {
    FRUSTA_CHECK(unless(std::isfinite(x) && std::isfinite(y), Error::non_finite_value));
    // An end lies ahead of the eye if its w is positive. An oblique plane may be met only behind.
    Homogeneous start = times(from_window_, x, y, near_depth_);
    Homogeneous end = times(from_window_, x, y, far_depth_);
    if (start[3] <= 0 && end[3] > 0) {
        std::swap(start, end);
    }
    // The difference of the two ends, multiplied by both w so that one may be zero.
    const auto along = [&](std::size_t axis) {
        return end[axis] * start[3] - start[axis] * end[3];
    };
    const double size = std::hypot(along(0), along(1), along(2));
    FRUSTA_CHECK(unless(size > 0 && std::isfinite(size), Error::non_finite_value));
    const Vec3 direction = Vec3{along(0), along(1), along(2)} / size;
    if (start[3] <= 0) {
        return Ray{origin_, direction, 0};
    }
    const Result<Vec3> origin = divided(start, origin_);
    FRUSTA_CHECK(origin);
    const double both_w = start[3] * end[3];
    return Ray{*origin, direction,
               both_w > 0 ? size / both_w : std::numeric_limits<double>::infinity()};
}

} // namespace frusta
