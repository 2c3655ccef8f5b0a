// Boxes and spheres: classes and lists.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::test {
namespace {

/// A cloud whose points are in turn the min and the max of a box.
Boxes boxes_in(const Cloud& ends) {
    return Boxes::interleaved(ends.floats.data(), ends.size() / 2);
}

Cloud random_boxes(Random& random, std::size_t count) {
    const Cloud lows = random_cloud(random, count);
    Cloud ends;
    for (std::size_t i = 0; i < count; ++i) {
        const auto side = [&] { return random.between(0, 3); };
        ends.add(lows[i]);
        ends.add({lows[i].x + side(), lows[i].y + side(), lows[i].z + side()});
    }
    return ends;
}

/// A corner for fractions of 0 and 1.
Vec3 within(const Cloud& ends, std::size_t box, const Vec3& fraction) {
    const Vec3 low = ends[2 * box];
    const Vec3 high = ends[2 * box + 1];
    return {std::lerp(low.x, high.x, fraction.x), std::lerp(low.y, high.y, fraction.y),
            std::lerp(low.z, high.z, fraction.z)};
}

Vec3 corner_fraction(unsigned corner) {
    return {corner % 2 * 1.0, (corner >> 1 & 1) * 1.0, (corner >> 2) * 1.0};
}

/// How far inside each of the six planes, in clip units and in double.
std::array<double, 6> depths_inside(const Camera& camera, const Vec3& point) {
    const auto [x, y, z, w] = exact_clip(camera.matrix, point);
    const bool from_zero = camera.conventions.depth_range == DepthRange::zero_to_one;
    return {w + x, w - x, w + y, w - y, from_zero ? z : w + z, w - z};
}

/// From the extremes, over a volume, of each plane's value. Near a plane, `crossing` is right too.
void check_class(Containment got, const std::array<double, 6>& least,
                 const std::array<double, 6>& most) {
    const double inside_by = std::ranges::min(least);
    const double outside_by = -std::ranges::min(most);
    constexpr double doubt = 1e-4;
    CHECK((got == Containment::inside ? inside_by > 0 : inside_by < doubt));
    CHECK((got == Containment::outside ? outside_by > 0 : outside_by < doubt));
}

TEST_CASE("boxes are classed as brute force in double classes them") {
    on_every_backend([](const Options& options) {
        Random random(16);
        for (std::size_t round = 0; round < repetitions(64); ++round) {
            const Camera camera = random_camera(random);
            const Frustum frustum = camera.frustum(options);
            const Cloud ends = random_boxes(random, 100);
            std::vector<Containment> classes(100);
            frustum.classify(boxes_in(ends), classes).value();

            std::vector<std::uint32_t> expected;
            for (std::uint32_t box = 0; box < classes.size(); ++box) {
                std::array<double, 6> least = depths_inside(camera, ends[2 * std::size_t{box}]);
                std::array<double, 6> most = least;
                for (unsigned corner = 1; corner < 8; ++corner) {
                    const auto depths =
                        depths_inside(camera, within(ends, box, corner_fraction(corner)));
                    std::ranges::transform(least, depths, least.begin(), std::ranges::min);
                    std::ranges::transform(most, depths, most.begin(), std::ranges::max);
                }
                check_class(classes[box], least, most);
                if (classes[box] != Containment::outside) {
                    expected.push_back(box);
                }
            }
            std::vector<std::uint32_t> kept(*frustum.count_kept(boxes_in(ends)));
            frustum.cull(boxes_in(ends), kept).value();
            CHECK(kept == expected);
        }
    });
}

TEST_CASE("spheres are classed by their distance from the planes") {
    on_every_backend([](const Options& options) {
        Random random(17);
        for (std::size_t round = 0; round < repetitions(64); ++round) {
            Camera camera = simple_camera(random_conventions(random), 4);
            camera.matrix = camera.matrix * *rotation({1, 2, 3}, random.between(0, 6));
            const Frustum frustum = camera.frustum(options);
            const Cloud centers = random_cloud(random, 100);
            std::vector<float> radii(centers.size());
            std::ranges::generate(radii, [&] { return random.signed_unit(); });
            std::vector<Containment> classes(centers.size());
            frustum.classify(Spheres{centers.positions(), radii}, classes).value();
            for (std::size_t i = 0; i < centers.size(); ++i) {
                std::array<double, 6> least = {};
                std::array<double, 6> most = {};
                for (std::size_t side = 0; side < 6; ++side) {
                    const auto& [n, offset] = frustum.planes()[side];
                    const double distance =
                        n.x * centers[i].x + n.y * centers[i].y + n.z * centers[i].z + offset;
                    least[side] = distance - std::abs(radii[i]);
                    most[side] = distance + std::abs(radii[i]);
                }
                check_class(classes[i], least, most);
            }
        }
    });
}

TEST_CASE("culling never contradicts the flags, even within rounding of a plane") {
    on_every_backend([](const Options& options) {
        Random random(18);
        std::size_t contradictions = 0;
        std::size_t certain = 0;
        for (std::size_t round = 0; round < repetitions(200); ++round) {
            Camera camera = random_camera(random);
            camera.matrix = camera.matrix * translation({random.pick({0.0, 500.0}), 0, 0});
            Cloud cloud = points_at_the_edges(camera, random, 200);
            for (float& value : cloud.floats) {
                value *= 1 + random.signed_unit() * random.pick({1e-7f, 1e-6f, 1e-4f});
            }
            const ScreenStore screen = projected(camera.projector(options), cloud.positions());
            std::vector<Containment> classes(cloud.size());
            camera.frustum(options)
                .classify(Boxes{cloud.positions(), cloud.positions()}, classes)
                .value();
            for (std::size_t i = 0; i < cloud.size(); ++i) {
                const Containment wrong =
                    screen.flags()[i] == 0 ? Containment::outside : Containment::inside;
                contradictions += classes[i] == wrong ? 1U : 0U;
                certain += classes[i] != Containment::crossing ? 1U : 0U;
            }
        }
        CHECK(contradictions == 0);
        CHECK(certain > repetitions(200) * 20);
    });
}

TEST_CASE("planes come in the order of the flags, and an infinite far plane holds no NaN") {
    const auto planes = simple_camera(Conventions::vulkan().reversed()).frustum().planes();
    CHECK(planes[0].normal.x == close_to(std::sqrt(0.5)));
    CHECK(planes[2].normal.y == close_to(std::sqrt(0.5)));
    CHECK(planes[4].normal.z == close_to(-1));
    CHECK(planes[4].offset == close_to(-1));
    CHECK(planes[5].offset == close_to(101));

    for (const Conventions conventions :
         {Conventions::opengl(), Conventions::opengl().reversed()}) {
        const Plane endless = simple_camera(conventions, infinity).frustum().planes()[5];
        CHECK(std::hypot(endless.normal.x, endless.normal.y, endless.normal.z) == 0);
        CHECK(endless.offset == 1);
    }
}

TEST_CASE("planes follow the flags when the viewport flips the picture") {
    Camera camera = simple_camera();
    camera.viewport = {0, 800, 800, -800};
    const Cloud above = cloud_of({{0, 5, 2}});
    CHECK(projected(camera.projector(), above.positions()).flags()[0] == flag::bottom);
    CHECK(camera.frustum().planes()[2].normal.y < 0);
}

TEST_CASE("boxes that are too near are culled, and those that are not finite are kept") {
    on_every_backend([](const Options& options) {
        const Cloud ends = cloud_of({{0, 0, 0.75},
                                     {0, 0, 0.75},
                                     {0, 0, 1.5},
                                     {0, 0, 1.5},
                                     {std::nan(""), 0, -5},
                                     {0, 0, -4},
                                     {-infinity, -infinity, -infinity},
                                     {infinity, infinity, infinity}});
        const Frustum frustum = simple_camera().frustum(options);
        std::vector<Containment> classes(4);
        frustum.classify(boxes_in(ends), classes).value();
        CHECK(classes == std::vector{Containment::outside, Containment::inside,
                                     Containment::crossing, Containment::crossing});
        std::uint32_t too_few[] = {77, 77};
        CHECK(frustum.cull(boxes_in(ends), too_few).error() == Error::output_too_small);
        CHECK(too_few[0] == 77);
    });
}

} // namespace
} // namespace frusta::test
