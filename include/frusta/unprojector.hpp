// The way back: window coordinates to positions and rays.
#pragma once

#include <frusta/projector.hpp>
#include <frusta/vec3.hpp>

namespace frusta {

/// The part of a line of sight that can be seen.
struct Ray {
    Vec3 origin = {};    ///< On the near plane.
    Vec3 direction = {}; ///< Of length 1, away from the viewer.
    double length = 0;   ///< To the far plane; infinite if there is none.
};

/// A borrowed depth buffer. The value in column c of row r is the depth at window coordinates
/// (c + 0.5, r + 0.5), so row 0 is the top of the picture only if window y grows downward.
struct DepthImage {
    const float* first = nullptr;
    /// In pixels, each at most 2^23.
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t row_stride_bytes = 0; ///< 0 means rows with no gaps.
};

/// The inverse of the Projector made from the same arguments. Immutable, and safe to share.
class Unprojector {
public:
    /// A singular matrix and a viewport with equal depths are errors.
    FRUSTA_API static Result<Unprojector> create(const Mat4& matrix, const Viewport& viewport,
                                                 const Conventions& conventions,
                                                 const Options& options = {}) noexcept;

    /// For a projector's matrix, viewport, conventions and options.
    static Result<Unprojector> of(const Projector& projector) noexcept {
        return create(projector.matrix(), projector.viewport(), projector.conventions(),
                      projector.options());
    }

    /// `window` holds x, y and depth. The far depth of an infinite lens has no position: there,
    /// the outputs are infinite or NaN.
    FRUSTA_API Result<void> unproject(const Positions& window, const Points& out) const noexcept;
    FRUSTA_API Result<void> unproject(const Positions& window,
                                      const DoublePoints& out) const noexcept;

    /// One point for each pixel, row by row: `out` has `width * height` elements.
    FRUSTA_API Result<void> unproject_image(const DepthImage& image,
                                            const Points& out) const noexcept;
    FRUSTA_API Result<void> unproject_image(const DepthImage& image,
                                            const DoublePoints& out) const noexcept;

    /// One point, in double. The far depth of an infinite lens is `Error::point_at_infinity`.
    FRUSTA_API Result<Vec3> unproject_point(double x, double y, double depth) const noexcept;

    /// The ray through window coordinates (x, y). Add 0.5 to a pixel's index to get its centre.
    /// Where an oblique near plane hides the whole line of sight, the ray has length 0.
    FRUSTA_API Result<Ray> pick_ray(double x, double y) const noexcept;

private:
    Unprojector() noexcept = default;

    detail::Projection projection_ = {};
    Options options_;
    Mat4 from_window_; // To homogeneous positions, relative to origin_.
    Vec3 origin_;
    Mat4 for_batches_;       // The same, relative to the projection's offset.
    bool in_double_ = false; // Even for floats.
    double near_depth_ = 0;
    double far_depth_ = 0;
};

} // namespace frusta
