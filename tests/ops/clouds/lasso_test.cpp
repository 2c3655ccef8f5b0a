// Selection with a lasso, against plain tests of each point that `project_visible` gives.
#include "ops/clouds/selections.hpp"

#include <cmath>
#include <cstdlib>
#include <numbers>

namespace frusta::test {
namespace {

using Outline = std::vector<ScreenCorner>;

/// By the angles that the edges subtend, so it is only for points that are clear of them.
bool is_wound_around(const Outline& corners, FillRule rule, double x, double y) {
    double angle = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const ScreenCorner& next = corners[(i + 1) % corners.size()];
        const ScreenCorner a = {corners[i].x - x, corners[i].y - y};
        const ScreenCorner b = {next.x - x, next.y - y};
        angle += std::atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
    }
    const long turns = std::lround(angle / (2 * std::numbers::pi));
    return (rule == FillRule::even_odd ? turns % 2 : turns) != 0;
}

template <class AnyCamera>
void check_lasso(const AnyCamera& camera, const Outline& corners, FillRule rule,
                 const Positions& positions, const BakedStore& baked) {
    const PointList points(camera, positions);
    Selected expected;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (is_wound_around(corners, rule, points.x[i], points.y[i])) {
            expected.push_back(points.index[i]);
        }
    }
    check_selection(expected, positions, baked, camera, Lasso(corners, rule));
}

/// Around the images of these tests, and now and then far beyond.
Outline random_outline(Random& random, std::size_t count) {
    Outline corners(count);
    for (auto& [x, y] : corners) {
        const double reach = random.one_in(12) ? 1e6 : 70;
        x = 48 + random.between(-reach, reach);
        y = 40 + random.between(-reach, reach);
    }
    return corners;
}

TEST_CASE("a lasso selects the visible points that it winds around, by either rule") {
    Random random(160);
    const Cloud cloud = awkward_cloud(random, 2500);
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    on_every_backend([&](const Options& options) {
        for (std::size_t round = 0; round < repetitions(6); ++round) {
            const Outline corners = random_outline(random, round == 0 ? 523 : 3 + random.below(9));
            const FillRule rule = random.pick({FillRule::even_odd, FillRule::nonzero});
            check_lasso(random_small_camera(random).projector(options), corners, rule,
                        cloud.positions(), baked);
            check_lasso(random_real_camera(random, options), corners, rule, cloud.positions(),
                        baked);
        }
    });
}

TEST_CASE("a lasso takes a baked block whole only if it would take each of its points") {
    // Clumps far smaller than the view become blocks, which lie across every kind of limit.
    Random random(161);
    Cloud cloud;
    for (std::size_t clump = 0; clump < 64; ++clump) {
        const Vec3 at = {random.between(-5, 5), random.between(-5, 5), random.between(-8, 8)};
        for (std::size_t i = 0; i < 1024; ++i) {
            for (const double center : {at.x, at.y, at.z}) {
                cloud.floats.push_back(static_cast<float>(center + random.between(-0.2, 0.2)));
            }
        }
    }
    const auto check = [&](const auto& camera, const Positions& positions,
                           const BakedStore& baked) {
        const Outline all = {{-1e4, -1e4}, {1e4, -1e4}, {0, 1e4}};
        const Outline corners = random.one_in(3) ? all : random_outline(random, 4);
        Selected expected(positions.size());
        Selected found(positions.size());
        expected.resize(select_points(camera, Lasso(corners), positions, expected).value());
        found.resize(select_points(camera, Lasso(corners), baked, found).value());
        std::ranges::sort(found);
        CHECK(found == expected);
    };
    const Vec3 origin = {623456.789, 5.4e6, 300};
    const std::vector<double> doubles = doubles_around(origin, cloud);
    const Positions distant = Positions::packed_doubles(doubles.data(), cloud.size());
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    const BakedStore baked_distant = BakedStore::create(distant).value();
    for (std::size_t round = 0; round < repetitions(12); ++round) {
        const Projector projector = random_small_camera(random).projector({});
        check(projector, cloud.positions(), baked);
        check(*projector.with_model(translation({-origin.x, -origin.y, -origin.z})), distant,
              baked_distant);
        check(random_real_camera(random, {}, origin), distant, baked_distant);

        // A lens that folds within its image, with every kind of term, and with limits of range.
        const PinholeLens lens = {.fx = 45,
                                  .fy = 50,
                                  .cx = 47,
                                  .cy = 41,
                                  .width = 96,
                                  .height = 80,
                                  .z_near = 3,
                                  .z_far = 11};
        const Distortion bent = Distortion::opencv({random.between(-0.3, 0.1), 0.01, 0.01, -0.02, 0,
                                                    0.05, 0, 0, 0.01, 0, -0.01, 0, 0.05, -0.08});
        const OpenCvPose pose = {.translation = {0, 0, random.between(3, 9)}};
        check(CalibratedCamera::create(
                  lens, round % 3 == 0 ? Distortion::fisheye({-0.1, 0, 0, 0}) : bent, pose)
                  .value(),
              cloud.positions(), baked);
        const Distortion wide[] = {Distortion::unified(2.2, 0.1), Distortion::fov(1.2),
                                   Distortion::double_sphere(-0.2, 0.6),
                                   Distortion::division(-0.5)};
        check(CalibratedCamera::create(lens, wide[round % 4], pose).value(), cloud.positions(),
              baked);
    }
}

