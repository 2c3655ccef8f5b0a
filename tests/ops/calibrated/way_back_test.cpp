// From pixels to rays, to points and to other pixels.
#include "ops/calibrated/lenses.hpp"
#include "support/backends.hpp"

#include <frusta/calibrated_rays.hpp>

namespace frusta::test {
namespace {

using Triple = std::array<float, 3>;

std::vector<Triple> points_behind(const CalibratedCamera& camera, std::vector<Triple> pixels) {
    unproject(camera, Positions::packed(pixels[0].data(), pixels.size()),
              Points::packed(pixels[0].data(), pixels.size()))
        .value();
    return pixels;
}

std::vector<Imaged> imaged_from(const CalibratedCamera& camera, const std::vector<Triple>& points) {
    return project_each(camera, Positions::packed(points[0].data(), points.size()));
}

/// Out to the image's very corners.
std::vector<Triple> pixel_lattice(const PinholeLens& lens) {
    std::vector<Triple> pixels;
    for (int row = 0; row <= 12; ++row) {
        for (int column = 0; column <= 16; ++column) {
            pixels.push_back({static_cast<float>(lens.width * column / 16 - 0.5),
                              static_cast<float>(lens.height * row / 12 - 0.5), 7});
        }
    }
    return pixels;
}

TEST_CASE("pixels come back from the world, out to the corners") {
    on_every_backend([](const Options& options) {
        Random random(7);
        // A pose of three decimals has no transpose for an inverse.
        const OpenCvPose rounded = {{0.866, 0, 0.5, 0, 1, 0, -0.5, 0, 0.866}, {0.1, 0.2, 0.3}};
        for (const Calibration& calibration : {euroc, tum_vi}) {
            for (const OpenCvPose& pose : {rounded, random_pose(random, 1)}) {
                const CalibratedCamera camera =
                    *calibration.camera(options, pose).with_depth_measure(DepthMeasure::distance);
                const std::vector<Triple> pixels = pixel_lattice(calibration.lens);
                const std::vector<Imaged> back = imaged_from(camera, points_behind(camera, pixels));
                for (std::size_t i = 0; i < pixels.size(); ++i) {
                    CHECK(std::hypot(back[i].x - pixels[i][0], back[i].y - pixels[i][1]) < 0.002);
                    CHECK(back[i].depth == close_to(7));
                }
            }
        }
    });
}

TEST_CASE("every visible point has a way back, and no way back is a guess") {
    Random random(8);
    std::size_t visible = 0;
    std::size_t marked = 0;
    std::size_t lost = 0;
    std::size_t wrong = 0;
    for (std::size_t trial = 0; trial < repetitions(300); ++trial) {
        Calibration calibration = random_calibration(random, random.pick({1.0, 1.0, 10.0}));
        calibration.lens.skew = random.pick({0.0, 2.0});
        const CalibratedCamera camera = calibration.camera();
        std::vector<Triple> points(300);
        for (Triple& p : points) {
            p = {random.signed_unit(), random.signed_unit(), random.signed_unit()};
        }
        std::vector<Triple> pixels = pixel_lattice(calibration.lens);
        const std::size_t lattice = pixels.size();
        for (const Imaged& p : imaged_from(camera, points)) {
            if (p.flags == 0) {
                pixels.push_back({p.x, p.y, p.depth});
            }
        }
        visible += pixels.size() - lattice;
        const std::vector<Triple> found = points_behind(camera, pixels);
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            if (std::isnan(found[i][0])) {
                ++(i < lattice ? marked : lost);
                continue;
            }
            const Pixel p = formula_pixel(calibration, {found[i][0], found[i][1], found[i][2]});
            wrong += std::hypot(p.x - pixels[i][0], p.y - pixels[i][1]) < 0.005 ? 0 : 1;
        }
    }
    CHECK(visible > 0);
    CHECK(marked > 0);
    CHECK(lost == 0);
    CHECK(wrong == 0);
}

TEST_CASE("a pixel beyond the fold has no ray, and a pixel before it has the nearer one") {
    on_every_backend([](const Options& options) {
        // r - r^3 / 3 rises to 2/3 at r = 1, and then falls.
        const Calibration folding = {{300, 300, 0, 0, 0, 640, 480},
                                     Distortion::opencv({-1.0 / 3, 0, 0, 0})};
        const std::vector<Triple> points = points_behind(
            folding.camera(options), {{137.5f, 0, 2}, {199.97f, 0, 1}, {200.01f, 0, 1}, {9, 9, 0}});
        CHECK(points[0][0] == close_to(1));
        CHECK(points[1][0] == close_to(0.98998, 1e-4));
        for (const std::size_t i : {2U, 3U}) {
            CHECK(std::ranges::all_of(points[i], [](float value) { return std::isnan(value); }));
        }
    });
}

TEST_CASE("a ray is a direction in the world, also behind a fisheye") {
    on_every_backend([](const Options& options) {
        const OpenCvPose turned = {{0, 1, 0, -1, 0, 0, 0, 0, 1}, {4, 5, 6}};
        const float pixel[] = {473.2885f, 475.2483f};
        Triple ray = {};
        pixel_rays(tum_vi.camera(options, turned), PixelList::packed(pixel, 1),
                   Points::packed(ray.data(), 1))
            .value();
        const double length = std::sqrt(2.01);
        CHECK(ray[0] == close_to(-1 / length));
        CHECK(ray[1] == close_to(1 / length));
        CHECK(ray[2] == close_to(-0.1 / length));

        const std::vector<Triple> points = points_behind(
            tum_vi.camera(options), {{pixel[0], pixel[1], -0.1f}, {pixel[0], pixel[1], 0.1f}});
        CHECK(points[0][0] == close_to(1, 1e-5));
        CHECK(std::isnan(points[1][0]));
    });
}

TEST_CASE("maps count pixels from their centres, and mark what the source cannot see") {
    on_every_backend([](const Options& options) {
        Calibration source = kitti_raw;
        source.lens.pixel_center = PixelCenter::half;
        source.lens.z_near = 5;
        const Calibration target = {{1, 1, 2.5, 0.5, 0, 4, 1, 0, 0, PixelCenter::half}, {}};
        float maps[4][2] = {};
        remap_maps(source.camera(options), target.camera(options), MappedPixels::packed(maps[0], 4))
            .value();
        CHECK(maps[0][0] == -1); // At (-2, 0, 1), which is past the fold.
        CHECK(maps[0][1] == -1);
        CHECK(maps[2][0] == close_to(source.lens.cx - 0.5));
        CHECK(maps[3][0] == close_to(formula_pixel(source, {1, 0, 1}).x - 0.5));

        float pixels[] = {0.5f, 0.5f, 2.5f, 0.5f};
        map_pixels(target.camera(options), source.camera(options), PixelList::packed(pixels, 2),
                   MappedPixels::packed(pixels, 2))
            .value();
        CHECK(std::isnan(pixels[0]));
        CHECK(pixels[2] == close_to(source.lens.cx));
    });
}

TEST_CASE("the way back refuses bad buffers") {
    const CalibratedCamera camera = euroc.camera();
    float one[1] = {};
    float two[2] = {};
    CHECK(pixel_rays(camera, {one, two}, {}).error() == Error::count_mismatch);
    CHECK(pixel_rays(camera, {.x = one}, {}).error() == Error::count_mismatch);
    CHECK(pixel_rays(camera, PixelList::packed(nullptr, 1), {}).error() == Error::null_pointer);
    CHECK(unproject(camera, Positions::planar(one, one, one), {two}).error() ==
          Error::count_mismatch);
    CHECK(map_pixels(camera, camera, {one, one}, {two}).error() == Error::count_mismatch);
    CHECK(remap_maps(camera, camera, {two}).error() == Error::count_mismatch);
    CHECK(remap_maps(camera, *camera.resized(1.5, 1), {}).error() == Error::invalid_image_size);
}

} // namespace
} // namespace frusta::test
