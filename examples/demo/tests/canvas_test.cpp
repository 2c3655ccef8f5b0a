#include "canvas.hpp"

#include <doctest/doctest.h>

#include <random>

namespace {

using demo::Canvas;
using demo::Corner;

Corner at(double x, double y, float depth = 0.5F) {
    constexpr int steps = 1 << demo::sub_pixel_bits;
    return {static_cast<std::int32_t>(x * steps), static_cast<std::int32_t>(y * steps), depth};
}

} // namespace

TEST_CASE("a fan of triangles covers every sample exactly once") {
    // On half steps, many edges and corners pass right through the centres of samples.
    std::mt19937 random(1);
    const auto inside = [&] { return static_cast<double>(random() % 17) / 2; };
    for (int round = 0; round < 200; ++round) {
        const Corner hub = at(inside(), inside());
        const Corner rim[] = {at(-0.5, -0.5),    at(inside(), -0.5), at(8.5, -0.5),
                              at(8.5, inside()), at(8.5, 8.5),       at(inside(), 8.5),
                              at(-0.5, 8.5),     at(-0.5, inside())};
        std::vector<int> hits(64);
        for (std::size_t i = 0; i < 8; ++i) {
            Canvas canvas(8, 8, false);
            const std::size_t flip = random() % 2;
            canvas.draw_triangle({hub, rim[(i + flip) % 8], rim[(i + 1 - flip) % 8]});
            for (std::size_t sample = 0; sample < hits.size(); ++sample) {
                hits[sample] += canvas.is_covered(sample) ? 1 : 0;
            }
        }
        REQUIRE(hits == std::vector<int>(64, 1));
    }
}

TEST_CASE("the nearest depth wins, whichever way depth runs") {
    for (const bool reversed : {false, true}) {
        Canvas canvas(1, 1, reversed);
        for (const float depth : {0.5F, 0.25F, 0.75F, 0.5F}) {
            canvas.draw_triangle({at(-1, -1, depth), at(9, -1, depth), at(-1, 9, depth)});
        }
        CHECK(canvas.depths()[0] == (reversed ? 0.75F : 0.25F));
    }
}

TEST_CASE("lines and discs are cut at the canvas's edges") {
    Canvas canvas(8, 4, false);
    canvas.draw_line(at(-20, 1.5), at(30, 1.5), 1);
    CHECK(canvas.count_covered() == 8);
    canvas.draw_disc(at(8, 4), 1);
    CHECK(canvas.count_covered() == 9);
    CHECK(canvas.is_covered(canvas.index(7, 3)));
}
