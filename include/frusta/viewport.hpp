// The rectangle of the window, and the range of depths, that the view is mapped to.
#pragma once

namespace frusta {

/// In pixels, with pixel centres at +0.5. Every edge and depth must lie within +-2^60.
struct Viewport {
    /// The corner at the window's origin.
    double x = 0;
    double y = 0;
    double width = 0;  ///< Above zero.
    double height = 0; ///< Not zero. A negative height flips the picture, as in Vulkan.
    /// The depths may come in either order, or be equal.
    double min_depth = 0;
    double max_depth = 1;

    /// At the origin, with depths from 0 to 1.
    static constexpr Viewport sized(double width, double height) noexcept {
        return {.width = width, .height = height};
    }
};

} // namespace frusta
