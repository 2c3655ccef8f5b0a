// Where boxes and objects land on the screen, for occlusion tests and levels of detail.
#pragma once

#include <frusta/bounds.hpp>
#include <frusta/objects.hpp>
#include <frusta/projector.hpp>

namespace frusta {

class CalibratedCamera;

/// Borrowed outputs, one element for each box or object. A default-constructed member is skipped.
struct ScreenRects {
    Strided<float> min_x = {};
    Strided<float> min_y = {};
    Strided<float> max_x = {};
    Strided<float> max_y = {};
    /// The depth of the box's point nearest to the viewer, whichever way depth runs.
    Strided<float> nearest_depth = {};
    /// The flags that every point of the box has, however it is rounded. If not 0, the box is
    /// invisible, and its rectangle and depth are zeros.
    Strided<std::uint8_t> flags = {};
    /// The least clip w beyond the near plane: no visible point of the box has a smaller one. It
    /// keeps its precision far away, where depths tie. It is never negative, and is 0 for a box
    /// that is invisible or not finite.
    Strided<float> nearest_w = {};

    /// That of the first member that is wanted.
    constexpr std::size_t size() const noexcept {
        return detail::size_of_first(min_x, min_y, max_x, max_y, nearest_depth, flags, nearest_w);
    }
    /// The same range of every member.
    ScreenRects slice(std::size_t first, std::size_t count) const noexcept {
        return {min_x.slice(first, count),         min_y.slice(first, count),
                max_x.slice(first, count),         max_y.slice(first, count),
                nearest_depth.slice(first, count), flags.slice(first, count),
                nearest_w.slice(first, count)};
    }
};

/// The rectangle around the part of each box beyond the near plane, cut to the viewport. A box
/// that is not finite gets the whole viewport and the near depth. Doubles are
/// `Error::unsupported_format`: make the boxes relative to a nearby origin.
///
/// The rectangle and the depth are conservative: they hold the exact box, and what `project` gives
/// for any visible point in it. The room that this takes is a few times the bound on the error of
/// `project`, so it grows with the distance from the origin.
FRUSTA_API Result<void> project_boxes(const Projector& projector, const Boxes& boxes,
                                      const ScreenRects& out) noexcept;

/// The same for each local box or sphere under its model matrix, and conservative in the same way:
/// it holds the exact object, and what `with_model` or `project_instances` gives for its points.
/// A sphere gets the rectangle of its own outline, unless it comes close to the eye's plane; then
/// it gets that of the local box around it. An object that is not finite gets the whole viewport.
FRUSTA_API Result<void> project_objects(const Projector& projector, const Objects& objects,
                                        const ScreenRects& out) noexcept;

/// The rectangle around what a real camera sees of each box, with about an eighth of a pixel to
/// spare, and cut to the image. Its edges may bulge beyond its corners. A box across a panorama's
/// seam spans the whole width, and one that is not finite gets the whole image. Doubles keep their
/// precision.
///
/// `nearest_depth` is at most the depth of any visible point, by the camera's measure, and
/// `nearest_w` is that or 0, whichever is more. A box of which nothing is seen has the flags that
/// its corners share, or else `flag::behind`.
FRUSTA_API Result<void> project_boxes(const CalibratedCamera& camera, const Boxes& boxes,
                                      const ScreenRects& out) noexcept;

/// The same for each local box or sphere under its model matrix. A sphere gets the rectangle of the
/// local box around it if that holds the camera, if it crosses a limit, or if the camera moves. A
/// matrix that is not affine gives the whole image.
FRUSTA_API Result<void> project_objects(const CalibratedCamera& camera, const Objects& objects,
                                        const ScreenRects& out) noexcept;

} // namespace frusta
