// Convex volumes: of a frustum, from planes, and around the casters of shadows.
#include "ops/culling/scene.hpp"
#include "support/backends.hpp"

#include <frusta/convex_volume.hpp>

#include <algorithm>
#include <cmath>

namespace frusta::test {
namespace {

using Classes = std::vector<Containment>;

template <class Volume, class Elements>
Classes classes_of(const Volume& volume, const Elements& elements) {
    Classes classes(elements.size());
    volume.classify(elements, classes).value();
    return classes;
}

/// `cull` lists what `classify` does not find outside.
template <class Elements>
void check_lists(const ConvexVolume& volume, const Elements& elements) {
    const Classes classes = classes_of(volume, elements);
    std::vector<std::uint32_t> expected;
    for (std::uint32_t i = 0; i < classes.size(); ++i) {
        if (classes[i] != Containment::outside) {
            expected.push_back(i);
        }
    }
    std::vector<std::uint32_t> kept(volume.count_kept(elements).value());
    CHECK(volume.cull(elements, kept).value() == expected.size());
    CHECK(kept == expected);
}

double value_at(const Plane& plane, const Vec3& p) {
    return plane.normal.x * p.x + plane.normal.y * p.y + plane.normal.z * p.z + plane.offset;
}

/// Whether the ray from `p` along `light` meets the frustum, once each face has moved outward by
/// `growth`. This clips the ray's parameter, as Cyrus and Beck do.
bool ray_meets(const Frustum& frustum, const Vec3& p, const Vec3& light, double growth) {
    double enters = 0;
    double leaves = infinity;
    for (const Plane& face : frustum.planes()) {
        const double distance = value_at(face, p) + growth;
        const double speed = value_at({face.normal, 0}, light);
        if (speed > 0) {
            enters = std::max(enters, -distance / speed);
        } else if (speed < 0) {
            leaves = std::min(leaves, -distance / speed);
        } else if (distance < 0) {
            return false;
        }
    }
    return enters <= leaves;
}

TEST_CASE("the volume of a frustum gives that frustum's answers") {
    on_every_backend([](const Options& options) {
        Random random(31);
        for (std::size_t round = 0; round < repetitions(16); ++round) {
            const Frustum frustum = random_camera(random).frustum(options);
            const ConvexVolume volume = ConvexVolume::of(frustum).value();
            const Cloud cloud = random_cloud(random, 400);
            const Boxes boxes = Boxes::interleaved(cloud.floats.data(), 200);
            const Spheres spheres = Spheres::interleaved(cloud.floats.data(), 300);
            CHECK(classes_of(volume, boxes) == classes_of(frustum, boxes));
            CHECK(classes_of(volume, spheres) == classes_of(frustum, spheres));
            CHECK(classes_of(volume, cloud.positions()) ==
                  classes_of(frustum, Boxes{cloud.positions(), cloud.positions()}));
            check_lists(volume, boxes);
            check_lists(volume, spheres);
            check_lists(volume, cloud.positions());
        }
    });
}

TEST_CASE("points and spheres are classed against any planes, far from the origin too") {
    on_every_backend([](const Options& options) {
        Random random(32);
        std::size_t wrong = 0;
        std::size_t seen[3] = {};
        for (std::size_t round = 0; round < repetitions(64); ++round) {
            const double away = random.pick({0.0, 1e3, 1e5});
            std::vector<Plane> planes(1 + round % 32);
            for (auto& [n, offset] : planes) {
                const double scale = random.pick({1.0, 1e-200, 1e200});
                const Vec3 v = any_direction(random);
                n = {v.x * scale, v.y * scale, v.z * scale};
                offset = random.between(3, 8) * scale - (n.x + n.y + n.z) * away;
            }
            const ConvexVolume volume = ConvexVolume::create(planes, options).value();
            Cloud cloud = random_cloud(random, 200);
            for (float& value : cloud.floats) {
                value += static_cast<float>(away);
            }
            const std::vector<float> radii(cloud.size(), random.pick({0.0f, 0.5f}));
            const Classes classes = radii[0] == 0
                                        ? classes_of(volume, cloud.positions())
                                        : classes_of(volume, Spheres{cloud.positions(), radii});
            const double doubt = 2e-6 * (away + 10);
            for (std::size_t i = 0; i < cloud.size(); ++i) {
                double depth = infinity;
                for (const Plane& plane : planes) {
                    const auto& [x, y, z] = plane.normal;
                    depth = std::min(depth, value_at(plane, cloud[i]) / std::hypot(x, y, z));
                }
                const double inside_by = depth - radii[i];
                const double outside_by = -depth - radii[i];
                const bool right =
                    (classes[i] == Containment::inside ? inside_by > 0 : inside_by < doubt) &&
                    (classes[i] == Containment::outside ? outside_by > 0 : outside_by < doubt);
                wrong += right ? 0U : 1U;
                ++seen[static_cast<std::size_t>(classes[i])];
            }
        }
        CHECK(wrong == 0);
        CHECK(std::ranges::min(seen) > 0);
    });
}

TEST_CASE("with no planes, only the points that are not finite are culled") {
    on_every_backend([](const Options& options) {
        const ConvexVolume space = ConvexVolume::create({}, options).value();
        const Cloud cloud = cloud_of({{1e30, 0, -5}, {not_a_number, 0, 0}, {0, infinity, 0}});
        CHECK(space.planes().empty());
        CHECK(classes_of(space, cloud.positions()) ==
              Classes{Containment::inside, Containment::outside, Containment::outside});
        CHECK(space.count_kept(Boxes{cloud.positions(), cloud.positions()}).value() == 3);
        check_lists(space, cloud.positions());
    });
}

TEST_CASE("a volume takes the planes of a frustum with no far plane") {
    const Frustum endless = simple_camera(Conventions::direct3d(), infinity).frustum();
    const Cloud cloud = cloud_of({{0, 0, 1e30}, {0, 0, -1}});
    CHECK(classes_of(ConvexVolume::create(endless.planes()).value(), cloud.positions()) ==
          Classes{Containment::inside, Containment::outside});
}

TEST_CASE("bad planes and lights are refused by name") {
    const auto error_with = [](const Plane& plane, std::size_t count = 1) {
        return ConvexVolume::create(std::vector<Plane>(count, plane)).error();
    };
    CHECK(error_with({{1, 0, 0}, 0}, 32) == Error::none);
    CHECK(error_with({{1, 0, 0}, 0}, 33) == Error::too_many_planes);
    CHECK(error_with({}) == Error::zero_direction);
    CHECK(error_with({{not_a_number, 0, 0}, 0}) == Error::non_finite_value);
    CHECK(error_with({{1, 0, 0}, infinity}) == Error::non_finite_value);

    const Frustum frustum = simple_camera().frustum();
    CHECK(ConvexVolume::casters(frustum, {}).error() == Error::zero_direction);
    CHECK(ConvexVolume::casters(frustum, {0, infinity, 0}).error() == Error::non_finite_value);
}

TEST_CASE("casters are the points whose shadow falls in the frustum, and no others") {
    on_every_backend([](const Options& options) {
        Random random(33);
        std::size_t wrong = 0;
        std::size_t only_casting = 0;
        for (std::size_t round = 0; round < repetitions(128); ++round) {
            const Camera camera = random.one_in(3) ? simple_camera(random_conventions(random),
                                                                   random.pick({6.0, infinity}))
                                                   : random_camera(random);
            const Frustum frustum = camera.frustum(options);
            // Some lights run along a face or an axis of the simple camera.
            const Vec3 light = random.pick(
                {any_direction(random), any_direction(random), Vec3{0, -1, 0}, Vec3{0, 0, 1}});
            const Cloud cloud = random_cloud(random, 200);
            const Classes classes =
                classes_of(ConvexVolume::casters(frustum, light).value(), cloud.positions());
            for (std::size_t i = 0; i < cloud.size(); ++i) {
                const bool kept = classes[i] != Containment::outside;
                wrong += ray_meets(frustum, cloud[i], light, kept ? 1e-4 : 0) == kept ? 0U : 1U;
                only_casting += kept && !ray_meets(frustum, cloud[i], {}, 0) ? 1U : 0U;
            }
        }
        CHECK(wrong == 0);
        CHECK(only_casting > repetitions(128) * 5);
    });
}

TEST_CASE("casters keep what the frustum keeps beyond a blurred far plane, and what shades it") {
    on_every_backend([](const Options& options) {
        Random random(35);
        for (const double oblique : {0.0, 0.0, 0.0, 1.5}) {
            const Conventions conventions = Conventions::direct3d();
            Camera camera = {perspective({radians(90), 1, 0.1, 10000}, conventions).value(),
                             Viewport::sized(1000, 1000), conventions};
            camera.matrix(2, 0) = oblique;
            const Frustum frustum = camera.frustum(options);
            const Vec3 light = random.pick({any_direction(random), Vec3{0, -1, 0}, Vec3{0, 0, 1}});
            const ConvexVolume casters = ConvexVolume::casters(frustum, light).value();
            for (const double z : {10001, 10035, 10500}) {
                const Cloud seen = cloud_of({{0, 0, z}});
                REQUIRE(frustum.count_kept(seen.positions()).value() == 1);
                const Cloud shading =
                    cloud_of({seen[0], {-300 * light.x, -300 * light.y, z - 300 * light.z}});
                CHECK(casters.count_kept(shading.positions()).value() == 2);
            }
            if (oblique == 0 && light.z >= 0) {
                CHECK(casters.count_kept(cloud_of({{0, 0, 12000}}).positions()).value() == 0);
            }
        }
    });
}

TEST_CASE("a caster between the light and a cascade's box is kept") {
    const Conventions conventions = Conventions::metal();
    const Mat4 lens = orthographic({10, 10, 1, 20}, conventions).value();
    const Frustum cascade = Frustum::create(lens, conventions).value();
    const ConvexVolume casters = ConvexVolume::casters(cascade, {0, 0, -1}).value();
    const float bounds[][6] = {
        {-1, -1, 500, 1, 1, 502}, {6, -1, 500, 8, 1, 502}, {-1, -1, -30, 1, 1, -28}};
    const Boxes boxes = Boxes::interleaved(bounds[0], 3);
    CHECK(cascade.count_kept(boxes).value() == 0);
    CHECK(classes_of(casters, boxes) ==
          Classes{Containment::inside, Containment::outside, Containment::outside});
    CHECK(casters.planes().size() == 5);
}

TEST_CASE("corners come in the same order under all conventions") {
    Random random(34);
    for (std::size_t round = 0; round < 32; ++round) {
        const auto corners = simple_camera(random_conventions(random)).frustum().corners().value();
        for (std::size_t i = 0; i < 8; ++i) {
            const double distance = i < 4 ? 1 : 101;
            const Vec3& corner = corners[i];
            CHECK(std::abs(corner.x) == close_to(distance));
            CHECK(corner.y == close_to((i & 2) != 0 ? distance : -distance));
            CHECK(std::abs(corner.z) == close_to(distance));
        }
        CHECK(corners[0].x == close_to(-corners[1].x));
    }
    CHECK(simple_camera().frustum().corners().value()[5].x == close_to(101));
}

TEST_CASE("a frustum that no far plane closes has no corners") {
    Camera camera = simple_camera(Conventions::direct3d(), infinity);
    CHECK(camera.frustum().corners().error() == Error::point_at_infinity);
    camera.matrix(2, 2) -= 1e-6; // Some engines keep infinity just short of depth 1 like this.
    CHECK(camera.frustum().corners().error() == Error::point_at_infinity);
}

} // namespace
} // namespace frusta::test
