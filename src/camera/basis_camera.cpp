#include <frusta/basis_camera.hpp>
#include <frusta/model.hpp>

#include "base/checks.hpp"
#include "camera/apply_conventions.hpp"
#include "camera/basis.hpp"
#include "math/matrix_checks.hpp"
#include "math/view_geometry.hpp"

namespace frusta {

using namespace detail;

namespace {

/// Whether the view from here is finite whichever way the camera turns, so that view() cannot fail.
bool is_within_reach(const Vec3& position) {
    return is_finite(4 * position);
}

Result<Basis> checked(const Basis& basis, const Conventions& conventions) {
    FRUSTA_CHECK(check_conventions(conventions));
    if (!is_within_reach(basis.position) || !is_finite(basis.right) || !is_finite(basis.up) ||
        !is_finite(basis.look)) {
        return Error::non_finite_value;
    }
    if (!is_orthonormal(basis)) {
        return Error::basis_not_orthonormal;
    }
    return orthonormalized(basis);
}

Result<void> turn_axes(Basis& basis, Vec3 Basis::*from, Vec3 Basis::*to, double angle) {
    if (!std::isfinite(angle)) {
        return Error::non_finite_value;
    }
    turn_towards(basis.*from, basis.*to, angle);
    basis = orthonormalized(basis);
    return {};
}

} // namespace

Result<BasisCamera> BasisCamera::create(const Basis& basis,
                                        const Conventions& conventions) noexcept {
    const Result<Basis> exact = checked(basis, conventions);
    FRUSTA_CHECK(exact);
    if (is_mirrored(*exact, conventions.handedness)) {
        return Error::mirrored_basis;
    }
    return BasisCamera(*exact, conventions);
}

// A mirrored view is welcome here: that is how a right-handed world meets left-handed conventions.
Result<BasisCamera> BasisCamera::from_view(const Mat4& view,
                                           const Conventions& conventions) noexcept {
    FRUSTA_CHECK(check_affine(view));
    const Result<Mat4> to_world = inverse(without_rounding_in_last_row(view));
    if (!to_world) {
        return Error::basis_not_orthonormal;
    }
    const Result<Basis> exact =
        checked({.position = {(*to_world)(0, 3), (*to_world)(1, 3), (*to_world)(2, 3)},
                 .right = gradient_of_row(view, 0),
                 .up = gradient_of_row(view, 1),
                 .look = forward_z(conventions.handedness) * gradient_of_row(view, 2)},
                conventions);
    FRUSTA_CHECK(exact);
    return BasisCamera(*exact, conventions);
}

Result<void> BasisCamera::yaw(double angle) noexcept {
    return turn_axes(basis_, &Basis::look, &Basis::right, angle);
}

Result<void> BasisCamera::pitch(double angle) noexcept {
    return turn_axes(basis_, &Basis::look, &Basis::up, angle);
}

Result<void> BasisCamera::roll(double angle) noexcept {
    return turn_axes(basis_, &Basis::up, &Basis::right, angle);
}

Result<void> BasisCamera::turn(const Vec3& axis, double angle) noexcept {
    const Result<Mat4> matrix = rotation(axis, angle);
    FRUSTA_CHECK(matrix);
    const auto turned = [&](const Vec3& v) {
        return Vec3{dot(gradient_of_row(*matrix, 0), v), dot(gradient_of_row(*matrix, 1), v),
                    dot(gradient_of_row(*matrix, 2), v)};
    };
    basis_ = orthonormalized(
        {basis_.position, turned(basis_.right), turned(basis_.up), turned(basis_.look)});
    return {};
}

Result<void> BasisCamera::move(double right, double up, double forward) noexcept {
    const Vec3 position =
        basis_.position + (right * basis_.right + up * basis_.up + forward * basis_.look);
    if (!is_within_reach(position)) {
        return Error::non_finite_value;
    }
    basis_.position = position;
    return {};
}

Mat4 BasisCamera::view() const noexcept {
    return view_matrix(basis_, conventions_).value();
}

} // namespace frusta
