// A distance is a ratio of two linear functions of depth, so the projection kernels compute it.
#include <frusta/linear_depth.hpp>

#include "base/checks.hpp"
#include "exec/in_double.hpp"
#include "kernels/dispatch.hpp"
#include "math/mapping.hpp"
#include "math/matrix_checks.hpp"
#include "ops/project/project.hpp"

namespace frusta {

using namespace detail;

Result<LinearDepth> LinearDepth::create(const Mat4& lens, const Viewport& viewport,
                                        const Conventions& conventions,
                                        const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved, check_invertible(viewport, conventions),
                 unless(is_finite(lens), Error::non_finite_matrix));
    const Mat4 m = in_standard_clip(lens, viewport, conventions);
    const bool flat = m(2, 0) == 0 && m(2, 1) == 0 && m(3, 0) == 0 && m(3, 1) == 0;
    const bool perspective = m(3, 2) != 0;
    FRUSTA_CHECK(unless(flat && perspective == (m(3, 3) == 0), Error::not_a_lens));
    FRUSTA_CHECK(unless(m(2, perspective ? 3 : 2) != 0, Error::singular_matrix));

    // With n the normalised depth, the distance is (a n + b) / (c n + d).
    double a = 0;
    double b = 1;
    double c = 0;
    double d = 1;
    if (perspective) {
        c = std::abs(m(3, 2)) / m(2, 3);
        d = -(m(2, 2) / m(3, 2)) * c;
    } else {
        const double forward = forward_z(conventions.handedness);
        a = forward * m(3, 3) / m(2, 2);
        b = -forward * m(2, 3) / m(2, 2);
    }

    LinearDepth linear;
    linear.options_ = *resolved;
    const AxisMap map = axis_map(viewport, conventions, 2);
    const auto set_row = [&](std::size_t row, double slope, double constant) {
        linear.from_depth_(row, 0) = slope / map.scale;
        linear.from_depth_(row, 3) = constant - slope / map.scale * map.offset;
    };
    set_row(0, a, b);
    set_row(3, c, d);
    if (perspective && (d == 0 || d == -c)) {
        const double far_depth = d == 0 ? viewport.min_depth : viewport.max_depth;
        linear.from_depth_ = with_infinity_at(linear.from_depth_, 0, far_depth);
    }

    if (!perspective) {
        // A distance is the constant plus a multiple of the depth, and may be far smaller.
        const double ends[] = {linear.distance(viewport.min_depth),
                               linear.distance(viewport.max_depth)};
        const double smallest =
            (ends[0] < 0) != (ends[1] < 0) ? 0 : std::min(std::abs(ends[0]), std::abs(ends[1]));
        linear.in_double_ =
            std::abs(linear.from_depth_(0, 3)) > most_cancellation * std::max(smallest, 1.0);
    }

    const Result<Projection> projection = plain_projection(linear.from_depth_);
    FRUSTA_CHECK(unless(projection.has_value(), Error::singular_matrix));
    linear.projection_ = *projection;
    return linear;
}

double LinearDepth::distance(double depth) const noexcept {
    const auto row = [&](std::size_t i) { return from_depth_(i, 0) * depth + from_depth_(i, 3); };
    // Adding zero turns -0 into +0, so that the far end of an infinite lens is +infinity.
    return row(0) / (row(3) + 0.0);
}

Result<void> LinearDepth::distances(const Strided<const float>& depths,
                                    const Strided<float>& out) const noexcept {
    FRUSTA_CHECK(check_input(depths), check_outputs(depths.size(), out));
    const LoadStage loader(options_, depths);
    if (in_double_) {
        map_all(loader, affine_map(from_depth_), Points{out});
    } else {
        project_all(ProjectionInput(loader, projection_, from_depth_), {out});
    }
    return {};
}

} // namespace frusta
