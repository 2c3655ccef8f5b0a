// The rectangle of the window, and the range of depths, that the view is mapped to.
#pragma once

namespace frusta {

/// In pixels, with pixel centres at +0.5. Every edge and depth must lie within +-2^60.
struct Viewport {
    double x = 0; ///< (x, y) is the corner at the window's origin.
    double y = 0;
    double width = 0;     ///< Above zero.
    double height = 0;    ///< Not zero. A negative height flips the picture, as in Vulkan.
    double min_depth = 0; ///< The depths may come in either order, or be equal.
    double max_depth = 1;

    static constexpr Viewport sized(double width, double height) noexcept {
        return {.width = width, .height = height};
    }
};

} // namespace frusta
