#include "ops/mesh/clipper.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::detail {
namespace {

struct Vertex {
    ClipPoint clip;
    std::array<double, 3> weights;
    const ScreenVertex* original; ///< Null for a vertex made by a cut.
};

/// Inside, `sign * (limit * w - clip[axis])` is not negative.
struct Side {
    std::size_t axis;
    double sign;
    double limit;

    double distance(const Vertex& vertex) const {
        return sign * (limit * vertex.clip[3] - vertex.clip[axis]);
    }
};

class Polygon {
public:
    // Rounding can dent a sliver so that it gains more corners than a convex polygon could. Those
    // beyond the limit enclose no area that a float could show.
    void add(const Vertex& vertex) {
        if (count_ < Outline::most_corners) {
            vertices_[count_++] = vertex;
        }
    }

    std::span<const Vertex> vertices() const { return {vertices_, count_}; }

private:
    Vertex vertices_[Outline::most_corners];
    std::size_t count_ = 0;
};

double magnitude(const Vertex& vertex) {
    return std::abs(vertex.clip[0]) + std::abs(vertex.clip[1]) + std::abs(vertex.clip[3]);
}

Vertex cut(const Vertex& inside, const Vertex& outside, const Side& side) {
    const double t = side.distance(inside) / (side.distance(inside) - side.distance(outside));
    const auto between = [t](double a, double b) { return a + t * (b - a); };
    Vertex vertex = {};
    std::ranges::transform(inside.clip, outside.clip, vertex.clip.begin(), between);
    std::ranges::transform(inside.weights, outside.weights, vertex.weights.begin(), between);
    // On an edge millions of times longer than the near distance, rounding can put the cut just
    // behind the eye. The far plane would then take the corner away, and leave a hole.
    double& w = vertex.clip[3];
    if (side.limit == 0 && w < 0 && -w <= 0x1p-20 * (magnitude(inside) + magnitude(outside))) {
        w = 0;
    }
    vertex.clip[side.axis] = side.limit * w;
    return vertex;
}

/// A line's ends are not joined again by a second edge.
Polygon keep_inside(const Polygon& polygon, const Side& side, bool closed) {
    const std::span<const Vertex> vertices = polygon.vertices();
    Polygon kept;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const bool is_last = i + 1 == vertices.size();
        const Vertex& here = vertices[i];
        const Vertex& next = vertices[is_last ? 0 : i + 1];
        if (side.distance(here) >= 0) {
            kept.add(here);
        }
        if (is_last && !closed) {
            break;
        }
        // An end that lies on the plane is its own cut.
        if (side.distance(here) > 0 && side.distance(next) < 0) {
            kept.add(cut(here, next, side));
        } else if (side.distance(here) < 0 && side.distance(next) > 0) {
            kept.add(cut(next, here, side));
        }
    }
    return kept;
}

ScreenVertex to_screen(const Vertex& vertex, const Projection& projection, SideLimits sides) {
    const double w = vertex.clip[3];
    const auto mapped = [&](std::size_t axis, double low, double high) {
        const double normalized = std::clamp(vertex.clip[axis] / w, low, high);
        return static_cast<float>(normalized * projection.scale[axis] + projection.offset[axis]);
    };
    const auto weight = [&](std::size_t i) { return static_cast<float>(vertex.weights[i]); };
    return {mapped(0, -sides.x, sides.x),
            mapped(1, -sides.y, sides.y),
            mapped(2, 0, 1),
            static_cast<float>(1 / w),
            {weight(0), weight(1), weight(2)}};
}

} // namespace

double orientation(const ClipPoint& a, const ClipPoint& b, const ClipPoint& c) noexcept {
    const auto minor_of = [&](std::size_t i, std::size_t j) {
        return (b[i] - a[i]) * (c[j] - a[j]) - (c[i] - a[i]) * (b[j] - a[j]);
    };
    return a[0] * minor_of(1, 3) + a[1] * minor_of(3, 0) + a[3] * minor_of(0, 1);
}

Outline clip(std::span<const SourceVertex> primitive, const Projection& projection,
             SideLimits sides) noexcept {
    Polygon polygon;
    for (std::size_t i = 0; i < primitive.size(); ++i) {
        Vertex vertex = {primitive[i].clip, {}, &primitive[i].screen};
        vertex.weights[i] = 1;
        polygon.add(vertex);
    }

    const Side planes[] = {{2, -1, 0},      {2, 1, 1},         {0, -1, -sides.x},
                           {0, 1, sides.x}, {1, -1, -sides.y}, {1, 1, sides.y}};
    for (const Side& side : planes) {
        const auto outside = [&](const Vertex& vertex) { return side.distance(vertex) < 0; };
        if (std::ranges::any_of(polygon.vertices(), outside)) {
            polygon = keep_inside(polygon, side, primitive.size() > 2);
        }
    }

    // The planes leave w >= 0. It is 0 only where a matrix has no near plane to keep the eye out.
    const auto at_eye = [](const Vertex& vertex) { return vertex.clip[3] < smallest_w; };
    Outline outline;
    if (polygon.vertices().size() >= primitive.size() &&
        std::ranges::none_of(polygon.vertices(), at_eye)) {
        for (const Vertex& vertex : polygon.vertices()) {
            outline.corners[outline.count++] = vertex.original != nullptr
                                                   ? *vertex.original
                                                   : to_screen(vertex, projection, sides);
        }
    }
    return outline;
}

} // namespace frusta::detail
