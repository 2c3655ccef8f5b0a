#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <cmath>

namespace frusta::test {
namespace {

double distance(const Vec3& a, const Vec3& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

TEST_CASE("project then unproject returns the point, and the pick ray passes through it") {
    on_every_backend([](const Options& options) {
        Random random(9);
        std::size_t visible = 0;
        for (std::size_t round = 0; round < repetitions(200); ++round) {
            const Camera camera = random_camera(random);
            const Unprojector unprojector = camera.unprojector(options);
            const Cloud cloud = random_cloud(random, 30);
            const ScreenStore screen = projected(camera.projector(options), cloud.positions());
            Cloud back = cloud;
            unprojector
                .unproject(Positions::planar(screen.x(), screen.y(), screen.depth()),
                           Points::packed(back.floats.data(), back.size()))
                .value();
            for (std::size_t i = 0; i < cloud.size(); ++i) {
                if (screen.flags()[i] != 0) {
                    continue;
                }
                ++visible;
                CHECK(distance(back[i], cloud[i]) < 5e-3);
                const Ray ray = unprojector.pick_ray(screen.x()[i], screen.y()[i]).value();
                const double t = distance(ray.origin, cloud[i]);
                const Vec3 reached = {ray.origin.x + t * ray.direction.x,
                                      ray.origin.y + t * ray.direction.y,
                                      ray.origin.z + t * ray.direction.z};
                CHECK(distance(reached, cloud[i]) < 1e-3);
                CHECK(t <= ray.length + 1e-3);
            }
        }
        CHECK(visible > repetitions(200));
    });
}

TEST_CASE("a pick ray runs from the near plane to the far one") {
    const Ray ray = simple_camera().unprojector().pick_ray(800, 400).value();
    CHECK(distance(ray.origin, {1, 0, 1}) < 1e-12);
    CHECK(distance(ray.direction, {std::sqrt(0.5), 0, std::sqrt(0.5)}) < 1e-12);
    CHECK(ray.length == close_to(100 * std::sqrt(2.0)));
}

TEST_CASE("an infinite lens has endless rays, and no position at its far depth") {
    Random random(10);
    for (int round = 0; round < 50; ++round) {
        const Conventions conventions = random_conventions(random);
        Camera camera = simple_camera(conventions, infinity);
        const Vec3 eye = {4e6, random.between(-9, 9), 3};
        camera.matrix = camera.matrix * *look_at(eye, {4e6 + 3, eye.y, 7}, {0, 1, 0}, conventions);
        const Unprojector unprojector = camera.unprojector();
        const Ray ray = unprojector.pick_ray(400, 400).value();
        CHECK(distance(ray.direction, {0.6, 0, 0.8}) < 1e-6);
        CHECK(distance(ray.origin, eye) == close_to(1));
        CHECK(ray.length == infinity);

        const float far_depth = conventions.reversed_depth ? 0 : 1;
        CHECK(unprojector.unproject_point(10, 20, far_depth).error() == Error::point_at_infinity);
        float x = 0;
        unprojector.unproject_image({&far_depth, 1, 1}, {.x = {&x, 1}}).value();
        CHECK(!std::isfinite(x));
    }
}

TEST_CASE("the far depth of an infinite lens is at infinity in any depth range") {
    on_every_backend([](const Options& options) {
        Random random(26);
        for (std::size_t round = 0; round < repetitions(64); ++round) {
            const Conventions conventions = random_conventions(random);
            const Viewport viewport = {0, 0, 800, 800, random.between(0, 1), random.between(0, 1)};
            const Mat4 lens =
                perspective({1, 1, random.between(0.01, 2), infinity}, conventions).value();
            const double far_depth =
                conventions.reversed_depth ? viewport.min_depth : viewport.max_depth;
            float point[] = {100, 200, static_cast<float>(far_depth)};

            float distance[1] = {};
            const LinearDepth linear =
                LinearDepth::create(lens, viewport, conventions, options).value();
            linear.distances({point + 2, 1}, distance).value();
            CHECK(distance[0] == infinity);
            CHECK(linear.distance(far_depth) == infinity);

            Unprojector::create(lens, viewport, conventions, options)
                ->unproject(Positions::packed(point, 1), Points::packed(point, 1))
                .value();
            CHECK(std::isinf(point[2]));
        }
    });
}

TEST_CASE("a depth image unprojects from its pixel centres") {
    on_every_backend([](const Options& options) {
        constexpr std::size_t width = 300;
        constexpr std::size_t height = 3;
        constexpr std::size_t pitch = 304;
        Camera camera = simple_camera();
        camera.viewport = Viewport::sized(width, height);
        const std::vector<float> depths((height - 1) * pitch + width, 0.505f);
        VertexStore points = VertexStore::create(width * height).value();
        camera.unprojector(options)
            .unproject_image({depths.data(), width, height, pitch * sizeof(float)}, points)
            .value();
        for (const std::size_t i : {0U, 255U, 256U, 299U, 300U, 899U}) {
            const std::size_t row = i / width;
            CHECK(points.x()[i] == close_to((static_cast<double>(i % width) + 0.5) / 75 - 2));
            CHECK(points.y()[i] == close_to(2 - (static_cast<double>(row) + 0.5) / 0.75));
            CHECK(points.z()[i] == close_to(2));
        }
    });
}

TEST_CASE("linear depth is the distance ahead, for every lens") {
    on_every_backend([](const Options& options) {
        Random random(11);
        for (std::size_t round = 0; round < repetitions(200); ++round) {
            const Conventions conventions = random_conventions(random);
            const double z_far = random.pick({30.0, infinity});
            const bool flat = z_far != infinity && random.one_in(2);
            const Mat4 lens = flat ? *orthographic({4, 3, -2, z_far}, conventions)
                                   : *perspective({1, 1.5, 0.7, z_far}, conventions);
            const Camera camera = {lens, random_viewport(random), conventions};
            const LinearDepth linear =
                LinearDepth::create(lens, camera.viewport, conventions, options).value();
            const double ahead = random.between(1, 6);
            const Cloud point =
                cloud_of({{0, 0, conventions.handedness == Handedness::left ? ahead : -ahead}});
            ScreenStore screen = projected(camera.projector(options), point.positions());
            CHECK(linear.distance(screen.depth()[0]) == close_to(ahead, 1e-4));
            linear.distances(screen.depth(), screen.depth()).value();
            CHECK(screen.depth()[0] == close_to(ahead, 1e-4));

            const Viewport& v = camera.viewport;
            const double far_depth = conventions.reversed_depth ? v.min_depth : v.max_depth;
            CHECK((linear.distance(far_depth) == z_far ||
                   linear.distance(far_depth) == close_to(z_far)));
            if (z_far == infinity && (far_depth == 0 || far_depth == 1)) {
                float depth[] = {static_cast<float>(far_depth)};
                linear.distances(depth, depth).value();
                CHECK(depth[0] == infinity);
            }
        }
    });
}

TEST_CASE("there is no way back from a singular matrix or a flat depth range") {
    const auto [lens, viewport, conventions] = simple_camera();
    const Viewport flat = {0, 0, 8, 8, 0.5, 0.5};
    const Mat4 turned = lens * *rotation({0, 1, 0}, 1);
    CHECK(Unprojector::create(lens * scaling({1, 0, 1}), viewport, conventions).error() ==
          Error::singular_matrix);
    CHECK(Unprojector::create(lens, flat, conventions).error() == Error::empty_depth_range);
    CHECK(LinearDepth::create(lens, flat, conventions).error() == Error::empty_depth_range);
    CHECK(LinearDepth::create(turned, viewport, conventions).error() == Error::not_a_lens);

    const Unprojector unprojector = simple_camera().unprojector();
    const float depth = 0;
    CHECK(unprojector.pick_ray(std::nan(""), 0).error() == Error::non_finite_value);
    CHECK(unprojector.unproject_image({nullptr, 0, 1}, {}).has_value());
    CHECK(unprojector.unproject_image({&depth, 1 << 24, 1}, {}).error() ==
          Error::invalid_image_size);
    CHECK(unprojector.unproject_image({&depth, 2, 2, 4}, {}).error() == Error::stride_too_small);
    CHECK(unprojector.unproject_image({nullptr, 2, 2}, {}).error() == Error::null_pointer);
}

TEST_CASE("a pick ray holds only what is seen through an oblique near plane") {
    // From the origin along -z, this shows only y >= 1.
    const double rows[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0, -1, 0};
    Camera camera = {Mat4::from_row_major(rows), Viewport::sized(100, 100), {}};
    const Ray above = camera.unprojector().pick_ray(50, 25).value();
    CHECK(distance(above.origin, {0, 1, -2}) < 1e-12);
    CHECK(above.length == infinity);

    for (const double y : {75.0, 50.0}) { // Below the horizon, and on it.
        const Ray unseen = camera.unprojector().pick_ray(50, y).value();
        CHECK(unseen.length == 0);
        CHECK(distance(unseen.origin, {}) < 1e-12);
        CHECK(unseen.direction.z < -0.8);
    }

    // With the two planes exchanged, it is the near one that is never met.
    camera.conventions.reversed_depth = true;
    const Ray exchanged = camera.unprojector().pick_ray(50, 25).value();
    CHECK(distance(exchanged.origin, above.origin) < 1e-12);
    CHECK(distance(exchanged.direction, above.direction) < 1e-12);
    CHECK(exchanged.length == infinity);
}

TEST_CASE("a matrix that shows nothing has pick rays of no length") {
    for (const Mat4& lens : {simple_camera().matrix, *orthographic({2, 2, 1, 9}, {})}) {
        Mat4 negate = scaling({-1, -1, -1});
        negate(3, 3) = -1;
        const Camera camera = {negate * lens, Viewport::sized(100, 100), {}};
        CHECK(camera.unprojector().pick_ray(30, 40)->length == 0);
    }
}

} // namespace
} // namespace frusta::test
