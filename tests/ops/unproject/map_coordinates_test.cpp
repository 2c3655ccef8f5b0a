// Results far from the origin: in full as doubles, and rounded once as floats.
#include "ops/calibrated/lenses.hpp"
#include "support/backends.hpp"

#include <frusta/frusta.hpp>

namespace frusta::test {
namespace {

constexpr Vec3 site = {431250.3, 5411730.7, 212.4};

/// `call(out)` gives `expected` as doubles in either layout, and the nearest floats to that.
template <class Call>
void check_both_precisions(const std::vector<Vec3>& expected, double tolerance, Call call) {
    const std::size_t count = expected.size();
    std::vector<double> packed(3 * count);
    std::vector<double> y(count);
    std::vector<float> floats(3 * count);
    call(DoublePoints::packed(packed.data(), count)).value();
    call(DoublePoints{Strided<double>(), y, Strided<double>()}).value();
    call(Points::packed(floats.data(), count)).value();
    double worst = 0;
    double worst_excess = 0;
    for (std::size_t i = 0; i < 3 * count; ++i) {
        const Vec3& point = expected[i / 3];
        const double exact = std::array{point.x, point.y, point.z}[i % 3];
        REQUIRE(std::isfinite(packed[i] + floats[i]));
        REQUIRE(y[i / 3] == packed[i / 3 * 3 + 1]);
        worst = std::max(worst, std::abs(packed[i] - exact));
        worst_excess = std::max(worst_excess, std::abs(floats[i] - exact) -
                                                  std::abs(static_cast<float>(exact) - exact));
    }
    CHECK(worst <= tolerance);
    CHECK(worst_excess <= 2 * tolerance);
    CHECK(call(DoublePoints::packed(packed.data(), 1)).error() != Error::none);
}

TEST_CASE("transform gives map coordinates") {
    const OpenCvPose turn = {{0.6, -0.8, 0, 0.8, 0.6, 0, 0, 0, 1}, site};
    const double rows[] = {0.6, -0.8, 0, site.x, 0.8, 0.6, 0, site.y, 0, 0, 1, site.z, 0, 0, 0, 1};
    Random random(20);
    std::vector<float> floats;
    std::vector<Vec3> doubles;
    std::vector<Vec3> expected;
    for (int i = 0; i < 300; ++i) {
        const float p[] = {40 * random.signed_unit(), 40 * random.signed_unit(), 0.5f};
        floats.insert(floats.end(), p, p + 3);
        doubles.push_back({p[0], p[1], p[2]});
        expected.push_back(seen_from(turn, doubles.back()));
    }
    on_every_backend([&](const Options& options) {
        for (const Positions& in : {Positions::packed(floats.data(), 300), positions_of(doubles)}) {
            check_both_precisions(expected, 0, [&](const auto& out) {
                return transform(Mat4::from_row_major(rows), in, out, options);
            });
        }
        double point[] = {1, 2.03, 0.5};
        transform(translation(site), Positions::packed_doubles(point, 1),
                  DoublePoints::packed(point, 1), options)
            .value();
        CHECK(point[1] == site.y + 2.03);
    });
}

constexpr std::size_t width = 270;
constexpr std::size_t height = 2;

/// The x, y and depth of each pixel of an image, whose first centre is at `center`.
struct Window {
    std::vector<float> x, y, depth;

