// The textbook camera that is aimed by two angles and looks through a window on a plane.
#pragma once

#include <frusta/conventions.hpp>
#include <frusta/mat4.hpp>
#include <frusta/vec3.hpp>

#include <optional>

namespace frusta {

/// Its world is right-handed with z up, and it shows the same picture under all conventions.
struct ViewPlaneCamera {
    Vec3 position = {};
    double azimuth = 0;   ///< Of the line of sight, from +x towards +y.
    double elevation = 0; ///< Above the horizon. See `elevation_from_polar`.
    /// Without a hint, up is where the elevation grows, which is smooth through the poles.
    std::optional<Vec3> up = {};
    double plane_distance = 0; ///< A focal distance, not the near plane. Unused when parallel.
    /// The full size on that plane, in world units.
    double window_width = 0;
    double window_height = 0;
    /// Distances in front of the camera, as for any lens.
    double z_near = 0;
    double z_far = 0;
};

/// Reads only the position, the angles and the up hint.
FRUSTA_API Result<Mat4> view_plane_view(const ViewPlaneCamera& camera,
                                        const Conventions& conventions) noexcept;

/// The two lenses for that view. They read only the other members.
FRUSTA_API Result<Mat4> view_plane_perspective(const ViewPlaneCamera& camera,
                                               const Conventions& conventions) noexcept;
FRUSTA_API Result<Mat4> view_plane_parallel(const ViewPlaneCamera& camera,
                                            const Conventions& conventions) noexcept;

/// The elevation of a direction that is `polar_angle` away from +z.
FRUSTA_API double elevation_from_polar(double polar_angle) noexcept;

/// Each of a full angle, a window's full size and its distance, from the other two:
/// `size = 2 distance tan(fov / 2)`.
FRUSTA_API Result<double> field_of_view(double size, double distance) noexcept;
FRUSTA_API Result<double> window_size(double fov, double distance) noexcept;
FRUSTA_API Result<double> plane_distance(double fov, double size) noexcept;

} // namespace frusta
