// From depth images to points.
#include "ops/calibrated/lenses.hpp"
#include "support/backends.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/depth_unprojector.hpp>

#include <limits>

namespace frusta::test {
namespace {

std::vector<std::uint32_t> bits_of_each(std::span<const float> floats) {
    std::vector<std::uint32_t> bits;
    std::ranges::transform(floats, std::back_inserter(bits), canonical_bits);
    return bits;
}

TEST_CASE("a depth at the principal point lies on the axis, and holes are NaN") {
    on_every_backend([](const Options& options) {
        const Calibration sensor = {{2, 2, 1, 0, 0, 3, 2}, {}};
        DepthUnprojector unprojector = *DepthUnprojector::create(sensor.camera(options));
        const float metres[] = {
            0, 3.14f, std::nanf(""), 99, std::numeric_limits<float>::infinity(), -1, 4};
        float points[6][3] = {};
        const Points out = Points::packed(points[0], 6);
        unprojector.unproject(SensorDepth::of_floats(metres, 3, 2, 1, 16), out).value();
        CHECK(std::to_array(points[1]) == std::array{0.0f, 0.0f, 3.14f});
        CHECK(std::to_array(points[5]) == std::array{2.0f, 2.0f, 4.0f});
        for (const std::size_t hole : {0U, 2U, 3U, 4U}) {
            CHECK(std::ranges::all_of(points[hole], [](float value) { return std::isnan(value); }));
        }

        const std::uint16_t millimetres[] = {0, 3140, 0, 0, 65535, 0};
        unprojector.set_pose({.translation = {-10, 0, 0}}).value();
        unprojector.unproject(SensorDepth::of_uint16(millimetres, 3, 2, 0.001), out).value();
        CHECK(std::isnan(points[0][2]));
        CHECK(points[1][0] == 10);
        CHECK(points[1][2] == close_to(3.14));
        CHECK(points[4][2] == close_to(65.535));
    });
}

TEST_CASE("a depth image gives the points of its pixels, in its shape or compacted") {
    constexpr std::size_t width = 300;
    constexpr std::size_t height = 3;
    constexpr std::size_t count = width * height;
    on_every_backend([](const Options& options) {
        Random random(9);
        for (std::size_t trial = 0; trial < repetitions(24); ++trial) {
            Calibration calibration = random_calibration(random);
            calibration.lens.skew = 1;
            if (calibration.is_fisheye()) { // So that it sees less than 180 degrees.
                calibration.lens.fx = calibration.lens.fy = 700;
            }
            calibration.lens.pixel_center = random.pick({PixelCenter::integer, PixelCenter::half});
            const CalibratedCamera camera =
                *calibration.camera(options, random_pose(random))
                     .resized(width, height)
                     ->with_depth_measure(random.pick({DepthMeasure::z, DepthMeasure::distance}));
            const float center = camera.lens().pixel_center == PixelCenter::half ? 0.5f : 0;

            std::vector<std::uint16_t> depths((width + 5) * height);
            std::vector<float> expected;
            for (std::size_t row = 0; row < height; ++row) {
                for (std::size_t column = 0; column < width; ++column) {
                    std::uint16_t& depth = depths[row * (width + 5) + column];
                    depth = random.one_in(5) ? 0 : static_cast<std::uint16_t>(random.bits());
                    expected.insert(expected.end(), {static_cast<float>(column) + center,
                                                     static_cast<float>(row) + center,
                                                     static_cast<float>(depth) * 0.001f});
                }
            }
            unproject(camera, Positions::packed(expected.data(), count),
                      Points::packed(expected.data(), count))
                .value();

            const DepthUnprojector unprojector = *DepthUnprojector::create(camera);
            const auto image =
                SensorDepth::of_uint16(depths.data(), width, height, 0.001, 2 * (width + 5));
            std::vector<float> got(3 * count);
            const Points points = Points::packed(got.data(), count);
            unprojector.unproject(image, points).value();
            CHECK(bits_of_each(got) == bits_of_each(expected));

            std::vector<std::uint32_t> index(count);
            std::vector<float> scattered(3 * count, std::nanf(""));
            const auto scatter = [&](std::size_t kept) {
                for (std::size_t i = 0; i < kept; ++i) {
                    REQUIRE_FALSE(std::isnan(got[3 * i]));
                    std::copy_n(&got[3 * i], 3, &scattered[std::size_t{3} * index[i]]);
                }
            };
            const std::size_t kept =
                trial % 2 == 0 ? *unprojector.unproject_valid(image, {points, index})
                               : *unprojector.unproject_valid_in_pieces(
                                     image, {points.slice(0, 50), {index.data(), 50}}, scatter);
            scatter(trial % 2 == 0 ? kept : 0);
            CHECK(bits_of_each(scattered) == bits_of_each(expected));
            CHECK(*unprojector.count_valid(image) == kept);
        }
    });
}

/// Unprojects an image that has `depth` everywhere, and lists the points that are no holes.
std::vector<Vec3> points_of_wall(const CalibratedCamera& camera, float depth) {
    const auto width = static_cast<std::size_t>(camera.lens().width);
    const auto height = static_cast<std::size_t>(camera.lens().height);
    const std::vector<float> depths(width * height, depth);
    std::vector<Vec3> points(depths.size());
    points.resize(*DepthUnprojector::create(camera)->unproject_valid(
        SensorDepth::of_floats(depths.data(), width, height),
        {DoublePoints::packed(&points[0].x, points.size())}));
    return points;
}

TEST_CASE("the image of a lens past 180 degrees holds distances, and negative ones are holes") {
    on_every_backend([](const Options& options) {
        const Calibration wide = {{10, 10, 19.5, 19.5, 0, 40, 40},
                                  Distortion::fisheye({0, 0, 0, 0})};
        CHECK(points_of_wall(wide.camera(options), -1).empty());
        const std::vector<Vec3> points = points_of_wall(wide.camera(options), 2);
        REQUIRE(points.size() == 1600);
        CHECK(points[0].z < 0);
        CHECK(std::ranges::all_of(
            points, [](const Vec3& p) { return std::abs(std::hypot(p.x, p.y, p.z) - 2) < 1e-5; }));
    });
}

TEST_CASE("depths beyond the camera's limits are holes") {
    on_every_backend([](const Options& options) {
        const Calibration sensor = {{2, 2, 1, 0, 0, 6, 1, 0.3, 8}, {}};
        const std::uint16_t millimetres[] = {65535, 100, 300, 8000, 299, 8001};
        std::uint32_t index[2] = {};
        CHECK(*DepthUnprojector::create(sensor.camera(options))
                   ->unproject_valid(SensorDepth::of_uint16(millimetres, 6, 1, 0.001),
                                     {.index = index}) == 2);
        CHECK(std::to_array(index) == std::array<std::uint32_t, 2>{2, 3});

        // The limits are those of `project`, whichever depth is measured.
        for (const Distortion& model : {Distortion::none(), Distortion::fisheye({0, 0, 0, 0})}) {
            for (const DepthMeasure measure : {DepthMeasure::z, DepthMeasure::distance}) {
                Calibration lens = {{20, 20, 9.5, 9.5, 0, 20, 20}, model};
                const auto camera = [&] {
                    return *lens.camera(options).with_depth_measure(measure);
                };
                const std::vector<Vec3> all = points_of_wall(camera(), 2);
                lens.lens.z_near = 1.9;
                lens.lens.z_far = 2.1;
                const std::size_t seen = *count_visible(camera(), positions_of(all));
                CHECK(points_of_wall(camera(), 2).size() == seen);
                CHECK((seen == all.size()) == (lens.is_fisheye() == (measure != DepthMeasure::z)));
            }
        }
    });
}

TEST_CASE("a bad depth image gets a named error") {
    const CalibratedCamera camera = *euroc.camera().resized(2, 2);
    DepthUnprojector unprojector = *DepthUnprojector::create(camera);
    const std::uint16_t depths[] = {1, 2, 3, 4};
    const auto error = [&](const SensorDepth& image) {
        return unprojector.unproject(image, {}).error();
    };
    CHECK(error(SensorDepth::of_uint16(depths, 4, 1, 1)) == Error::image_mismatch);
    CHECK(error(SensorDepth::of_uint16(nullptr, 2, 2, 1)) == Error::null_pointer);
    CHECK(error(SensorDepth::of_uint16(depths, 2, 2, 1, 2)) == Error::stride_too_small);
    CHECK(error({depths, Format::int8, 2, 2}) == Error::unsupported_format);
    for (const double scale : {0.0, -1.0, 1e300, std::nan("")}) {
        CHECK(error(SensorDepth::of_uint16(depths, 2, 2, scale)) == Error::invalid_scale);
    }
    float three[3] = {};
    const SensorDepth image = SensorDepth::of_uint16(depths, 2, 2, 1);
    CHECK(unprojector.unproject(image, {three}).error() == Error::count_mismatch);
    CHECK(unprojector.unproject_valid(image, {{three}}).error() == Error::output_too_small);
    CHECK(unprojector.set_pose({{}}).error() == Error::basis_not_orthonormal);

    CHECK(DepthUnprojector::create(*camera.resized(2.5, 2)).error() == Error::invalid_image_size);
    CHECK(DepthUnprojector::create(*camera.resized(1e6, 1e6)).error() == Error::too_many_elements);
    const Allocator exhausted = {[](void*, std::size_t, std::size_t) -> void* { return nullptr; },
                                 [](void*, void*, std::size_t, std::size_t) {}};
    CHECK(DepthUnprojector::create(camera, exhausted).error() == Error::out_of_memory);
    CHECK(DepthUnprojector::create(*CalibratedCamera::create(euroc.lens), exhausted).has_value());
}

} // namespace
} // namespace frusta::test
