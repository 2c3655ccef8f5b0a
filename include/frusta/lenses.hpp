// Projection matrices: from view space to clip space.
//
// `z_near` and `z_far` are distances in front of the eye, whatever the handedness, and near is the
// smaller even when depth is reversed: ask for that with `Conventions::reversed()`. A perspective
// lens needs `z_near` above zero, and its `z_far` may be infinite. An orthographic lens takes any
// finite pair.
#pragma once

#include <frusta/conventions.hpp>
#include <frusta/mat4.hpp>

namespace frusta {

/// The usual lens. `z_near` is above zero, and `z_far` may be infinite.
struct PerspectiveLens {
    double fov_y = 0;  ///< The full angle from bottom to top, in radians.
    double aspect = 0; ///< Width over height.
    /// Distances in front of the eye. Near is the smaller, even when depth is reversed.
    double z_near = 0;
    double z_far = 0;
};

/// Two independent full angles, in radians.
struct AngleLens {
    double fov_x = 0;
    double fov_y = 0;
    double z_near = 0;
    double z_far = 0;
};

/// The full size of the window on the near plane, in the units of view space, not in pixels.
struct CenteredLens {
    double width = 0;
    double height = 0;
    double z_near = 0;
    double z_far = 0;
};

/// The edges of the window on the near plane, in view space, under all conventions. With left
/// above right, or bottom above top, the picture is flipped: `{0, width, height, 0}` has y
/// downward.
struct OffCenterLens {
    double left = 0;
    double right = 0;
    double bottom = 0;
    double top = 0;
    double z_near = 0;
    double z_far = 0;
};

/// A lens that is centred on the line of sight, from whichever measures are at hand.
FRUSTA_API Result<Mat4> perspective(const PerspectiveLens& lens,
                                    const Conventions& conventions) noexcept;
FRUSTA_API Result<Mat4> perspective_from_angles(const AngleLens& lens,
                                                const Conventions& conventions) noexcept;
FRUSTA_API Result<Mat4> perspective_from_size(const CenteredLens& lens,
                                              const Conventions& conventions) noexcept;

/// For one eye of a stereo pair, or one tile of a larger picture.
FRUSTA_API Result<Mat4> perspective_off_center(const OffCenterLens& lens,
                                               const Conventions& conventions) noexcept;

/// A parallel lens. Any finite pair of distances will do, even behind the eye.
FRUSTA_API Result<Mat4> orthographic(const CenteredLens& lens,
                                     const Conventions& conventions) noexcept;
FRUSTA_API Result<Mat4> orthographic_off_center(const OffCenterLens& lens,
                                                const Conventions& conventions) noexcept;

} // namespace frusta
