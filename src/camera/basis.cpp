#include "camera/basis.hpp"

#include "base/checks.hpp"
#include "camera/apply_conventions.hpp"
#include "math/vec3_math.hpp"

namespace frusta::detail {
namespace {

// Any nearer to the line of sight, and the rounding of a float would choose which way is up.
constexpr double least_up_angle = 1e-6;

// Rounding to three decimals moves the dot product of two axes by up to 1.8e-3.
constexpr double orthonormal_tolerance = 2e-3;

Vec3 right_of(const Vec3& look, const Vec3& up, Handedness world) {
    return forward_z(world) * cross(up, look);
}

} // namespace

Result<Basis> aimed_basis(const Vec3& position, const Vec3& direction, const Vec3& up_hint,
                          Handedness world) {
    const Result<Vec3> look = direction_of(direction);
    FRUSTA_CHECK(look);
    const Result<Vec3> hint = direction_of(up_hint);
    FRUSTA_CHECK(hint);
    const Vec3 up = across(*hint, *look);
    if (length(up) < least_up_angle) {
        return Error::up_along_view;
    }
    return orthonormalized({position, right_of(*look, up, world), up, *look});
}

bool is_orthonormal(const Basis& basis) {
    const auto is_unit_across = [](const Vec3& axis, const Vec3& next) {
        return std::abs(length(axis) - 1) <= orthonormal_tolerance &&
               std::abs(dot(axis, next)) <= orthonormal_tolerance;
    };
    return is_unit_across(basis.right, basis.up) && is_unit_across(basis.up, basis.look) &&
           is_unit_across(basis.look, basis.right);
}

bool is_mirrored(const Basis& basis, Handedness world) {
    return dot(basis.right, right_of(basis.look, basis.up, world)) < 0;
}

Basis orthonormalized(const Basis& basis) {
    const Vec3 look = normalized(basis.look);
    const Vec3 up = normalized(across(basis.up, look));
    return {basis.position, normalized(across(across(basis.right, look), up)), up, look};
}

void turn_towards(Vec3& from, Vec3& to, double angle) {
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    const Vec3 turned = cosine * from + sine * to;
    to = cosine * to - sine * from;
    from = turned;
}

} // namespace frusta::detail
