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

/// Borrows the image. Tasks may share it, if `access` says so. `sphere` counts pixels as the
/// corners do.
class PatchPlotter {
public:
    PatchPlotter(const ImageState& image, PixelAccess access,
                 const std::optional<SphereMap>& sphere) noexcept
        : image_(image), access_(access), sphere_(sphere) {}

    /// The corners go around it either way. Patches that share two leave no crack between them.
    void plot(const std::array<PatchCorner, 4>& corners, std::uint32_t index) const noexcept {
        sphere_ ? plot_on_sphere(corners, index) : plot_flat(corners, index);
    }

private:
    void plot_flat(const std::array<PatchCorner, 4>& corners, std::uint32_t index) const noexcept;
    void plot_on_sphere(const std::array<PatchCorner, 4>& corners,
                        std::uint32_t index) const noexcept;

    const ImageState& image_;
    PixelAccess access_;
    std::optional<SphereMap> sphere_;
};

} // namespace frusta::detail
