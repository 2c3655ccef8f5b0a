#include "ops/mesh/clipper.hpp"

#include "base/attributes.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::detail {
namespace {

struct Vertex {
    ClipPoint clip;
    std::array<double, 3> weights;
    const SourceVertex* survivor; ///< Null where the pixel is to be worked out from `clip`.
};

/// Inside, `sign * (limit * w - clip[axis])` is not negative.
struct Side {
    std::size_t axis;
    double sign;
    double limit;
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

    void clear() { count_ = 0; }
    std::span<const Vertex> vertices() const { return {vertices_, count_}; }

private:
    Vertex vertices_[Outline::most_corners];
    std::size_t count_ = 0;
};

constexpr Side depth_of_zero = {2, -1, 0};
constexpr Side depth_of_one = {2, 1, 1};

/// How far inside a vertex is. A survivor is never outside, and never inside a plane that its depth
/// was clamped to.
double distance_inside(const Vertex& vertex, const Side& side, const Projection& projection) {
    const double distance = side.sign * (side.limit * vertex.clip[3] - vertex.clip[side.axis]);
    if (vertex.survivor == nullptr) {
        return distance;
    }
    if (side.axis == 2) {
        const unsigned beyond = side.limit == 0 ? flag::too_near : flag::too_far;
        return (vertex.survivor->flags & beyond) != 0 ? std::min(distance, 0.0)
                                                      : std::max(distance, 0.0);
    }
    if (distance > 0) {
        return distance;
    }
    // Far from the origin, its pixel can lie well within the picture. It then counts as barely
    // inside, so that its edges are cut, and the cuts close the gap between it and the side.
    constexpr double unseen_gap = 1.0 / 64;
    constexpr double barely = 0x1p-500;
    const double pixel = side.axis == 0 ? vertex.survivor->screen.x : vertex.survivor->screen.y;
    const double edge = side.limit * projection.scale[side.axis] + projection.offset[side.axis];
    return std::abs(pixel - edge) <= unseen_gap ? 0 : barely;
}

double magnitude(const Vertex& vertex) {
    return std::abs(vertex.clip[0]) + std::abs(vertex.clip[1]) + std::abs(vertex.clip[3]);
}

/// The point on `side`, a share `t` of the way from `inside` to `outside`.
Vertex cut(const Vertex& inside, const Vertex& outside, double t, const Side& side) {
    const auto between = [t](double a, double b) { return a + t * (b - a); };
    Vertex vertex = {};
    std::ranges::transform(inside.clip, outside.clip, vertex.clip.begin(), between);
    std::ranges::transform(inside.weights, outside.weights, vertex.weights.begin(), between);
    // On an edge 10^15 times longer than the near distance, even a double's rounding can put the
    // cut behind the eye. The far plane would then take the corner away, and leave a hole.
    double& w = vertex.clip[3];
    if (side.limit == 0 && w < 0 && -w <= 0x1p-49 * (magnitude(inside) + magnitude(outside))) {
        w = 0;
    }
    vertex.clip[side.axis] = side.limit * w;
    return vertex;
}

/// Keeps the inside, or with a `sign` of -1 the outside. Both get the same cuts. A line's ends are
/// not joined again by a second edge.
FRUSTA_NOINLINE void keep_part(std::span<const Vertex> vertices, const double* distances,
                               const Side& side, double sign, bool closed, Polygon& kept) {
    kept.clear();
    const auto add_cut = [&](std::size_t inside, std::size_t outside) {
        const double t = distances[inside] / (distances[inside] - distances[outside]);
        kept.add(cut(vertices[inside], vertices[outside], t, side));
    };
    for (std::size_t here = 0; here < vertices.size(); ++here) {
        const bool is_last = here + 1 == vertices.size();
        const std::size_t next = is_last ? 0 : here + 1;
        if (sign * distances[here] >= 0) {
            kept.add(vertices[here]);
        }
        if (is_last && !closed) {
            break;
        }
        // An end that lies on the plane is its own cut.
        if (distances[here] > 0 && distances[next] < 0) {
            add_cut(here, next);
        } else if (distances[here] < 0 && distances[next] > 0) {
            add_cut(next, here);
        }
    }
}

ScreenVertex to_screen(const Vertex& vertex, const Projection& projection, SideLimits sides) {
    const double inv_w = 1 / vertex.clip[3];
    const auto mapped = [&](std::size_t axis, double low, double high) {
        const double normalized = std::clamp(vertex.clip[axis] / vertex.clip[3], low, high);
        return static_cast<float>(normalized * projection.scale[axis] + projection.offset[axis]);
    };
    const auto weight = [&](std::size_t i) { return static_cast<float>(vertex.weights[i]); };
    return {mapped(0, -sides.x, sides.x),
            mapped(1, -sides.y, sides.y),
            mapped(2, 0, 1),
            static_cast<float>(inv_w),
            {weight(0), weight(1), weight(2)}};
}

/// The clip coordinates that a pixel stands for.
ClipPoint from_screen(const ScreenVertex& screen, const Projection& projection) {
    const double w = 1.0 / screen.inv_w;
    const auto unmapped = [&](std::size_t axis, double value) {
        const double scale = projection.scale[axis];
        return scale != 0 ? (value - projection.offset[axis]) / scale * w : 0;
    };
    return {unmapped(0, screen.x), unmapped(1, screen.y), unmapped(2, screen.depth), w};
}

unsigned planes_outside(const SourceVertex& vertex) {
    if (vertex.survives) {
        return vertex.flags;
    }
    const auto [x, y, z, w] = vertex.clip;
    // Where depth flags count, a survivor has neither, so it does not matter which is which.
    return (x < -w ? flag::left : 0U) | (x > w ? flag::right : 0U) | (y < -w ? flag::bottom : 0U) |
           (y > w ? flag::top : 0U) | (z < 0 ? flag::too_near : 0U) | (z > w ? flag::too_far : 0U) |
           (w < smallest_w ? flag::behind : 0U);
}

/// One triangle or line, on its way through the planes.
class Cutter {
public:
    FRUSTA_NOINLINE Cutter(std::span<const SourceVertex> primitive, const Projection& projection,
                           SideLimits sides)
        : projection_(projection), sides_(sides), corners_(primitive.size()) {
        for (std::size_t i = 0; i < primitive.size(); ++i) {
            const SourceVertex& source = primitive[i];
            Vertex vertex = {source.clip, {}, source.survives ? &source : nullptr};
            vertex.weights[i] = 1;
            if (source.survives && source.clip[3] < smallest_w) { // Only rounding put it in view.
                vertex.clip = from_screen(source.screen, projection);
            }
            polygons_[0].add(vertex);
        }
    }

