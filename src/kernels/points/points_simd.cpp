// Images of points, and selection. reference.cpp explains the arithmetic.
//
// min and max are used only on values that cannot be NaN.
#include "kernels/common/simd_compactor.hpp"
#include "kernels/points/table.hpp"
#include "simd/doubles.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

FRUSTA_INLINE Ints spread_word(std::uint32_t word) {
    return Ints(static_cast<std::int32_t>(word));
}

FRUSTA_INLINE Floats limited(Floats value, float low, float high) {
    return xsimd::min(xsimd::max(value, Floats(low)), Floats(high));
}

/// Its whole part is the pixel.
FRUSTA_INLINE Floats place_along(const ImageAxis& axis, float shift, Floats value) {
    return limited(value + Floats(shift), axis.first_pixel, axis.last_pixel);
}

FRUSTA_INLINE Ints keys_of(Floats nearness, std::uint32_t flip) {
    Ints bits = as_ints(nearness + Floats(0.0f));
    return bits ^ ((bits >> 31) | spread_word(0x80000000U)) ^ spread_word(flip);
}

FRUSTA_KERNEL void locate(const ImageMapping& shared, const ProjectedPoints& points,
                          std::size_t count, const FragmentArrays& arrays) {
    ImageMapping mapping = shared;
    ProjectedPoints in = points;
    FragmentArrays out = arrays;
    for_each_batch(count, [&](auto batch) {
        Ints column = xsimd::to_int(place_along(mapping.x, mapping.shift, batch.load(in.x)));
        Floats place = place_along(mapping.y, mapping.shift, batch.load(in.y));
        Ints row = xsimd::to_int(limited(place, mapping.first_row, mapping.last_row));
        Mask in_band =
            (Floats(mapping.first_row) <= place) & (place < Floats(mapping.last_row + 1));
        Ints key = keys_of(batch.load(in.nearness), mapping.key_flip);
        Ints index = load_words(batch, in.index) + spread_word(mapping.first_index);
        store_ints(batch, out.offset,
                   Isa::multiply_add_ints(row, spread_word(mapping.row_pitch), column));
        store_ints(batch, out.key, select_ints(in_band, key, Ints(-1)));
        store_ints(batch, out.index, select_ints(in_band, index, Ints(-1)));
    });
}

FRUSTA_KERNEL void cover(const ImageMapping& mapping, const SquareSizing& sizing,
                         const ProjectedPoints& in, std::size_t count, const SquareArrays& out) {
    for_each_partial(0, count, [&](Partial batch) {
        Floats inv_w =
            xsimd::min(xsimd::abs(batch.load(in.inv_w)), Floats(SquareSizing::largest_factor));
        const auto along = [&](std::size_t i, const ImageAxis& axis, Floats center, float first,
                               float last) {
            Floats side = limited(Floats(sizing.per_inv_w[i]) * inv_w, sizing.least, sizing.most);
            Floats reach = (side - Floats(1.0f)) * Floats(0.5f);
            Floats low = center - reach;
            Floats high = center + reach;
            Mask overlaps = (Floats(axis.low_edge) <= high) & (low <= Floats(axis.high_edge));
            Floats from = xsimd::max(place_along(axis, mapping.shift, low), Floats(first));
            Floats to = xsimd::min(place_along(axis, mapping.shift, high), Floats(last));
            store_ints(batch, out.first[i], xsimd::to_int(from));
            store_ints(batch, out.last[i], select_ints(overlaps, xsimd::to_int(to), Ints(-1)));
        };
        along(0, mapping.x, batch.load(in.x), mapping.x.first_pixel, mapping.x.last_pixel);
        along(1, mapping.y, batch.load(in.y), mapping.first_row, mapping.last_row);
        store_ints(batch, out.key, keys_of(batch.load(in.nearness), mapping.key_flip));
    });
}

FRUSTA_KERNEL void read_row(const std::uint64_t* pixels, std::size_t count, const PixelRow& row) {
    PixelRow out = row;
    const auto* const bytes = reinterpret_cast<const std::byte*>(pixels);
    for_each_batch(count, [&]<class Batch>(Batch batch) {
        Quad halves = Batch::whole ? Isa::load_pairs(bytes + 8 * batch.first)
                                   : Isa::load_rows<8>([&](std::size_t lane) {
                                         return bytes + 8 * batch.element(lane);
                                     });
        if (out.depth != nullptr) {
            const DepthReading& reading = out.reading;
            Ints key = as_ints(halves.y) ^ spread_word(reading.key_flip);
            Floats held = as_floats(key ^ (~(key >> 31) | spread_word(0x80000000U)));
            Mask empty = as_mask(as_ints(halves.y) == Ints(-1));
            Floats nearness = xsimd::select(empty, Floats(0.0f), held); // Else a NaN.
            Floats depth = limited(Floats(reading.offset) + Floats(reading.slope) * nearness,
                                   reading.least, reading.greatest);
            batch.store(out.depth, xsimd::select(empty, Floats(out.empty_depth), depth));
        }
        if (out.index != nullptr) {
            store_ints(batch, out.index, as_ints(halves.x));
        }
    });
}

