#include "ops/sight/views.hpp"

#include <frusta/screen_rects.hpp>

namespace frusta::test {
namespace {

struct Rect {
    float sides[4]; ///< The least x and y, and the greatest.
    float depth;
    std::uint8_t flags;

    ScreenRects outputs() {
        const auto one = [](float& value) { return std::span(&value, 1); };
        return {one(sides[0]), one(sides[1]), one(sides[2]),
                one(sides[3]), one(depth),    std::span(&flags, 1)};
    }
};

Rect rect_of(const CalibratedCamera& camera, const Thing& thing, bool round) {
    const auto models = ModelMatrices::column_major_3x4(thing.model.data(), 1);
    Rect rect = {};
    REQUIRE(project_objects(camera,
                            round ? Objects(Spheres::interleaved(Thing::unit_sphere, 1), models)
                                  : Objects(Boxes::interleaved(Thing::unit_box, 1), models),
                            rect.outputs()));
    return rect;
}

Rect rect_of(const CalibratedCamera& camera, const std::array<double, 6>& box) {
    Rect rect = {};
    REQUIRE(project_boxes(camera,
                          {Positions::interleaved_doubles(box.data(), 1, 24),
                           Positions::interleaved_doubles(box.data() + 3, 1, 24)},
                          rect.outputs()));
    return rect;
}

TEST_CASE("a rectangle holds all that is seen of a box or a sphere, and little more") {
    Random random(2);
    for (const View& view : every_view()) {
        INFO(view.name);
        std::size_t sides = 0;
        std::size_t loose = 0;
        for (std::size_t round = 0; round < repetitions(32); ++round) {
            INFO(round);
            const bool is_round = round % 4 == 3;
            const Vec3 center = view.any_point(random);
            const Thing thing = Thing::any(random, center, random.pick({0.5, 2.0, 2.0, 9.0}));
            const Rect rect = rect_of(view.camera, thing, is_round);
            double least[5] = {1e9, 1e9, 1e9, 1e9, 1e9};
            std::size_t visible = 0;
            for (const Seen& seen : view.see(thing.samples(random, 1500, is_round))) {
                visible += seen.visible ? 1 : 0;
                const double values[] = {seen.x, seen.y, -seen.x, -seen.y, seen.depth};
                for (std::size_t k = 0; k < 5 && seen.visible; ++k) {
                    least[k] = std::min(least[k], values[k]);
                }
            }
            if (visible == 0) {
                loose += rect.flags == 0 ? 1 : 0;
                continue;
            }
            REQUIRE(rect.flags == 0);
            CHECK(rect.depth <= least[4]);
            for (std::size_t k = 0; k < 4; ++k) {
                const double spare = least[k] - (k < 2 ? rect.sides[k] : -rect.sides[k]);
                CHECK(spare >= 0);
                if (visible < 200) { // So few fall far short of the true edge.
                    continue;
                }
                loose += spare > 1 + 0.05 * (rect.sides[k % 2 + 2] - rect.sides[k % 2]) ? 1U : 0U;
                ++sides;
            }
        }
        // A moving camera is generous with spheres, and with what is beside its path.
        CHECK(loose <= 3 + sides / (view.camera.moves() ? 2 : 5));
    }
}

CalibratedCamera equidistant(double z_near = 0, double z_far = 0) {
    return CalibratedCamera::create({.fx = 200,
                                     .fy = 200,
                                     .cx = 700,
                                     .cy = 700,
                                     .width = 1400,
                                     .height = 1400,
                                     .z_near = z_near,
                                     .z_far = z_far},
                                    Distortion::fisheye({0, 0, 0, 0}))
        .value();
}

/// For a rectangle about the centre of that camera's image.
void check_reach(const Rect& rect, double angle, double spare = 0.3) {
    REQUIRE(rect.flags == 0);
    for (const float side : rect.sides) {
        CHECK(std::abs(side - 700.0) >= 200 * angle);
        CHECK(std::abs(side - 700.0) <= 200 * angle + spare);
    }
}

TEST_CASE("through a fisheye, a box's edges reach beyond its corners") {
    // The corners are only 135 pixels to the side.
    const Rect rect = rect_of(equidistant(), {-1, -1, 1, 1, 1, 2});
    check_reach(rect, std::numbers::pi / 4);
    CHECK(rect.depth == close_to(1, 1e-5));
    check_reach(rect_of(equidistant(), {-1, -1, 1, 1, 1, 1}), std::numbers::pi / 4);
    check_reach(rect_of(equidistant(), {{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2}}, true),
                std::asin(0.5), 0.5);
}

TEST_CASE("a rectangle ends where the limits cut the box") {
    check_reach(rect_of(equidistant(0, 2), {-9, -9, 1, 9, 9, 5}), std::acos(0.5), 0.5);
    const CalibratedCamera pinhole = CalibratedCamera::create({.fx = 200,
                                                               .fy = 200,
                                                               .cx = 700,
                                                               .cy = 700,
                                                               .width = 1400,
                                                               .height = 1400,
                                                               .z_near = 2})
                                         .value();
    check_reach(rect_of(pinhole, {-1, -1, -3, 1, 1, 5}), 0.5);
    CHECK(rect_of(pinhole, {-1, -1, -3, 1, 1, 5}).depth == 2);
    CHECK(rect_of(pinhole, {-1, -1, 0.5, 1, 1, 1}).flags == flag::too_near);
    CHECK(rect_of(pinhole, {-1, -1, -2, 1, 1, -1}).flags == flag::behind);
    CHECK(rect_of(pinhole, {50, -1, 3, 51, 1, 4}).flags == flag::right);
    CHECK(rect_of(equidistant(0, 2), {-1, -1, 3, 1, 1, 4}).flags == flag::too_far);
    CHECK(rect_of(equidistant(2), {-1, -1, -1, 1, 1, 1}).flags == flag::too_near);
}

TEST_CASE("a box around the camera, or behind a lens that sees all round, fills the field") {
    check_reach(rect_of(equidistant(), {-1, -2, -3, 3, 2, 1}), std::numbers::pi - 1e-4, 0.5);
    check_reach(rect_of(equidistant(), {-1, -1, -3, 1, 1, -2}), std::numbers::pi - 1e-4, 0.5);
    const Rect anywhere = rect_of(equidistant(), {NAN, 0, 0, 1, 1, 1});
    CHECK(anywhere.sides[0] == -0.5);
    CHECK(anywhere.sides[3] == 1399.5);
}

TEST_CASE("a box beside a moving camera's path may be anywhere in the image") {
    const CalibratedCamera camera =
        equidistant().with_rolling_shutter({{20, 0, 0}, {}, 0.03}).value();
    CHECK(rect_of(camera, {0.1, -1, 0.2, 2, 1, 3}).sides[0] == -0.5);
    CHECK(rect_of(camera, {0.1, -1, 2, 2, 1, 3}).sides[0] > 650);
}

TEST_CASE("a box on the map keeps its precision") {
    const CalibratedCamera camera =
        equidistant().with_pose({.translation = {-500000.3, -5400000.3, 0}}).value();
    check_reach(rect_of(camera, {499999.3, 5399999.3, 1, 500001.3, 5400001.3, 2}),
                std::numbers::pi / 4);
}

} // namespace
} // namespace frusta::test
