// Kernels for the way back through a real lens: pixels to rays, and rays with depths to points.
#pragma once

#include "kernels/calibrated/table.hpp"

namespace frusta::detail {

/// The warp is inverted by Newton's method, damped so that it stays in the field. Misses are
/// squared distances, relative to the target's from the centre.
struct UnwarpLimits {
    static constexpr int most_trials = 64;
    static constexpr float exact_miss = 0x1p-46f;    ///< The search ends here,
    static constexpr float settled_miss = 0x1p-42f;  ///< or here if a step brings it no nearer.
    static constexpr float accepted_miss = 0x1p-36f; ///< With more left, the pixel has no ray.
    static constexpr float least_share = 0x1p-20f;   ///< Of a whole step.
    static constexpr float least_determinant = 0x1p-40f;
    static constexpr float ring_clearance = 0x1p-20f; ///< More than a squared radius is rounded by.
    static constexpr float largest_target = 0x1p40f;
    static constexpr float settled_angle = 0x1p-22f; ///< A `BentAngle`'s last step, as a share.
};

/// A pixel beyond a pole has no ray, unless only rounding puts it there.
constexpr float largest_elevation = half_turn / 2 + 0x1p-18f;

/// The Taylor series of sin(a) / a and of cos(a), in a * a. They serve up to a right angle.
constexpr float sinc_terms[] = {
    1, -1 / 6.0f, 1 / 120.0f, -1 / 5040.0f, 1 / 362880.0f, -1 / 39916800.0f, 1 / 6227020800.0f};
constexpr float cosine_terms[] = {
    1, -1 / 2.0f, 1 / 24.0f, -1 / 720.0f, 1 / 40320.0f, -1 / 3628800.0f, 1 / 479001600.0f};

/// A depth beyond this is a hole.
constexpr float largest_depth = 0x1p96f;
/// So no 16-bit value reaches that.
constexpr double largest_depth_scale = 0x1p64;

enum class RayLength : std::uint8_t {
    unit_z, ///< z is 1, or -1 behind a fisheye. `RayForm::rotation` is not used.
    unit,
};

struct RayForm {
    RayLength length;
    float rotation[3][4]; ///< Applied to the camera's frame. The last column is 0.
    float no_ray;         ///< Each coordinate, for a pixel that has none.
};

/// What a camera's near and far limits apply to: the depth itself, or the depth times one of these.
enum class LimitedRange : std::uint8_t { depth, ray_z, ray_length };

/// A point is a hole unless the bits of its range lie from `least` to `least + spread`. Unlike a
/// comparison of floats, that takes one test, and raises no exception for a NaN.
struct DepthLimits {
    std::uint32_t least;
    std::uint32_t spread;
    LimitedRange range;
};

/// `world = rotation * ray * depth + position`, where depth is a value times `scale`.
struct LiftFrame {
    float rotation[3][3];
    float position[3];
    /// Where floats cannot hold the camera's place, `position` is only what they leave of it. The
    /// rest is added last, so that a result is rounded once at that size.
    float coarse_position[3];
    bool has_coarse_position;
    float scale;
    DepthLimits limits;
    RayLength length;
    /// Whether the rotation is other than the identity. It is also set for what the plainest loops
    /// have no time for: a coarse position, or a far limit that a 16-bit value can pass.
    bool turns;
    bool outputs_prefetched; ///< See `gains_from_prefetching_outputs`.
};

/// A run of pixels along a row, and what gives their rays if the lens has no distortion.
struct PixelRun {
    float x, y; ///< The first one's centre.
    float fx, fy, skew, cx, cy;
};

/// The rays of some pixels, and their depths. Without `rays.x`, the rays are those of `run`.
/// Without `rays.z`, z is 1. Rows follow one another with no gaps, except in `depths`.
struct RaysAndDepths {
    Arrays rays;
    PixelRun run;
    const std::byte* depths;
    Format format; ///< `float32` or `uint16`.
    std::size_t rows;
    std::size_t row_stride_bytes;
};

enum class LiftedLayout : std::uint8_t { planar, packed };

struct RayKernels {
    void (*find_rays)(const PreparedLens& lens, const RayForm& form, const float* x, const float* y,
                      std::size_t count, const OutputArrays& out);
    /// `count` is the length of each row. Packed triples start at `out.x`.
    void (*lift)(const LiftFrame& frame, const RaysAndDepths& in, std::size_t count,
                 const OutputArrays& out, LiftedLayout layout);
    /// Keeps the points whose x is not NaN, numbered from `first`, with z in `out.depth`.
    std::size_t (*drop_holes)(const Arrays& in, std::uint32_t first, std::size_t count,
                              const SeenArrays& out);
};

} // namespace frusta::detail
