// How a real lens bends the picture that a pinhole would give.
#pragma once

#include <frusta/detail/last_value.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

namespace frusta {

/// Each is described at the function of `Distortion` that has its name.
enum class DistortionModel : std::uint8_t {
    none = 0,
    opencv = 1,
    fisheye = 2,
    thin_prism_fisheye = 3,
    fisheye624 = 4,
    fov = 5,
    division = 6,
    unified = 7,
    extended_unified = 8,
    double_sphere = 9,
    panorama = 10,
    range_image = 11,
};
template <>
inline constexpr auto detail::last_value<DistortionModel> = DistortionModel::range_image;

/// A model and a copy of its coefficients. Making one never fails: `CalibratedCamera::create`
/// reports what is wrong with it.
class Distortion {
public:
    /// The most that any model has.
    static constexpr std::size_t max_coefficients = 14;

    /// No distortion.
    constexpr Distortion() noexcept = default;
    static constexpr Distortion none() noexcept { return {}; }

    /// Any model, with its coefficients in the order of its own function below.
    static constexpr Distortion of(DistortionModel model,
                                   std::span<const double> coefficients) noexcept {
        Distortion made;
        made.model_ = model;
        made.count_ = coefficients.size();
        for (std::size_t i = 0; i < made.coefficients().size(); ++i) {
            made.values_[i] = coefficients[i];
        }
        return made;
    }
    static constexpr Distortion of(DistortionModel model,
                                   std::initializer_list<double> coefficients) noexcept {
        return of(model, std::span(coefficients.begin(), coefficients.size()));
    }

    /// Brown-Conrady, as OpenCV extends it: the first 4, 5, 8, 12 or all 14 of k1, k2, p1, p2, k3,
    /// k4, k5, k6, s1, s2, s3, s4, tau x and tau y. ROS: `plumb_bob`, `rational_polynomial`.
    static constexpr Distortion opencv(std::span<const double> coefficients) noexcept {
        return of(DistortionModel::opencv, coefficients);
    }
    static constexpr Distortion opencv(std::initializer_list<double> coefficients) noexcept {
        return of(DistortionModel::opencv, coefficients);
    }

    /// Kannala-Brandt, as in `cv::fisheye`: k1, k2, k3 and k4. ROS and Kalibr: `equidistant`. This
    /// lens, and each of those below, may see more than 180 degrees.
    static constexpr Distortion fisheye(std::span<const double> coefficients) noexcept {
        return of(DistortionModel::fisheye, coefficients);
    }
    static constexpr Distortion fisheye(std::initializer_list<double> coefficients) noexcept {
        return of(DistortionModel::fisheye, coefficients);
    }

    /// COLMAP's fisheye with tangential and prism terms: k1, k2, p1, p2, k3, k4, sx1 and sy1.
    static constexpr Distortion thin_prism_fisheye(std::span<const double> coefficients) noexcept {
        return of(DistortionModel::thin_prism_fisheye, coefficients);
    }
    static constexpr Distortion
    thin_prism_fisheye(std::initializer_list<double> coefficients) noexcept {
        return of(DistortionModel::thin_prism_fisheye, coefficients);
    }

    /// Project Aria's, and COLMAP's `RAD_TAN_THIN_PRISM_FISHEYE`: k0 to k5, p0, p1 and s0 to s3.
    static constexpr Distortion fisheye624(std::span<const double> coefficients) noexcept {
        return of(DistortionModel::fisheye624, coefficients);
    }
    static constexpr Distortion fisheye624(std::initializer_list<double> coefficients) noexcept {
        return of(DistortionModel::fisheye624, coefficients);
    }

    /// Devernay and Faugeras's field-of-view model. `omega` is in radians, and at most 3.
    static constexpr Distortion fov(double omega) noexcept {
        return of(DistortionModel::fov, {omega});
    }

    /// Fitzgibbon's: a distorted point at the radius r sees along `(x, y, 1 + k r^2)`.
    static constexpr Distortion division(double k) noexcept {
        return of(DistortionModel::division, {k});
    }

    /// Mei's, as in `cv::omnidir`, KITTI-360 and Kalibr's `omni`. `xi` is not negative.
    static constexpr Distortion unified(double xi, double k1 = 0, double k2 = 0, double p1 = 0,
                                        double p2 = 0) noexcept {
        return of(DistortionModel::unified, {xi, k1, k2, p1, p2});
    }

    /// The EUCM of COLMAP and Kalibr. `alpha` is from 0 to 1, and `beta` above 0.
    static constexpr Distortion extended_unified(double alpha, double beta) noexcept {
        return of(DistortionModel::extended_unified, {alpha, beta});
    }

    /// Kalibr's and Basalt's `ds`. `xi` is above -1, and `alpha` from 0 to 1.
    static constexpr Distortion double_sphere(double xi, double alpha) noexcept {
        return of(DistortionModel::double_sphere, {xi, alpha});
    }

    /// The models of `CalibratedCamera::panorama` and `range_image`, which also work out the lens.
    /// Its focal lengths are in pixels per radian.
    static constexpr Distortion panorama() noexcept { return of(DistortionModel::panorama, {}); }
    static constexpr Distortion range_image() noexcept {
        return of(DistortionModel::range_image, {});
    }

    /// What the coefficients mean.
    constexpr DistortionModel model() const noexcept { return model_; }

    /// As they were given, and valid while this object lives. Empty if there were too many.
    constexpr std::span<const double> coefficients() const noexcept {
        return {values_, count_ <= max_coefficients ? count_ : 0};
    }

    /// Not part of the API.
    constexpr std::size_t internal_count() const noexcept { return count_; }

private:
    double values_[max_coefficients] = {};
    std::size_t count_ = 0;
    DistortionModel model_ = DistortionModel::none;
};

} // namespace frusta
