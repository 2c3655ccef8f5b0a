// Making a CalibratedCamera, and its known answers.
#include "ops/calibrated/lenses.hpp"
#include "support/backends.hpp"

#include <frusta/angle.hpp>
#include <frusta/calibrated_rays.hpp>
#include <frusta/model.hpp>

#include <limits>

namespace frusta::test {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double endless = std::numeric_limits<double>::infinity();

void check_pixel(const Imaged& imaged, double x, double y) {
    CHECK(imaged.flags == 0);
    CHECK(std::abs(imaged.x - x) < 0.002);
    CHECK(std::abs(imaged.y - y) < 0.002);
}

TEST_CASE("published calibrations give OpenCV's pixels") {
    on_every_backend([](const Options& options) {
        check_pixel(project_one(euroc.camera(options), 1.8f, -1, 2), 690.2414, 69.5458);
        check_pixel(project_one(kitti_raw.camera(options), 4, 1, 5), 1326.1469, 382.0299);
        check_pixel(project_one(tum_vi.camera(options), 2, 1, 1), 451.7543, 355.3061);
        check_pixel(project_one(tum_vi.camera(options), 0, 0, 3), 254.931706, 256.897442);
    });
}

TEST_CASE("a point that OpenCV folds into the picture is behind") {
    CHECK(inset_of(kitti_raw.lens, formula_pixel(kitti_raw, {8, 0, 5})) > 200);
    on_every_backend([](const Options& options) {
        const Imaged ghost = project_one(kitti_raw.camera(options), 8, 0, 5);
        CHECK(ghost.flags == flag::behind);
        CHECK(std::isnan(ghost.x));
        CHECK(ghost.depth == 5);
    });
}

TEST_CASE("a fisheye sees behind itself, and limits the distance") {
    on_every_backend([](const Options& options) {
        const CalibratedCamera camera = tum_vi.camera(options);
        check_pixel(project_one(camera, 1, 1, -0.1f), 473.2885, 475.2483);
        CHECK(project_one(camera, 1, 1, -0.1f).depth == -0.1f);
        CHECK(project_one(*camera.with_depth_measure(DepthMeasure::distance), 2, 3, -6).depth == 7);
        CHECK(project_one(camera, 0, 0, -1).flags == flag::behind);
        CHECK(project_one(camera, 0, 0, 0).flags == flag::behind);

        Calibration limited = tum_vi;
        limited.lens.z_near = 1;
        limited.lens.z_far = 2;
        CHECK(project_one(limited.camera(options), 1, 1, -0.1f).flags == 0);
        CHECK(project_one(limited.camera(options), 2, 1, 1.5f).flags == flag::too_far);
        CHECK(project_one(limited.camera(options), 0.5f, 0, 0.5f).flags == flag::too_near);
    });
}

TEST_CASE("limits left at 0 are no limits") {
    on_every_backend([](const Options& options) {
        for (const Calibration& calibration : {euroc, tum_vi}) {
            const CalibratedCamera camera = calibration.camera(options);
            const Imaged usual = project_one(camera, 1, 1, 4);
            for (const float scale : {0x1p-120f, 0x1p120f}) {
                const Imaged scaled = project_one(camera, scale, scale, 4 * scale);
                check_pixel(scaled, usual.x, usual.y);
                CHECK(scaled.depth == 4 * scale);
                CHECK(scaled.inv_w == 0.25f / scale);
            }
        }
        Calibration only_near = euroc;
        only_near.lens.z_near = 2;
        CHECK(project_one(only_near.camera(options), 1, 0, 1.9f).flags == flag::too_near);
        CHECK(project_one(only_near.camera(options), 0, 0, 2).flags == 0);
        CHECK(project_one(only_near.camera(options), 0, 0, 1e30f).flags == 0);
    });
}

TEST_CASE("side flags compare the pixel with the image") {
    on_every_backend([](const Options& options) {
        for (const PixelCenter center : {PixelCenter::integer, PixelCenter::half}) {
            const Calibration unit = {{1, 1, 0, 0, 0, 8, 4, 0, 0, center}, {}};
            const CalibratedCamera camera = unit.camera(options);
            const float edge = center == PixelCenter::integer ? -0.5f : 0;
            CHECK(project_one(camera, edge, edge, 1).flags ==
                  (center == PixelCenter::half ? 0 : flag::left | flag::top));
            CHECK(project_one(camera, edge + 1e-7f, edge + 1e-7f, 1).flags == 0);
            CHECK(project_one(camera, edge + 7.999999f, edge + 3.999999f, 1).flags == 0);
            CHECK(project_one(camera, edge - 0.01f, edge - 0.01f, 1).flags ==
                  (flag::left | flag::top));
            CHECK(project_one(camera, edge + 8, edge + 4, 1).flags == (flag::right | flag::bottom));
            CHECK(project_one(camera, -1, -1, -1).flags == flag::behind);
            CHECK(project_one(camera, std::nanf(""), 1, 1).flags == flag::invalid);

            const float beside[] = {edge - 3, 1, 1};
            CHECK(*count_visible(camera, Positions::packed(beside, 1), {.margin = 3}) == 1);
            CHECK(*count_visible(camera, Positions::packed(beside, 1), {.margin = 2.9}) == 0);
        }
    });
}

TEST_CASE("a visible pixel rounds into the image") {
    on_every_backend([](const Options& options) {
        const Calibration vga = {{500, 500, 319.5, 239.5, 0, 640, 480}, {}};
        const float corner[] = {16, 12, 25};
        CHECK(*count_visible(vga.camera(options), Positions::packed(corner, 1)) == 0);

        for (const float side : {1.0f, 2.0f, 640.0f, 1024.0f}) {
            const Calibration unit = {{1, 1, 0, 0, 0, side, side}, {}};
            float x = side - 0.5f;
            while (project_one(unit.camera(options), x, x, 1).flags != 0) {
                x = std::nextafter(x, 0.0f);
            }
            CHECK(x == close_to(side - 0.5));
            CHECK(std::max({std::round(x), std::nearbyint(x), std::floor(x + 0.5f)}) == side - 1);
        }
    });
}

TEST_CASE("a mirrored 3x4 matrix is refused until its front is given") {
    ProjectionMatrix flipped = {{-500, 0, 319.5, 0, 0, 500, 239.5, 0, 0, 0, 1, 0}, 640, 480};
    CHECK(CalibratedCamera::from_projection(flipped).error() == Error::ambiguous_front);

    flipped.front = CameraFront::positive_w;
    const CalibratedCamera camera = CalibratedCamera::from_projection(flipped).value();
    check_pixel(project_one(camera, 1, 0, 5), 219.5, 239.5);
    CHECK(project_one(camera, 1, 0, -5).flags == flag::behind);

    flipped.front = CameraFront::right_handed;
    check_pixel(project_one(*CalibratedCamera::from_projection(flipped), 1, 0, -5), 419.5, 239.5);
    flipped.front = CameraFront{3};
    CHECK(CalibratedCamera::from_projection(flipped).error() == Error::unknown_enum_value);
}

TEST_CASE("a pose may come from a left-handed world") {
    const double rows[] = {0, 1, 0, 0, 0, 0, -1, 1.5, 1, 0, 0, 0, 0, 0, 0, 1};
    const OpenCvPose pose = pose_from_matrix(Mat4::from_row_major(rows)).value();
    on_every_backend([&](const Options& options) {
        const CalibratedCamera camera =
            Calibration{{400, 400, 399.5, 299.5, 0, 800, 600}, {}}.camera(options, pose);
        check_pixel(project_one(camera, 10, 2, 0.5f), 479.5, 339.5);
        float p[] = {479.5f, 339.5f, 10};
        unproject(camera, Positions::packed(p, 1), Points::packed(p, 1)).value();
        CHECK(std::hypot(p[0] - 10, p[1] - 2, p[2] - 0.5) < 1e-5);
    });
}

TEST_CASE("a right-handed 3x4 matrix may have any scale and either sign") {
    on_every_backend([](const Options& options) {
        for (const double scale : {1.0, -1.0, 3.7e-200, -5.1e200}) {
            ProjectionMatrix matrix = kitti_p2;
            matrix.front = scale < 0 ? CameraFront::right_handed : CameraFront::unspecified;
            for (double& value : matrix.values) {
                value *= scale;
            }
            const Imaged imaged =
                project_one(*CalibratedCamera::from_projection(matrix, options), 2, 1, 10);
            check_pixel(imaged, 758.1444, 244.9621);
            CHECK(imaged.depth == close_to(10.00275));
        }
    });
}

TEST_CASE("a 3x4 matrix gives back the lens and the pose that made it") {
    Random random(1);
    for (int trial = 0; trial < 50; ++trial) {
        const OpenCvPose pose = random_pose(random, 1e6);
        const double k[3][3] = {{800, 3, 310}, {0, 790, 250}, {0, 0, 1}};
        const double t[] = {pose.translation.x, pose.translation.y, pose.translation.z};
        const double scale = random.between(-9, 9);
        ProjectionMatrix matrix = {.width = 640, .height = 480, .front = CameraFront::right_handed};
        for (std::size_t i = 0; i < 12; ++i) {
            for (std::size_t j = 0; j < 3; ++j) {
                matrix.values[i] +=
                    scale * k[i / 4][j] * (i % 4 == 3 ? t[j] : pose.rotation[3 * j + i % 4]);
            }
        }
        const CalibratedCamera camera = *CalibratedCamera::from_projection(matrix);
        CHECK(camera.lens().fx == close_to(800, 1e-12));
        CHECK(camera.lens().skew == close_to(3, 1e-12));
        CHECK(camera.lens().cy == close_to(250, 1e-12));
        CHECK(camera.pose().rotation[1] == close_to(pose.rotation[1], 1e-12));
        CHECK(std::abs(camera.pose().translation.x - t[0]) < 1e-8);
    }
}

TEST_CASE("a camera far from the origin loses no accuracy") {
    Random random(2);
    OpenCvPose pose = random_pose(random, 0);
    const Vec3 eye = {623456.789, 5412345.678, 312.5};
    const Vec3 turned = seen_from(pose, eye);
    pose.translation = {-turned.x, -turned.y, -turned.z};
    on_every_backend([&](const Options& options) {
        const CalibratedCamera camera = euroc.camera(options, pose);
        CHECK(std::abs(camera.position().y - eye.y) < 1e-8);
        const double* ahead = pose.rotation + 6;
        const Vec3 p = {eye.x + 9 * ahead[0] + 1, eye.y + 9 * ahead[1], eye.z + 9 * ahead[2]};
        const Pixel exact = formula_pixel(euroc, seen_from(pose, p));
        check_pixel(project_each(camera, positions_of({p})).front(), exact.x, exact.y);

        const float f[] = {static_cast<float>(p.x), static_cast<float>(p.y),
                           static_cast<float>(p.z)};
        const Pixel of_floats = formula_pixel(euroc, seen_from(pose, {f[0], f[1], f[2]}));
        check_pixel(project_one(camera, f[0], f[1], f[2]), of_floats.x, of_floats.y);
    });
}

TEST_CASE("a rounded pose is used as it was given") {
    const OpenCvPose pose = {{0.866, 0, 0.5, 0, 1, 0, -0.5, 0, 0.866}, {0.1, 0.2, 30}};
    const Pixel exact = formula_pixel(euroc, seen_from(pose, {12, 1, -19}));
    check_pixel(project_one(euroc.camera({}, pose), 12, 1, -19), exact.x, exact.y);
}

TEST_CASE("poses come from matrices and from rotation vectors") {
    const OpenCvPose pose = pose_from_rodrigues({0, 0, radians(90)}, {1, 2, 3}).value();
    const Vec3 p = seen_from(pose, {1, 0, 0});
    CHECK(p.x == close_to(1));
    CHECK(p.y == close_to(3));
    CHECK(p.z == close_to(3));
    CHECK(pose_from_matrix(translation({4, 5, 6}))->translation.y == 5);
    CHECK(pose_from_matrix(transpose(translation({4, 5, 6}))).error() == Error::matrix_not_affine);
}

TEST_CASE("a camera is resized and cropped with its image") {
    for (const PixelCenter center : {PixelCenter::integer, PixelCenter::half}) {
        Calibration calibration = euroc;
        calibration.lens.skew = 2;
        calibration.lens.pixel_center = center;
        const CalibratedCamera camera = calibration.camera();
        const Imaged whole = project_one(camera, 1, -0.5f, 2);
        const double shift = center == PixelCenter::integer ? 0.5 : 0;
        check_pixel(project_one(*camera.resized(376, 120), 1, -0.5f, 2),
                    (whole.x + shift) / 2 - shift, (whole.y + shift) / 4 - shift);
        check_pixel(project_one(*camera.cropped(500, 100, 200, 100), 1, -0.5f, 2), whole.x - 500,
                    whole.y - 100);
        CHECK(project_one(*camera.cropped(0, 0, 300, 480), 1, -0.5f, 2).flags == flag::right);
        CHECK(project_one(*camera.cropped(-900, 0, 2552, 480), 4, 0, 2).flags == 0);
    }
}

TEST_CASE("a camera is rebuilt exactly from what it gives back") {
    Random random(3);
    std::vector<Vec3> points(200);
    for (Vec3& p : points) {
        p = {random.between(-9, 9), random.between(-9, 9), random.between(-9, 9)};
    }
    for (int trial = 0; trial < 20; ++trial) {
        const CalibratedCamera start = trial == 0 ? *CalibratedCamera::from_projection(kitti_p2)
                                                  : random_calibration(random).camera();
        const CalibratedCamera camera = *start.with_depth_measure(DepthMeasure::distance)
                                             ->resized(777, 333)
                                             ->cropped(-3, 5, 900, 300)
                                             ->with_pose(random_pose(random));
        const CalibratedCamera rebuilt =
            *CalibratedCamera::create(camera.lens(), camera.distortion(), camera.pose(),
                                      camera.options())
                 ->with_depth_measure(camera.depth_measure());
        const auto bits = [&](const CalibratedCamera& of) {
            std::vector<std::uint32_t> words;
            for (const Imaged& p : project_each(of, positions_of(points))) {
                words.insert(words.end(), {canonical_bits(p.x), canonical_bits(p.y),
                                           canonical_bits(p.depth), p.flags});
            }
            return words;
        };
        CHECK(bits(camera) == bits(rebuilt));
    }
}

TEST_CASE("a bad calibration gets a named error") {
    const auto with_distortion = [](const Distortion& distortion) {
        return CalibratedCamera::create(euroc.lens, distortion).error();
    };
    for (std::size_t count = 0; count < 20; ++count) {
        const std::vector<double> zeros(count);
        const bool known = count == 4 || count == 5 || count == 8 || count == 12 || count == 14;
        CHECK(with_distortion(Distortion::opencv(zeros)) ==
              (known ? Error::none : Error::invalid_coefficient_count));
        CHECK(with_distortion(Distortion::fisheye(zeros)) ==
              (count == 4 ? Error::none : Error::invalid_coefficient_count));
    }
    CHECK(with_distortion(Distortion::opencv({0, not_a_number, 0, 0})) == Error::non_finite_value);
    CHECK(with_distortion(Distortion::fisheye({0, 0, 0, endless})) == Error::non_finite_value);
    CHECK(with_distortion(Distortion::opencv({-1e9, 0, 0, 0})) == Error::invalid_distortion);
    CHECK(with_distortion(Distortion::opencv({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0})) ==
          Error::invalid_distortion);

    const auto with = [](double PinholeLens::*member, double value) {
        PinholeLens lens = euroc.lens;
        lens.z_near = 1;
        lens.*member = value;
        return CalibratedCamera::create(lens).error();
    };
    for (const double bad : {-1.0, not_a_number}) {
        CHECK(with(&PinholeLens::fy, bad) == Error::invalid_focal_length);
        CHECK(with(&PinholeLens::width, bad) == Error::invalid_image_size);
        CHECK(with(&PinholeLens::z_near, bad) == Error::invalid_near_plane);
        CHECK(with(&PinholeLens::z_far, bad) == Error::invalid_far_plane);
        CHECK(euroc.camera().resized(bad, 1).error() == Error::invalid_image_size);
    }
    CHECK(with(&PinholeLens::cx, endless) == Error::non_finite_value);
    CHECK(with(&PinholeLens::z_far, 1) == Error::invalid_far_plane);
    CHECK(with(&PinholeLens::z_far, endless) == Error::none);

    const CalibratedCamera camera = euroc.camera();
    CHECK(camera.with_pose({{2, 0, 0, 0, 1, 0, 0, 0, 1}}).error() == Error::basis_not_orthonormal);
    CHECK(camera.with_pose({.translation = {0, endless, 0}}).error() == Error::non_finite_matrix);
    CHECK(camera.with_depth_measure(DepthMeasure{2}).error() == Error::unknown_enum_value);

    const auto from = [](const ProjectionMatrix& matrix) {
        return CalibratedCamera::from_projection(matrix).error();
    };
    CHECK(from({{}, 9, 9}) == Error::singular_matrix);
    CHECK(from({{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1}, 9, 9}) == Error::singular_matrix);
    CHECK(from({{0.1, 0.2, 0.3, 0, 0.4, 0.5, 0.6, 0, 0.7, 0.8, 0.9, 1}, 9, 9}) ==
          Error::singular_matrix);
    CHECK(from({{1, 0, 0, not_a_number, 0, 1, 0, 0, 0, 0, 1, 0}, 9, 9}) ==
          Error::non_finite_matrix);
    CHECK(from({{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}}) == Error::invalid_image_size);
}

} // namespace
} // namespace frusta::test
