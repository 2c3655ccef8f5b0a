// Depth-buffer values to distances in front of the camera.
#pragma once

#include <frusta/conventions.hpp>
#include <frusta/detail/prepared.hpp>
#include <frusta/mat4.hpp>
#include <frusta/options.hpp>
#include <frusta/strided.hpp>
#include <frusta/viewport.hpp>

namespace frusta {

/// Distances are along the viewing direction, in the units of view space. The far depth of an
/// infinite lens gives infinity. That of a finite one gives `z_far` only to within rounding, which
/// is coarse unless depth is reversed: find the sky by its depth. Immutable, and safe to share.
class LinearDepth {
public:
    /// `lens` is the projection matrix alone, without the view: perspective or orthographic. One
    /// whose depth varies across the picture is `Error::not_a_lens`.
    FRUSTA_API static Result<LinearDepth> create(const Mat4& lens, const Viewport& viewport,
                                                 const Conventions& conventions,
                                                 const Options& options = {}) noexcept;

    /// One value, in double.
    FRUSTA_API double distance(double depth) const noexcept;

    /// `out` has the size of `depths`, and may be the same memory.
    FRUSTA_API Result<void> distances(const Strided<const float>& depths,
                                      const Strided<float>& out) const noexcept;

private:
    LinearDepth() noexcept = default;

    detail::Projection projection_ = {};
    Options options_;
    Mat4 from_depth_; // Rows 0 and 3: the distance's numerator and denominator.
    bool in_double_ = false;
};

} // namespace frusta
