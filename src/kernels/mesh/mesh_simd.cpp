// Triangles and lines, one in each lane.
#include "kernels/common/simd_compactor.hpp"
#include "kernels/mesh/simd_corners.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

template <class Index>
FRUSTA_KERNEL IndexSpan span_of_width(const std::byte* bytes, std::size_t count, bool restart) {
    using Words = xsimd::batch<Index, Isa::Arch>;
    const auto* indices = reinterpret_cast<const Index*>(bytes);
    // Adding one wraps the index that restarts around to 0, where it is never the highest.
    const Index shift = restart ? 1 : 0;
    auto lowest = static_cast<Index>(~0U);
    Index highest = 0;
    const auto take = [&](Index low, Index high) {
        lowest = low < lowest ? low : lowest;
        highest = high > highest ? high : highest;
    };
    if (count < Words::size) {
        for (std::size_t i = 0; i < count; ++i) {
            take(indices[i], static_cast<Index>(indices[i] + shift));
        }
    } else {
        constexpr std::size_t ahead = 2048;
        prefetch(indices + count - Words::size, ahead);
        // The last load may overlap the others.
        Words low = Words::load_unaligned(indices + count - Words::size);
        Words high = low + Words(shift);
        for (std::size_t i = 0; i + Words::size < count; i += Words::size) {
            // Small draws are often one slice after another, which the processor does not foresee.
            prefetch(indices + i, ahead);
            Words words = Words::load_unaligned(indices + i);
            low = xsimd::min(low, words);
            high = xsimd::max(high, words + Words(shift));
        }
        Index lows[Words::size];
        Index highs[Words::size];
        low.store_unaligned(lows);
        high.store_unaligned(highs);
        FRUSTA_KEEP_ROLLED // So that the compiler makes a reduction in SIMD of it.
            for (std::size_t lane = 0; lane < Words::size; ++lane) {
            take(lows[lane], highs[lane]);
        }
    }
    return {lowest, std::uint64_t{highest} + 1 - shift};
}

IndexSpan span_of(const IndexArray& indices, std::size_t count, bool restart) {
    if (indices.width == 1) {
        return span_of_width<std::uint8_t>(indices.first, count, restart);
    }
    return indices.width == 2 ? span_of_width<std::uint16_t>(indices.first, count, restart)
                              : span_of_width<std::uint32_t>(indices.first, count, restart);
}

/// One field of each lane's primitive, as x, y and z for its three corners. A line's last corner
/// stands for the third too.
using OfCorners = Quad;

struct CornerFields {
    OfCorners x, y, flags, inv_w;
};

/// Corners are fetched whole and transposed: filling the lanes one value at a time is slower than
/// scalar code.
template <std::size_t corners_each>
struct TableFetcher {
    static constexpr bool has_whole_batches = false;
    static constexpr bool has_triangles = corners_each == 3;
    Primitives in;

    /// A function from a lane to its corner's element of an array.
    template <std::size_t bytes, class Batch>
    FRUSTA_INLINE auto addresses(Batch batch, const void* array, std::size_t which) const {
        return [=, places = in.places](std::size_t lane) {
            return static_cast<const std::byte*>(array) +
                   bytes * places[batch.element(lane) * corners_each + which];
        };
    }

    template <class Batch>
    FRUSTA_INLINE CornerFields fields(Batch batch) const {
        const auto corner = [&](std::size_t which) {
            return Isa::load_rows<16>(addresses<sizeof(Corner)>(batch, in.corners.table, which));
        };
        Quad a = corner(0);
        Quad b = corner(1);
        Quad c = has_triangles ? corner(2) : b;
        return {
            {a.x, b.x, c.x, c.x}, {a.y, b.y, c.y, c.y}, {a.z, b.z, c.z, c.z}, {a.w, b.w, c.w, c.w}};
    }

    template <class Batch>
    FRUSTA_INLINE Floats depth(Batch batch, std::size_t which) const {
        return Isa::gather(addresses<sizeof(float)>(batch, in.corners.depth, which));
    }
};

template <std::size_t corners_each>
struct ColumnFetcher {
    static constexpr bool has_whole_batches = true; ///< From each multiple of the width.
    static constexpr bool has_triangles = corners_each == 3;
    Primitives in;

