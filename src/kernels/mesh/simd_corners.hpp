// A mesh's vertices, one in each lane, to Corners.
#pragma once

#include "kernels/common/simd_vertex.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/mesh/table.hpp"

namespace frusta::detail::FRUSTA_ISA {

FRUSTA_INLINE Mask is_surely_negative(const float* row, const Quad& p) {
    using xsimd::abs;
    Quad terms = {Floats(row[0]) * p.x, Floats(row[1]) * p.y, Floats(row[2]) * p.z, Floats(row[3])};
    Floats size = (abs(terms.x) + abs(terms.y)) + (abs(terms.z) + abs(terms.w));
    return (terms.x + terms.y) + (terms.z + terms.w) <
           size * Floats(-ClipBounds::doubt) - Floats(ClipBounds::least_doubt);
}

/// Whether no lane has a flag: most batches, for a fraction of the work of finding the flags.
FRUSTA_INLINE bool is_all_in_view(const Quad& clip) {
    Mask in_view = (xsimd::abs(clip.x) <= clip.w) & (xsimd::abs(clip.y) <= clip.w) &
                   (Floats(0.0f) <= clip.z) & (clip.z <= clip.w) & (Floats(smallest_w) <= clip.w) &
                   (clip.w < Floats(clip_limit / 8));
    return Isa::bits(in_view) == (1U << width) - 1;
}

/// `from_floats` says that `clip` was rounded on its way from the positions `p`.
template <class Math>
FRUSTA_INLINE Ints corner_flags(const ClipBounds& bounds, const Quad& clip, const Quad& p,
                                bool from_floats) {
    using xsimd::abs;
    Mask below_depth = clip.z < Floats(0.0f);
    Mask above_depth = clip.w < clip.z;
    Mask beyond_depth = below_depth | above_depth;
    Mask beyond_band = (Floats(bounds.guard_band.x) * clip.w < abs(clip.x)) |
                       (Floats(bounds.guard_band.y) * clip.w < abs(clip.y)) |
                       (clip.w < Floats(smallest_w)) | beyond_depth;
    Floats reach = clip.w;
    if (from_floats) [[likely]] {
        const float* row = bounds.side_doubt;
        Floats doubt = Math::mul_add(Floats(row[0]), abs(p.x), Floats(row[3]));
        doubt = Math::mul_add(Floats(row[1]), abs(p.y), doubt);
        doubt = Math::mul_add(Floats(row[2]), abs(p.z), doubt);
        reach = xsimd::select(beyond_band, clip.w + doubt, clip.w);
        if (Isa::bits(beyond_depth) != 0) [[unlikely]] {
            below_depth = below_depth & is_surely_negative(bounds.depth_planes[0], p);
            above_depth = above_depth & is_surely_negative(bounds.depth_planes[1], p);
        }
    }
    Floats minus_reach = -reach;
    Ints flags(0);
    flags = Isa::add_flag<flag::left>(flags, clip.x < minus_reach);
    flags = Isa::add_flag<flag::right>(flags, reach < clip.x);
    flags = Isa::add_flag<flag::bottom>(flags, clip.y < minus_reach);
    flags = Isa::add_flag<flag::top>(flags, reach < clip.y);
    flags = Isa::add_flag<flag::too_near>(flags, below_depth);
    flags = Isa::add_flag<flag::too_far>(flags, above_depth);
    flags = Isa::add_flag<Corner::needs_clipper>(flags, beyond_band);
    return Isa::finish_flags(flags, Projecting<Math>::is_valid(clip));
}

template <class Math>
FRUSTA_KERNEL void project_corners(const Projection& projection, const ClipBounds& given_bounds,
                                   const Arrays& arrays, std::size_t count,
                                   const CornerMemory& memory) {
    // Copies, because the compiler must assume that the stores change the originals.
    Arrays in = arrays;
    ClipBounds bounds = given_bounds;
    CornerMemory out = memory;
    Projecting<Math> projecting(projection, projection.shape);
    const bool from_floats = in.w == nullptr;
    for_each_batch(count, [&](auto batch) {
        Quad p = PlanarReader(in).read(batch);
        Quad clip = from_floats ? projecting.to_clip(p) : Quad{p.x, p.y, p.z, batch.load(in.w)};
        Quad screen = projecting.to_screen(clip);
        Ints flags =
            is_all_in_view(clip) ? Ints(0) : corner_flags<Math>(bounds, clip, p, from_floats);
        if (out.depth != nullptr) {
            batch.store(out.depth, screen.z);
        }
        if (out.layout == CornerLayout::table) {
            write_rows<16>(batch, out.table, sizeof(Corner),
                           {screen.x, screen.y, as_floats(flags), screen.w});
        } else {
            batch.store(out.x, screen.x);
            batch.store(out.y, screen.y);
            batch.store(out.inv_w, screen.w);
            store_ints(batch, out.flags, flags);
        }
    });
    if (out.layout == CornerLayout::columns) {
        // So that the last primitives can be loaded as a whole batch.
        static_assert(3 * width <= CornerMemory::padding);
        for (std::size_t i = 0; i < 3; ++i) {
            Whole padding{count + i * width};
            padding.store(out.x, Floats(0.0f));
            padding.store(out.y, Floats(0.0f));
            padding.store(out.depth, Floats(0.0f));
            padding.store(out.inv_w, Floats(0.0f));
            store_ints(padding, out.flags, Ints(0));
        }
    }
}

} // namespace frusta::detail::FRUSTA_ISA
