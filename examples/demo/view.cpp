#include "view.hpp"

#include "checked.hpp"

#include <frusta/cameras.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace demo {
namespace {

using frusta::Mat4;
using frusta::radians;

Mat4 turn_about_x(double degrees) {
    return checked(frusta::rotation({1, 0, 0}, radians(degrees)));
}

/// The view of a right-handed world with y up, from `distance` away from its origin.
Mat4 camera_view(const Settings& settings, double distance) {
    const frusta::Conventions& conventions = settings.conventions;
    const double azimuth = radians(settings.azimuth);
    const double elevation = radians(settings.elevation);

    if (settings.camera == CameraKind::view_plane) {
        const double across = distance * std::cos(elevation);
        const frusta::ViewPlaneCamera camera = {.position = {across * std::sin(azimuth),
                                                             -across * std::cos(azimuth),
                                                             distance * std::sin(elevation)},
                                                .azimuth = azimuth + radians(90),
                                                .elevation = -elevation};
        // Its world has z up.
        return checked(frusta::view_plane_view(camera, conventions)) * turn_about_x(90);
    }

    // The other cameras' worlds have the conventions' handedness, which would mirror the model.
    const double backward = conventions.handedness == frusta::Handedness::right ? 1 : -1;
    const Mat4 to_world = frusta::scaling({1, 1, backward});
    if (settings.camera == CameraKind::basis) {
        auto camera = checked(frusta::BasisCamera::create(
            {.right = {1, 0, 0}, .up = {0, 1, 0}, .look = {0, 0, -backward}}, conventions));
        checked(camera.yaw(-azimuth));
        checked(camera.pitch(-elevation));
        checked(camera.move(0, 0, -distance));
        return camera.view() * to_world;
    }
    const frusta::Orbit orbit = {.distance = distance, .azimuth = azimuth, .elevation = elevation};
    return checked(frusta::orbit(orbit, conventions)) * to_world;
}

frusta::PinholeLens centered_lens(double focal_length, double width, double height) {
    return {.fx = focal_length,
            .fy = focal_length,
            .cx = (width - 1) / 2,
            .cy = (height - 1) / 2,
            .width = width,
            .height = height};
}

/// Every lens shows the same window at the target's distance.
Mat4 lens_matrix(const Settings& settings, double distance, frusta::PerspectiveLens lens) {
    const frusta::Conventions& conventions = settings.conventions;
    if (settings.lens == LensKind::orthographic) {
        const double height = checked(frusta::window_size(lens.fov_y, distance));
        return checked(frusta::orthographic({height * lens.aspect, height, lens.z_near, lens.z_far},
                                            conventions));
    }
    if (settings.lens == LensKind::pinhole) {
        const double focal_length = checked(frusta::plane_distance(lens.fov_y, settings.height));
        frusta::PinholeLens pinhole = centered_lens(focal_length, settings.width, settings.height);
        pinhole.z_near = lens.z_near;
        pinhole.z_far = lens.z_far;
        return checked(frusta::pinhole(pinhole, conventions));
    }
    if (settings.lens == LensKind::infinite) {
        lens.z_far = std::numeric_limits<double>::infinity();
    }
    return checked(frusta::perspective(lens, conventions));
}

/// The distance from which a sphere of this radius just fits the picture.
double framing_distance(double radius, double fov_y, double aspect) {
    const double half = radius / std::numbers::sqrt3;
    const frusta::Box cube_in_sphere = {{-half, -half, -half}, {half, half, half}};
    return checked(
               frusta::frame_box(cube_in_sphere, {.fov_y = fov_y, .aspect = aspect, .margin = 0}))
        .orbit.distance;
}

Vector eye_of(const Settings& settings, const Mat4& model_view) {
    const Mat4 to_model = checked(frusta::inverse(model_view));
    const bool is_parallel = settings.lens == LensKind::orthographic;
    const bool z_is_forward = settings.conventions.handedness == frusta::Handedness::left;
    const auto at = [&](std::size_t row) {
        return static_cast<float>(to_model(row, is_parallel ? 2 : 3));
    };
    return Vector{at(0), at(1), at(2)} * (is_parallel && z_is_forward ? -1.0F : 1.0F);
}

/// An ideal fisheye: a point's distance from the picture's centre is proportional to its angle
/// from the axis. It is as far from the target as `--distance` says, or else frames `reach`.
View fisheye_view(const Settings& settings, const Mat4& model, double reach) {
    const double width = settings.sample_columns();
    const double height = settings.sample_rows();
    const double focal_length = height / radians(settings.fov);
    const double narrowest_half = std::min(width, height) / 2 / focal_length;
    const double distance =
        settings.distance.value_or(reach / std::sin(std::min(narrowest_half, radians(90))));
    const Mat4 model_view = camera_view(settings, distance) * model;

    // A calibrated camera has y down and z forward, under any conventions.
    const double forward = settings.conventions.handedness == frusta::Handedness::right ? -1 : 1;
    const auto pose =
        checked(frusta::pose_from_matrix(frusta::scaling({1, -1, forward}) * model_view));
    const auto camera = checked(frusta::CalibratedCamera::create(
        centered_lens(focal_length, width, height), frusta::Distortion::fisheye({0, 0, 0, 0}), pose,
        {.backend = settings.backend}));
    return {model_view,   checked(camera.with_depth_measure(frusta::DepthMeasure::distance)),
            std::nullopt, frusta::YDirection::down,
            false,        eye_of(settings, model_view)};
}

} // namespace

View make_view(const Settings& settings) {
    const auto [x, y, z] = settings.target;
    const Mat4 model =
        turn_about_x(settings.up == UpAxis::z ? -90 : 0) * frusta::translation({-x, -y, -z});
    // The model lies within this distance of the target.
    const double reach = 1.02 * (1 + std::hypot(x, y, z));
    if (settings.lens == LensKind::fisheye) {
        return fisheye_view(settings, model, reach);
    }

    const double fov_y = radians(settings.fov);
    const double aspect = static_cast<double>(settings.width) / settings.height;
    const double distance = settings.distance.value_or(framing_distance(reach, fov_y, aspect));

    // Tight planes make the most of the z-buffer. Inside the model, near must not cut its walls.
    const double z_near = std::max(distance - reach, 0.001);
    const Mat4 lens = lens_matrix(settings, distance, {fov_y, aspect, z_near, distance + reach});
    const Mat4 model_view = camera_view(settings, distance) * model;
    const auto viewport =
        frusta::Viewport::sized(settings.sample_columns(), settings.sample_rows());
    const frusta::Conventions& conventions = settings.conventions;
    const frusta::Options options = {.backend = settings.backend};
    return {model_view,
            checked(frusta::Projector::create(lens * model_view, viewport, conventions, options)),
            checked(frusta::LinearDepth::create(lens, viewport, conventions, options)),
            conventions.window_y,
            settings.lens == LensKind::orthographic,
            eye_of(settings, model_view)};
}

} // namespace demo
