#include "camera/lens_models.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace frusta::detail {
namespace {

using Coefficients = std::array<double, Distortion::max_coefficients>;

/// With numbers beyond these, floats could overflow.
constexpr double largest_coefficient = 0x1p40;
constexpr double largest_unified_term = 0x1p12;

bool has_right_count(const Distortion& distortion) {
    constexpr std::uint8_t counts[] = {0, 4, 4, 8, 12, 1, 1, 5, 2, 2, 0, 0};
    static_assert(sizeof counts == static_cast<std::size_t>(last_value<DistortionModel>) + 1);
    const std::size_t count = distortion.internal_count();
    const bool is_longer_opencv = distortion.model() == DistortionModel::opencv &&
                                  (count == 5 || count == 8 || count == 12 || count == 14);
    return count == counts[static_cast<std::size_t>(distortion.model())] || is_longer_opencv;
}

template <class... Doubles>
void narrow_into(float* to, Doubles... values) {
    ((*to++ = static_cast<float>(values)), ...);
}

/// OpenCV's tangential terms, and its prism terms s1 to s4.
void set_asymmetry(LensWarp& warp, double p1, double p2, const std::array<double, 4>& prism) {
    narrow_into(warp.tangential, 2 * p2, 2 * p1);
    narrow_into(warp.shift[0], p2 + prism[0], prism[1]);
    narrow_into(warp.shift[1], p1 + prism[2], prism[3]);
}

Error set_tilt(PreparedLens& lens, double tau_x, double tau_y) {
    lens.tilted = tau_x != 0 || tau_y != 0;
    const double cos_x = std::cos(tau_x);
    const double cos_y = std::cos(tau_y);
    constexpr double edge_on = 0x1p-10;
    FRUSTA_CHECK(unless(cos_x > edge_on && cos_y > edge_on, Error::invalid_distortion));
    const double tan_x = std::sin(tau_x) / cos_x;
    const double tan_y = std::sin(tau_y) / cos_y;
    lens.tilt = {static_cast<float>(1 / cos_y), static_cast<float>(-tan_x * tan_y),
                 static_cast<float>(1 / cos_x), static_cast<float>(tan_y / cos_x),
                 static_cast<float>(-tan_x)};
    return Error::none;
}

Error set_opencv(PreparedLens& lens, const Coefficients& all) {
    const auto [k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4, tau_x, tau_y] = all;
    // The two halves of a rational fit are often nearly equal. Their difference is taken here, in
    // double, so that only a small correction is left to floats.
    narrow_into(lens.warp.radial, k1 - k4, k2 - k5, k3 - k6);
    narrow_into(lens.warp.divisor, k4, k5, k6);
    set_asymmetry(lens.warp, p1, p2, {s1, s2, s3, s4});
    return set_tilt(lens, tau_x, tau_y);
}

Error set_unified(PreparedLens& lens, double shift, double squash, double of_root, double of_z) {
    lens.family = LensFamily::unified;
    lens.unified = {static_cast<float>(shift), static_cast<float>(squash),
                    static_cast<float>(of_root), static_cast<float>(of_z)};
    return unless(shift > -1 + 1 / largest_unified_term && of_root >= 0 && of_z >= 0 &&
                      std::max({shift, std::abs(squash), of_root}) <= largest_unified_term,
                  Error::invalid_distortion);
}

/// The radius is `atan(2 tan(omega / 2) * aside / z) / omega`. As omega vanishes, it is a
/// pinhole's.
Error set_fov(PreparedLens& lens, double omega) {
    if (omega < 0x1p-20) {
        return set_unified(lens, 0, 1, 0, 1);
    }
    lens.family = LensFamily::bent_fisheye;
    lens.bent = {static_cast<float>(0.5 / std::tan(omega / 2)), {static_cast<float>(1 / omega)}, 0};
    return unless(omega <= 3, Error::invalid_distortion);
}

} // namespace

Error read_lens_model(const Distortion& distortion, PreparedLens& lens) {
    FRUSTA_CHECK(check_enums(distortion.model()));
    FRUSTA_CHECK(unless(has_right_count(distortion), Error::invalid_coefficient_count));
    for (const double value : distortion.coefficients()) {
        FRUSTA_CHECK(unless(std::isfinite(value), Error::non_finite_value));
        FRUSTA_CHECK(unless(std::abs(value) <= largest_coefficient, Error::invalid_distortion));
    }
    Coefficients k = {};
    std::copy(distortion.coefficients().begin(), distortion.coefficients().end(), k.begin());

    lens = {};
    lens.tilt = {1, 0, 1, 0, 0};
    switch (distortion.model()) {
    case DistortionModel::none:
    case DistortionModel::opencv:
        return set_opencv(lens, k);
    case DistortionModel::fisheye:
        lens.family = LensFamily::fisheye;
        narrow_into(lens.warp.radial, k[0], k[1], k[2], k[3]);
        break;
    case DistortionModel::thin_prism_fisheye:
        lens.family = LensFamily::fisheye;
        narrow_into(lens.warp.radial, k[0], k[1], k[4], k[5]);
        set_asymmetry(lens.warp, k[2], k[3], {k[6], 0, k[7], 0});
        break;
    case DistortionModel::fisheye624: // Its other terms act on what the radial ones give.
        lens.family = LensFamily::bent_fisheye;
        lens.bent.z_scale = 1;
        narrow_into(lens.bent.terms, 1, k[0], k[1], k[2], k[3], k[4], k[5]);
        set_asymmetry(lens.warp, k[7], k[6], {k[8], k[9], k[10], k[11]});
        break;
    case DistortionModel::fov:
        return set_fov(lens, std::abs(k[0]));
    case DistortionModel::division:
        return set_unified(lens, 0, -4 * k[0], 0.5, 0.5);
    case DistortionModel::unified:
        narrow_into(lens.warp.radial, k[1], k[2]);
        set_asymmetry(lens.warp, k[3], k[4], {});
        return set_unified(lens, 0, 1, k[0], 1);
    case DistortionModel::extended_unified:
        FRUSTA_CHECK(unless(k[1] > 0, Error::invalid_distortion));
        return set_unified(lens, 0, k[1], k[0], 1 - k[0]);
    case DistortionModel::double_sphere:
        return set_unified(lens, k[0], 1, k[1], 1 - k[1]);
    case DistortionModel::panorama:
    case DistortionModel::range_image:
        lens.family = LensFamily::spherical;
        lens.sphere.z_is_up = distortion.model() == DistortionModel::range_image;
        break;
    }
    return Error::none;
}

} // namespace frusta::detail
