// How a real lens bends the picture that a pinhole would give.
#pragma once

#include <frusta/detail/last_value.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

namespace frusta {

enum class DistortionModel : std::uint8_t {
    none = 0,
    opencv = 1,  ///< Brown-Conrady, as OpenCV extends it. ROS: `plumb_bob`, `rational_polynomial`.
    fisheye = 2, ///< Kannala-Brandt, as in `cv::fisheye`. ROS and Kalibr: `equidistant`.
};
template <>
inline constexpr auto detail::last_value<DistortionModel> = DistortionModel::fisheye;

/// A model and a copy of its coefficients. Making one never fails: `CalibratedCamera::create`
/// reports what is wrong with it.
class Distortion {
public:
    static constexpr std::size_t max_coefficients = 14;

    /// No distortion.
    constexpr Distortion() noexcept = default;
    static constexpr Distortion none() noexcept { return {}; }

    /// The first 4, 5, 8, 12 or all 14 of k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4, tau x and
    /// tau y.
    static constexpr Distortion opencv(std::span<const double> coefficients) noexcept {
        return {DistortionModel::opencv, coefficients};
    }
    static constexpr Distortion opencv(std::initializer_list<double> coefficients) noexcept {
        return opencv(std::span(coefficients.begin(), coefficients.size()));
    }

    /// k1, k2, k3 and k4. The lens may see more than 180 degrees.
    static constexpr Distortion fisheye(std::span<const double> coefficients) noexcept {
        return {DistortionModel::fisheye, coefficients};
    }
    static constexpr Distortion fisheye(std::initializer_list<double> coefficients) noexcept {
        return fisheye(std::span(coefficients.begin(), coefficients.size()));
    }

    constexpr DistortionModel model() const noexcept { return model_; }

    /// As they were given, and valid while this object lives. Empty if there were too many.
    constexpr std::span<const double> coefficients() const noexcept { return {values_, count_}; }

private:
    constexpr Distortion(DistortionModel model, std::span<const double> values) noexcept
        : count_(values.size() <= max_coefficients ? values.size() : 0), model_(model) {
        for (std::size_t i = 0; i < count_; ++i) {
            values_[i] = values[i];
        }
    }

    double values_[max_coefficients] = {};
    std::size_t count_ = 0;
    DistortionModel model_ = DistortionModel::none;
};

} // namespace frusta
