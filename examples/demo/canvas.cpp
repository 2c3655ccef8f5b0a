#include "canvas.hpp"

#include <algorithm>
#include <cstdlib>

namespace demo {
namespace {

using Fixed = std::int64_t;

constexpr Fixed one = Fixed{1} << sub_pixel_bits;
constexpr Fixed half = one / 2;
constexpr float infinity = std::numeric_limits<float>::infinity();

constexpr Fixed center_of(Fixed sample) {
    return sample * one + half;
}

/// The columns or rows, of `count`, whose centres lie from `low` to `high`.
struct Reach {
    Fixed first;
    Fixed last;

    Reach(Fixed low, Fixed high, int count)
        : first(std::max<Fixed>((low + half - 1) >> sub_pixel_bits, 0)),
          last(std::min<Fixed>((high - half) >> sub_pixel_bits, count - 1)) {}
};

/// Twice the signed area of the triangle that an edge makes with a point.
class Edge {
public:
    Edge(const Corner& from, const Corner& to)
        : x_(from.x), y_(from.y), dx_(to.x - x_), dy_(to.y - y_) {}

    Fixed at(Fixed x, Fixed y) const { return dx_ * (y - y_) - dy_ * (x - x_); }

    /// Neighbours run along their edge in opposite directions, so just one of them takes a tie.
    Fixed least_inside() const { return dy_ < 0 || (dy_ == 0 && dx_ > 0) ? 0 : 1; }

private:
    Fixed x_;
    Fixed y_;
    Fixed dx_;
    Fixed dy_;
};

} // namespace

Canvas::Canvas(int width, int height, bool reversed_depth)
    : width_(width), height_(height), reversed_depth_(reversed_depth),
      depths_(index(0, height), std::copysign(infinity, reversed_depth ? -1.0F : 1.0F)),
      normals_(depths_.size()) {}

void Canvas::draw_triangle(std::array<Corner, 3> corners) {
    auto& [a, b, c] = corners;
    const Fixed area = Edge(a, b).at(c.x, c.y);
    if (area == 0) {
        return;
    }
    if (area < 0) {
        std::swap(b, c);
    }
    const Edge facing_a(b, c);
    const Edge facing_b(c, a);
    const Edge facing_c(a, b);
    const float per_area = 1 / static_cast<float>(std::abs(area));
    const Reach columns(std::min({a.x, b.x, c.x}), std::max({a.x, b.x, c.x}), width_);
    const Reach rows(std::min({a.y, b.y, c.y}), std::max({a.y, b.y, c.y}), height_);

    for (Fixed row = rows.first; row <= rows.last; ++row) {
        for (Fixed column = columns.first; column <= columns.last; ++column) {
            const Fixed at_a = facing_a.at(center_of(column), center_of(row));
            const Fixed at_b = facing_b.at(center_of(column), center_of(row));
            const Fixed at_c = facing_c.at(center_of(column), center_of(row));
            if (at_a < facing_a.least_inside() || at_b < facing_b.least_inside() ||
                at_c < facing_c.least_inside()) {
                continue;
            }
            const float share_a = static_cast<float>(at_a) * per_area;
            const float share_b = static_cast<float>(at_b) * per_area;
            const float share_c = static_cast<float>(at_c) * per_area;
            const float depth =
                a.depth + share_b * (b.depth - a.depth) + share_c * (c.depth - a.depth);
            if (const std::size_t sample = index(column, row); claim(sample, depth)) {
                // Depth is linear on the screen, but an attribute only when divided by w.
                normals_[sample] = a.normal * (share_a * a.inv_w) + b.normal * (share_b * b.inv_w) +
                                   c.normal * (share_c * c.inv_w);
            }
        }
    }
}

void Canvas::draw_line(const Corner& from, const Corner& to, int thickness) {
    const Fixed dx = Fixed{to.x} - from.x;
    const Fixed dy = Fixed{to.y} - from.y;
    const Fixed steps = std::max(std::abs(dx), std::abs(dy)) / half + 1;
    for (Fixed step = 0; step <= steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        draw_disc({.x = static_cast<std::int32_t>(from.x + dx * step / steps),
                   .y = static_cast<std::int32_t>(from.y + dy * step / steps),
                   .depth = from.depth + share * (to.depth - from.depth)},
                  thickness);
    }
}

void Canvas::draw_disc(const Corner& center, double diameter) {
    // A disc narrower than a sample's diagonal could fall between all their centres.
    const auto radius = static_cast<Fixed>(std::max(diameter, 1.43) * half);
    const Reach columns(center.x - radius, center.x + radius, width_);
    const Reach rows(center.y - radius, center.y + radius, height_);
    for (Fixed row = rows.first; row <= rows.last; ++row) {
        for (Fixed column = columns.first; column <= columns.last; ++column) {
            const Fixed dx = center_of(column) - center.x;
            const Fixed dy = center_of(row) - center.y;
            if (dx * dx + dy * dy <= radius * radius) {
                claim(index(column, row), center.depth);
            }
        }
    }
}

std::size_t Canvas::count_covered() const {
    std::size_t covered = 0;
    for (std::size_t sample = 0; sample < depths_.size(); ++sample) {
        covered += is_covered(sample) ? 1U : 0U;
    }
    return covered;
}

bool Canvas::claim(std::size_t sample, float depth) {
    const bool is_nearer = reversed_depth_ ? depth > depths_[sample] : depth < depths_[sample];
    if (is_nearer) {
        depths_[sample] = depth;
    }
    return is_nearer;
}

} // namespace demo
