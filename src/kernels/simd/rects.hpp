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

/// One box in each lane, with its corners in clip space.
template <class V>
struct ClipBox {
    Quad<Floats<V>> ends[2];
    Quad<Floats<V>> corners[8];

    FRUSTA_INLINE Quad<Floats<V>> point(std::size_t corner) const {
        return {ends[corner & 1].x, ends[corner >> 1 & 1].y, ends[corner >> 2].z, Floats<V>(1.0f)};
    }
};

template <class V>
FRUSTA_INLINE void include_corners(Extent<V>& extent, const Projection& projection,
                                   const Projecting<V>& projecting, const ClipBox<V>& box,
                                   bool some_cross) {
    using F = Floats<V>;
    const bool reversed = projection.reversed_depth;
    auto beyond_near = [&](auto z, auto w) { return reversed ? w - z : z; };
    auto is_beyond = [&](const Quad<F>& clip) { return F(0.0f) <= beyond_near(clip.z, clip.w); };

    auto near_cut = [&](std::size_t corner, std::size_t axis) {
        auto along = [&](const Quad<F>& p) { return axis == 0 ? p.x : (axis == 1 ? p.y : p.z); };
        auto clip_with = [&](F value) {
            Quad<F> p = box.point(corner);
            return projecting.to_clip(
                {axis == 0 ? value : p.x, axis == 1 ? value : p.y, axis == 2 ? value : p.z, p.w});
        };
        Quad<F> at_zero = clip_with(F(0.0f));
        const float slope = beyond_near(projection.rows[2][axis], projection.rows[3][axis]);
        F root = V::divide(beyond_near(at_zero.z, at_zero.w), F(-slope));
        F begin = along(box.ends[0]);
        F end = along(box.ends[1]);
        F from_begin = xsimd::select(begin < root, root, begin);
        return clip_with(xsimd::select(from_begin < end, from_begin, end));
    };

    FRUSTA_KEEP_ROLLED
    for (std::size_t corner = 0; corner < 8; ++corner) {
        const Quad<F>& a = box.corners[corner];
        Mask<V> a_beyond = is_beyond(a);
        extent.include(a_beyond, a, [&](F inv_w) { return a.z * inv_w; });
        for (std::size_t axis = 0; some_cross && axis < 3; ++axis) {
            Mask<V> b_beyond = is_beyond(box.corners[corner | std::size_t{1} << axis]);
            Mask<V> crosses = (a_beyond | b_beyond) & ~(a_beyond & b_beyond);
            if (V::bits(crosses) != 0) {
                extent.include(crosses, near_cut(corner, axis),
                               [&](F) { return F(reversed ? 1.0f : 0.0f); });
            }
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
        ClipBox<V> box;
        box.ends[0] = PlanarReader<V>{in.low}.read(batch);
        box.ends[1] = PlanarReader<V>{in.high}.read(batch);
        I any(0);
        I all(0xFF & ~flag::invalid);
        for (std::size_t corner = 0; corner < 8; ++corner) {
            box.corners[corner] = projecting.to_clip(box.point(corner));
            I flags = projecting.flags_of(box.corners[corner]);
            any = any | flags;
            all = all & flags;
        }

        Mask<V> hidden = has(all, 0xFF);
        Extent<V> extent(has(any, flag::invalid));
        include_corners<V>(extent, projection, projecting, box,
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
