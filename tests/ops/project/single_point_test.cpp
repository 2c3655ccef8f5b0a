// Single points and their markers.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <frusta/single_point.hpp>

#include <cmath>

namespace frusta::test {
namespace {

std::array<std::uint32_t, 5> bits_of(const ScreenPoint& p) {
    return {canonical_bits(p.x), canonical_bits(p.y), canonical_bits(p.depth),
            canonical_bits(p.inv_w), p.flags};
}

std::array<std::uint32_t, 5> bits_of(const ScreenStore& s, std::size_t i) {
    return bits_of({s.x()[i], s.y()[i], s.depth()[i], s.inv_w()[i], s.flags()[i]});
}

/// 90 degrees and 100 by 100, looking along -z.
Projector square_view(const Conventions& conventions = Conventions::metal()) {
    return Projector::create(perspective({radians(90), 1, 1, 100}, conventions).value(),
                             Viewport::sized(100, 100), conventions)
        .value();
}

void check_marker(const Result<ScreenMarker>& marker, double x, double y, bool at_edge = true) {
    REQUIRE(marker.has_value());
    CHECK(marker->x == close_to(x));
    CHECK(marker->y == close_to(y));
    CHECK(marker->at_edge == at_edge);
    const double length = std::hypot(x - 50, y - 50);
    CHECK(marker->direction_x == close_to((x - 50) / length));
    CHECK(marker->direction_y == close_to((y - 50) / length));
}

TEST_CASE("a single point has the batch's bits, floats as floats and doubles as doubles") {
    on_every_backend([](const Options& options) {
        Random random(1);
        std::size_t differences = 0;
        for (std::size_t round = 0; round < repetitions(32); ++round) {
            const Projector projector = random_camera(random).projector(options);
            Cloud cloud = random_cloud(random, 40);
            cloud.floats[round] = random.special();
            const std::vector<double> wide(cloud.floats.begin(), cloud.floats.end());
            const ScreenStore floats = projected(projector, cloud.positions());
            const ScreenStore doubles =
                projected(projector, Positions::packed_doubles(wide.data(), 40));
            for (std::size_t i = 0; i < cloud.size(); ++i) {
                const float f[] = {cloud.floats[3 * i], cloud.floats[3 * i + 1],
                                   cloud.floats[3 * i + 2]};
                const double d[] = {f[0], f[1], f[2]};
                CHECK(bits_of(project_point(projector, f)) == bits_of(floats, i));
                CHECK(bits_of(project_point(projector, {f[0], f[1], f[2]})) == bits_of(floats, i));
                CHECK(bits_of(project_point(projector, d)) == bits_of(doubles, i));
                CHECK(bits_of(project_point(projector, {d[0], d[1], d[2]})) == bits_of(doubles, i));
                CHECK(bits_of(project_point(projector, {f[0], d[1], f[2]})) == bits_of(doubles, i));
                CHECK(bits_of(project_point(projector, cloud[i])) == bits_of(doubles, i));
                differences += bits_of(floats, i) != bits_of(doubles, i) ? 1U : 0U;
            }
        }
        CHECK(differences > 0);
    });
}

TEST_CASE("a marker is on its point, or at the edge on the point's side") {
    const Projector view = square_view();
    check_marker(place_marker(view, {1, 0, 5}), 100, 50);
    check_marker(place_marker(view, {1, 0, 0}), 100, 50);
    check_marker(place_marker(view, {-4, 2, -2}), 0, 25);
    check_marker(place_marker(view, {1, 4, 9}), 62.5, 0);
    check_marker(place_marker(view, {1e200, -1e200, 1e200}), 100, 100);
    check_marker(place_marker(view, {1, 1, -2}), 75, 25, false);
    check_marker(place_marker(view, {500, 0, -1000}), 75, 50, false);
    check_marker(place_marker(view, {1e-60, 0, -2e-60}), 75, 50, false);
    check_marker(place_marker(view, {0.9, 0, -1}, {.inset = 10}), 90, 50);
    check_marker(place_marker(view, {-4, 2, -2}, {.inset = 10}), 10, 30);
    CHECK(place_marker(view, {1, 0, 5}, {.inset = 50})->x == 50);
}

TEST_CASE("straight behind is the bottom of the picture, whichever way y runs") {
    check_marker(place_marker(square_view(), {0, 0, 5}), 50, 100);
    check_marker(place_marker(square_view(), {0, 0, 0}), 50, 100);
    check_marker(place_marker(square_view(Conventions::vulkan()), {0, 0, 5}), 50, 100);
    check_marker(place_marker(square_view(Conventions::opengl()), {0, 0, 5}), 50, 0);
    const Mat4 turned =
        look_along({1, 2, 3}, {0.3, 0.1, 0.7}, {0, 1, 0}, Conventions::metal()).value();
    check_marker(place_marker(*square_view().with_model(turned), {0.7f, 1.9f, 2.3f}), 50, 100);
}

TEST_CASE("a marker stays in any viewport, in line with where the point's side of the view is") {
    Random random(2);
    std::size_t at_edge = 0;
    for (std::size_t round = 0; round < 500; ++round) {
        const Camera camera = random_camera(random);
        const Viewport& v = camera.viewport;
        const Vec3 point = {random.between(-20, 20), random.between(-20, 20),
                            random.between(-20, 20)};
        const ScreenMarker marker = place_marker(camera.projector(), point).value();
        const ScreenPoint pixel = project_point(camera.projector(), point);
        const auto across = [&](float x, float y) {
            return std::array{2 * (x - v.x) / v.width - 1, 2 * (y - v.y) / v.height - 1};
        };
        const auto [x, y] = across(marker.x, marker.y);
        CHECK(std::max(std::abs(x), std::abs(y)) <= 1);
        CHECK(marker.at_edge == ((pixel.flags & ~(flag::too_near | flag::too_far)) != 0));
        if (marker.at_edge) {
            // The pixel of a point behind the eye is mirrored through the centre.
            const auto [far_x, far_y] = across(pixel.x, pixel.y);
            const double scale =
                std::copysign(std::max(std::abs(far_x), std::abs(far_y)), pixel.inv_w);
            CHECK(std::hypot(x - far_x / scale, y - far_y / scale) < 1e-3);
            ++at_edge;
        } else {
            CHECK((marker.x == pixel.x && marker.y == pixel.y));
        }
    }
    CHECK((at_edge > 100 && at_edge < 480));
}

TEST_CASE("a marker with a bad point or inset is refused") {
    const Projector view = square_view();
    CHECK(place_marker(view, {not_a_number, 0, -1}).error() == Error::non_finite_value);
    CHECK(place_marker(view, {0, 0, infinity}).error() == Error::non_finite_value);
    for (const double inset : {-1.0, 50.5, not_a_number}) {
        CHECK(place_marker(view, {0, 0, -2}, {inset}).error() == Error::invalid_margin);
    }
}

} // namespace
} // namespace frusta::test
