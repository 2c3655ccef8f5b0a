#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <cmath>

namespace frusta::test {
namespace {

using Words = std::vector<std::uint32_t>;
using Steps = std::vector<std::int32_t>;

TEST_CASE("the far corner is visible, and its pixel is the last one") {
    on_every_backend([](const Options& options) {
        const ScreenStore screen =
            projected(simple_camera().projector(options), cloud_of({{2, -2, 2}}).positions());
        CHECK(screen.flags()[0] == 0);
        CHECK(screen.x()[0] == 800);
        CHECK(screen.y()[0] == 800);
        Words offset(1);
        to_pixels(screen.x(), screen.y(), {800, 800}, {.offset = offset}, options).value();
        CHECK(offset[0] == 800 * 800 - 1);
    });
}

TEST_CASE("any float gives a pixel inside the grid") {
    on_every_backend([](const Options& options) {
        const float x[] = {0.99f, 1, -0.5f, 1e30f, -HUGE_VALF, std::nanf(""), 9.999f};
        const float y[] = {0, 2.5f, HUGE_VALF, 1, std::nanf(""), 4, 4.999f};
        Words column(7);
        Words row(7);
        Words offset(7);
        to_pixels(x, y, {10, 5, 16}, {column, row, offset}, options).value();
        CHECK(column == Words{0, 1, 0, 9, 0, 0, 9});
        CHECK(row == Words{0, 2, 4, 1, 0, 4, 4});
        CHECK(offset == Words{0, 33, 64, 25, 0, 64, 73});
    });
}

TEST_CASE("snapping rounds to even, and reports what it clamps") {
    on_every_backend([](const Options& options) {
        const float beyond = 400 + 400 / 1e-6f; // Clip x = 1 at w = 1e-6.
        const float x[] = {600.25f, beyond, -beyond, std::nanf(""), 1.5f / 256, 2.5f / 256, 0};
        const float y[] = {-600.25f, 0, 0, 0, -0.75f / 256, 0x1p22f, beyond};
        Steps snapped_x(7);
        Steps snapped_y(7);
        std::vector<std::uint8_t> out_of_range(7);
        CHECK(*snap(x, y, {.sub_pixel_bits = 8}, {snapped_x, snapped_y, out_of_range}, options) ==
              4);
        constexpr std::int32_t limit = 1 << 30;
        CHECK(snapped_x == Steps{153664, limit, -limit, -limit, 2, 2, 0});
        CHECK(snapped_y == Steps{-153664, 0, 0, 0, -1, limit, limit});
        CHECK(out_of_range == std::vector<std::uint8_t>{0, 1, 1, 1, 0, 0, 1});
    });
}

TEST_CASE("impossible grids and formats are refused") {
    const float one[] = {1};
    const float two[] = {1, 2};
    for (const PixelGrid grid :
         {PixelGrid{0, 5}, {5, 0}, {5, 5, 4}, {1 << 25, 1}, {1 << 17, 1 << 17}}) {
        CHECK(to_pixels(one, one, grid, {}).error() == Error::invalid_image_size);
    }
    for (const FixedPoint format : {FixedPoint{-1}, {25}, {8, 0}, {8, 31}}) {
        CHECK(snap(one, one, format, {}).error() == Error::invalid_fixed_point);
    }
    CHECK(to_pixels(one, two, {5, 5}, {}).error() == Error::count_mismatch);
    CHECK(snap(one, {}, {}, {}).error() == Error::count_mismatch);
}

} // namespace
} // namespace frusta::test