    FRUSTA_INLINE Floats at(const float* column, Whole batch, std::size_t which) const {
        return batch.load(column + which * in.corners.rows);
    }

    FRUSTA_INLINE CornerFields fields(Whole batch) const {
        const auto field = [&](const float* column) -> OfCorners {
            Floats last = at(column, batch, corners_each - 1);
            return {at(column, batch, 0), at(column, batch, 1), last, last};
        };
        return {field(in.corners.x), field(in.corners.y),
                field(reinterpret_cast<const float*>(in.corners.flags)), field(in.corners.inv_w)};
    }

    FRUSTA_INLINE Floats depth(Whole batch, std::size_t which) const {
        return at(in.corners.depth, batch, which);
    }
};

/// The lanes that have none of `bits`.
FRUSTA_INLINE unsigned lanes_without(Ints flags, Ints bits) {
    return Isa::bits(as_mask((flags & bits) == Ints(0)));
}

FRUSTA_INLINE unsigned below_lowest(unsigned lanes) {
    return ~lanes & (lanes - 1);
}

/// The lanes before the first of `lanes` that comes after `count` others.
FRUSTA_INLINE unsigned below_nth(unsigned lanes, std::size_t count) {
    for (; count != 0; --count) {
        lanes &= lanes - 1;
    }
    return below_lowest(lanes);
}

FRUSTA_INLINE void pass_over(unsigned cut, unsigned chosen, std::size_t first, std::size_t kept,
                             PassedOver& passed) {
    for (; cut != 0; cut &= cut - 1) {
        const unsigned before = below_lowest(cut);
        passed.triangles[passed.count] =
            static_cast<std::uint32_t>(first + Isa::count_bits(before));
        passed.kept_before[passed.count++] =
            static_cast<std::uint32_t>(kept + Isa::count_bits(chosen & before));
    }
}

/// The output of a kernel that only lists.
struct NoFields {};

template <class Fetcher, class Batch, class Append>
FRUSTA_INLINE void append_fields(const SetupArrays& out, const Fetcher& fetcher, Batch batch,
                                 const CornerFields& fields, Floats area, Append append) {
    const auto corner = [&](std::size_t which, Floats x, Floats y, Floats inv_w) {
        const SetupArrays::OfCorner& arrays = out.corners[which];
        if (arrays.x != nullptr) [[likely]] {
            append(arrays.x + out.first, x);
        }
        if (arrays.y != nullptr) [[likely]] {
            append(arrays.y + out.first, y);
        }
        if (arrays.inv_w != nullptr) [[likely]] {
            append(arrays.inv_w + out.first, inv_w);
        }
    };
    corner(0, fields.x.x, fields.y.x, fields.inv_w.x);
    corner(1, fields.x.y, fields.y.y, fields.inv_w.y);
    corner(2, fields.x.z, fields.y.z, fields.inv_w.z);
    if (out.doubled_area != nullptr) {
        append(out.doubled_area, area);
    }
    FRUSTA_KEEP_ROLLED
    for (std::size_t which = 0; which < 3; ++which) {
        if (out.corners[which].depth != nullptr) {
            append(out.corners[which].depth + out.first, fetcher.depth(batch, which));
        }
    }
}

