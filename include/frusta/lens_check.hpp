// Does a projection matrix from elsewhere follow the conventions that you named?
#pragma once

#include <frusta/conventions.hpp>
#include <frusta/mat4.hpp>

namespace frusta {

/// The distances that the matrix was built with. Its numbers alone cannot tell the depth range: a
/// lens for -1..1 is also a lens for 0..1 with another near plane.
struct LensPlanes {
    double z_near = 0;
    double z_far = 0; ///< May be infinite.
};

/// Each flag is a part that disagrees.
struct LensCheck {
    bool transposed = false; ///< The other members then describe the transpose.
    /// That member of the conventions does not fit the matrix.
    bool wrong_handedness = false;
    bool wrong_depth_range = false;
    bool wrong_reversed_depth = false;
    bool wrong_clip_y = false;
    bool mirrored_x = false;   ///< Clip x grows to the left, which no conventions describe.
    bool wrong_planes = false; ///< No conventions put near and far where they were said to be.

    /// The conventions that fit the matrix best. No matrix tells `window_y`, so it is as named.
    Conventions found = {};

    /// Whether no flag is set.
    constexpr bool agrees() const noexcept {
        return !(transposed || wrong_handedness || wrong_depth_range || wrong_reversed_depth ||
                 wrong_clip_y || mirrored_x || wrong_planes);
    }
};

/// `lens` is the projection matrix alone, perspective or orthographic, and may have been computed
/// in float. One with a rotation or an oblique near plane in it is `Error::not_a_lens`.
FRUSTA_API Result<LensCheck> check_lens(const Mat4& lens, const LensPlanes& planes,
                                        const Conventions& conventions) noexcept;

/// A static, one-line description of the first part that disagrees, or of agreement. Never null.
FRUSTA_API const char* message(const LensCheck& check) noexcept;

} // namespace frusta
