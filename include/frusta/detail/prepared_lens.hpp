// Constants that a CalibratedCamera works out once and hands to the kernels. Not part of the API.
//
// A point goes from the world to the camera's frame, then to the *ideal plane*, then through the
// warp, which is the distortion, and last to a pixel. Only the step to the ideal plane depends on
// the lens's *family*.
//
// Plain data only: the kernels of every instruction set include this.
#pragma once

#include <cstddef>
#include <cstdint>

namespace frusta::detail {

/// `camera = rows * (position - origin, 1)`. The origin is at the camera or next to it, so the
/// error does not grow with the camera's distance from the world's own origin.
struct CameraFrame {
    float origin[3];
    float rows[3][4];
};

/// How far from the centre of the ideal plane a direction lands.
enum class LensFamily : std::uint8_t {
    pinhole,      ///< The tangent of its angle off the axis.
    fisheye,      ///< That angle itself.
    bent_fisheye, ///< As a `BentAngle` says.
    unified,      ///< As a `UnifiedLens` says.
    spherical,    ///< It has no axis: x is the azimuth, to the right, and y the angle downward.
};

/// With a the angle of `(x, y, z * z_scale)` off the axis, the radius is `a * terms(a * a)`.
struct BentAngle {
    static constexpr std::size_t size = 7;

    float z_scale;
    float terms[size];
    float last_angle; ///< The radius grows up to here.
};

/// With `w = z + shift * distance`, the ideal point is (x, y) over
/// `of_root * sqrt(squash * (x * x + y * y) + w * w) + of_z * w`.
struct UnifiedLens {
    float shift, squash, of_root, of_z;
};

/// The azimuth, and then the angle downward, is kept from `first` to `last`.
struct SphereRanges {
    float middle; ///< The azimuth of the middle of the image. The seam is opposite.
    float first[2];
    float last[2];
    bool z_is_up; ///< The frame is a LiDAR's, with x ahead and y to the left.
};

/// The squared radii strictly between these two.
struct LensRing {
    float from, to;
};

/// From the centre outward. camera/lens_rings.cpp explains.
struct LensRings {
    static constexpr std::size_t most = 3;

    LensRing each[most];
    std::size_t count;
};

/// Where a warp is one-to-one, in squared radii of the ideal plane. camera/lens_field.cpp explains.
struct LensField {
    static constexpr std::size_t most_barriers = 4;

    float inner; ///< Every point below this is in the field, or in a ring.
    float outer; ///< No point from here on is.
    float barriers[most_barriers];
    std::size_t barrier_count;
    LensRings rings; ///< No part of the field.
};

/// With s the squared length of p, it takes p to
/// `p * (1 + s * radial(s) / (1 + s * divisor(s)) + dot(tangential, p)) + s * shift(s)`.
/// Polynomials list their constant first.
struct LensWarp {
    float radial[4];
    float divisor[3];
    float tangential[2];
    float shift[2][2]; ///< For x and for y.
    bool bends;        ///< Some coefficient is not zero.
    bool rational;     ///< The divisor is not zero.
    bool asymmetric;   ///< The tangential terms or the shift are not zero.
    LensField field;
};

/// A tilted sensor sees (x, y) at `(xx * x, yx * x + yy * y) / (1 + wx * x + wy * y)`.
struct SensorTilt {
    float xx, yx, yy, wx, wy;
};

/// The pixels that count as seen.
struct LensWindow {
    float left, right, top, bottom;
    /// The warp takes the circle of this squared radius around the whole window. A point beyond the
    /// circle can land in the window only on top of one inside it, so it is not in the field.
    float reach;
    /// A point in the camera's frame is beyond the reach if `z < slope * max(|x|, |y|)`.
    float slope;
};

struct PreparedLens {
    BentAngle bent; ///< Each of these three serves only its own family.
    UnifiedLens unified;
    SphereRanges sphere;
    float central_scale; ///< How far a radian moves a point at the centre of the ideal plane.
    LensWarp warp;
    SensorTilt tilt;
    LensWindow window;
    float turn[2][2]; ///< An `ImageTurn`, which comes between the tilt and these five.
    float fx, fy, skew, cx, cy;
    float nearest, farthest;
    float no_pixel; ///< The x and y of a point that has none.
    LensFamily family;
    bool wide;          ///< Of any family but the pinhole: its limits and its sizes go by distance.
    bool sees_sideways; ///< The picture reaches 90 degrees off the axis.
    bool tilted;
    bool turned;
    bool depth_is_distance;
    bool needs_distance; ///< For the depth, or for a wide lens's limits.
};

} // namespace frusta::detail
