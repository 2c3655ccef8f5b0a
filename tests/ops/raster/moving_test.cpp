// Triangles through cameras that move, and through those of warped images.
#include "ops/calibrated/motions.hpp"
#include "ops/raster/ray_caster.hpp"

#include <memory>

namespace frusta::test {
namespace {

/// From those of the same camera at rest, which has no pose.
Sights sights_in_motion(const CalibratedCamera& still, const RollingShutter& shutter) {
    const Sights at_rest = Sights::of(still);
    const auto time = std::make_shared<double>(); // Of the latest line, for the depth along it.
    const auto line_at = [=](double x, double y) {
        std::optional<SightLine> line = at_rest.line_at(x, y);
        if (line) {
            const double t = *time = exposure_time(still.lens(), shutter, {x, y});
            line->origin = {t * shutter.velocity.x, t * shutter.velocity.y, t * shutter.velocity.z};
            line->direction = spun(shutter.angular_velocity, t, line->direction);
        }
        return line;
    };
    const auto depth_of = [=](const Vec3& point) {
        return at_rest.depth_of(at_time(shutter, *time, point));
    };
    return {line_at, depth_of, at_rest.depth_tolerance};
}

TEST_CASE("a moving camera shows the triangles that its pixels' own rays meet") {
    Random random(24);
    std::size_t lit = 0;
    for (std::size_t round = 0; round < repetitions(12); ++round) {
        Calibration calibration =
            round % 3 == 0 ? Calibration{euroc.lens, {}} : (round % 3 == 1 ? euroc : tum_vi);
        calibration.lens.z_near = random.pick({0.0, 3.0});
        calibration.lens.z_far = random.pick({0.0, 8.0});
        const Options options = {.parallel = round % 2 == 0 ? ParallelFor{} : dealing_threads(3)};
        const CalibratedCamera still = *calibration.camera(options).resized(45, 31);
        RollingShutter shutter = random_shutter(random);
        shutter.readout_time *= 5;
        const CalibratedCamera camera = *still.with_rolling_shutter(shutter);
        const Soup soup = Soup::random(random, 80);
        lit += check_against_rays(camera, sights_in_motion(still, shutter), soup,
                                  image_of_mesh(camera, soup.mesh(), 45, 31));
    }
    CHECK(lit > 100 * repetitions(12));
}

TEST_CASE("a mirror, or motion, leaves the same faces in front") {
    Random random(7);
    const Soup soup = Soup::random(random, 150);
    for (const Calibration& calibration : {Calibration{euroc.lens, {}}, euroc}) {
        const CalibratedCamera camera = *calibration.camera().resized(40, 30);
        const CalibratedCamera creeping = *camera.with_rolling_shutter({{1e-9, 0, 0}, {}, 0.01});
        for (const Cull cull : {Cull::back, Cull::front}) {
            const Picture plain(image_of_mesh(camera, soup.mesh(), 40, 30, {cull}));
            CHECK(plain.lit() > 100);
            CHECK(Picture(image_of_mesh(creeping, soup.mesh(), 40, 30, {cull})).index ==
                  plain.index);
            // One image serves for all, so rays that it kept from another turn would show.
            PointImage image = PointImage::create(40, 30).value();
            std::vector<float> scratch(scratch_size(soup.mesh()));
            for (const Warp& warp : {warps_of(camera.lens())[0], warps_of(camera.lens())[1]}) {
                image.clear();
                draw_triangles(warp.of(camera), soup.mesh(), scratch, image, {cull}).value();
                const Picture mirrored(image);
                std::size_t different = 0;
                for (std::size_t i = 0; i < plain.index.size(); ++i) {
                    const std::size_t row = i / 40;
                    const Pixel to =
                        warp.of({static_cast<double>(i % 40), static_cast<double>(row)});
                    const auto place = static_cast<std::size_t>(to.y * 40 + to.x);
                    different += mirrored.index[place] != plain.index[i] ? 1U : 0U;
                }
                CHECK(different == 0);
            }
        }
    }
}

TEST_CASE("a mirror in a matrix reverses the winding, and one in a warp does not") {
    const float corners[] = {-1, -1, 2, /**/ 0, 1, 2, /**/ 1, -1, 2}; // Counter-clockwise.
    const Mesh mesh = Mesh::unindexed(Positions::packed(corners, 3));
    const auto shows = [&](const CameraRef& camera, Winding front) {
        return Picture(image_of_mesh(camera, mesh, 40, 30, {Cull::back, front})).lit() != 0;
    };
    const CalibratedCamera plain = *CalibratedCamera::create({20, 20, 19.5, 14.5, 0, 40, 30, 1});
    const CalibratedCamera warped = *plain.warped({-1, 0, 39, 0, 1, 0}, 40, 30);
    const CalibratedCamera of_matrix =
        *CalibratedCamera::from_projection({.values = {-20, 0, 19.5, 0, 0, 20, 14.5, 0, 0, 0, 1, 0},
                                            .width = 40,
                                            .height = 30,
                                            .z_near = 1,
                                            .front = CameraFront::positive_w});
    for (const Winding front : {Winding::counter_clockwise, Winding::clockwise}) {
        const bool as_wound = front == Winding::counter_clockwise;
        CHECK(shows(plain, front) == as_wound);
        CHECK(shows(*plain.projector(), front) == as_wound);
        CHECK(shows(warped, front) == as_wound);
        CHECK(shows(*warped.projector(), front) != as_wound);
        CHECK(shows(of_matrix, front) != as_wound);
        CHECK(shows(*of_matrix.projector(), front) != as_wound);
    }
}

} // namespace
} // namespace frusta::test
