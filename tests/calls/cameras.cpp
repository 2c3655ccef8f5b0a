// The calls that make matrices and cameras. Each gives a named error, or finite numbers.
#include "calls/arguments.hpp"
#include "ops/calibrated/lenses.hpp"

namespace frusta::test {
namespace {

void require_finite(Trial& t, const Result<double>& number) {
    t.require(!number || std::isfinite(*number), "a camera call gives an error or finite numbers");
}

void require_finite(Trial& t, const Result<Mat4>& matrix) {
    for (std::size_t i = 0; matrix && i < 16; ++i) {
        require_finite(t, matrix->data()[i]);
    }
}

#define FINITE(...) require_finite(t, ATTEMPT(__VA_ARGS__))

void views(Trial& t) {
    const Conventions c = any_conventions(t);
    const Vec3 a = t.any(Vec3{});
    const Vec3 b = t.any(Vec3{1, 0, 0});
    const Vec3 up = t.any(Vec3{0, 1, 0});
    const Mat4 matrix = any_matrix(t, Mat4::identity(), c);
    OpenCvPose pose = {.translation = a};
    for (double& value : pose.rotation) {
        value = t.mostly(value);
    }
    FINITE(look_at(a, b, up, c));
    FINITE(look_along(a, b, up, c));
    FINITE(orbit({a, b.x, b.y, b.z, up}, c));
    FINITE(opencv_view(a, b, c));
    FINITE(opencv_view(matrix, c));
    FINITE(opencv_view(pose, c));
    FINITE(rotation(b, a.x));
    FINITE(rotation(Quaternion{a.x, a.y, a.z, b.x}));
    const Mat4 whole = any_camera(t).matrix;
    FINITE(inverse(whole));

    const ViewPlaneCamera plane = {
        a,          t.any(0), t.any(0), t.one_in(2) ? std::optional(up) : std::nullopt,
        t.any(1),   t.any(1), t.any(1), t.mostly(1),
        t.mostly(9)};
    FINITE(view_plane_view(plane, c));
    FINITE(view_plane_perspective(plane, c));
    FINITE(view_plane_parallel(plane, c));

    const Box box = {a, t.any(Vec3{})};
    const Vec3 shot = {t.mostly(1), t.mostly(1), t.mostly(0)};
    const Framing framing = SERIAL(frame_box(box, {shot.x, shot.y, shot.z}));
    FINITE(orbit(framing.orbit, c));
    FINITE(perspective(framing.perspective, c));
    FINITE(orthographic(framing.orthographic, c));
}

void lenses(Trial& t) {
    const Conventions c = any_conventions(t);
    const double z_near = t.mostly(1);
    const double z_far = t.mostly(t.pick({100.0, infinity}));
    const double a = t.any(1);
    const double b = t.any(2);
    OffCenterLens window = {a, t.any(3), b, t.any(4), z_near, z_far};
    const PinholeLens calibrated = {a,
                                    b,
                                    t.any(320),
                                    t.any(240),
                                    t.any(0),
                                    t.mostly(640),
                                    t.mostly(480),
                                    z_near,
                                    z_far,
                                    t.pick({PixelCenter::integer, PixelCenter::half})};
    FINITE(perspective({a, b, z_near, z_far}, c));
    FINITE(perspective_from_angles({a, b, z_near, z_far}, c));
    FINITE(perspective_from_size({a, b, z_near, z_far}, c));
    FINITE(perspective_off_center(window, c));
    FINITE(pinhole(calibrated, c));
    FINITE(field_of_view(a, b));
    FINITE(window_size(a, b));
    FINITE(plane_distance(a, b));
    window.z_near = t.mostly(t.pick({0.0, -1.0}));
    window.z_far = t.mostly(9);
    FINITE(orthographic({a, b, window.z_near, window.z_far}, c));
    FINITE(orthographic_off_center(window, c));

    const auto check = [&](const Result<Mat4>& made, double nearest, double farthest) {
        const Mat4 lens = any_matrix(t, made ? *made : Mat4{}, c);
        for (const Conventions& claimed : {c, Conventions::opengl()}) {
            const auto verdict = ATTEMPT(check_lens(lens, {nearest, farthest}, claimed));
            t.require(!verdict || *message(*verdict) != '\0', "a check has a message");
        }
    };
    check(perspective({a, b, z_near, z_far}, c), z_near, z_far);
    check(orthographic_off_center(window, c), window.z_near, window.z_far);
}

void flight(Trial& t) {
    const Conventions c = any_conventions(t);
    const Mat4 view = any_matrix(t, Mat4::identity(), c);
    BasisCamera camera = SERIAL(BasisCamera::from_view(view, c));
    if (t.flip()) {
        const Basis& was = camera.basis();
        const Basis basis = {t.any(was.position), t.any(was.right), t.any(was.up), t.any(was.look)};
        camera = SERIAL(BasisCamera::create(basis, c));
    }
    for (std::size_t step = t.below(5), end = step + 7; step < end; ++step) {
        const Mat4 before = camera.view();
        const Vec3 v = t.any(Vec3{0, 0, step % 5 == 3 ? 1.0 : 0.0});
        const double angle = t.any(0);
        const Result<void> done = step % 5 == 0   ? ATTEMPT(camera.yaw(angle))
                                  : step % 5 == 1 ? ATTEMPT(camera.pitch(angle))
                                  : step % 5 == 2 ? ATTEMPT(camera.roll(angle))
                                  : step % 5 == 3 ? ATTEMPT(camera.turn(v, angle))
                                                  : ATTEMPT(camera.move(v.x, v.y, v.z));
        require_finite(t, camera.view());
        t.require(done || camera.view() == before, "a call that fails changes nothing");
    }
}

/// Hostile calibrations come from `any_real_camera`.
void calibrations(Trial& t) {
    const Vec3 turn = t.any(Vec3{});
    const OpenCvPose pose = SERIAL(pose_from_rodrigues(turn, {1, 2, 3}));
    const Mat4 extrinsic = any_matrix(t, Mat4::identity());
    static_cast<void>(ATTEMPT(pose_from_matrix(extrinsic)));
    const Calibration made = t.flip() ? Calibration{euroc.lens, every_term} : tum_vi;
    SERIAL(CalibratedCamera::create(made.lens, made.distortion, pose, t.options));
    const CalibratedCamera real = any_real_camera(t);
    SERIAL(real.pose_at(t.any(3), t.any(4)));
    const CalibratedCamera linear = SERIAL(CalibratedCamera::from_projection(kitti_p2, t.options));
    const Conventions conventions = any_conventions(t);
    SERIAL((t.hostile() ? real : linear).projector(conventions, t.mostly(0.1), t.mostly(0)));
    const Frustum closed =
        Frustum::of(any_projector(t, t.hostile() ? any_camera(t) : simple_camera())).value();
    SERIAL(closed.corners());
}

const Descriptions descriptions({
    {"views", views, 0, 0},
    {"lenses", lenses, 0, 0},
    {"flight", flight, 0, 0},
    {"calibrations", calibrations, 0, 0},
});

} // namespace
} // namespace frusta::test
