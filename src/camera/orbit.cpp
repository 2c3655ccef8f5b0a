#include <frusta/orbit.hpp>

#include "base/checks.hpp"
#include "camera/apply_conventions.hpp"
#include "camera/basis.hpp"
#include "camera/field_of_view.hpp"
#include "math/vec3_math.hpp"

namespace frusta {

using namespace detail;

namespace {

/// The axes when both angles are 0.
Result<Basis> level_basis(const Vec3& up, Handedness world) {
    const Vec3 right = up.y == 0 && up.z == 0 ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
    return aimed_basis({}, forward_z(world) * cross(right, up), up, world);
}

} // namespace

Result<Mat4> orbit(const Orbit& camera, const Conventions& conventions) noexcept {
    if (!is_finite_and_positive(camera.distance)) {
        return Error::invalid_distance;
    }
    Result<Basis> basis = level_basis(camera.up, conventions.handedness);
    FRUSTA_CHECK(basis);
    // To keep facing the target, the camera turns against the way that it travels.
    turn_towards(basis->look, basis->right, -camera.azimuth);
    turn_towards(basis->look, basis->up, -camera.elevation);
    basis->position = camera.target - camera.distance * basis->look;
    return view_matrix(*basis, conventions);
}

Result<Framing> frame_box(const Box& box, const FramingOptions& options) noexcept {
    if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z) {
        return Error::empty_box;
    }
    const Vec3 half = (box.max - box.min) / 2;
    if (!is_finite(half)) {
        return Error::non_finite_value;
    }
    if (!is_field_of_view(options.fov_y)) {
        return Error::invalid_field_of_view;
    }
    if (!is_finite_and_positive(options.aspect)) {
        return Error::invalid_aspect;
    }
    if (!(options.margin >= 0) || std::isinf(options.margin)) {
        return Error::invalid_margin;
    }
    const double radius = (length(half) > 0 ? length(half) : 1) * (1 + options.margin);

    // The sphere touches the nearer pair of sides: top and bottom, unless the picture is tall.
    const double narrowing = std::min(options.aspect, 1.0);
    const double tangent = narrowing * std::tan(options.fov_y / 2);
    const double distance = radius * std::hypot(1.0, 1 / tangent);
    const double height = 2 * radius / narrowing;

    // The planes stand well clear, so that rounding never cuts a corner off.
    const double z_near = (distance - radius) / 2;
    const double z_far = distance + 2 * radius;
    const double width = height * options.aspect;
    if (!(z_near > 0) || !std::isfinite(z_far) || !std::isfinite(width)) {
        return Error::non_finite_value;
    }
    return Framing{.orbit = {.target = box.min + half, .distance = distance},
                   .perspective = {options.fov_y, options.aspect, z_near, z_far},
                   .orthographic = {width, height, z_near, z_far}};
}

} // namespace frusta