template <class Fetcher, class Fields>
FRUSTA_KERNEL UncutRun cull_until_cut(const Primitives& in, std::size_t first, KeptSigns signs,
                                      const KeptList& given_list, const Fields& out) {
    Fetcher fetcher{in};
    KeptList list = given_list;
    // An area is kept if it is positive once its sign has been cleared or flipped.
    Ints area_bits(signs.positive && signs.negative ? INT32_MAX : -1);
    Ints area_flip(signs.positive ? 0 : INT32_MIN);
    Ints hiding_flags(Corner::plane_flags & ~in.clamp_flags);
    constexpr std::int32_t cutting_flags = Corner::needs_clipper | flag::invalid;
    Compactor compactor(list.room);
    std::size_t end = in.count;

    const auto cull = [&](auto batch, unsigned live) {
        CornerFields fields = fetcher.fields(batch);
        const OfCorners& flags = fields.flags;
        Ints any = as_ints(flags.x | flags.y | flags.z);
        Ints all = as_ints(flags.x & flags.y & flags.z);
        const unsigned unhidden = live & lanes_without(all, hiding_flags);
        unsigned plain = lanes_without(any, Ints(cutting_flags | Corner::depth_flags));
        unsigned chosen = unhidden;
        [[maybe_unused]] Floats area(0.0f);
        if constexpr (Fetcher::has_triangles) {
            const OfCorners& x = fields.x;
            const OfCorners& y = fields.y;
            area = (x.y - x.x) * (y.z - y.x) - (x.z - x.x) * (y.y - y.x);
            chosen &= Isa::bits(Floats(0.0f) < as_floats((as_ints(area) & area_bits) ^ area_flip));
        }
        if ((unhidden & ~plain) != 0) [[unlikely]] {
            // What is clamped to one depth at every corner needs no cut.
            plain = lanes_without(any ^ (all & Ints(in.clamp_flags)),
                                  Ints(cutting_flags | in.clamp_flags));
            chosen &= plain;
            const unsigned cut = unhidden & ~plain & lanes_without(any, Ints(flag::invalid));
            if constexpr (std::is_same_v<Fields, PassedOver*>) {
                pass_over(cut, chosen, batch.first, compactor.kept(), *out);
                const bool is_full = out->count + width > PassedOver::most;
                end = is_full && batch.first + width < end ? batch.first + width : end;
            } else if (cut != 0) {
                chosen &= below_lowest(cut);
                end = batch.first + Isa::count_bits(below_lowest(cut));
            }
        }
        if constexpr (std::is_same_v<Fields, SetupArrays>) {
            if (compactor.kept() + Isa::count_bits(chosen) > list.room) [[unlikely]] {
                const unsigned fitting = below_nth(chosen, list.room - compactor.kept());
                chosen &= fitting;
                end = batch.first + Isa::count_bits(fitting);
            }
        }
        compactor.add(chosen, [&](auto append) {
            if (list.numbers != nullptr) {
                append(reinterpret_cast<float*>(list.numbers), numbers_of(batch, list.first));
            }
            if constexpr (std::is_same_v<Fields, SetupArrays>) {
                append_fields(out, fetcher, batch, fields, area, append);
            }
        });
    };
    constexpr unsigned all_lanes = (1U << width) - 1;
    if constexpr (Fetcher::has_whole_batches) {
        unsigned live = all_lanes << first % width;
        for (first -= first % width; first < end; first += width, live = all_lanes) {
            cull(Whole{first}, end - first < width ? Partial{first, end - first}.live(live) : live);
        }
    } else {
        for (; first + width <= end; first += width) {
            cull(Whole{first}, all_lanes);
        }
        if (first < end) {
            Partial batch{first, end - first};
            cull(batch, batch.live(all_lanes));
        }
    }
    return {end, compactor.kept()};
}

template <std::size_t corners_each, class Fields>
UncutRun cull_either_layout(const Primitives& in, std::size_t first, KeptSigns signs,
                            const KeptList& list, const Fields& out) {
    return in.corners.layout == CornerLayout::table
               ? cull_until_cut<TableFetcher<corners_each>>(in, first, signs, list, out)
               : cull_until_cut<ColumnFetcher<corners_each>>(in, first, signs, list, out);
}

UncutRun keep_uncut(const Primitives& in, std::size_t first, KeptSigns signs,
                    const KeptList& list) {
    return in.corners_each == 3 ? cull_either_layout<3>(in, first, signs, list, NoFields{})
                                : cull_either_layout<2>(in, first, signs, list, NoFields{});
}

UncutRun keep_passing_over(const Primitives& in, std::size_t first, KeptSigns signs,
                           const KeptList& list, PassedOver* passed) {
    return cull_either_layout<3>(in, first, signs, list, passed);
}

template <class Math>
constexpr MeshKernels table = {
    .span_of = span_of,
    .fill_table = fill_table<Math>,
    .fill_columns = fill_columns<Math>,
    .keep_uncut = keep_uncut,
    .set_up_uncut = cull_either_layout<3, SetupArrays>,
    .keep_passing_over = keep_passing_over,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(MeshKernels)
