// A rasteriser of your own, for work that `draw_triangles` does not do. This one visits every
// fragment, and not only the nearest, to find how thick a solid is along each pixel's ray.
#include "expect.hpp"

#include <frusta/frusta.hpp>

#include <algorithm>
#include <vector>

using namespace frusta;

namespace {

constexpr std::int64_t side = 200;
constexpr std::int64_t steps = 256; // In a pixel, as `snap` counts them by default.

struct Corner {
    std::int64_t x, y;
    double inv_w;
};

/// Twice the area of the triangle from `a` and `b` to (x, y). In integers it is exact.
std::int64_t edge(const Corner& a, const Corner& b, std::int64_t x, std::int64_t y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

/// Neighbours run along their edge in opposite directions, so just one of them takes a tie.
bool is_inside(const Corner& a, const Corner& b, std::int64_t area) {
    return area > 0 || (area == 0 && (b.y < a.y || (b.y == a.y && b.x > a.x)));
}

/// Calls `fragment(pixel, w)` for each pixel whose centre the triangle covers.
template <class Fragment>
void fill(Corner a, Corner b, Corner c, Fragment fragment) {
    if (edge(a, b, c.x, c.y) < 0) {
        std::swap(b, c);
    }
    const auto area = static_cast<double>(edge(a, b, c.x, c.y));
    const auto [left, right] = std::minmax({a.x, b.x, c.x});
    const auto [top, bottom] = std::minmax({a.y, b.y, c.y});
    for (std::int64_t y = top / steps * steps + steps / 2; y <= bottom; y += steps) {
        for (std::int64_t x = left / steps * steps + steps / 2; x <= right; x += steps) {
            const std::int64_t of_a = edge(b, c, x, y);
            const std::int64_t of_b = edge(c, a, x, y);
            const std::int64_t of_c = edge(a, b, x, y);
            if (is_inside(b, c, of_a) && is_inside(c, a, of_b) && is_inside(a, b, of_c)) {
                const double sum = static_cast<double>(of_a) * a.inv_w +
                                   static_cast<double>(of_b) * b.inv_w +
                                   static_cast<double>(of_c) * c.inv_w;
                fragment(static_cast<std::size_t>(y / steps * side + x / steps), area / sum);
            }
        }
    }
}

} // namespace

int main() {
    const Conventions conventions = Conventions::opengl();
    const Mat4 lens = perspective({radians(60), 1, 0.1, 100}, conventions).value();
    const Projector projector =
        Projector::create(lens * translation({0, 0, -4}), Viewport::sized(side, side), conventions)
            .value();

    const float cube[] = {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1,
                          -1, -1, 1,  1, -1, 1,  -1, 1, 1,  1, 1, 1};
    const std::uint8_t strip[] = {6, 7, 2, 3, 1, 7, 5, 6, 4, 2, 0, 1, 4, 5};
    const Mesh mesh = {Positions::packed(cube, 8), strip, Topology::strip};
    std::vector<float> scratch(scratch_size(mesh));

    constexpr std::size_t room = 256;
    float x[3][room];
    float y[3][room];
    float inv_w[3][room];
    std::uint8_t front[room];
    TriangleArrays out = {.front_facing = front};
    for (std::size_t c = 0; c < 3; ++c) {
        out.corners[c] = {.x = x[c], .y = y[c], .inv_w = inv_w[c]};
    }

    std::vector<double> thickness(side * side);
    const auto draw = [&](std::size_t count) {
        std::int32_t fixed_x[3][room];
        std::int32_t fixed_y[3][room];
        for (std::size_t c = 0; c < 3; ++c) {
            snap({x[c], count}, {y[c], count}, {}, {{fixed_x[c], count}, {fixed_y[c], count}})
                .value();
        }
        for (std::size_t i = 0; i < count; ++i) {
            const auto corner = [&](std::size_t c) {
                return Corner{fixed_x[c][i], fixed_y[c][i], inv_w[c][i]};
            };
            fill(corner(0), corner(1), corner(2),
                 [&](std::size_t pixel, double w) { thickness[pixel] += front[i] != 0 ? -w : w; });
        }
    };
    setup_triangles_in_pieces(projector, mesh, scratch, out, draw).value();

    expect(about(thickness[side / 2 * side + side / 2], 2), "the cube is 2 thick at the centre");
    const auto [least, most] = std::ranges::minmax(thickness);
    expect(about(least, 0) && about(most, 2), "no pixel missed a face, or met one twice");
}
