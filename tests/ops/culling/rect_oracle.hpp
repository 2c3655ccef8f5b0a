// Where a box really lands, in long double, and the scenes that put that to the test.
#pragma once

#include "support/scenes.hpp"

#include <optional>

namespace frusta::test {

/// Outputs of their own.
struct Rects {
    std::vector<float> min_x, min_y, max_x, max_y, depth, w;
    std::vector<std::uint8_t> flags;

    explicit Rects(std::size_t count)
        : min_x(count), min_y(count), max_x(count), max_y(count), depth(count), w(count),
          flags(count) {}

    ScreenRects out() { return {min_x, min_y, max_x, max_y, depth, flags, w}; }
};

/// `ends` holds the min and the max of each box in turn.
Rects rects_of(const Projector& projector, const Cloud& ends);

struct ExactRect {
    long double min_x, min_y, max_x, max_y;
    long double nearest_depth;
    long double nearest_w;
};

/// Which planes cut a box.
enum class CutBy { near_plane, all_planes };

/// Around what is left of the box under `model`, or nothing if nothing is. It clips each face by
/// Sutherland-Hodgman, and cuts the rectangle to the viewport.
std::optional<ExactRect> exact_rect(const Camera& camera, const Mat4& model, const Box& box,
                                    CutBy planes);

/// Counts how the rectangles of one camera compare with what they must hold.
class RectAudit {
public:
    std::size_t visible = 0;
    std::size_t across_near_plane = 0;
    std::size_t wrongly_flagged = 0;
    std::size_t too_small = 0;
    std::size_t too_deep = 0;
    /// The most by which a rectangle was too large, over the viewport's size, and a depth too near.
    double most_room = 0;
    double most_depth_room = 0;
    double most_w_room = 0; ///< As a share of w.

    /// Rectangle `i` must hold `exact`.
    void require_holds(const Camera& camera, const Rects& rects, std::size_t i,
                       const ExactRect& exact);
    /// The same for each visible point of `screen`.
    void require_holds(const Camera& camera, const Rects& rects, std::size_t i,
                       const ScreenStore& screen);
    /// The same for the exact box, whose room is measured too.
    void require_holds(const Camera& camera, const Rects& rects, std::size_t i, const Mat4& model,
                       const Box& box);

    void check_conservative() const;
};

struct Shot {
    Camera camera;
    Vec3 eye;
    double z_near;
};

/// Any conventions, viewport and lens, with far planes up to 1e8 times the near one or at infinity.
Shot random_shot(Random& random, double eye_distance);

/// A point in the view or beside it, often on the near plane or a side.
Vec3 point_of_interest(Random& random, const Shot& shot);

/// With `anchor` inside or at a corner, and sides from nothing to 1e5 times `size`. Its ends are
/// floats.
Box box_around(Random& random, const Vec3& anchor, double size);

/// The corners, points on the edges and within, and the floats around `anchor`.
Cloud samples_of(Random& random, const Box& box, const Vec3& anchor);

} // namespace frusta::test
