#include "camera/apply_conventions.hpp"
#include "base/checks.hpp"

#include "math/matrix_checks.hpp"
#include "math/vec3_math.hpp"

namespace frusta::detail {
namespace {

/// Clip z is `slope * distance + offset`.
struct DepthRow {
    double slope = 0;
    double offset = 0;
};

DepthRow depth_row(LensKind kind, double z_near, double z_far, const PlaneDepths& depths) {
    const auto [at_near, at_far] = depths;
    if (std::isinf(z_far)) {
        return {at_far, (at_near - at_far) * z_near};
    }
    const double span = z_far - z_near;
    const double far_share = z_far / span;
    const double near_share = z_near / span;
    if (kind == LensKind::orthographic) {
        return {(at_far - at_near) / span, at_near * far_share - at_far * near_share};
    }
    return {at_far * far_share - at_near * near_share, (at_near - at_far) * z_near * far_share};
}

} // namespace

PlaneDepths plane_depths(const Conventions& conventions) {
    const double low = conventions.depth_range == DepthRange::zero_to_one ? 0 : -1;
    return conventions.reversed_depth ? PlaneDepths{1, low} : PlaneDepths{low, 1};
}

Result<Mat4> view_matrix(const Basis& basis, const Conventions& conventions) {
    FRUSTA_CHECK(check_conventions(conventions));
    const Vec3 axes[] = {basis.right, basis.up, forward_z(conventions.handedness) * basis.look};
    Mat4 view = Mat4::identity();
    for (std::size_t row = 0; row < 3; ++row) {
        view(row, 0) = axes[row].x;
        view(row, 1) = axes[row].y;
        view(row, 2) = axes[row].z;
        view(row, 3) = -dot(basis.position, axes[row]);
    }
    if (!is_finite(view)) {
        return Error::non_finite_value;
    }
    return view;
}

Error check_planes(LensKind kind, double z_near, double z_far) {
    const bool perspective = kind == LensKind::perspective;
    if (!std::isfinite(z_near) || (perspective && z_near <= 0)) {
        return Error::invalid_near_plane;
    }
    if (!(z_far > z_near) || (!perspective && !std::isfinite(z_far - z_near))) {
        return Error::invalid_far_plane;
    }
    return Error::none;
}

Result<Mat4> lens_matrix(const Optics& optics, double z_near, double z_far,
                         const Conventions& conventions) {
    FRUSTA_CHECK(check_conventions(conventions));
    FRUSTA_CHECK(check_planes(optics.kind, z_near, z_far));
    const double forward = forward_z(conventions.handedness);
    const double upward = conventions.clip_y == YDirection::up ? 1 : -1;
    const DepthRow depth = depth_row(optics.kind, z_near, z_far, plane_depths(conventions));

    // w is the distance or 1, and the shifts are multiples of w.
    const bool perspective = optics.kind == LensKind::perspective;
    const std::size_t w_column = perspective ? 2 : 3;
    const double w = perspective ? forward : 1;

    Mat4 lens;
    lens(0, 0) = optics.x_scale;
    lens(0, 1) = optics.skew;
    lens(0, w_column) = w * optics.x_shift;
    lens(1, 1) = upward * optics.y_scale;
    lens(1, w_column) = upward * w * optics.y_shift;
    lens(2, 2) = forward * depth.slope;
    lens(2, 3) = depth.offset;
    lens(3, w_column) = w;
    if (!is_finite(lens) || optics.x_scale == 0 || optics.y_scale == 0) {
        return Error::non_finite_value;
    }
    return lens;
}

} // namespace frusta::detail
