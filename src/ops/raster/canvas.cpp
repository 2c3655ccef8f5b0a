#include "ops/raster/canvas.hpp"

#include "camera/distortion.hpp"
#include "camera/poses.hpp"
#include "math/mapping.hpp"
#include "math/vec3_math.hpp"
#include "ops/calibrated/image_measure.hpp"

#include <cmath>

namespace frusta::detail {
namespace {

/// A row of a view, as so much of each row of a matrix, and a constant.
struct RowBlend {
    double x = 0, y = 0, z = 0, w = 0;
    double constant = 0;
};

void set_row(CanvasView& view, CanvasView::Row row, const Mat4& m, const RowBlend& of) {
    for (std::size_t i = 0; i < 4; ++i) {
        view.rows[row][i] = of.x * m(0, i) + of.y * m(1, i) + of.z * m(2, i) + of.w * m(3, i);
    }
    view.rows[row][3] += of.constant;
}

Canvas blank_canvas(const CanvasRect& extent) {
    const auto widened = [&](float across, float down) {
        return CanvasRect{extent.left - across, extent.right + across, extent.top - down,
                          extent.bottom + down};
    };
    constexpr float least_margin = 16;
    return {.view = {.rows = {},
                     .around = widened(1, 1),
                     .uncut = widened(std::max(extent.right - extent.left, least_margin),
                                      std::max(extent.bottom - extent.top, least_margin))},
            .extent = extent,
            .counter_clockwise_sign = -1,
            .inverts = false,
            .samples = {}};
}

/// The pixels whose centres lie in a viewport.
CanvasRect pixels_within(const Viewport& viewport) {
    const auto first_from = [](double edge) {
        return static_cast<float>(std::ceil(edge - 0.5)) + 0.0f;
    };
    const double other_edge = viewport.y + viewport.height;
    return {first_from(viewport.x), first_from(viewport.x + viewport.width),
            first_from(std::min(viewport.y, other_edge)),
            first_from(std::max(viewport.y, other_edge))};
}

/// Whether the camera's near and far limits are spheres, and not planes.
bool limits_distance(const CalibratedCamera& camera) {
    return camera.internal_lens().wide;
}

/// Sets the rows that do not depend on where the canvas lies.
void set_depth_rows(CanvasView& view, const CalibratedCamera& camera, const Mat4& pose) {
    const PinholeLens& lens = camera.lens();
    const RowBlend one = {.constant = 1};
    const bool has_planes = !limits_distance(camera);
    const bool has_far = lens.z_far != 0 && lens.z_far < clip_limit / 2;
    set_row(view, CanvasView::value, pose, one);
    set_row(view, CanvasView::after_near, pose,
            has_planes ? RowBlend{.z = 1, .constant = -lens.z_near} : one);
    set_row(view, CanvasView::before_far, pose,
            has_planes && has_far ? RowBlend{.z = -1, .constant = lens.z_far} : one);
}

} // namespace

// Every kind of nearness, on any scale, is a blend of the clip coordinates over w.
Canvas Canvas::of(const Projector& projector, const Nearness& nearness,
                  const DepthScale& scale) noexcept {
    const Viewport& viewport = projector.viewport();
    const Conventions& conventions = projector.conventions();
    const Mat4 clip = in_standard_clip(projector.matrix(), viewport, conventions);
    const AxisMap x = axis_map(viewport, conventions, 0);
    const AxisMap y = axis_map(viewport, conventions, 1);
    const AxisMap depth = axis_map(viewport, conventions, 2);

    Canvas canvas = blank_canvas(pixels_within(viewport));
    canvas.counter_clockwise_sign = y.scale > 0 ? 1.0f : -1.0f;
    CanvasView& view = canvas.view;
    set_row(view, CanvasView::x, clip, {.x = x.scale, .w = x.offset - 0.5});
    set_row(view, CanvasView::y, clip, {.y = y.scale, .w = y.offset - 0.5});
    set_row(view, CanvasView::w, clip, {.w = 1});
    set_row(view, CanvasView::after_near, clip, {.z = 1});
    set_row(view, CanvasView::before_far, clip, {.z = -1, .w = 1});
    if (nearness.source() == Nearness::Source::exact_depth) {
        std::ranges::copy(nearness.exact_row(), view.rows[CanvasView::value]);
    } else {
        set_row(view, CanvasView::value, clip,
                nearness.has_eye() ? RowBlend{.constant = 1}
                                   : RowBlend{.z = depth.scale, .w = depth.offset});
    }
    if (!nearness.shares(scale)) {
        const DepthScale& own = nearness.scale();
        for (std::size_t i = 0; i < 4; ++i) {
            const double w = view.rows[CanvasView::w][i];
            const double shift = (own.offset - scale.offset) * w +
                                 (own.per_x - scale.per_x) * (view.rows[CanvasView::x][i] + w / 2) +
                                 (own.per_y - scale.per_y) * (view.rows[CanvasView::y][i] + w / 2);
            double& value = view.rows[CanvasView::value][i];
            value = (shift + own.slope * value) / scale.slope;
        }
    }
    return canvas;
}

Canvas Canvas::of(const CalibratedCamera& camera) noexcept {
    const PinholeLens& lens = camera.lens();
    const Mat4 pose = matrix_of_pose(camera.pose());
    const double first_center = image_edge(lens) + 0.5;
    Canvas canvas = blank_canvas(pixels_within(Viewport::sized(lens.width, lens.height)));
    canvas.inverts = true;
    const auto [xx, xy, yx, yy] = camera.image_turn();
    canvas.counter_clockwise_sign = xx * yy < xy * yx ? 1 : -1; // A mirror keeps the front faces.
    set_row(canvas.view, CanvasView::x, pose,
            {.x = lens.fx * xx + lens.skew * yx,
             .y = lens.fx * xy + lens.skew * yy,
             .z = lens.cx - first_center});
    set_row(canvas.view, CanvasView::y, pose,
            {.x = lens.fy * yx, .y = lens.fy * yy, .z = lens.cy - first_center});
    set_row(canvas.view, CanvasView::w, pose, {.z = 1});
    set_depth_rows(canvas.view, camera, pose);
    return canvas;
}

Canvas Canvas::of(const CalibratedCamera& camera, const SortedRays& rays,
                  std::size_t face) noexcept {
    const auto& [columns, rows, first_cell, start, cells_per_unit] = rays.faces[face];
    const auto [u, v, w] = CubeFace::axes(face);
    const Mat4 pose = matrix_of_pose(camera.pose());
    const auto narrow = [](auto value) { return static_cast<float>(value); };
    Canvas canvas = blank_canvas({0, narrow(columns), 0, narrow(rows)});
    const auto set = [&](CanvasView::Row row, const Vec3& along) {
        set_row(canvas.view, row, pose, {.x = along.x, .y = along.y, .z = along.z});
    };
    set(CanvasView::x, cells_per_unit[0] * (u - start[0] * w));
    set(CanvasView::y, cells_per_unit[1] * (v - start[1] * w));
    set(CanvasView::w, w);
    set_depth_rows(canvas.view, camera, pose);

    const PreparedLens& lens = camera.internal_lens();
    const bool limited = limits_distance(camera);
    canvas.samples = {.starts = rays.starts + first_cell,
                      .x = rays.x,
                      .y = rays.y,
                      .pixel = rays.pixel,
                      .scale = {narrow(1 / cells_per_unit[0]), narrow(1 / cells_per_unit[1])},
                      .offset = {narrow(start[0]), narrow(start[1])},
                      .z_axis = {narrow(u.z), narrow(v.z), narrow(w.z)},
                      .least_distance = limited ? lens.nearest : 0,
                      .greatest_distance = limited ? lens.farthest : clip_limit,
                      .depth_is_distance = nearness_measure_of(camera) == DepthMeasure::distance};
    return canvas;
}

CanvasView Canvas::view_under(const Mat4& model) const noexcept {
    CanvasView moved = view;
    for (std::size_t i = 0; i < CanvasView::row_count; ++i) {
        const double* const row = view.rows[i];
        set_row(moved, static_cast<CanvasView::Row>(i), model, {row[0], row[1], row[2], row[3]});
    }
    return moved;
}

bool keeps_planes(const CalibratedCamera& camera) noexcept {
    const Distortion& distortion = camera.distortion();
    const bool is_pinhole = distortion.model() == DistortionModel::none ||
                            distortion.model() == DistortionModel::opencv;
    return is_pinhole && nearness_measure_of(camera) == DepthMeasure::z &&
           std::ranges::all_of(distortion.coefficients(), [](double k) { return k == 0; });
}

} // namespace frusta::detail
