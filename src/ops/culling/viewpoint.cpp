#include "ops/culling/viewpoint.hpp"

#include "base/checks.hpp"
#include "math/halfspaces.hpp"
#include "math/mapping.hpp"
#include "math/matrix_checks.hpp"
#include "math/polyhedra.hpp"
#include "math/vec3_math.hpp"

#include <limits>

namespace frusta::detail {
namespace {

/// A row of the matrix, as the plane on which it is zero.
Plane zero_of_row(const Mat4& matrix, std::size_t row) {
    return {{matrix(row, 0), matrix(row, 1), matrix(row, 2)}, matrix(row, 3)};
}

/// Not `length`, whose last bit differs between libraries.
double portable_length(const Vec3& v) {
    return std::sqrt(dot(v, v));
}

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

} // namespace

Result<Viewpoint> viewpoint_of(const Projector& projector) noexcept {
    const Mat4& matrix = projector.matrix();
    const Plane x = zero_of_row(matrix, 0);
    const Plane y = zero_of_row(matrix, 1);
    const Plane w = zero_of_row(matrix, 3);
    const double w_square = dot(w.normal, w.normal);

    if (w_square == 0 || check_affine(matrix) == Error::none) {
        // The view runs where neither x nor y changes, and depth says which way.
        const Vec3 along = cross(x.normal, y.normal);
        const double deepening = dot(along, zero_of_row(matrix, 2).normal) * w.offset;
        FRUSTA_CHECK(unless(deepening != 0, Error::singular_matrix));
        const bool forward = (deepening > 0) != projector.conventions().reversed_depth;
        return narrowed_viewpoint((forward ? -1 : 1) * direction_of(along).value(), 0,
                                  portable_length(x.normal) / std::abs(w.offset),
                                  portable_length(y.normal) / std::abs(w.offset),
                                  projector.viewport());
    }
    const Result<Vec3> eye = meeting_point(x, y, w);
    FRUSTA_CHECK(unless(eye.has_value(), Error::singular_matrix));
    // The part of a row that lies along the w row only moves the picture off centre.
    return narrowed_viewpoint(*eye, 1, portable_length(cross(x.normal, w.normal)) / w_square,
                              portable_length(cross(y.normal, w.normal)) / w_square,
                              projector.viewport());
}

Volume view_volume_of(const Projector& projector) noexcept {
    return volume_of(
        in_standard_clip(projector.matrix(), projector.viewport(), projector.conventions()),
        {1, 1});
}

} // namespace frusta::detail
