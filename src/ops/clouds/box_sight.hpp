// What a camera can make of the points within a box, however they are rounded.
#pragma once

#include "math/mapping.hpp"
#include "ops/calibrated/motion.hpp"
#include "ops/clouds/cloud_camera.hpp"

#include <cmath>

namespace frusta::detail {

constexpr double float_doubt = 0x1p-20;

/// Some value within `spread` of `middle`.
struct Interval {
    double middle;
    double spread;

    double low() const { return middle - spread; }
    double high() const { return middle + spread; }
};

inline Interval operator+(Interval a, Interval b) {
    return {a.middle + b.middle, a.spread + b.spread};
}

inline Interval operator+(Interval a, double b) {
    return {a.middle + b, a.spread};
}

inline Interval operator*(Interval a, Interval b) {
    return {a.middle * b.middle,
            std::abs(a.middle) * b.spread + a.spread * (std::abs(b.middle) + b.spread)};
}

inline Interval operator*(double a, Interval b) {
    return {a * b.middle, std::abs(a) * b.spread};
}

inline double least_magnitude(Interval a) {
    return std::max(std::abs(a.middle) - a.spread, 0.0);
}

inline double greatest_magnitude(Interval a) {
    return std::abs(a.middle) + a.spread;
}

/// Of the box's visible points. A pixel may yet be rounded at its own size, and the viewport's.
struct BoxSight {
    Interval x, y, nearness;
    double greatest_inv_w;
    bool all_in_range; ///< Only the sides of the view can keep a point from being visible.
};

/// Borrows the camera.
class BoxProjector {
public:
    BoxProjector(const CloudCamera& viewpoint, const Vec3& origin) noexcept;

    /// The boxes are measured from `origin`. One that reaches the eye, or a pole of the lens, has
    /// no sight.
    std::optional<BoxSight> sight_of(const BoundsArrays& boxes, std::size_t i) const noexcept;

private:
    struct Slab;

    std::optional<BoxSight> through_projector(const Slab (&clip)[4]) const;
    std::optional<BoxSight> through_lens(const Slab (&frame)[4]) const;

    const Nearness& nearness_;
    const PreparedLens* lens_ = nullptr;
    bool measures_distance_ = false;
    MotionBound motion_;
    Vec3 shift_ = {};        // Added to a box first.
    double rows_[4][4] = {}; // Then to clip space, or to a calibrated camera's frame.
    double doubts_[4] = {};  // What doubles round each row by, far from the world's origin.
    AxisMap window_[3] = {};
};

} // namespace frusta::detail
