// Cameras as others describe them: by COLMAP's models, and by spans of azimuth and elevation.
#include <frusta/calibrated_camera.hpp>

#include "base/checks.hpp"
#include "camera/distortion.hpp"
#include "math/vec3_math.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

namespace frusta {
namespace {

using namespace detail;

/// Its parameters are the focal lengths, the centre, and the first of the model's coefficients.
struct ColmapModel {
    char name[27];
    std::uint8_t parameters;
    std::uint8_t focal_lengths;
    DistortionModel model;
    std::uint8_t coefficients;
};

constexpr ColmapModel colmap_models[] = {
    {"SIMPLE_PINHOLE", 3, 1, DistortionModel::none, 0},
    {"PINHOLE", 4, 2, DistortionModel::none, 0},
    {"SKEWED_PINHOLE", 5, 2, DistortionModel::none, 0}, // The last is the skew.
    {"SIMPLE_RADIAL", 4, 1, DistortionModel::opencv, 4},
    {"RADIAL", 5, 1, DistortionModel::opencv, 4},
    {"OPENCV", 8, 2, DistortionModel::opencv, 4},
    {"FULL_OPENCV", 12, 2, DistortionModel::opencv, 8},
    {"BROWN_CONRADY", 8, 1, DistortionModel::opencv, 5}, // Its k3 comes before p1 and p2.
    {"SIMPLE_FISHEYE", 3, 1, DistortionModel::fisheye, 4},
    {"FISHEYE", 4, 2, DistortionModel::fisheye, 4},
    {"SIMPLE_RADIAL_FISHEYE", 4, 1, DistortionModel::fisheye, 4},
    {"RADIAL_FISHEYE", 5, 1, DistortionModel::fisheye, 4},
    {"OPENCV_FISHEYE", 8, 2, DistortionModel::fisheye, 4},
    {"THIN_PRISM_FISHEYE", 12, 2, DistortionModel::thin_prism_fisheye, 8},
    {"RAD_TAN_THIN_PRISM_FISHEYE", 16, 2, DistortionModel::fisheye624, 12},
    {"FOV", 5, 2, DistortionModel::fov, 1},
    {"SIMPLE_DIVISION", 4, 1, DistortionModel::division, 1},
    {"DIVISION", 5, 2, DistortionModel::division, 1},
    {"EUCM", 6, 2, DistortionModel::extended_unified, 2},
    {"EQUIRECTANGULAR", 2, 0, DistortionModel::panorama, 0}, // The size of the whole sphere.
};

Result<const ColmapModel*> colmap_model_named(const char* name) {
    FRUSTA_CHECK(unless(name != nullptr, Error::null_pointer));
    for (const ColmapModel& model : colmap_models) {
        if (std::strcmp(model.name, name) == 0) {
            return &model;
        }
    }
    return Error::unknown_camera_model;
}

Result<CalibratedCamera> spherical_camera(const SphericalImage& image, const Distortion& model,
                                          const OpenCvPose& pose, const Options& options) {
    FRUSTA_CHECK(unless(is_finite_and_positive(image.width) && is_finite_and_positive(image.height),
                        Error::invalid_image_size));
    const auto is_span = [](double low, double high, double limit) {
        limit *= 1 + 0x1p-20; // An angle may have been a float.
        return std::isfinite(low) && std::isfinite(high) && -limit <= low && low < high &&
               high <= limit;
    };
    constexpr double pi = std::numbers::pi;
    FRUSTA_CHECK(unless(is_span(image.min_elevation, image.max_elevation, pi / 2) &&
                            is_span(image.min_azimuth, image.max_azimuth, 4 * pi) &&
                            is_span(0, image.max_azimuth - image.min_azimuth, 2 * pi),
                        Error::invalid_angle_span));
    PinholeLens lens = {.fx = image.width / (image.max_azimuth - image.min_azimuth),
                        .fy = image.height / (image.max_elevation - image.min_elevation),
                        .width = image.width,
                        .height = image.height,
                        .z_near = image.z_near,
                        .z_far = image.z_far,
                        .pixel_center = image.pixel_center};
    const bool grows_rightward = model.model() == DistortionModel::panorama;
    const double left_of_ahead = grows_rightward ? -image.min_azimuth : image.max_azimuth;
    lens.cx = image_edge(lens) + lens.fx * left_of_ahead;
    lens.cy = image_edge(lens) + lens.fy * image.max_elevation;
    return CalibratedCamera::create(lens, model, pose, options);
}

} // namespace

Result<std::size_t> colmap_parameter_count(const char* model) noexcept {
    const Result<const ColmapModel*> found = colmap_model_named(model);
    FRUSTA_CHECK(found);
    return std::size_t{(*found)->parameters};
}

Result<CalibratedCamera> CalibratedCamera::from_colmap(const char* model, double width,
                                                       double height,
                                                       std::span<const double> parameters,
                                                       const OpenCvPose& pose,
                                                       const Options& options) noexcept {
    const Result<const ColmapModel*> found = colmap_model_named(model);
    FRUSTA_CHECK(found);
    const ColmapModel& named = **found;
    FRUSTA_CHECK(unless(parameters.size() == named.parameters, Error::invalid_coefficient_count),
                 unless(parameters.data() != nullptr, Error::null_pointer));
    double padded[4 + Distortion::max_coefficients] = {};
    std::copy(parameters.begin(), parameters.end(), padded);

    PinholeLens lens = {.width = width, .height = height, .pixel_center = PixelCenter::half};
    double* const center = padded + named.focal_lengths;
    double* const coefficients = center + 2;
    if (std::strcmp(model, "BROWN_CONRADY") == 0) {
        std::rotate(coefficients + 2, coefficients + 3, coefficients + 5);
    }
    if (named.model == DistortionModel::panorama) {
        lens.cx = padded[0] / 2;
        lens.cy = padded[1] / 2;
        lens.fx = lens.cx / std::numbers::pi;
        lens.fy = padded[1] / std::numbers::pi;
    } else {
        lens.fx = padded[0];
        lens.fy = center[-1];
        lens.cx = center[0];
        lens.cy = center[1];
        lens.skew = named.model == DistortionModel::none ? coefficients[0] : 0;
    }
    return create(lens, Distortion::of(named.model, std::span(coefficients, named.coefficients)),
                  pose, options);
}

Result<CalibratedCamera> CalibratedCamera::panorama(const SphericalImage& image,
                                                    const OpenCvPose& pose,
                                                    const Options& options) noexcept {
    return spherical_camera(image, Distortion::panorama(), pose, options);
}

Result<CalibratedCamera> CalibratedCamera::range_image(const SphericalImage& image,
                                                       const OpenCvPose& pose,
                                                       const Options& options) noexcept {
    return spherical_camera(image, Distortion::range_image(), pose, options);
}

} // namespace frusta
