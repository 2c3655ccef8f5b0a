// Triangles and lines, one in each lane. Corners are fetched whole and transposed: filling the
// lanes one value at a time is slower than scalar code.
#include "kernels/common/simd_compactor.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/mesh/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

FRUSTA_INLINE Mask lacks(Ints flags, std::int32_t bits) {
    return as_mask((flags & Ints(bits)) == Ints(0));
}

FRUSTA_KERNEL void store_corners(const Arrays& in, const std::uint8_t* flag_bytes,
                                 std::size_t count, std::byte* corners) {
    PlanarReader reader{in};
    for_each_batch(count, [&](auto batch) {
        Quad p = reader.read(batch);
        Ints flags = batch.load_bytes(flag_bytes);
        Mask close = xsimd::abs(p.x) + xsimd::abs(p.y) <= Floats(Corner::farthest_usable_pixel);
        Mask usable = lacks(flags, 0xFF) | (close & lacks(flags, flag::behind));
        Ints marked = select_ints(usable, flags, flags | Ints(Corner::pixel_unusable));
        write_rows<16>(batch, corners, sizeof(Corner), {p.x, p.y, as_floats(marked), p.z});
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
    unsigned kept_unusable = 0;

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
        const unsigned pixel_unusable = ~Isa::bits(lacks(any, Corner::pixel_unusable));
        if constexpr (corners_each == 3) {
            Floats area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
            chosen &= pixel_unusable | (Isa::bits(Floats(0.0f) < area) & positive_lanes) |
                      (Isa::bits(area < Floats(0.0f)) & negative_lanes);
        }
        kept_unusable |= chosen & pixel_unusable;
        compactor.add_numbers(batch, chosen, out);
    });
    return {compactor.kept(), kept_unusable != 0};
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
    .store_corners = store_corners,
    .keep_primitives = keep_primitives,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(MeshKernels)
