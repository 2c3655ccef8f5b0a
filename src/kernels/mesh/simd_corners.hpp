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

/// Whether no lane needs the clipper: most batches, whose flags then take little work.
FRUSTA_INLINE bool is_all_in_band(SideLimits band, const Quad& clip) {
    constexpr float surely_valid = 0x1p80f; // A band is at most 2^40 wide.
    Mask in_band = (xsimd::abs(clip.x) <= Floats(band.x) * clip.w) &
                   (xsimd::abs(clip.y) <= Floats(band.y) * clip.w) & (Floats(0.0f) <= clip.z) &
                   (clip.z <= clip.w) & (Floats(smallest_w) <= clip.w) &
                   (clip.w < Floats(surely_valid));
    return Isa::bits(in_band) == (1U << width) - 1;
}

/// Of vertices within the guard band.
FRUSTA_INLINE Ints side_flags(const Quad& clip) {
    const auto of_axis = [&](Floats value, int low, int high) {
        return select_ints(value < -clip.w, Ints(low),
                           select_ints(clip.w < value, Ints(high), Ints(0)));
    };
    return of_axis(clip.x, flag::left, flag::right) | of_axis(clip.y, flag::bottom, flag::top);
}

/// `from_floats` says that `clip` was rounded on its way from the positions `p`.
template <class Math>
FRUSTA_INLINE Ints corner_flags(const ClipBounds& bounds, const Quad& clip, const Quad& p,
                                bool from_floats) {
    using xsimd::abs;
    Mask below_depth = clip.z < Floats(0.0f);
    Mask above_depth = clip.w < clip.z;
    Mask beyond_depth = bounds.depth_clamp ? Mask(false) : below_depth | above_depth;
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

struct LaneCorners {
    Quad screen;
    Ints flags;
};

/// `p` is in clip space already, unless it is `from_floats`.
template <class Math>
FRUSTA_INLINE LaneCorners project_corners(const Projecting<Math>& projecting,
                                          const ClipBounds& bounds, const Quad& p,
                                          bool from_floats) {
    Quad clip = from_floats ? projecting.to_clip(p) : p;
    Quad screen = projecting.to_screen(clip);
    if (is_all_in_band(bounds.guard_band, clip)) {
        return {screen, side_flags(clip)};
    }
    if (bounds.depth_clamp) {
        screen.z = xsimd::select(clip.w < clip.z, projecting.to_window(2, Floats(1.0f)), screen.z);
        screen.z =
            xsimd::select(clip.z < Floats(0.0f), projecting.to_window(2, Floats(0.0f)), screen.z);
    }
    return {screen, corner_flags<Math>(bounds, clip, p, from_floats)};
}

template <class Batch>
FRUSTA_INLINE Quad read_arrays(const Arrays& in, Batch batch) {
    Quad p = PlanarReader(in).read(batch);
    if (in.w != nullptr) [[unlikely]] {
        p.w = batch.load(in.w);
    }
    return p;
}

template <class Math>
FRUSTA_KERNEL void fill_table(const Projection& projection, const ClipBounds& bounds,
                              const Arrays& arrays, std::size_t count, const CornerMemory& memory) {
    // Copies, because the compiler must assume that the stores change the originals.
    Arrays in = arrays;
    float* const depth = memory.depth;
    std::byte* const table = memory.table;
    Projecting<Math> projecting(projection, projection.shape);
    // The last batch overlaps the one before, so only a short run has part of a register.
    for (std::size_t next = 0; next < count; next += width) {
        Whole whole{next + width <= count ? next : count - width};
        Partial few{0, count};
        Quad p = count >= width ? read_arrays(in, whole) : read_arrays(in, few);
        LaneCorners corners = project_corners(projecting, bounds, p, in.w == nullptr);
        const auto write = [&](auto batch) {
            const Quad& screen = corners.screen;
            if (depth != nullptr) {
                batch.store(depth, screen.z);
            }
            write_rows<16>(batch, table, sizeof(Corner),
                           {screen.x, screen.y, as_floats(corners.flags), screen.w});
        };
        count >= width ? write(whole) : write(few);
    }
}

/// The positions of some primitives' corners, to the columns of x, y and 1 / w.
FRUSTA_KERNEL static void gather_corners(const ScatteredCorners& in, const CornerMemory& out) {
    const std::size_t each = in.corners_each;
    const std::size_t stride = in.stride;
    const float* const from[] = {in.vertices.x, in.vertices.y, in.vertices.z};
    float* const to[] = {out.x, out.y, out.inv_w};
    for (std::size_t first = 0; first < in.count; first += width) {
        const std::uint32_t* places = in.places + first * each;
        std::uint32_t padded[3 * width];
        if (each != 3 || first + width > in.count) {
            Partial batch{0, in.count - first < width ? in.count - first : width};
            FRUSTA_KEEP_ROLLED
            for (std::size_t lane = 0; lane < width; ++lane) {
                const std::uint32_t* corners = places + batch.element(lane) * each;
                padded[3 * lane] = corners[0];
                padded[3 * lane + 1] = corners[1];
                padded[3 * lane + 2] = corners[each - 1];
            }
            places = padded;
        }
        const auto addresses = [places](const float* array, std::size_t step, std::size_t which) {
            return [=](std::size_t lane) {
                return reinterpret_cast<const std::byte*>(array) + places[3 * lane + which] * step;
            };
        };
        FRUSTA_KEEP_ROLLED
        for (std::size_t which = 0; which < each; ++which) {
            Whole batch{which * out.rows + first};
            if (stride != sizeof(float)) {
                Quad p = Isa::load_rows<12>(addresses(from[0], stride, which));
                batch.store(to[0], p.x);
                batch.store(to[1], p.y);
                batch.store(to[2], p.z);
                continue;
            }
            // Rolled, or the compiler keeps every lane's place in registers that it lacks.
            FRUSTA_KEEP_ROLLED
            for (std::size_t axis = 0; axis < 3; ++axis) {
                batch.store(to[axis], Isa::gather(addresses(from[axis], sizeof(float), which)));
            }
        }
    }
}

template <class Math>
FRUSTA_KERNEL void fill_columns(const Projection& projection, const ClipBounds& bounds,
                                const ScatteredCorners& in, const CornerMemory& memory) {
    static_assert(column_unit % width == 0);
    CornerMemory out = memory;
    Arrays positions = in.vertices;
    if (in.places != nullptr) { // Apart, so that no load waits behind a division.
        gather_corners(in, memory);
        positions = {out.x, out.y, out.inv_w, nullptr};
    }
    Projecting<Math> projecting(projection, projection.shape);
    const std::size_t count = in.count;
    for (std::size_t which = 0; which < in.corners_each; ++which) {
        for (std::size_t first = 0; first < count; first += width) {
            Whole batch{which * out.rows + first};
            LaneCorners corners = project_corners(projecting, bounds, read_arrays(positions, batch),
                                                  positions.w == nullptr);
            if (out.depth != nullptr) {
                batch.store(out.depth, corners.screen.z);
            }
            batch.store(out.x, corners.screen.x);
            batch.store(out.y, corners.screen.y);
            batch.store(out.inv_w, corners.screen.w);
            store_ints(batch, out.flags, corners.flags);
        }
    }
}

} // namespace frusta::detail::FRUSTA_ISA
