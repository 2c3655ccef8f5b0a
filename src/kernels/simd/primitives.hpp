// Triangles and lines, one in each lane. Corners are fetched whole and transposed: filling the
// lanes one value at a time is slower than scalar code.
#pragma once

#include "kernels/simd/formats.hpp"

namespace frusta::kernels::simd {

template <class V>
FRUSTA_INLINE Mask<V> lacks(Ints<V> flags, std::int32_t bits) {
    return as_mask<V>((flags & Ints<V>(bits)) == Ints<V>(0));
}

template <class V>
FRUSTA_KERNEL void store_corners(const Arrays& in, const std::uint8_t* flag_bytes,
                                 std::size_t count, std::byte* corners) {
    using F = Floats<V>;
    PlanarReader<V> reader{in};
    for_each_batch<V>(count, [&](auto batch) {
        Quad<F> p = reader.read(batch);
        Ints<V> flags = batch.load_bytes(flag_bytes);
        Mask<V> close = xsimd::abs(p.x) + xsimd::abs(p.y) <= F(Corner::remote_pixel);
        Mask<V> usable = lacks<V>(flags, 0xFF) | (close & lacks<V>(flags, flag::behind));
        Ints<V> marked = select_ints<V>(usable, flags, flags | Ints<V>(Corner::remote));
        write_rows<V, 16>(batch, corners, sizeof(Corner), {p.x, p.y, as_floats<V>(marked), p.z});
    });
}

template <class V, class Index, std::size_t corners_each>
FRUSTA_KERNEL KeptPrimitives keep_indexed(const Primitives& primitives, std::size_t count,
                                          const KeptList& list) {
    using F = Floats<V>;
    Primitives in = primitives;
    KeptList out = list;
    const unsigned positive_lanes = in.keep_positive ? ~0U : 0U;
    const unsigned negative_lanes = in.keep_negative ? ~0U : 0U;
    Compactor<V> compactor(out.room);
    unsigned kept_remote = 0;

    for_each_batch<V>(count, [&](auto batch) {
        auto corner = [&](std::size_t which) {
            return V::template load_rows<16>([&](std::size_t lane) {
                const std::size_t place = batch.element(lane) * corners_each + which;
                return in.corners + index_at<V, Index>(in.indices.first, place) * sizeof(Corner);
            });
        };
        // The flags are the third word of a Corner.
        Quad<F> a = corner(0);
        Quad<F> b = corner(1);
        Quad<F> c = corners_each == 3 ? corner(2) : b;
        Ints<V> any = as_ints<V>(a.z | b.z | c.z);
        Ints<V> all = as_ints<V>(a.z & b.z & c.z);

        unsigned chosen = batch.live(V::bits(lacks<V>(all | (any & Ints<V>(flag::invalid)), 0xFF)));
        const unsigned remote = ~V::bits(lacks<V>(any, Corner::remote));
        if constexpr (corners_each == 3) {
            F area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
            chosen &= remote | (V::bits(F(0.0f) < area) & positive_lanes) |
                      (V::bits(area < F(0.0f)) & negative_lanes);
        }
        kept_remote |= chosen & remote;
        compactor.add_numbers(batch, chosen, out);
    });
    return {compactor.kept(), kept_remote != 0};
}

template <class V>
KeptPrimitives keep_primitives(const Primitives& in, std::size_t count, const KeptList& out) {
    if (in.corners_each == 3) {
        return in.indices.width == 2 ? keep_indexed<V, std::uint16_t, 3>(in, count, out)
                                     : keep_indexed<V, std::uint32_t, 3>(in, count, out);
    }
    return in.indices.width == 2 ? keep_indexed<V, std::uint16_t, 2>(in, count, out)
                                 : keep_indexed<V, std::uint32_t, 2>(in, count, out);
}

} // namespace frusta::kernels::simd
