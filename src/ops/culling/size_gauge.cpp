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

/// What the models that `with_model` added do to the three axes, and to one point.
struct Placement {
    Axes axes;
    Vec3 from_eye; ///< Zero under a parallel lens, where a size does not depend on the place.
};

std::optional<Placement> placement_of(const Projector& projector, const Vec3& point) {
    if (projector.internal_view()) { // Which only a projector without a model has.
        return std::nullopt;
    }
    const Mat4& world = projector.internal_world_matrix();
    const Mat4& whole = projector.matrix();
    const bool parallel = is_parallel(world);
    const std::size_t third = parallel ? 2 : 3;
    const Vec3 x = gradient_of_row(world, 0);
    const Vec3 y = gradient_of_row(world, 1);
    const Vec3 other = gradient_of_row(world, third);
    const double volume = dot(cross(x, y), other);
    if (volume == 0) {
        return std::nullopt;
    }
    const auto in_world = [&](double of_x, double of_y, double of_other) {
        return (of_x * cross(y, other) + of_y * cross(other, x) + of_other * cross(x, y)) / volume;
    };
    Placement placement;
    for (std::size_t i = 0; i < 3; ++i) {
        placement.axes[i] = in_world(whole(0, i), whole(1, i), whole(third, i));
    }
    if (!parallel) {
        placement.from_eye =
            in_world(row_at(whole, 0, point), row_at(whole, 1, point), row_at(whole, 3, point));
    }
    return placement;
}

/// Whether they are equally long and at right angles, as nearly as matters for a size.
bool are_even(const Axes& axes) {
    const double square = dot(axes[0], axes[0]);
    double error = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        error +=
            std::abs(dot(axes[i], axes[i]) - square) + std::abs(dot(axes[i], axes[(i + 1) % 3]));
    }
    return error < 0x1p-14 * square;
}

} // namespace

Result<SizeGauge> SizeGauge::of(const Projector& projector, bool doubles) noexcept {
    SizeGauge gauge;
    gauge.options_ = projector.options();
    gauge.origin_ = origin_for(projector, doubles);
    const std::optional<Placement> model = placement_of(projector, gauge.origin_);
    gauge.is_stretched_ = model && !are_even(model->axes);
    const Mat4& world = projector.internal_world_matrix();
    const Result<Viewpoint> view =
        gauge.is_stretched_
            ? viewpoint_of(projector, world, zero_of_rows(world, 3).value_or(Vec3{}))
            : viewpoint_of(projector, doubles);
    FRUSTA_CHECK(view);
    gauge.view_ = *view;
    if (!gauge.is_stretched_) {
        return gauge;
    }

    const auto set_column = [&](std::size_t column, const Vec3& values) {
        gauge.stretch_[0][column] = static_cast<float>(values.x);
        gauge.stretch_[1][column] = static_cast<float>(values.y);
        gauge.stretch_[2][column] = static_cast<float>(values.z);
    };
    for (std::size_t i = 0; i < 3; ++i) {
        set_column(i, model->axes[i]);
    }
    set_column(3, model->from_eye);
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
