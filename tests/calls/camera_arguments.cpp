// The cameras and volumes of arguments.hpp.
#include "calls/arguments.hpp"
#include "calls/values.hpp"
#include "ops/calibrated/wide_lenses.hpp"

namespace frusta::test {
namespace {

CalibratedCamera hostile_real_camera(Trial& t) {
    const PinholeLens lens = {t.mostly(6), t.mostly(6),
                              t.mostly(5), t.mostly(3),
                              t.mostly(0), t.mostly(11),
                              t.mostly(7), t.mostly(0),
                              t.mostly(0), t.pick({PixelCenter::integer, PixelCenter::half})};
    if (t.one_in(8)) {
        ProjectionMatrix matrix = {{6, 0, 5, 0, 0, 6, 3, 0, 0, 0, 1, 0}, lens.width, lens.height};
        matrix.front =
            t.pick({CameraFront::unspecified, CameraFront::positive_w, CameraFront::right_handed});
        for (double& value : matrix.values) {
            value = t.mostly(value);
        }
        return SERIAL(CalibratedCamera::from_projection(matrix, t.options));
    }
    std::vector<double> terms(t.rarely() ? t.below(20) : t.pick<std::size_t>({4, 4, 5, 8, 12, 14}));
    for (double& value : terms) {
        const auto byte = static_cast<int>(t.below(256));
        value = t.mostly(byte == 0 ? 0 : std::ldexp(byte - 128, -7 - byte % 8));
    }
    Distortion warp =
        terms.size() == 4 && t.flip() ? Distortion::fisheye(terms) : Distortion::opencv(terms);
    if (t.one_in(3)) {
        constexpr std::size_t counts[] = {8, 12, 1, 1, 5, 2, 2, 0, 0};
        const std::size_t model = t.below(std::size(counts));
        terms.resize(t.about(counts[model]));
        warp = Distortion::of(static_cast<DistortionModel>(3 + model), terms);
    }
    OpenCvPose pose = {.translation = t.flip() ? t.any(Vec3{}) : Vec3{}};
    pose.rotation[t.below(9)] += t.rarely() ? t.any(0) : 0;
    const CalibratedCamera camera = SERIAL(CalibratedCamera::create(lens, warp, pose, t.options));
    if (!t.one_in(8)) {
        return camera;
    }
    const Vec3 v = t.any(Vec3{0, 0, 5});
    return t.flip() ? SERIAL(camera.with_pose({.translation = v}))
                    : SERIAL(camera.cropped(v.x, v.y, v.z, 4));
}

/// With its image warped, or in motion, or both.
CalibratedCamera perhaps_changed(Trial& t, CalibratedCamera camera) {
    if (t.below(4) == 3) {
        const double width = camera.lens().width;
        const double shear = t.pick({0.0, 0.3});
        const double matrix[] = {t.mostly(-1),    t.mostly(shear), t.mostly(width - 1),
                                 t.mostly(shear), t.mostly(1),     t.mostly(0)};
        camera = SERIAL(camera.warped(matrix, t.mostly(width), camera.lens().height));
    }
    if (t.below(4) == 3) {
        const RollingShutter shutter = {
            {t.mostly(12), t.mostly(t.pick({-1.0, 90.0})), t.mostly(16)},
            {t.mostly(0.2), t.mostly(-0.7), t.mostly(t.pick({0.3, 9.0}))},
            t.mostly(t.pick({0.03, 0.0, -0.03})),
            t.mostly(t.pick({0.0, 0.02})),
            t.mostly(0.01)};
        camera = SERIAL(camera.with_rolling_shutter(shutter));
    }
    return camera;
}

} // namespace

Conventions any_conventions(Trial& t) {
    return {t.pick({Handedness::right, Handedness::left}),
            t.pick({DepthRange::zero_to_one, DepthRange::minus_one_to_one}), t.flip(),
            t.pick({YDirection::up, YDirection::down}), t.pick({YDirection::up, YDirection::down})};
}

Mat4 any_matrix(Trial& t, const Mat4& usual, const Conventions& conventions) {
    if (!t.hostile()) {
        return usual;
    }
    const Result<Mat4> lens = t.pick<Result<Mat4>>(
        {usual, Mat4::identity(),
         perspective({t.mostly(1.5), t.mostly(1), t.mostly(0.5), t.mostly(6)}, conventions),
         orthographic({t.mostly(8), t.mostly(8), t.mostly(-4), t.mostly(4)}, conventions)});
    Mat4 matrix = lens ? *lens : Mat4::identity();
    if (t.flip()) {
        const Result<Mat4> view = look_at(t.any(Vec3{}), {0, 0, 1}, {0, 1, 0}, conventions);
        matrix = view ? matrix * *view : matrix;
    }
    for (std::size_t changes = t.flip() ? t.below(17) : 0; changes > 0; --changes) {
        const std::size_t place = t.below(16);
        matrix(place % 4, place / 4) = t.any(0);
    }
    return matrix;
}

Camera any_camera(Trial& t) {
    if (t.hostile()) {
        const Conventions conventions = any_conventions(t);
        return {any_matrix(t, simple_camera().matrix, conventions),
                {t.mostly(0), t.mostly(0), t.mostly(640), t.mostly(480), t.mostly(0), t.mostly(1)},
                conventions};
    }
    if (t.setting.camera) {
        return *t.setting.camera;
    }
    return t.one_in(4) ? simple_camera(any_conventions(t)) : random_camera(t.random);
}

Projector any_projector(Trial& t, const Camera& camera) {
    const Projector projector =
        SERIAL(Projector::create(camera.matrix, camera.viewport, camera.conventions, t.options));
    if (!t.one_in(16)) {
        return projector;
    }
    const Mat4 model = any_matrix(t, scaling({1, 0.5, 1}));
    return SERIAL(projector.with_model(model));
}

Projector any_projector(Trial& t) {
    return any_projector(t, any_camera(t));
}

ConvexVolume any_volume(Trial& t) {
    const std::size_t kind = t.below(3);
    if (kind == 1) {
        std::vector<Plane> planes(t.rarely() ? 33 : t.pick<std::size_t>({0, 1, 3, 4, 32}));
        for (Plane& plane : planes) {
            plane = {t.any({t.random.signed_unit(), 0, t.random.signed_unit()}), t.any(5)};
        }
        return SERIAL(ConvexVolume::create(planes, t.options));
    }
    const Frustum frustum = Frustum::of(any_projector(t)).value();
    const Vec3 light = t.any(t.one_in(4) ? Vec3{0, -1, 0} : Vec3{1, t.random.between(-2, 1), 0});
    return kind == 0 ? SERIAL(ConvexVolume::of(frustum))
                     : SERIAL(ConvexVolume::casters(frustum, light));
}

const std::vector<CalibratedCamera>& lens_collection() {
    static const std::vector<CalibratedCamera> cameras = [] {
        std::vector<CalibratedCamera> all;
        Random random(13);
        for (int i = 0; i < 60; ++i) {
            Calibration calibration = random_calibration(random, random.pick({1.0, 20.0}));
            calibration.lens.skew = random.pick({0.0, 1.5});
            calibration.lens.z_near = random.pick({0.0, 0.0, 1.0});
            calibration.lens.z_far = random.pick({0.0, 0.0, 6.0});
            all.push_back(calibration.camera());
        }
        return all;
    }();
    return cameras;
}

const std::vector<CalibratedCamera>& wide_lens_collection() {
    static const std::vector<CalibratedCamera> cameras = [] {
        std::vector<CalibratedCamera> all;
        for (Calibration calibration : wide_lenses) {
            calibration.lens.z_far = all.size() % 3 == 0 ? 6 : 0;
            all.push_back(calibration.camera());
        }
        for (const SphericalImage& image :
             {SphericalImage{640, 320}, SphericalImage{640, 64, -0.6, 0.3},
              SphericalImage{300, 200, -1.5, 1, 1, 5.5, 1, 6, PixelCenter::half}}) {
            all.push_back(*CalibratedCamera::panorama(image));
            all.push_back(*CalibratedCamera::range_image(image));
        }
        return all;
    }();
    return cameras;
}

CalibratedCamera any_real_camera(Trial& t, bool fisheye) {
    const auto measured = [&](const CalibratedCamera& camera) {
        const DepthMeasure measure = t.pick({DepthMeasure::z, DepthMeasure::distance});
        return perhaps_changed(t, SERIAL(camera.with_depth_measure(measure)));
    };
    if (t.hostile()) {
        return measured(hostile_real_camera(t));
    }
    static const CalibratedCamera published[] = {kitti_raw.camera(), tum_vi.camera(),
                                                 Calibration{euroc.lens, every_term}.camera()};
    // Two rings, one of each kind, and a fold beyond them.
    static const CalibratedCamera ringed =
        Calibration{euroc.lens, Distortion::opencv({-10.1, 25.002, 0.002, 0, -2.4, -10, 24, 0})}
            .camera();
    const std::optional<Camera>& given = t.setting.camera;
    const auto one_of = [&](const std::vector<CalibratedCamera>& all) -> const CalibratedCamera& {
        return all[t.below(all.size())];
    };
    const CalibratedCamera& lens = // The last is too slow to invert for large counts.
        given         ? (!fisheye && t.one_in(3) ? one_of(wide_lens_collection())
                                                 : published[fisheye ? 1 : t.below(t.count > 300 ? 2 : 3)])
        : t.one_in(8) ? ringed
                      : one_of(t.one_in(3) ? wide_lens_collection() : lens_collection());
    // As far behind the origin as the given camera.
    const OpenCvPose pose = given || t.one_in(3)
                                ? OpenCvPose{.translation = {0, 0, given ? given->matrix(3, 3) : 0}}
                                : random_pose(t.random, 2);
    return measured(SERIAL(lens.with_options(t.options)->with_pose(pose)));
}

} // namespace frusta::test
