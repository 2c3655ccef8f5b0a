// Screen rectangles, with one box in each lane.
#pragma once

#include "kernels/simd/readers.hpp"
#include "kernels/simd/vertex.hpp"

namespace frusta::kernels::simd {

/// The part of the view volume that each lane's points span, after the divide. A lane that may
/// have met a NaN is unbounded, so min and max need not agree on NaN.
template <class V>
class Extent {
    using F = Floats<V>;

public:
    FRUSTA_INLINE explicit Extent(Mask<V> unbounded) : unbounded_(unbounded) {}

    /// `depth_of(inv_w)` gives the point's depth.
    template <class DepthOf>
    FRUSTA_INLINE void include(Mask<V> lanes, const Quad<F>& clip, DepthOf depth_of) {
        unbounded_ = unbounded_ | (lanes & ~(F(smallest_w) <= clip.w));
        F inv_w = V::divide(F(1.0f), clip.w);
        F point[] = {clip.x * inv_w, clip.y * inv_w, depth_of(inv_w)};
        FRUSTA_UNROLL
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low_[axis] = xsimd::select(lanes, xsimd::min(low_[axis], point[axis]), low_[axis]);
            high_[axis] = xsimd::select(lanes, xsimd::max(high_[axis], point[axis]), high_[axis]);
        }
    }

    FRUSTA_INLINE F end(std::size_t axis, bool high) const {
        F limit(high ? 1.0f : (axis == 2 ? 0.0f : -1.0f));
        F found = high ? xsimd::min(high_[axis], limit) : xsimd::max(low_[axis], limit);
        return xsimd::select(unbounded_, limit, found);
    }

private:
    Mask<V> unbounded_;
    F low_[3] = {F(1.0f), F(1.0f), F(1.0f)};
    F high_[3] = {F(-1.0f), F(-1.0f), F(0.0f)};
};

template <class V>
FRUSTA_INLINE void include_corners(Extent<V>& extent, const Quad<Floats<V>> (&corners)[8],
                                   bool reversed, bool some_cross) {
    using F = Floats<V>;
    auto beyond_near = [&](const Quad<F>& clip) { return reversed ? clip.w - clip.z : clip.z; };
    for (std::size_t corner = 0; corner < 8; ++corner) {
        const Quad<F>& a = corners[corner];
        Mask<V> a_beyond = F(0.0f) <= beyond_near(a);
        extent.include(a_beyond, a, [&](F inv_w) { return a.z * inv_w; });
        for (std::size_t axis_bit = 1; some_cross && axis_bit < 8; axis_bit *= 2) {
            if ((corner & axis_bit) != 0) {
                continue;
            }
            const Quad<F>& b = corners[corner | axis_bit];
            Mask<V> b_beyond = F(0.0f) <= beyond_near(b);
            F t = V::divide(beyond_near(a), beyond_near(a) - beyond_near(b));
            Quad<F> cut = {V::mul_add(t, b.x - a.x, a.x), V::mul_add(t, b.y - a.y, a.y), F(0.0f),
                           V::mul_add(t, b.w - a.w, a.w)};
            extent.include((a_beyond | b_beyond) & ~(a_beyond & b_beyond), cut,
                           [&](F) { return F(reversed ? 1.0f : 0.0f); });
        }
    }
}

template <class V>
FRUSTA_KERNEL void project_boxes(const Projection& projection, const BoundsArrays& in,
                                 std::size_t count, const RectArrays& out) {
    using F = Floats<V>;
    using I = Ints<V>;
    Projecting<V> projecting(projection, projection.shape);
    const bool reversed = projection.reversed_depth;
    const bool flipped = projection.scale[1] < 0;
    auto has = [](I flags, int bits) { return ~as_mask<V>((flags & I(bits)) == I(0)); };

    for_each_partial<V>(0, count, [&](Partial<V> batch) {
        Quad<F> ends[] = {PlanarReader<V>{in.low}.read(batch),
                          PlanarReader<V>{in.high}.read(batch)};
        Quad<F> corners[8];
        I any(0);
        I all(0xFF & ~flag::invalid);
        for (std::size_t corner = 0; corner < 8; ++corner) {
            corners[corner] = projecting.to_clip(
                {ends[corner & 1].x, ends[corner >> 1 & 1].y, ends[corner >> 2].z, F(1.0f)});
            I flags = projecting.flags_of(corners[corner]);
            any = any | flags;
            all = all & flags;
        }

        Mask<V> hidden = has(all, 0xFF);
        Extent<V> extent(has(any, flag::invalid));
        include_corners<V>(extent, corners, reversed,
                           V::bits(has(any, flag::too_near) & ~hidden) != 0);

        auto mapped = [&](std::size_t axis, bool high) {
            return xsimd::select(hidden, F(0.0f),
                                 projecting.to_window(axis, extent.end(axis, high)));
        };
        batch.store(out.min_x, mapped(0, false));
        batch.store(out.max_x, mapped(0, true));
        batch.store(out.min_y, mapped(1, flipped));
        batch.store(out.max_y, mapped(1, !flipped));
        batch.store(out.nearest_depth, mapped(2, reversed));
        batch.store_bytes(out.flags, all);
    });
}

} // namespace frusta::kernels::simd
