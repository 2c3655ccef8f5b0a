// Work for a real camera: a sweep through its lens, and a depth image back to points.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bench {

/// Which terms a loop must work out. It spends nothing on the others.
enum class LensTerms { none, five, eight, fourteen, fisheye };

struct PeerIntrinsics {
    float fx, fy, cx, cy;
};

/// Keeps the points that fall in the image.
struct DistortedJob {
    LensTerms terms;
    float pose[3][4];
    PeerIntrinsics intrinsics;
    float width, height;
    float k[14];      ///< In OpenCV's order.
    float tilt[3][3]; ///< The matrix of the last two.
    /// The squared tangent of a cone just around the picture, as a careful user would find it. It
    /// keeps folded points out, and spares the work on most others.
    float cone;
    const float* points; ///< Four floats each.
    std::size_t count;
    float* x;
    float* y;
    float* depth;
    std::uint32_t* index;
};

/// Writes one point for each pixel, with NaNs where the depth is 0.
struct DepthImageJob {
    PeerIntrinsics intrinsics;
    bool posed; ///< Otherwise the points stay in the camera's frame.
    float to_world[3][4];
    const std::uint16_t* depths;
    std::size_t width, height;
    float scale;
    bool packed; ///< Otherwise `out` holds three arrays, one after another.
    float* out;
};

} // namespace bench
