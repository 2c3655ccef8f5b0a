// Selection, against plain loops.
#include "ops/clouds/selections.hpp"

#include <cmath>

namespace frusta::test {
namespace {

TEST_CASE("a volume selects the finite points inside it, to the millimetre at any distance") {
    Random random(149);
    const Cloud cloud = awkward_cloud(random, 20000);
    for (const bool is_far : {false, true}) {
        const Vec3 origin = is_far ? Vec3{623456.789, 5.4e6, 300} : Vec3{};
        const std::vector<double> doubles = doubles_around(origin, cloud);
        const Positions positions =
            is_far ? Positions::packed_doubles(doubles.data(), cloud.size()) : cloud.positions();
        const BakedStore baked = BakedStore::create(positions).value();
        on_every_backend([&](const Options& options) {
            std::vector<Plane> planes(random.pick<std::size_t>({0, 1, 5, 32}));
            for (auto& [n, offset] : planes) {
                n = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
                offset = random.between(2, 9) - n.x * origin.x - n.y * origin.y - n.z * origin.z;
            }
            Selected expected;
            for (std::uint32_t i = 0; i < cloud.size(); ++i) {
                const double* const p = &doubles[std::size_t{3} * i];
                const auto holds = [&](const Plane& plane) {
                    const Vec3& n = plane.normal;
                    return n.x * p[0] + n.y * p[1] + n.z * p[2] >= -plane.offset;
                };
                if (std::isfinite(p[0] + p[1] + p[2]) && std::ranges::all_of(planes, holds)) {
                    expected.push_back(i);
                }
            }
            check_selection(expected, positions, baked, *ConvexVolume::create(planes, options));
        });
    }
}

TEST_CASE("a point on a plane or on an edge is selected") {
    const Cloud cloud = cloud_of({{1, 0, 2}, {0x1.fffffep-1, 0, 2}});
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    const Plane from_one[] = {{{1, 0, 0}, -1}};
    on_every_backend([&](const Options& options) {
        check_selection({0}, cloud.positions(), baked, *ConvexVolume::create(from_one, options));
        const Projector projector = hundred_pixel_projector(options);
        check_selection({0}, cloud.positions().slice(0, 1),
                        *BakedStore::create(cloud.positions().slice(0, 1)), projector,
                        ScreenArea{75, 50, 75, 50});
        check_selection({}, cloud.positions(), baked, projector,
                        ScreenArea{75 + 1e-9, 0, 1e300, 99});
    });
}

template <class AnyCamera>
void check_on_screen(Random& random, const AnyCamera& camera, const Positions& positions,
                     const BakedStore& baked, bool greater_is_nearer) {
    const PointList points(camera, positions);
    const ScreenArea area = {random.between(-9, 105), random.between(-9, 89),
                             random.between(-9, 105), random.between(-9, 89)};
    const Cursor cursor = {area.x0, area.y0, random.pick({0.5, 6.0, infinity}),
                           random.pick({Prefer::nearest_cursor, Prefer::nearest_camera})};
    Selected expected;
    std::vector<std::array<double, 4>> candidates; // Two measures, the index and the depth.
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double x = points.x[i];
        const double y = points.y[i];
        if ((x - area.x0) * (x - area.x1) <= 0 && (y - area.y0) * (y - area.y1) <= 0) {
            expected.push_back(points.index[i]);
        }
        const double aside = std::hypot(x - cursor.x, y - cursor.y);
        const double away = greater_is_nearer ? -points.depth[i] : points.depth[i];
        if (aside <= cursor.radius) {
            candidates.push_back(
                {aside, away, static_cast<double>(points.index[i]), points.depth[i]});
            if (cursor.prefer == Prefer::nearest_camera) {
                std::swap(candidates.back()[0], candidates.back()[1]);
            }
        }
    }
    check_selection(expected, positions, baked, camera, area);
    for (const CloudRef& cloud : {CloudRef(positions), CloudRef(baked)}) {
        const std::optional<PickedPoint> picked = pick_point(camera, cursor, cloud).value();
        REQUIRE(picked.has_value() == !candidates.empty());
        if (picked) {
            CHECK(picked->index == std::ranges::min(candidates)[2]);
            CHECK(picked->depth == std::ranges::min(candidates)[3]);
        }
    }
}

TEST_CASE("a rectangle and a cursor select among the visible points") {
    Random random(150);
    const Cloud cloud = awkward_cloud(random, 12000);
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    on_every_backend([&](const Options& options) {
        for (std::size_t round = 0; round < repetitions(6); ++round) {
            const Camera camera = random_small_camera(random);
            check_on_screen(random, camera.projector(options), cloud.positions(), baked,
                            camera.conventions.reversed_depth !=
                                (camera.viewport.min_depth > camera.viewport.max_depth));
            check_on_screen(random, random_real_camera(random, options), cloud.positions(), baked,
                            false);
        }
    });
}

TEST_CASE("threads select the same points") {
    Random random(158);
    const Cloud cloud = awkward_cloud(random, 70000);
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    const Projector projector = hundred_pixel_projector({.parallel = dealing_threads(3)});
    for (std::size_t round = 0; round < repetitions(6); ++round) {
        check_on_screen(random, projector, cloud.positions(), baked, false);
    }
}

TEST_CASE("selection refuses bad arguments") {
    const Projector projector = hundred_pixel_projector();
    const Positions none;
    const Positions missing = Positions::packed(nullptr, 1);
    CHECK(count_selected(projector, {0, 0, not_a_number, 1}, none).error() ==
          Error::non_finite_value);
    CHECK(count_selected(projector, {}, missing).error() == Error::null_pointer);
    CHECK(count_selected(*ConvexVolume::create({}), missing).error() == Error::null_pointer);
    CHECK(pick_point(projector, {infinity, 0}, none).error() == Error::non_finite_value);
    CHECK(pick_point(projector, {0, 0, -1}, none).error() == Error::invalid_size);
    CHECK(pick_point(projector, {0, 0, 1, Prefer{2}}, none).error() == Error::unknown_enum_value);
    CHECK(!pick_point(projector, {}, BakedStore()).value().has_value());
}

} // namespace
} // namespace frusta::test
