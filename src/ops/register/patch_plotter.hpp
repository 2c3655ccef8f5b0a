// Drawing small patches with four corners to an image.
#pragma once

#include "ops/clouds/plotter.hpp"

namespace frusta::detail {

/// Pixel centres are at whole numbers. `closeness` is one over the nearness, or 0 if the corner has
/// no place in the picture.
struct PatchCorner {
    static constexpr float farthest = 0x1p36f; ///< For x and y, so that nothing overflows.

    float x, y;
    float closeness;
};

/// Borrows the image. Tasks may share it, if `access` says so.
class PatchPlotter {
public:
    PatchPlotter(const ImageState& image, PixelAccess access) noexcept
        : image_(image), access_(access) {}

    /// The corners go around it either way. Patches that share two leave no crack between them.
    void plot(const std::array<PatchCorner, 4>& corners, std::uint32_t index) const noexcept;

private:
    const ImageState& image_;
    PixelAccess access_;
};

} // namespace frusta::detail
