// Screen rectangles, with one box in each lane.
#include "kernels/common/simd_readers.hpp"
#include "kernels/common/simd_vertex.hpp"
#include "kernels/rects/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// The part of the view volume that each lane's points span, after the divide. A lane that may
/// have met a NaN is unbounded, so min and max need not agree on NaN.
class Extent {
public:
    FRUSTA_INLINE explicit Extent(Mask unbounded) : unbounded_(unbounded) {}

    /// `depth_of(inv_w)` gives the point's depth.
    template <class DepthOf>
    FRUSTA_INLINE void include(Mask lanes, const Quad& clip, DepthOf depth_of) {
        unbounded_ = unbounded_ | (lanes & ~(Floats(smallest_w) <= clip.w));
        Floats inv_w = Isa::divide(Floats(1.0f), clip.w);
        Floats point[] = {clip.x * inv_w, clip.y * inv_w, depth_of(inv_w)};
        FRUSTA_UNROLL
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low_[axis] = xsimd::select(lanes, xsimd::min(low_[axis], point[axis]), low_[axis]);
            high_[axis] = xsimd::select(lanes, xsimd::max(high_[axis], point[axis]), high_[axis]);
        }
    }

    FRUSTA_INLINE Floats end(std::size_t axis, bool high) const {
        Floats limit(high ? 1.0f : (axis == 2 ? 0.0f : -1.0f));
        Floats found = high ? xsimd::min(high_[axis], limit) : xsimd::max(low_[axis], limit);
        return xsimd::select(unbounded_, limit, found);
    }

private:
    Mask unbounded_;
    Floats low_[3] = {Floats(1.0f), Floats(1.0f), Floats(1.0f)};
    Floats high_[3] = {Floats(-1.0f), Floats(-1.0f), Floats(0.0f)};
};

/// One box in each lane, with its corners in clip space.
struct ClipBox {
    Quad ends[2];
    Quad corners[8];

    FRUSTA_INLINE Quad point(std::size_t corner) const {
        return {ends[corner & 1].x, ends[corner >> 1 & 1].y, ends[corner >> 2].z, Floats(1.0f)};
    }
};

template <class Math>
FRUSTA_INLINE void include_corners(Extent& extent, const Projection& projection,
                                   const Projecting<Math>& projecting, const ClipBox& box,
                                   bool some_cross) {
    const bool reversed = projection.reversed_depth;
    auto beyond_near = [&](auto z, auto w) { return reversed ? w - z : z; };
    auto is_beyond = [&](const Quad& clip) { return Floats(0.0f) <= beyond_near(clip.z, clip.w); };

    auto near_cut = [&](std::size_t corner, std::size_t axis) {
        auto along = [&](const Quad& p) { return axis == 0 ? p.x : (axis == 1 ? p.y : p.z); };
        auto clip_with = [&](Floats value) {
            Quad p = box.point(corner);
            return projecting.to_clip(
                {axis == 0 ? value : p.x, axis == 1 ? value : p.y, axis == 2 ? value : p.z, p.w});
        };
        Quad at_zero = clip_with(Floats(0.0f));
        const float slope = beyond_near(projection.rows[2][axis], projection.rows[3][axis]);
        Floats root = Isa::divide(beyond_near(at_zero.z, at_zero.w), Floats(-slope));
        Floats begin = along(box.ends[0]);
        Floats end = along(box.ends[1]);
        Floats from_begin = xsimd::select(begin < root, root, begin);
        return clip_with(xsimd::select(from_begin < end, from_begin, end));
    };

    FRUSTA_KEEP_ROLLED
    for (std::size_t corner = 0; corner < 8; ++corner) {
        const Quad& a = box.corners[corner];
        Mask a_beyond = is_beyond(a);
        extent.include(a_beyond, a, [&](Floats inv_w) { return a.z * inv_w; });
        for (std::size_t axis = 0; some_cross && axis < 3; ++axis) {
            Mask b_beyond = is_beyond(box.corners[corner | std::size_t{1} << axis]);
            Mask crosses = (a_beyond | b_beyond) & ~(a_beyond & b_beyond);
            if (Isa::bits(crosses) != 0) {
                extent.include(crosses, near_cut(corner, axis),
                               [&](Floats) { return Floats(reversed ? 1.0f : 0.0f); });
            }
        }
    }
}

template <class Math>
FRUSTA_KERNEL void project_boxes(const Projection& projection, const BoundsArrays& in,
                                 std::size_t count, const RectArrays& out) {
    Projecting<Math> projecting(projection, projection.shape);
    const bool reversed = projection.reversed_depth;
    const bool flipped = projection.scale[1] < 0;
    auto has = [](Ints flags, int bits) { return ~as_mask((flags & Ints(bits)) == Ints(0)); };

    for_each_partial(0, count, [&](Partial batch) {
        ClipBox box;
        box.ends[0] = PlanarReader{in.low}.read(batch);
        box.ends[1] = PlanarReader{in.high}.read(batch);
        Ints any(0);
        Ints all(0xFF & ~flag::invalid);
        for (std::size_t corner = 0; corner < 8; ++corner) {
            box.corners[corner] = projecting.to_clip(box.point(corner));
            Ints flags = projecting.flags_of(box.corners[corner]);
            any = any | flags;
            all = all & flags;
        }

        Mask hidden = has(all, 0xFF);
        Extent extent(has(any, flag::invalid));
        include_corners<Math>(extent, projection, projecting, box,
                              Isa::bits(has(any, flag::too_near) & ~hidden) != 0);

        auto mapped = [&](std::size_t axis, bool high) {
            return xsimd::select(hidden, Floats(0.0f),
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

template <class Math>
constexpr RectKernels table = {
    .project_boxes = project_boxes<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(RectKernels)
