// Guarantees 2 to 5. The first, and the guard pages of the fifth, are in tests/kernels.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::test {
namespace {

/// One axis of the exact answer, from the caller's own matrix and viewport.
struct Axis {
    double row[4];
    double scale;
    double offset;
};

Axis exact_axis(const Camera& camera, std::size_t axis) {
    const Viewport& v = camera.viewport;
    const Conventions& c = camera.conventions;
    const double y_sign = c.clip_y == c.window_y ? 1 : -1;
    const Axis maps[] = {{{}, v.width / 2, v.x + v.width / 2},
                         {{}, y_sign * v.height / 2, v.y + v.height / 2},
                         {{}, v.max_depth - v.min_depth, v.min_depth}};
    Axis exact = maps[axis];
    const bool halved = axis == 2 && c.depth_range == DepthRange::minus_one_to_one;
    for (std::size_t i = 0; i < 4; ++i) {
        const double value = camera.matrix(axis, i);
        exact.row[i] = halved ? (value + camera.matrix(3, i)) / 2 : value;
    }
    return exact;
}

/// The error over its bound, or 0 where the bound does not apply.
double share_of_bound(const Camera& camera, const Axis& axis, const Vec3& point, float result) {
    const double p[] = {point.x, point.y, point.z, 1};
    double clip = 0;
    double w = 0;
    double terms = 0;
    double w_terms = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        clip += axis.row[i] * p[i];
        terms += std::abs(axis.row[i] * p[i]);
        w += camera.matrix(3, i) * p[i];
        w_terms += std::abs(camera.matrix(3, i) * p[i]);
    }
    if (std::abs(w) < 0x1p-16 * w_terms) {
        return 0;
    }
    const double n = clip / w;
    const double bound =
        0x1p-21 * (std::abs(axis.scale) * (terms + std::abs(n) * w_terms) / std::abs(w) +
                   std::abs(axis.offset) * (1 + std::abs(n)));
    const double error = std::abs(result - (n * axis.scale + axis.offset));
    return std::isnan(error) ? 2 : (error == 0 ? 0 : error / bound);
}

TEST_CASE("the error is within its bound, against an oracle in double") {
    on_every_backend([](const Options& options) {
        Random random(3);
        double worst = 0;
        for (std::size_t round = 0; round < repetitions(400); ++round) {
            Camera camera = random_camera(random);
            const double far_away = random.pick({0.0, 0.0, 3000.0});
            camera.matrix = camera.matrix * translation({-far_away, far_away, 0});
            Cloud cloud = points_at_the_edges(camera, random, 100);
            cloud.add({});
            camera.matrix = random.one_in(3) ? rounded_to_float(camera.matrix) : camera.matrix;
            const ScreenStore screen = projected(camera.projector(options), cloud.positions());
            const std::span<const float> results[] = {screen.x(), screen.y(), screen.depth()};
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const Axis exact = exact_axis(camera, axis);
                for (std::size_t i = 0; i < cloud.size(); ++i) {
                    worst =
                        std::max(worst, share_of_bound(camera, exact, cloud[i], results[axis][i]));
                }
            }
        }
        CHECK(worst <= 1);
        CHECK(worst > 0.02); // Or the oracle is not looking.
    });
}

TEST_CASE("an unflagged vertex is inside the closed viewport") {
    on_every_backend([](const Options& options) {
        Random random(4);
        std::size_t visible = 0;
        std::size_t escaped = 0;
        for (std::size_t round = 0; round < repetitions(400); ++round) {
            Camera camera = random_camera(random);
            Viewport& v = camera.viewport;
            v.x += random.pick({0.0, 0.1, 1e5 + 0.3});
            const Cloud cloud = points_at_the_edges(camera, random, 100);
            const ScreenStore screen = projected(camera.projector(options), cloud.positions());
            const auto between = [](double value, double a, double b) {
                return std::min(a, b) <= value && value <= std::max(a, b);
            };
            for (std::size_t i = 0; i < cloud.size(); ++i) {
                const bool inside = between(screen.x()[i], v.x, v.x + v.width) &&
                                    between(screen.y()[i], v.y, v.y + v.height) &&
                                    between(screen.depth()[i], v.min_depth, v.max_depth) &&
                                    std::isfinite(screen.inv_w()[i]);
                visible += screen.flags()[i] == 0 ? 1U : 0U;
                escaped += screen.flags()[i] == 0 && !inside ? 1U : 0U;
            }
        }
        CHECK(escaped == 0);
        CHECK(visible > repetitions(400) * 20);
    });
}

TEST_CASE("a vertex has one answer, whatever its index, layout and outputs") {
    on_every_backend([](const Options& options) {
        Random random(5);
        constexpr std::size_t count = 300;
        for (std::size_t round = 0; round < repetitions(32); ++round) {
            const Projector projector = random_camera(random).projector(options);
            const Cloud cloud = random_cloud(random, count);
            const VertexStore store = VertexStore::create(cloud.positions()).value();
            const ScreenStore expected = projected(projector, store);
            CHECK(same_points(projected(projector, cloud.positions()), expected));

            ScreenStore pieces = ScreenStore::create(count).value();
            for (std::size_t first = 0, size = 0; first < count; first += size) {
                size = std::min(random.below(20), count - first);
                const ScreenPoints out = pieces.slice(first, size);
                projector.project(store.slice(first, size), {.x = out.x, .flags = out.flags})
                    .value();
                projector
                    .project(cloud.positions().slice(first, size),
                             {{}, out.y, out.depth, out.inv_w})
                    .value();
            }
            CHECK(same_points(pieces, expected));

            const std::uint16_t chosen[] = {299, 0, 17, 17};
            for (const Positions& all : {Positions(store), cloud.positions()}) {
                const ScreenStore subset = projected(projector, all.subset(chosen).slice(1, 3));
                CHECK(same_point(subset, 0, expected, 0));
                CHECK(same_point(subset, 2, expected, 17));
            }
        }
    });
}

TEST_CASE("outputs may overlay their input, and gaps are left alone") {
    on_every_backend([](const Options& options) {
        Random random(6);
        const Projector projector = random_camera(random).projector(options);
        for (const std::size_t count : {1U, 9U, 16U, 37U, 300U}) {
            const Cloud cloud = random_cloud(random, count);
            const ScreenStore expected = projected(projector, cloud.positions());

            VertexStore store = VertexStore::create(cloud.positions()).value();
            projector.project(store, {store.z(), store.x(), store.y()}).value();
            CHECK(std::ranges::equal(store.z(), expected.x()));
            CHECK(std::ranges::equal(store.y(), expected.depth()));

            for (const std::size_t floats : {3U, 4U, 5U, 8U}) {
                std::vector<float> buffer(count * floats, 77);
                std::vector<float> wanted = buffer;
                for (std::size_t i = 0; i < count; ++i) {
                    std::copy_n(&cloud.floats[3 * i], 3, &buffer[i * floats]);
                    wanted[i * floats] = expected.x()[i];
                    wanted[i * floats + 1] = expected.y()[i];
                    wanted[i * floats + 2] = expected.depth()[i];
                }
                projector
                    .project(Positions::interleaved(buffer.data(), count, 4 * floats),
                             ScreenPoints::interleaved(buffer.data(), count, 4 * floats))
                    .value();
                CHECK(buffer == wanted);
            }
        }
    });
}

} // namespace
} // namespace frusta::test