    const Polygon& polygon() const { return polygons_[current_]; }

    /// What lies beyond `side` goes to `outside`, unless that is null.
    FRUSTA_NOINLINE void cut_by(const Side& side, Polygon* outside = nullptr) {
        const std::span<const Vertex> vertices = polygon().vertices();
        double distances[Outline::most_corners];
        bool any_outside = false;
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            distances[i] = distance_inside(vertices[i], side, projection_);
            any_outside |= distances[i] < 0;
        }
        if (!any_outside) {
            return;
        }
        current_ = 1 - current_;
        keep_part(vertices, distances, side, 1, corners_ > 2, polygons_[current_]);
        if (outside != nullptr) {
            keep_part(vertices, distances, side, -1, corners_ > 2, *outside);
        }
    }

    FRUSTA_NOINLINE void cut_by_sides() {
        const Side planes[] = {
            {0, -1, -sides_.x}, {0, 1, sides_.x}, {1, -1, -sides_.y}, {1, 1, sides_.y}};
        for (const Side& side : planes) {
            cut_by(side);
        }
    }

    FRUSTA_NOINLINE Outline outline_of(const Polygon& part) const {
        // The planes leave w >= 0. It is 0 only where no near plane keeps the eye out.
        const auto at_eye = [](const Vertex& vertex) { return !(vertex.clip[3] >= smallest_w); };
        Outline outline;
        if (part.vertices().size() >= corners_ && std::ranges::none_of(part.vertices(), at_eye)) {
            for (const Vertex& vertex : part.vertices()) {
                outline.corners[outline.count++] = vertex.survivor != nullptr
                                                       ? vertex.survivor->screen
                                                       : to_screen(vertex, projection_, sides_);
            }
        }
        return outline;
    }

private:
    const Projection& projection_;
    SideLimits sides_;
    std::size_t corners_;
    Polygon polygons_[2];
    std::size_t current_ = 0;
};

} // namespace

bool is_beyond_one_plane(std::span<const SourceVertex> primitive, bool depth_clamp) noexcept {
    unsigned shared = depth_clamp ? ~unsigned{flag::too_near | flag::too_far} : ~0U;
    for (const SourceVertex& vertex : primitive) {
        shared &= planes_outside(vertex);
    }
    return shared != 0;
}

double orientation(const ClipPoint& a, const ClipPoint& b, const ClipPoint& c) noexcept {
    const auto minor_of = [&](std::size_t i, std::size_t j) {
        return (b[i] - a[i]) * (c[j] - a[j]) - (c[i] - a[i]) * (b[j] - a[j]);
    };
    return a[0] * minor_of(1, 3) + a[1] * minor_of(3, 0) + a[3] * minor_of(0, 1);
}

Outline clip(std::span<const SourceVertex> primitive, const Projection& projection,
             SideLimits sides) noexcept {
    Cutter cutter(primitive, projection, sides);
    cutter.cut_by(depth_of_zero);
    cutter.cut_by(depth_of_one);
    cutter.cut_by_sides();
    return cutter.outline_of(cutter.polygon());
}

void clip_clamped(std::span<const SourceVertex> primitive, const Projection& projection,
                  SideLimits sides, FunctionRef<void(const Outline&)> take) noexcept {
    Cutter cutter(primitive, projection, sides);
    // The sides come first, to take away what is behind the eye.
    cutter.cut_by_sides();
    const std::span<const Vertex> left = cutter.polygon().vertices();
    const bool descends =
        left.size() == 2 && left[0].clip[2] * left[1].clip[3] > left[1].clip[2] * left[0].clip[3];
    Polygon below;
    Polygon above;
    cutter.cut_by(depth_of_zero, &below);
    cutter.cut_by(depth_of_one, &above);
    const Polygon* const parts[] = {descends ? &above : &below, &cutter.polygon(),
                                    descends ? &below : &above};
    for (const Polygon* part : parts) {
        if (!part->vertices().empty()) {
            take(cutter.outline_of(*part));
        }
    }
}

} // namespace frusta::detail
