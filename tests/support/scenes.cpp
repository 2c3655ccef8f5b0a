#include "support/scenes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace frusta::test {
namespace {

Mat4 random_lens(Random& random, const Conventions& conventions) {
    const double z_near = random.between(0.1, 2);
    const double z_far = random.between(9, 20);
    const double fov = radians(random.between(40, 110));
    switch (random.below(5)) {
    case 0:
        return orthographic({12, 9, z_near, z_far}, conventions).value();
    case 1:
        return perspective({fov, 1.5, z_near, infinity}, conventions).value();
    case 2: {
        // An oblique near plane, as for a mirror: no structure for the kernels to use.
        Mat4 lens = perspective({fov, 1, z_near, z_far}, conventions).value();
        lens(2, 0) = random.between(-0.01, 0.01);
        return lens;
    }
    case 3:
        return perspective_off_center({-z_near, z_near / 2, -z_near / 3, z_near, z_near, z_far},
                                      conventions)
            .value();
    default:
        return perspective({fov, 16.0 / 9, z_near, z_far}, conventions).value();
    }
}

} // namespace

Camera simple_camera(const Conventions& conventions, double z_far) {
    return {perspective({radians(90), 1, 1, z_far}, conventions).value(), Viewport::sized(800, 800),
            conventions};
}

Conventions random_conventions(Random& random) {
    return {random.pick({Handedness::right, Handedness::left}),
            random.pick({DepthRange::zero_to_one, DepthRange::minus_one_to_one}), random.one_in(2),
            random.pick({YDirection::up, YDirection::down}),
            random.pick({YDirection::up, YDirection::down})};
}

Viewport random_viewport(Random& random) {
    switch (random.below(6)) {
    case 0:
        return {0, 720, 1280, -720};
    case 1:
        return {random.between(-50, 50),  random.between(0, 900), random.between(10, 4000),
                random.between(10, 2000), random.between(0, 0.4), random.between(0.6, 1)};
    case 2:
        return {16, 8, 640, 480, 1, 0};
    default:
        return Viewport::sized(3840, 2160);
    }
}

Camera random_camera(Random& random) {
    const Conventions conventions = random_conventions(random);
    const Vec3 eye = {random.between(-6, 6), random.between(-4, 4), random.between(3, 8)};
    const Vec3 target = {random.between(-2, 2), random.between(-2, 2), 0};
    const Mat4 view = look_at(eye, target, {0, 1, 0}, conventions).value();
    const Mat4 lens = random_lens(random, conventions);
    return {lens * view, random_viewport(random), conventions};
}

void Cloud::add(const Vec3& point) {
    for (const double value : {point.x, point.y, point.z}) {
        floats.push_back(static_cast<float>(value));
    }
}

Cloud cloud_of(std::initializer_list<Vec3> points) {
    Cloud cloud;
    for (const Vec3& point : points) {
        cloud.add(point);
    }
    return cloud;
}

Cloud points_at_the_edges(const Camera& camera, Random& random, std::size_t count) {
    const Unprojector unprojector = camera.unprojector();
    const Viewport& v = camera.viewport;
    const auto place = [&] { return random.pick({0.0, 1.0, random.between(0, 1)}); };
    Cloud cloud;
    while (cloud.size() < count) {
        const double x = v.x + place() * v.width;
        const double y = v.y + place() * v.height;
        const double depth = v.min_depth + place() * (v.max_depth - v.min_depth);
        if (const Result<Vec3> point = unprojector.unproject_point(x, y, depth)) {
            cloud.add(*point);
        }
    }
    return cloud;
}

Cloud random_cloud(Random& random, std::size_t count) {
    Cloud cloud = {std::vector<float>(3 * count)};
    for (float& value : cloud.floats) {
        value = 8 * random.signed_unit();
    }
    return cloud;
}

Shell random_shell(Random& random, std::uint32_t rings) {
    const std::uint32_t around = 2 * rings;
    const double step = std::numbers::pi / rings;
    Shell shell;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        for (std::uint32_t i = 0; i < around; ++i) {
            const bool pole = ring == 0 || ring == rings;
            const double radius = pole ? 4 : random.between(3, 5);
            const double across = pole ? 0 : radius * std::sin(ring * step);
            shell.vertices.add({across * std::cos(i * step), across * std::sin(i * step),
                                radius * std::cos(ring * step)});
            if (ring != rings) {
                const std::uint32_t here = ring * around + i;
                const std::uint32_t next = ring * around + (i + 1) % around;
                shell.indices.insert(shell.indices.end(), {here, here + around, next, next,
                                                           here + around, next + around});
            }
        }
    }
    return shell;
}

ScreenStore projected(const Projector& projector, const Positions& positions) {
    ScreenStore screen = ScreenStore::create(positions.size()).value();
    projector.project(positions, screen).value();
    return screen;
}

bool same_point(const ScreenStore& a, std::size_t i, const ScreenStore& b, std::size_t j) {
    const auto same = [&](std::span<const float> first, std::span<const float> second) {
        return canonical_bits(first[i]) == canonical_bits(second[j]);
    };
    return same(a.x(), b.x()) && same(a.y(), b.y()) && same(a.depth(), b.depth()) &&
           same(a.inv_w(), b.inv_w());
}

bool same_points(const ScreenStore& a, const ScreenStore& b) {
    bool same = a.size() == b.size();
    for (std::size_t i = 0; same && i < a.size(); ++i) {
        same = same_point(a, i, b, i) && a.flags()[i] == b.flags()[i];
    }
    return same;
}

Mat4 rounded_to_float(const Mat4& matrix) {
    float values[16];
    std::transform(matrix.data(), matrix.data() + 16, values,
                   [](double value) { return static_cast<float>(value); });
    return Mat4::from_column_major(values);
}

std::array<double, 4> exact_clip(const Mat4& matrix, const Vec3& point) {
    std::array<double, 4> clip = {};
    for (std::size_t row = 0; row < 4; ++row) {
        clip[row] = matrix(row, 0) * point.x + matrix(row, 1) * point.y + matrix(row, 2) * point.z +
                    matrix(row, 3);
    }
    return clip;
}

} // namespace frusta::test
