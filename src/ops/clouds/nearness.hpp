// What "nearer" means through a camera, for drawing, hiding and picking alike.
//
// Window depths cannot serve: far from the near plane they tie, and under an oblique one they slope
// across the picture. So each point gets a *nearness*, a float that is as sharp as its distance.
// Images hold that, and a `DepthScale` turns it back into a depth when they are read.
#pragma once

#include <frusta/calibrated_camera.hpp>
#include <frusta/point_image.hpp>

#include <algorithm>
#include <limits>

namespace frusta::detail {

/// The nearness on the scale `to` that has the same depth as `nearness` on `from`, at this place.
double on_other_scale(const DepthScale& from, const DepthScale& to, double nearness, double x,
                      double y) noexcept;

inline float nearest_finite_float(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -largest, largest));
}

inline std::uint32_t key_flip_for(const DepthScale& scale) {
    return scale.greater_is_nearer ? ~0U : 0;
}

class Nearness {
public:
    enum class Source : std::uint8_t {
        inv_w,       ///< Of a perspective lens.
        lens_depth,  ///< Of a calibrated camera, by `nearness_measure_of`.
        depth,       ///< Of a parallel lens, where it is sharp enough.
        exact_depth, ///< Of a very deep parallel lens: `of_position`.
    };

    explicit Nearness(const Projector& projector) noexcept;
    explicit Nearness(const CalibratedCamera&) noexcept : source_(Source::lens_depth) {}

    Source source() const { return source_; }
    const DepthScale& scale() const { return scale_; }
    bool has_eye() const { return source_ == Source::inv_w || source_ == Source::lens_depth; }

    /// Whether `other` comes from the same lens, and differs only by the rounding of a matrix.
    bool shares(const DepthScale& other) const noexcept;

    /// Only for `Source::exact_depth`.
    float of_position(const Vec3& position) const noexcept;
    /// That nearness is this row of four, over clip w.
    const auto& exact_row() const { return exact_rows_[0]; }

    /// False for a model that is flattened along the view.
    bool has_distances() const { return per_unit_ != 0; }

    /// In the units of the positions, along the view or as a calibrated image measures it. Without
    /// an eye, only differences have a meaning.
    double distance(double nearness) const {
        if (source_ == Source::inv_w) {
            return 1 / std::max(nearness * per_unit_, least_divisor);
        }
        return (scale_.greater_is_nearer ? -nearness : nearness) /
               (has_distances() ? per_unit_ : 1);
    }

    /// Greater is nearer, and over a plane it changes evenly from pixel to pixel.
    double closeness(double nearness) const {
        if (source_ == Source::inv_w) {
            return nearness * per_unit_;
        }
        return has_eye() ? 1 / std::max(nearness, least_divisor) : -distance(nearness);
    }

private:
    /// What another lens drew may lie beyond this one's infinity, or behind its eye.
    static constexpr double least_divisor = 0x1p-500;

    void set_perspective(const Projector& projector, const Mat4& to_clip);
    void set_parallel(const Projector& projector, const Mat4& to_clip);

    Source source_ = Source::depth;
    DepthScale scale_;
    double per_unit_ = 1; // How much w, or else nearness, changes in a unit along the view.
    double offset_doubt_ = 0;
    double slope_doubt_ = 0;
    double exact_rows_[2][4] = {}; // Their quotient is the nearness.
};

} // namespace frusta::detail
