// Triangles, one in each lane, and where level lines cross them.
#pragma once

#include "kernels/common/simd.hpp"
#include "kernels/raster/table.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// The first whole number from `value` on, within the limits.
FRUSTA_INLINE Floats whole_from(Floats value, float low, float high) {
    return xsimd::ceil(xsimd::min(xsimd::max(value, Floats(low)), Floats(high)));
}

/// Without masks, a `Partial` loads by a call, which only the last batch needs.
template <class Word>
FRUSTA_INLINE Floats load_some(Partial batch, const Word* array) {
    const auto* const floats = reinterpret_cast<const float*>(array);
    return batch.count == width ? Whole{batch.first}.load(floats) : batch.load(floats);
}

struct LanePoint {
    Floats x, y, value;
};

FRUSTA_INLINE LanePoint either(Mask mask, const LanePoint& set, const LanePoint& clear) {
    return {xsimd::select(mask, set.x, clear.x), xsimd::select(mask, set.y, clear.y),
            xsimd::select(mask, set.value, clear.value)};
}

FRUSTA_INLINE void swap_where(Mask mask, LanePoint& a, LanePoint& b) {
    LanePoint first = either(mask, b, a);
    b = either(mask, a, b);
    a = first;
}

/// A triangle's part of a level line.
struct LaneChord {
    LanePoint left, right;

    FRUSTA_INLINE Floats slope() const {
        return Isa::divide(right.value - left.value,
                           xsimd::max(right.x - left.x, Floats(RasterLimits::least_extent)));
    }
};

struct LaneTriangles {
    /// How x and the value change down an edge.
    struct Slopes {
        Floats x, value;
    };

    LanePoint top, middle;
    Floats bottom;
    Slopes whole, upper, lower;

    FRUSTA_INLINE static LaneTriangles load(const CanvasTriangles& in, Partial batch) {
        const auto corner = [&](std::size_t k) -> LanePoint {
            return {load_some(batch, in.x[k]), load_some(batch, in.y[k]),
                    load_some(batch, in.value[k])};
        };
        LanePoint a = corner(0);
        LanePoint b = corner(1);
        LanePoint c = corner(2);
        swap_where(b.y < a.y, a, b);
        swap_where(c.y < b.y, b, c);
        swap_where(b.y < a.y, a, b);
        const auto slopes = [](const LanePoint& from, const LanePoint& to) -> Slopes {
            Floats height = xsimd::max(to.y - from.y, Floats(RasterLimits::least_extent));
            return {Isa::divide(to.x - from.x, height), Isa::divide(to.value - from.value, height)};
        };
        return {a, b, c.y, slopes(a, c), slopes(a, b), slopes(b, c)};
    }

    FRUSTA_INLINE LaneChord chord_at(Floats y) const {
        const auto crossing = [&](const LanePoint& from, const Slopes& slopes) -> LanePoint {
            return {from.x + (y - from.y) * slopes.x, y, from.value + (y - from.y) * slopes.value};
        };
        Mask above = y < middle.y;
        LaneChord chord = {
            crossing(top, whole),
            crossing(either(above, top, middle), {xsimd::select(above, upper.x, lower.x),
                                                  xsimd::select(above, upper.value, lower.value)})};
        swap_where(chord.right.x < chord.left.x, chord.left, chord.right);
        return chord;
    }
};

} // namespace frusta::detail::FRUSTA_ISA
