// Hidden points: each is compared with the nearest depth around its pixel.
#include <frusta/hidden_points.hpp>

#include "exec/tasks.hpp"
#include "kernels/points/depth_keys.hpp"
#include "math/mapping.hpp"
#include "math/vec3_math.hpp"
#include "ops/clouds/plotter.hpp"

namespace frusta {
namespace {

using namespace detail;

/// A tolerance in the world, as a difference of depths.
class DepthTolerance {
public:
    static Result<DepthTolerance> of(const CloudCamera& viewpoint, const HiddenOptions& options) {
        const auto is_valid = [](double value) { return value >= 0 && std::isfinite(value); };
        FRUSTA_CHECK(unless(is_valid(options.tolerance) && is_valid(options.relative_tolerance) &&
                                options.radius <= HiddenOptions::max_radius,
                            Error::invalid_tolerance));
        const auto* const projector = camera_as<Projector>(viewpoint);
        if (projector == nullptr || (options.tolerance == 0 && options.relative_tolerance == 0)) {
            return DepthTolerance(Depths::distances, options.tolerance, options.relative_tolerance);
        }
        const Viewport& viewport = projector->viewport();
        const Mat4 to_clip =
            in_standard_clip(projector->matrix(), viewport, projector->conventions());
        const Result<Mat4> back = inverse(to_clip);
        FRUSTA_CHECK(back);
        // Along a ray only depth changes, so this column of the inverse says how a point moves.
        const Vec3 along_ray = {(*back)(0, 2), (*back)(1, 2), (*back)(2, 2)};
        const double inv_w_per_depth = std::abs((*back)(3, 2));
        const double depth_range = std::abs(viewport.max_depth - viewport.min_depth);
        if (inv_w_per_depth == 0) {
            return DepthTolerance(Depths::parallel,
                                  options.tolerance * depth_range / length(along_ray), 0);
        }
        const double w_per_unit = length({to_clip(3, 0), to_clip(3, 1), to_clip(3, 2)});
        return DepthTolerance(Depths::perspective, options.tolerance * w_per_unit,
                              options.relative_tolerance, depth_range / inv_w_per_depth);
    }

    /// Whether something `gap` nearer in depth hides a point.
    bool is_exceeded(double gap, double depth, double inv_w) const {
        switch (depths_) {
        case Depths::distances:
            return gap > fixed_ + relative_ * std::abs(depth);
        case Depths::parallel:
            return gap > fixed_ * inv_w;
        case Depths::perspective:
            break;
        }
        // Moving a point this share of the way to the eye multiplies its 1 / w by 1 / (1 - share).
        const double share = fixed_ * inv_w + relative_;
        return gap * (1 - share) > depth_per_inv_w_ * inv_w * share;
    }

private:
    enum class Depths { distances, parallel, perspective };

    DepthTolerance(Depths depths, double fixed, double relative, double depth_per_inv_w = 0)
        : depths_(depths), fixed_(fixed), relative_(relative), depth_per_inv_w_(depth_per_inv_w) {}

    Depths depths_;
    double fixed_;
    double relative_;
    double depth_per_inv_w_;
};

/// The least word within `radius` of a pixel, and within the viewport.
std::uint64_t nearest_around(const ImageState& image, const ImageMapping& mapping,
                             std::uint32_t offset, std::size_t radius) {
    const auto around = [&](const ImageAxis& axis, std::size_t pixel) {
        const std::size_t first =
            std::max(pixel, static_cast<std::size_t>(axis.first_pixel) + radius) - radius;
        const std::size_t last =
            std::min(pixel + radius, static_cast<std::size_t>(axis.last_pixel));
        return Range{first, last + 1 - first};
    };
    const Range columns = around(mapping.x, offset % mapping.row_pitch);
    const Range rows = around(mapping.y, offset / mapping.row_pitch);
    std::uint64_t nearest = empty_pixel;
    for (std::size_t row = rows.first; row < rows.end(); ++row) {
        const std::uint64_t* const first = pixels_of(image) + row * image.width + columns.first;
        for (const std::uint64_t word : std::span(first, columns.count)) {
            nearest = std::min(nearest, word);
        }
    }
    return nearest;
}

} // namespace

Result<std::size_t> find_hidden(const CameraRef& camera, const CloudRef& cloud,
                                const PointImage& image, const Strided<Sight>& out,
                                const HiddenOptions& options) noexcept {
    const CloudCamera viewpoint(camera);
    const ImageState& state = image.internal_state();
    const Result<ImageMapping> mapping = mapping_onto(state, viewpoint);
    const Result<DepthTolerance> tolerance = DepthTolerance::of(viewpoint, options);
    const Result<StoredCloud> stored = StoredCloud::of(cloud, viewpoint.options);
    FRUSTA_CHECK(mapping, tolerance, stored);
    FRUSTA_CHECK(check_outputs(stored->input_size, out));

    if (out.wanted()) {
        for (std::size_t i = 0; i < out.size(); ++i) {
            *element(out, i) = Sight::out_of_view;
        }
    }
    const auto judge = [&](const ProjectedPoints& points, std::size_t count) {
        PointFragments fragments;
        kernels_for<PointKernels>(viewpoint.options)
            .locate(*mapping, points, count, fragments.arrays());
        std::size_t hidden = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t nearest =
                key_of_pixel(nearest_around(state, *mapping, fragments.offset[i], options.radius));
            const double depth = points.depth[i];
            const bool is_hidden =
                nearest < fragments.key[i] &&
                tolerance->is_exceeded(std::abs(depth - depth_of_key(nearest, mapping->key_flip)),
                                       depth, points.inv_w[i]);
            if (out.wanted()) {
                *element(out, points.index[i]) = is_hidden ? Sight::hidden : Sight::seen;
            }
            hidden += is_hidden ? 1U : 0U;
        }
        return hidden;
    };
    const CloudView view(viewpoint, *stored, {.wants_inv_w = true});
    const std::size_t work_each = 2 * options.radius + 4;
    return Tasks(viewpoint.options.parallel, stored->positions.size(), work_each)
        .sum([&](Range range) {
            std::size_t hidden = 0;
            view.for_each_batch(range, [&](const ProjectedPoints& points, std::size_t count) {
                hidden += judge(points, count);
            });
            return hidden;
        });
}

} // namespace frusta
