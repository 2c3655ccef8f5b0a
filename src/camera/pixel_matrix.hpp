// The last step to a pixel, from the plane that the distortion ends on.
#pragma once

#include <frusta/pinhole.hpp>

namespace frusta::detail {

/// A point p of that plane has the pixel `(xx p.x + xy p.y + cx, yx p.x + yy p.y + cy)`.
struct SensorToPixels {
    double xx, xy, yx, yy;
};

inline SensorToPixels sensor_to_pixels(const PinholeLens& lens, const ImageTurn& turn) {
    if (turn == ImageTurn{}) {
        return {lens.fx, lens.skew, 0, lens.fy};
    }
    return {lens.fx * turn.xx + lens.skew * turn.yx, lens.fx * turn.xy + lens.skew * turn.yy,
            lens.fy * turn.yx, lens.fy * turn.yy};
}

inline bool mirrors(const ImageTurn& turn) {
    return turn.xx * turn.yy < turn.xy * turn.yx;
}

} // namespace frusta::detail
