// Selecting points of a cloud: within a volume, a rectangle or a lasso, or at a cursor.
//
// Indices are places in the input. They ascend, except that a BakedStore gives the same ones in its
// own order. Elements of `selected` beyond the count returned hold nothing of meaning, and too
// little room is `Error::output_too_small`.
#pragma once

#include <frusta/cloud_ref.hpp>
#include <frusta/convex_volume.hpp>

#include <optional>

namespace frusta {

/// The finite points on or inside every plane, with the volume's options. Unlike `volume.cull`,
/// which may keep near misses, this tests in double, so it is as sharp far from the origin as near.
FRUSTA_API Result<std::size_t> select_points(const ConvexVolume& volume, const CloudRef& cloud,
                                             std::span<std::uint32_t> selected) noexcept;

/// The same indices, in pieces of the size of `selected`.
FRUSTA_API Result<std::size_t> select_points_in_pieces(const ConvexVolume& volume,
                                                       const CloudRef& cloud,
                                                       std::span<std::uint32_t> selected,
                                                       const PieceReceiver& receiver) noexcept;

/// The exact room that `select_points` needs.
FRUSTA_API Result<std::size_t> count_selected(const ConvexVolume& volume,
                                              const CloudRef& cloud) noexcept;

/// Two opposite corners in either order, as a drag gives them, in the coordinates that the camera
/// projects to. They are finite, and the edges are included.
struct ScreenArea {
    double x0 = 0;
    double y0 = 0;
    double x1 = 0;
    double y1 = 0;
};

/// The unflagged points that `project` puts within `area`, whether or not others hide them.
FRUSTA_API Result<std::size_t> select_points(const CameraRef& camera, const ScreenArea& area,
                                             const CloudRef& cloud,
                                             std::span<std::uint32_t> selected) noexcept;

/// The same indices, in pieces of the size of `selected`.
FRUSTA_API Result<std::size_t>
select_points_in_pieces(const CameraRef& camera, const ScreenArea& area, const CloudRef& cloud,
                        std::span<std::uint32_t> selected, const PieceReceiver& receiver) noexcept;

/// The exact room for the points within `area`.
FRUSTA_API Result<std::size_t> count_selected(const CameraRef& camera, const ScreenArea& area,
                                              const CloudRef& cloud) noexcept;

/// In the coordinates that the camera projects to.
struct ScreenCorner {
    double x = 0;
    double y = 0;
};

/// What is inside an outline that crosses itself.
enum class FillRule : std::uint8_t {
    even_odd = 0, ///< What it goes around an odd number of times, so a second loop cuts a hole.
    nonzero = 1,  ///< What it goes around more often one way than the other.
};
template <>
inline constexpr auto detail::last_value<FillRule> = FillRule::nonzero;

/// A polygon on the screen, which may be concave or cross itself. The outline is included, and the
/// last corner joins the first. It borrows up to 2^32 - 1 corners, within a float's range.
struct Lasso {
    /// `outline` must outlive the lasso.
    constexpr Lasso(std::span<const ScreenCorner> outline,
                    FillRule fill = FillRule::even_odd) noexcept
        : corners(outline), rule(fill) {}

    std::span<const ScreenCorner> corners; ///< In order around the outline, either way.
    FillRule rule;                         ///< Matters only if the outline crosses itself.
};

/// Exactly the points that `project_visible` puts within `lasso`, whether or not others hide them.
FRUSTA_API Result<std::size_t> select_points(const CameraRef& camera, const Lasso& lasso,
                                             const CloudRef& cloud,
                                             std::span<std::uint32_t> selected) noexcept;

/// The same indices, in pieces of the size of `selected`.
FRUSTA_API Result<std::size_t> select_points_in_pieces(const CameraRef& camera, const Lasso& lasso,
                                                       const CloudRef& cloud,
                                                       std::span<std::uint32_t> selected,
                                                       const PieceReceiver& receiver) noexcept;

/// The exact room for the points within `lasso`.
FRUSTA_API Result<std::size_t> count_selected(const CameraRef& camera, const Lasso& lasso,
                                              const CloudRef& cloud) noexcept;

/// Which of the points around a cursor is picked. The other measure settles a tie, and then the
/// lowest index.
enum class Prefer : std::uint8_t {
    nearest_cursor = 0,
    nearest_camera = 1, ///< So that a click does not go through a surface.
};
template <>
inline constexpr auto detail::last_value<Prefer> = Prefer::nearest_camera;

/// A place in the coordinates that the camera projects to, and how far around it to look.
struct Cursor {
    double x = 0;
    double y = 0;
    double radius = 8;                      ///< In pixels. It may be infinite.
    Prefer prefer = Prefer::nearest_cursor; ///< Among the points within the radius.
};

/// As `project` gives it.
struct PickedPoint {
    std::uint32_t index = 0;
    float x = 0;
    float y = 0;
    float depth = 0;
};

/// One of the visible points within the cursor's radius, or nothing if there are none.
FRUSTA_API Result<std::optional<PickedPoint>>
pick_point(const CameraRef& camera, const Cursor& cursor, const CloudRef& cloud) noexcept;

} // namespace frusta
