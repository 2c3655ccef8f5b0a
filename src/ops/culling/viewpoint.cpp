#include "ops/culling/viewpoint.hpp"

#include "base/checks.hpp"
#include "math/halfspaces.hpp"
#include "math/mapping.hpp"
#include "math/view_geometry.hpp"

#include <limits>

namespace frusta::detail {
namespace {

/// `x_scale` and `y_scale` take a length at a distance of 1 to normalised coordinates. Where pixels
/// are not square, a size counts the narrower way.
Result<Viewpoint> narrowed_viewpoint(const Vec3& eye, float spread, double x_scale, double y_scale,
                                     const Viewport& viewport) {
    const double pixels = std::max(x_scale * viewport.width, y_scale * std::abs(viewport.height));
    constexpr double largest = std::numeric_limits<float>::max();
    FRUSTA_CHECK(unless(largest_magnitude(eye) <= largest && pixels <= largest &&
                            pixels >= std::numeric_limits<float>::min(),
                        Error::non_finite_value));
    Viewpoint view = {{}, {}, spread, static_cast<float>(pixels)};
    const double exact[] = {eye.x, eye.y, eye.z};
    for (std::size_t k = 0; k < 3; ++k) {
        view.eye[k] = static_cast<float>(exact[k]);
        view.eye_rest[k] = static_cast<float>(exact[k] - view.eye[k]);
    }
    return view;
}

Mat4 to_standard_clip(const Projector& projector) {
    return in_standard_clip(projector.matrix(), projector.viewport(), projector.conventions());
}

} // namespace

Vec3 origin_for(const Projector& projector, bool doubles) noexcept {
    const Mat4& matrix = projector.matrix();
    if (!doubles) {
        return {};
    }
    if (const std::optional<PreparedView>& view = projector.internal_view()) {
        return view->origin_of_doubles;
    }
    if (!is_parallel(matrix)) {
        return zero_of_rows(matrix, 3).value_or(Vec3{});
    }
    // A parallel lens may be very deep, so the origin keeps its own depth if that is in range.
    Mat4 anchored = matrix;
    anchored(2, 3) = std::abs(matrix(2, 3)) <= std::abs(matrix(3, 3)) ? 0 : matrix(2, 3);
    return zero_of_rows(anchored, 2).value_or(Vec3{});
}

Result<Viewpoint> viewpoint_of(const Projector& projector, const Mat4& matrix,
                               const Vec3& origin) noexcept {
    const Vec3 x = gradient_of_row(matrix, 0);
    const Vec3 y = gradient_of_row(matrix, 1);
    if (is_parallel(matrix)) {
        // The view runs where neither x nor y changes, and depth says which way.
        const Vec3 along = cross(x, y);
        const double w = parallel_w(matrix);
        const double deepening = dot(along, gradient_of_row(matrix, 2)) * w;
        FRUSTA_CHECK(unless(deepening != 0, Error::singular_matrix));
        const bool forward = (deepening > 0) != projector.conventions().reversed_depth;
        return narrowed_viewpoint((forward ? -1 : 1) * direction_of(along).value(), 0,
                                  portable_length(x) / std::abs(w),
                                  portable_length(y) / std::abs(w), projector.viewport());
    }
    const std::optional<Vec3> eye = zero_of_rows(matrix, 3);
    if (!eye) {
        return Error::singular_matrix;
    }
    // The part of a row that lies along the w row only moves the picture off centre.
    const Vec3 w = gradient_of_row(matrix, 3);
    return narrowed_viewpoint(*eye - origin, 1, portable_length(cross(x, w)) / dot(w, w),
                              portable_length(cross(y, w)) / dot(w, w), projector.viewport());
}

Result<Viewpoint> viewpoint_of(const Projector& projector, bool doubles) noexcept {
    const std::optional<PreparedView>& view = projector.internal_view();
    if (view && view->fault == Error::none) {
        return view->viewpoints[doubles ? 1 : 0];
    }
    return viewpoint_of(projector, projector.matrix(), origin_for(projector, doubles));
}

Volume view_volume_of(const Projector& projector) noexcept {
    const std::optional<PreparedView>& view = projector.internal_view();
    return view ? view->volume : volume_of(to_standard_clip(projector), {1, 1});
}

PreparedView prepare_view(const Projector& projector) noexcept {
    const Mat4 to_clip = to_standard_clip(projector);
    const Vec3 origin = origin_for(projector, true);
    const Result<Viewpoint> of_floats = viewpoint_of(projector, projector.matrix(), {});
    const Result<Viewpoint> of_doubles = viewpoint_of(projector, projector.matrix(), origin);
    return {volume_of(to_clip, {1, 1}),
            planes_of(to_clip, projector.conventions().reversed_depth),
            origin,
            {of_floats ? *of_floats : Viewpoint{}, of_doubles ? *of_doubles : Viewpoint{}},
            first_error(of_floats, of_doubles)};
}

} // namespace frusta::detail