    Window(float center, float nearest, float farthest) {
        Random random(21);
        for (std::size_t row = 0; row < height; ++row) {
            for (std::size_t column = 0; column < width; ++column) {
                x.push_back(static_cast<float>(column) + center);
                y.push_back(static_cast<float>(row) + center);
                depth.push_back(static_cast<float>(random.between(nearest, farthest)));
            }
        }
    }
    Positions positions() const { return Positions::planar(x, y, depth); }
};

TEST_CASE("an Unprojector gives map coordinates") {
    const Conventions conventions = Conventions::direct3d();
    const Window window(0.5f, 0, 0.9f);
    const Mat4 lens = *perspective({1, 2, 1, 100}, conventions);
    const Viewport viewport = Viewport::sized(width, height);
    const Unprojector at_home = *Unprojector::create(lens, viewport, conventions);
    std::vector<Vec3> expected;
    for (std::size_t i = 0; i < width * height; ++i) {
        const Vec3 p = *at_home.unproject_point(window.x[i], window.y[i], window.depth[i]);
        expected.push_back({site.x + p.x, site.y + p.y, site.z + p.z});
    }
    on_every_backend([&](const Options& options) {
        const Unprojector far_away = *Unprojector::create(
            lens * translation({-site.x, -site.y, -site.z}), viewport, conventions, options);
        check_both_precisions(expected, 1e-6, [&](const auto& out) {
            return far_away.unproject(window.positions(), out);
        });
        check_both_precisions(expected, 1e-6, [&](const auto& out) {
            return far_away.unproject_image({window.depth.data(), width, height}, out);
        });
    });
}

TEST_CASE("a calibrated camera gives map coordinates") {
    // It looks along the world's y, with z up.
    const OpenCvPose pose = {{1, 0, 0, 0, 0, -1, 0, 1, 0}, {-site.x, site.z, -site.y}};
    const Calibration sensor = {{200, 200, 135, 1, 0, width, height}, {}};
    Window window(0, 1, 20);
    std::vector<Vec3> expected;
    for (std::size_t i = 0; i < width * height; ++i) {
        const double z = window.depth[i];
        expected.push_back({site.x + (window.x[i] - 135) * z / 200, site.y + z,
                            site.z - (window.y[i] - 1) * z / 200});
    }
    const SensorDepth image = SensorDepth::of_floats(window.depth.data(), width, height);
    const auto of_camera = [&](const Options& options) { return sensor.camera(options, pose); };
    on_every_backend([&](const Options& options) {
        check_both_precisions(expected, 1e-5, [&](const auto& out) {
            return unproject(of_camera(options), window.positions(), out);
        });
        check_both_precisions(expected, 1e-5, [&](const auto& out) {
            return DepthUnprojector::create(of_camera(options))->unproject(image, out);
        });
    });

    std::vector<Vec3> valid;
    for (std::size_t i = 0; i < width * height; ++i) {
        if (i % 7 < 3) {
            window.depth[i] = 0;
        } else {
            valid.push_back(expected[i]);
        }
    }
    on_every_backend([&](const Options& options) {
        const DepthUnprojector unprojector = *DepthUnprojector::create(of_camera(options));
        check_both_precisions(valid, 1e-5, [&](const auto& out) {
            return unprojector.unproject_valid(image, {out});
        });
        double piece[50][3] = {};
        std::uint32_t index[50] = {};
        const auto check = [&](std::size_t count) {
            for (std::size_t i = 0; i < count; ++i) {
                CHECK(std::abs(piece[i][1] - expected[index[i]].y) < 1e-5);
            }
        };
        CHECK(*unprojector.unproject_valid_in_pieces(
                  image, {DoublePoints::packed(piece[0], 50), index}, check) == valid.size());
    });
}

TEST_CASE("braces that could mean either precision mean floats") {
    const DepthUnprojector unprojector = *DepthUnprojector::create(*euroc.camera().resized(1, 1));
    const float depth = 1;
    const SensorDepth image = SensorDepth::of_floats(&depth, 1, 1);
    std::uint32_t index[1] = {};
    CHECK(transform(Mat4::identity(), {}, {}).has_value());
    CHECK(transform(Mat4::identity(), {}, {{}, {}, {}}).has_value());
    CHECK(unproject(euroc.camera(), {}, {{nullptr, 0}, {nullptr, 0}, {nullptr, 0}}).has_value());
    CHECK(*unprojector.unproject_valid(image, {}) == 1);
    CHECK(*unprojector.unproject_valid(image, {{}, index}) == 1);
    CHECK(*unprojector.unproject_valid(image, {.index = index}) == 1);
}

} // namespace
} // namespace frusta::test