FRUSTA_INLINE Floats footprint_of(const PixelMatrix& matrix, const Floats (&low)[3],
                                  const Floats (&high)[3]) {
    Floats center[] = {Floats(matrix.rows[0][3]), Floats(matrix.rows[1][3]),
                       Floats(matrix.rows[2][3])};
    Floats half_edges[3][3];
    Floats w_reach(0.0f);
    FRUSTA_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Floats middle = high[axis] * Floats(0.5f) + low[axis] * Floats(0.5f);
        Floats half = high[axis] * Floats(0.5f) - low[axis] * Floats(0.5f);
        FRUSTA_UNROLL
        for (std::size_t row = 0; row < 3; ++row) {
            center[row] = center[row] + Floats(matrix.rows[row][axis]) * middle;
            half_edges[axis][row] = Floats(matrix.rows[row][axis]) * half;
        }
        w_reach = w_reach + xsimd::abs(half_edges[axis][2]);
    }
    Floats least_w = center[2] - w_reach;
    Mask ahead = center[2] * Floats(least_share_of_w) + Floats(smallest_w) < least_w;
    // The other lanes' results are dropped, and must not divide by zero on the way.
    Floats scale = Isa::divide(Floats(2.0f), xsimd::select(ahead, least_w, Floats(1.0f)));
    Floats w = xsimd::select(ahead, center[2], Floats(1.0f));
    Floats edges[3][2];
    Floats length(0.0f);
    FRUSTA_UNROLL
    for (std::size_t row = 0; row < 2; ++row) {
        Floats pixel = Isa::divide(center[row], w);
        FRUSTA_UNROLL
        for (std::size_t axis = 0; axis < 3; ++axis) {
            edges[axis][row] = (half_edges[axis][row] - pixel * half_edges[axis][2]) * scale;
            length = length + xsimd::abs(edges[axis][row]);
        }
    }
    Floats area(0.0f);
    FRUSTA_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Floats* const next = edges[(axis + 1) % 3];
        area = area + xsimd::abs(edges[axis][0] * next[1] - edges[axis][1] * next[0]);
    }
    Floats pixels = xsimd::select(area < length, length, area);
    Floats boundless(boundless_footprint);
    return xsimd::select(ahead & (pixels < boundless), pixels, boundless);
}

FRUSTA_KERNEL void footprints(const PixelMatrix& matrix, const BoundsArrays& boxes,
                              std::size_t count, float* out) {
    for_each_partial(0, count, [&](Partial batch) {
        const Arrays& low = boxes.low;
        const Arrays& high = boxes.high;
        batch.store(out,
                    footprint_of(matrix, {batch.load(low.x), batch.load(low.y), batch.load(low.z)},
                                 {batch.load(high.x), batch.load(high.y), batch.load(high.z)}));
    });
}

template <class IsChosen>
FRUSTA_INLINE std::size_t list_chosen(Numbering numbering, std::size_t count, SelectedList out,
                                      IsChosen is_chosen) {
    Compactor compactor(out.room);
    for_each_batch(count, [&](auto batch) {
        compactor.add(batch.live(Isa::bits(is_chosen(batch))), [&](auto append) {
            if (out.numbers != nullptr) {
                append(reinterpret_cast<float*>(out.numbers),
                       numbering.list != nullptr ? as_floats(load_words(batch, numbering.list))
                                                 : numbers_of(batch, numbering.first));
            }
        });
    });
    return compactor.kept();
}

FRUSTA_KERNEL std::size_t keep_in_rect(const FloatRect& shared, const float* x, const float* y,
                                       const Numbering& numbering, std::size_t count,
                                       const SelectedList& out) {
    FloatRect rect = shared;
    return list_chosen(numbering, count, out, [&](auto batch) {
        Floats across = batch.load(x);
        Floats down = batch.load(y);
        return ((Floats(rect.left) <= across) & (across <= Floats(rect.right))) &
               ((Floats(rect.top) <= down) & (down <= Floats(rect.bottom)));
    });
}

/// 1 where the point is within the volume, and 0 elsewhere.
FRUSTA_INLINE Doubles::Half one_if_within(const PlaneList& volume, Doubles::Half x, Doubles::Half y,
                                          Doubles::Half z) {
    using Half = Doubles::Half;
    Half largest(0x1.fffffffffffffp1023);
    auto within =
        (xsimd::abs(x) <= largest) & (xsimd::abs(y) <= largest) & (xsimd::abs(z) <= largest);
    for (std::size_t i = 0; i < volume.count; ++i) {
        const double* const plane = volume.planes[i];
        Half distance =
            Half(plane[0]) * x + Half(plane[1]) * y + Half(plane[2]) * z + Half(plane[3]);
        within = within & (Half(0.0) <= distance);
    }
    return xsimd::select(within, Half(1.0), Half(0.0));
}

template <class Coordinates>
FRUSTA_KERNEL std::size_t keep_within(const PlaneList& volume, const Coordinates& in,
                                      const Numbering& numbering, std::size_t count,
                                      const SelectedList& out) {
    return list_chosen(numbering, count, out, [&](auto batch) {
        Doubles x = Doubles::load(batch, in.x);
        Doubles y = Doubles::load(batch, in.y);
        Doubles z = Doubles::load(batch, in.z);
        return Floats(0.0f) < Isa::narrow(one_if_within(volume, x.low, y.low, z.low),
                                          one_if_within(volume, x.high, y.high, z.high));
    });
}

template <class Math>
constexpr PointKernels table = {
    .locate = locate,
    .cover = cover,
    .read_row = read_row,
    .footprints = footprints,
    .keep_in_rect = keep_in_rect,
    .keep_floats_within = keep_within<Arrays>,
    .keep_doubles_within = keep_within<DoubleArrays>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(PointKernels)