/// It puts a point at its own x and y, in a view from -128 to 128.
Projector flat_projector(const Options& options) {
    return Projector::create(scaling({1.0 / 128, -1.0 / 128, 1}), {-128, -128, 256, 256},
                             Conventions::direct3d(), options)
        .value();
}

TEST_CASE("a lasso is exact on its edges and corners") {
    constexpr int side = 13;
    Cloud lattice;
    for (int i = 0; i < side * side; ++i) {
        const auto [row, column] = std::div(i, side);
        lattice.floats.insert(lattice.floats.end(),
                              {static_cast<float>(column), static_cast<float>(row), 0.5f});
    }
    const BakedStore baked = BakedStore::create(lattice.positions()).value();
    Random random(162);
    on_every_backend([&](const Options& options) {
        for (std::size_t round = 0; round < 24; ++round) {
            Outline corners(round % 8); // Small whole numbers, so the products below are exact.
            for (auto& [x, y] : corners) {
                x = static_cast<double>(2 * random.below(7));
                y = static_cast<double>(3 * random.below(5));
            }
            const FillRule rule = random.pick({FillRule::even_odd, FillRule::nonzero});
            Selected expected;
            for (std::uint32_t i = 0; i < lattice.size(); ++i) {
                const Vec3 p = lattice[i];
                bool on_outline = false;
                for (std::size_t k = 0; k < corners.size(); ++k) {
                    const auto [ax, ay] = corners[k];
                    const auto [bx, by] = corners[(k + 1) % corners.size()];
                    on_outline |= (ax - p.x) * (by - p.y) == (ay - p.y) * (bx - p.x) &&
                                  (ax - p.x) * (bx - p.x) + (ay - p.y) * (by - p.y) <= 0;
                }
                if (on_outline || is_wound_around(corners, rule, p.x, p.y)) {
                    expected.push_back(i);
                }
            }
            check_selection(expected, lattice.positions(), baked, flat_projector(options),
                            Lasso(corners, rule));
        }
    });
}

TEST_CASE("a lasso leaves out the viewport's far edges, as project_visible does") {
    const Cloud cloud = cloud_of({{2, 0, 2}, {-2, 0, 2}, {0, -2, 2}, {0, 2, 2}});
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    const Projector projector = hundred_pixel_projector();
    const ScreenCorner around[] = {{-9, -9}, {300, -9}, {-9, 300}};
    CHECK(PointList(projector, cloud.positions()).index == Selected{1, 3});
    check_selection({1, 3}, cloud.positions(), baked, projector, Lasso(around));
}

TEST_CASE("a lasso tells a point from an edge where doubles would round them together") {
    // On the line y = x, and a float to each side of it.
    const Cloud cloud = cloud_of({{3, 3, 0.5}, {3, 0x1.800002p1, 0.5}, {0x1.800002p1, 3, 0.5}});
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    on_every_backend([&](const Options& options) {
        const auto check = [&](const Selected& expected, const Outline& corners) {
            check_selection(expected, cloud.positions(), baked, flat_projector(options),
                            Lasso(corners));
        };
        for (const double far_out : {0.1 + 77, 1e17, 3e38}) {
            check({0, 1}, {{-far_out, -far_out}, {far_out, far_out}, {-far_out, far_out}});
            check({0, 2}, {{-far_out, -far_out}, {far_out, far_out}, {far_out, -far_out}});
        }
        check({1}, {{0, 1e-60}, {100, 100}, {0, 100}});
        check({0, 1}, {{1e-60, 0}, {100, 100}, {0, 100}});
    });
}

TEST_CASE("a lasso that makes no sense is refused") {
    const Projector projector = hundred_pixel_projector();
    const auto error_of = [&](const Lasso& lasso) {
        return count_selected(projector, lasso, Positions()).error();
    };
    CHECK(error_of(Lasso(Outline{{0, 0}, {1, not_a_number}})) == Error::non_finite_value);
    CHECK(error_of(Lasso(Outline{{-1e39, 0}})) == Error::non_finite_value);
    CHECK(error_of(Lasso(Outline{{0, 0}}, FillRule{2})) == Error::unknown_enum_value);
    CHECK(error_of(Lasso({static_cast<const ScreenCorner*>(nullptr), 3})) == Error::null_pointer);
}

} // namespace
} // namespace frusta::test
