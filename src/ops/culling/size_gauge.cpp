// Angles are true in the world, and in a model's space only if its scale is even. Under any other
// model, each bound is carried into the world as an object is, and measured there.
#include "ops/culling/size_gauge.hpp"

#include "base/checks.hpp"
#include "exec/load_stage.hpp"
#include "math/view_geometry.hpp"
#include "ops/culling/viewpoint.hpp"

namespace frusta::detail {
namespace {

using Axes = std::array<Vec3, 3>;

/// Where the models that `with_model` added take the three axes, if that can be told.
std::optional<Axes> axes_of_model(const Projector& projector) {
    const Mat4& world = projector.internal_world_matrix();
    const Mat4& whole = projector.matrix();
    const std::size_t third = is_parallel(world) ? 2 : 3;
    const Vec3 x = gradient_of_row(world, 0);
    const Vec3 y = gradient_of_row(world, 1);
    const Vec3 other = gradient_of_row(world, third);
    const double volume = dot(cross(x, y), other);
    if (volume == 0) {
        return std::nullopt;
    }
    Axes axes;
    for (std::size_t i = 0; i < 3; ++i) {
        axes[i] = (whole(0, i) * cross(y, other) + whole(1, i) * cross(other, x) +
                   whole(third, i) * cross(x, y)) /
                  volume;
    }
    return axes;
}

/// Whether they are equally long and at right angles, as nearly as matters for a size.
bool are_even(const Axes& axes) {
    const double square = dot(axes[0], axes[0]);
    double error = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        error +=
            std::abs(dot(axes[i], axes[i]) - square) + std::abs(dot(axes[i], axes[(i + 1) % 3]));
    }
    return error <= 0x1p-14 * square;
}

} // namespace

Result<SizeGauge> SizeGauge::of(const Projector& projector, bool doubles) noexcept {
    SizeGauge gauge;
    gauge.options_ = projector.options();
    gauge.origin_ = origin_for(projector, doubles);
    const Result<Viewpoint> own = viewpoint_of(projector, projector.matrix(), gauge.origin_);
    FRUSTA_CHECK(own);
    gauge.view_ = *own;
    const std::optional<Axes> axes = axes_of_model(projector);
    if (!axes || are_even(*axes)) {
        return gauge;
    }

    const Mat4& world = projector.internal_world_matrix();
    const Result<Viewpoint> view =
        viewpoint_of(projector, world, zero_of_rows(world, 3).value_or(Vec3{}));
    FRUSTA_CHECK(view);
    gauge.view_ = *view;
    gauge.is_stretched_ = true;
    Vec3 shift;
    const auto set_column = [&](std::size_t column, const Vec3& values) {
        gauge.stretch_[0][column] = static_cast<float>(values.x);
        gauge.stretch_[1][column] = static_cast<float>(values.y);
        gauge.stretch_[2][column] = static_cast<float>(values.z);
    };
    for (std::size_t i = 0; i < 3; ++i) {
        set_column(i, (*axes)[i]);
        shift = shift - own->spread * (double{own->eye[i]} + own->eye_rest[i]) * (*axes)[i];
    }
    set_column(3, shift);
    return gauge;
}

ObjectSource SizeGauge::under_stretch(const BoundsSource& in) const {
    return {in, {reinterpret_cast<const std::byte*>(stretch_), 0, 3, true}};
}

BoundsSource SizeGauge::spheres_around(const ObjectSource& in, std::size_t count,
                                       const OutputArrays& room) const {
    kernels_for<ObjectKernels>(options_).world_spheres(in, count, false, room);
    return {BoundsForm::sphere_arrays, {{room.x, room.y, room.z, nullptr}, {}, room.w}, {}};
}

void SizeGauge::measure(const BoundsSource& in, std::size_t count, float* pixels) const noexcept {
    Block block;
    kernels_for<LodKernels>(options_).sizes(
        view_, is_stretched_ ? spheres_around(under_stretch(in), count, block.arrays()) : in, count,
        pixels);
}

void SizeGauge::measure(const ObjectSource& in, std::size_t count, float* pixels) const noexcept {
    Block block;
    BoundsSource spheres = spheres_around(in, count, block.arrays());
    if (is_stretched_) {
        spheres = spheres_around(under_stretch(spheres), count, block.arrays());
    }
    kernels_for<LodKernels>(options_).sizes(view_, spheres, count, pixels);
}

} // namespace frusta::detail
