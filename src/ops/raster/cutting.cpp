#include "ops/raster/cutting.hpp"

#include <cmath>

namespace frusta::detail {
namespace {

using reference::ViewPoint;

bool may_show(const std::array<ViewPoint, 3>& triangle, float kept_sign) {
    double volume = 0;
    double doubt = 0;
    bool reaches_eye = false;
    for (std::size_t i = 0; i < 3; ++i) {
        const ViewPoint& next = triangle[(i + 1) % 3];
        const ViewPoint& last = triangle[(i + 2) % 3];
        const double w = triangle[i][CanvasView::w];
        const double plus = w * next[CanvasView::x] * last[CanvasView::y];
        const double minus = w * next[CanvasView::y] * last[CanvasView::x];
        volume += plus - minus;
        doubt += (std::abs(plus) + std::abs(minus)) * 0x1p-46;
        reaches_eye |= w <= 0;
    }
    // Rounding would open out a triangle that passes through the eye, over any part of the canvas.
    return volume * kept_sign >= -doubt && !(reaches_eye && std::abs(volume) <= doubt);
}

struct ViewPolygon {
    ViewPoint corners[CutOutline::most];
    std::size_t count = 0;

    void add(const ViewPoint& corner) {
        if (count < CutOutline::most) {
            corners[count++] = corner;
        }
    }
};

/// A point is inside if `sign * (point[row] - per_w * w)` is not negative.
struct CuttingPlane {
    CanvasView::Row row;
    double sign;
    double per_w;

    double height_of(const ViewPoint& point) const {
        return sign * (point[row] - per_w * point[CanvasView::w]);
    }

    /// From the inside end, whichever way the edge runs.
    ViewPoint crossing(const ViewPoint& inside, const ViewPoint& outside) const {
        const double share = height_of(inside) / (height_of(inside) - height_of(outside));
        ViewPoint point;
        for (std::size_t i = 0; i < point.size(); ++i) {
            point[i] = inside[i] + share * (outside[i] - inside[i]);
        }
        return point;
    }

    void cut(const ViewPolygon& polygon, ViewPolygon& rest) const {
        rest.count = 0;
        for (std::size_t i = 0; i < polygon.count; ++i) {
            const ViewPoint& from = polygon.corners[i];
            const ViewPoint& to = polygon.corners[i + 1 < polygon.count ? i + 1 : 0];
            const bool starts_inside = height_of(from) >= 0;
            if (starts_inside) {
                rest.add(from);
            }
            if (starts_inside != (height_of(to) >= 0)) {
                rest.add(starts_inside ? crossing(from, to) : crossing(to, from));
            }
        }
    }
};

} // namespace

CutOutline cut_to_canvas(const CanvasView& view, const std::array<ViewPoint, 3>& triangle,
                         float kept_sign) noexcept {
    CutOutline outline = {};
    if (!may_show(triangle, kept_sign)) {
        return outline;
    }
    // A little wider, so that it holds every vertex that the kernels found to need no cut.
    const CanvasRect rect = {view.uncut.left - 1, view.uncut.right + 1, view.uncut.top - 1,
                             view.uncut.bottom + 1};
    const CuttingPlane planes[] = {
        {CanvasView::after_near, 1, 0}, {CanvasView::before_far, 1, 0},
        {CanvasView::x, 1, rect.left},  {CanvasView::x, -1, rect.right},
        {CanvasView::y, 1, rect.top},   {CanvasView::y, -1, rect.bottom}};
    ViewPolygon polygon;
    ViewPolygon other;
    for (const ViewPoint& corner : triangle) {
        polygon.add(corner);
    }
    // In an order of their own, so that a copy of the triangle ties with it, whichever way it runs.
    for (const std::size_t i : {0U, 1U, 0U}) {
        if (polygon.corners[i + 1] < polygon.corners[i]) {
            std::swap(polygon.corners[i], polygon.corners[i + 1]);
        }
    }
    for (std::size_t i = 0; i < std::size(planes); i += 2) {
        planes[i].cut(polygon, other);
        planes[i + 1].cut(other, polygon);
    }
    for (std::size_t i = 0; i < polygon.count; ++i) {
        if (!(polygon.corners[i][CanvasView::w] >= RasterLimits::least_divisor / 2)) {
            return outline;
        }
        const auto [x, y, value, flags] = reference::on_canvas(polygon.corners[i]);
        outline.corners[i] = {std::clamp(x, rect.left, rect.right),
                              std::clamp(y, rect.top, rect.bottom), value, flags};
    }
    outline.count = polygon.count;
    return outline;
}

} // namespace frusta::detail
