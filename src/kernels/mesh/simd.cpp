// Triangles and lines, one in each lane. Corners are fetched whole and transposed: filling the
// lanes one value at a time is slower than scalar code.
#include "kernels/common/simd_compactor.hpp"
#include "kernels/common/simd_vertex.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/mesh/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

FRUSTA_INLINE Mask lacks(Ints flags, std::int32_t bits) {
    return as_mask((flags & Ints(bits)) == Ints(0));
}

constexpr unsigned all_lanes = (1U << width) - 1;
constexpr std::int32_t side_flags = flag::left | flag::right | flag::bottom | flag::top;

FRUSTA_INLINE Mask is_surely_outside(const float* plane, const Quad& p) {
    using xsimd::abs;
    Quad terms = {Floats(plane[0]) * p.x, Floats(plane[1]) * p.y, Floats(plane[2]) * p.z,
                  Floats(plane[3])};
    Floats size = (abs(terms.x) + abs(terms.y)) + (abs(terms.z) + abs(terms.w));
    return (terms.x + terms.y) + (terms.z + terms.w) <
           size * Floats(-ViewPlanes::doubt) - Floats(ViewPlanes::least_doubt);
}

/// From the flags of `project` to those of a Corner. Unless `rounded`, the flags are all certain.
FRUSTA_INLINE Ints corner_flags(Ints flags, const ClipBounds& bounds, const Quad& clip,
                                const Quad& positions, bool rounded) {
    Mask in_band = (xsimd::abs(clip.x) <= Floats(bounds.guard_band.x) * clip.w) &
                   (xsimd::abs(clip.y) <= Floats(bounds.guard_band.y) * clip.w);
    Mask as_flagged = (in_band & lacks(flags, ~side_flags)) | as_mask(flags == Ints(flag::invalid));
    if (Isa::bits(as_flagged) == all_lanes) {
        return flags;
    }
    Ints sure = flags & Ints(side_flags | flag::too_near | flag::too_far);
    if (rounded) {
        for (std::size_t plane = 0; plane < ViewPlanes::count; ++plane) {
            const std::int32_t bit = 1 << plane;
            if (Isa::bits(lacks(flags, bit)) != all_lanes) {
                sure = select_ints(is_surely_outside(bounds.planes.of_flag[plane], positions), sure,
                                   sure & Ints(~bit));
            }
        }
    }
    return select_ints(as_flagged, flags, sure | Ints(Corner::needs_clipper));
}

template <class Math>
FRUSTA_KERNEL void project_corners(const Projection& projection, const ClipBounds& bounds,
                                   const Arrays& in, std::size_t count, std::byte* corners,
                                   float* inv_w) {
    AnyArraysReader reader(in);
    Projecting<Math> projecting(projection, projection.shape);
    for_each_batch(count, [&](auto batch) {
        Quad clip = reader.clip(batch, projecting);
        Quad screen = projecting.to_screen(clip);
        Ints flags = projecting.flags_of(clip) & Ints(0xFF);
        if (Isa::bits(lacks(flags, 0xFF)) != all_lanes) {
            flags = corner_flags(flags, bounds, clip, reader.read(batch), in.w == nullptr);
        }
        write_rows<16>(batch, corners, sizeof(Corner),
                       {screen.x, screen.y, as_floats(flags), screen.z});
        batch.store(inv_w, screen.w);
    });
}

template <class Index, std::size_t corners_each>
FRUSTA_KERNEL KeptPrimitives keep_indexed(const Primitives& primitives, std::size_t count,
                                          const KeptList& list) {
    Primitives in = primitives;
    KeptList out = list;
    const unsigned positive_lanes = in.keep_positive ? ~0U : 0U;
    const unsigned negative_lanes = in.keep_negative ? ~0U : 0U;
    Compactor compactor(out.room);
    unsigned kept_for_clipper = 0;

    for_each_batch(count, [&](auto batch) {
        auto corner = [&](std::size_t which) {
            return Isa::load_rows<16>([&](std::size_t lane) {
                const std::size_t place = batch.element(lane) * corners_each + which;
                return in.corners + index_at<Index>(in.indices.first, place) * sizeof(Corner);
            });
        };
        // The flags are the third word of a Corner.
        Quad a = corner(0);
        Quad b = corner(1);
        Quad c = corners_each == 3 ? corner(2) : b;
        Ints any = as_ints(a.z | b.z | c.z);
        Ints all = as_ints(a.z & b.z & c.z);

        unsigned chosen = batch.live(Isa::bits(lacks(all | (any & Ints(flag::invalid)), 0xFF)));
        const unsigned needs_clipper = ~Isa::bits(lacks(any, Corner::needs_clipper));
        if constexpr (corners_each == 3) {
            Floats area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
            chosen &= needs_clipper | (Isa::bits(Floats(0.0f) < area) & positive_lanes) |
                      (Isa::bits(area < Floats(0.0f)) & negative_lanes);
        }
        kept_for_clipper |= chosen & needs_clipper;
        compactor.add_numbers(batch, chosen, out);
    });
    return {compactor.kept(), kept_for_clipper != 0};
}

KeptPrimitives keep_primitives(const Primitives& in, std::size_t count, const KeptList& out) {
    if (in.corners_each == 3) {
        return in.indices.width == 2 ? keep_indexed<std::uint16_t, 3>(in, count, out)
                                     : keep_indexed<std::uint32_t, 3>(in, count, out);
    }
    return in.indices.width == 2 ? keep_indexed<std::uint16_t, 2>(in, count, out)
                                 : keep_indexed<std::uint32_t, 2>(in, count, out);
}

template <class Math>
constexpr MeshKernels table = {
    .project_corners = project_corners<Math>,
    .keep_primitives = keep_primitives,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(MeshKernels)
