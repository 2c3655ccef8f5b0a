// The contract of an instruction set: what it must provide, and defaults for everything else.
//
// A set is a file in isa/ that defines `struct Isa : Defaults<Isa, its xsimd architecture>`, with:
//
//   backend                  Its Backend.
//   fma(a, b, c)             a * b + c with one rounding, if `has_fma(backend)`.
//   bits(mask)               One bit for each lane, lane 0 lowest.
//   zip_low(a, b)            a0 b0 a1 b1, within each group of four lanes.
//   zip_high(a, b)           a2 b2 a3 b3, likewise.
//   round_to_ints(floats)    To the nearest, ties to even.
//   widen_low, widen_high    Half of a register's floats as doubles.
//   narrow(low, high)        The reverse.
//
// A set whose registers are wider than four floats also replaces the four operations under "Rows",
// and the few that assert a width.
// Any other default may be replaced by a faster member with the same name and the same results.
#pragma once

#include "base/backends.hpp"
#include "simd/attributes.hpp"

#include <frusta/flags.hpp>

#include <xsimd/xsimd.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace frusta::detail::FRUSTA_ISA {

/// Four registers: the components of one vertex in each lane. Some uses leave `w` unset.
template <class Register>
struct Four {
    Register x, y, z, w;
};

template <class Set, class Architecture>
struct Defaults {
    using Arch = Architecture;
    using Floats = xsimd::batch<float, Arch>;
    using Ints = xsimd::batch<std::int32_t, Arch>;
    using Mask = xsimd::batch_bool<float, Arch>;
    using DoubleHalf = xsimd::batch<double, Arch>;
    using Quad = Four<Floats>;
    static constexpr std::size_t width = Floats::size;

    // Arithmetic

    /// These two are correctly rounded. Replace them where xsimd's are estimates.
    FRUSTA_INLINE static Floats divide(Floats a, Floats b) { return a / b; }
    FRUSTA_INLINE static Floats sqrt(Floats a) { return xsimd::sqrt(a); }

    /// Wraps around.
    FRUSTA_INLINE static Ints multiply_add_ints(Ints a, Ints b, Ints c) { return a * b + c; }

    /// Takes each pair of lanes as an unsigned 64-bit word, and gives the lesser of each two words.
    FRUSTA_INLINE static Floats least_words(Floats a, Floats b) {
        std::uint64_t these[width / 2];
        std::uint64_t those[width / 2];
        std::memcpy(these, &a, sizeof a);
        std::memcpy(those, &b, sizeof b);
        for (std::size_t i = 0; i < width / 2; ++i) {
            these[i] = those[i] < these[i] ? those[i] : these[i];
        }
        return std::bit_cast<Floats>(these);
    }

    /// Each lane holds a half float in its low 16 bits, and zeros above. No step makes a denormal,
    /// so flush-to-zero changes nothing.
    FRUSTA_INLINE static Floats from_halves(Ints halves) {
        Ints magnitude = halves & Ints(0x7FFF);
        Ints bias((127 - 15) << 23);
        Ints normal = (magnitude << 13) + bias;
        Ints tiny = std::bit_cast<Ints>(xsimd::to_float(magnitude) * Floats(0x1p-24f));
        Ints finite = xsimd::select(magnitude < Ints(0x0400), tiny, normal);
        Ints unsigned_bits = xsimd::select(magnitude < Ints(0x7C00), finite, normal + bias);
        return std::bit_cast<Floats>(unsigned_bits | ((halves ^ magnitude) << 16));
    }

    // Hints, which change no result

    /// The same value, kept in a register rather than loaded again for each use.
    FRUSTA_INLINE static Floats held(Floats value) { return value; }
    FRUSTA_INLINE static void prefetch(const char*) {}
    /// An aligned store that may bypass the cache, until `finish_streaming` publishes it.
    FRUSTA_INLINE static void stream(float* to, Floats values) { values.store_unaligned(to); }

    // Rows: up to 16 adjacent bytes of one element, which fill four lanes

    /// The bytes beyond the first `bytes` are zero.
    template <std::size_t bytes>
    FRUSTA_INLINE static Floats load_row(const std::byte* from) {
        float words[4] = {};
        std::memcpy(words, from, bytes);
        return Floats::load_unaligned(words);
    }
    template <std::size_t bytes>
    FRUSTA_INLINE static void store_row(std::byte* to, Floats row) {
        std::memcpy(to, &row, bytes);
    }
    /// A register from its rows, `row_at(0)` first.
    template <class RowAt>
    FRUSTA_INLINE static Floats join(RowAt row_at) {
        return row_at(0);
    }
    /// The reverse: one row of a register.
    FRUSTA_INLINE static Floats row(Floats values, std::size_t) { return values; }

    // Between rows in memory and one element in each lane

    /// A 4 by 4 transposition within each group of four lanes.
    FRUSTA_INLINE static Quad transposed(const Quad& q) {
        Floats xz_low = Set::zip_low(q.x, q.z);
        Floats yw_low = Set::zip_low(q.y, q.w);
        Floats xz_high = Set::zip_high(q.x, q.z);
        Floats yw_high = Set::zip_high(q.y, q.w);
        return {Set::zip_low(xz_low, yw_low), Set::zip_high(xz_low, yw_low),
                Set::zip_low(xz_high, yw_high), Set::zip_high(xz_high, yw_high)};
    }

    /// The first `bytes` at `address_of(lane)`, as up to four words in each lane.
    template <std::size_t bytes, class AddressOf>
    FRUSTA_INLINE static Quad load_rows(AddressOf address_of) {
        auto rows = [&](std::size_t i) {
            return Set::join([&](std::size_t k) {
                return Set::template load_row<bytes>(address_of(4 * k + i));
            });
        };
        return Set::transposed({rows(0), rows(1), rows(2), rows(3)});
    }

    template <std::size_t bytes, class AddressOf>
    FRUSTA_INLINE static void store_rows(const Quad& values, AddressOf address_of) {
        Quad rows = Set::transposed(values);
        FRUSTA_UNROLL
        for (std::size_t k = 0; k < width / 4; ++k) {
            Set::template store_row<bytes>(address_of(4 * k), Set::row(rows.x, k));
            Set::template store_row<bytes>(address_of(4 * k + 1), Set::row(rows.y, k));
            Set::template store_row<bytes>(address_of(4 * k + 2), Set::row(rows.z, k));
            Set::template store_row<bytes>(address_of(4 * k + 3), Set::row(rows.w, k));
        }
    }

    /// The float at `address_of(lane)`.
    template <class AddressOf>
    FRUSTA_INLINE static Floats gather(AddressOf address_of) {
        return load_rows<4>(address_of).x;
    }

    /// Each row's word `i`, in all four of that row's lanes.
    template <int i>
    FRUSTA_INLINE static Floats spread(Floats rows) {
        Floats pairs = i < 2 ? Set::zip_low(rows, rows) : Set::zip_high(rows, rows);
        return i % 2 == 0 ? Set::zip_low(pairs, pairs) : Set::zip_high(pairs, pairs);
    }

    /// Each row's first double from `a` and from `b`, or with `i` of 1 their second.
    template <int i>
    FRUSTA_INLINE static DoubleHalf zip_doubles(Floats a, Floats b) {
        static_assert(width == 4);
        auto first = std::bit_cast<DoubleHalf>(a);
        auto second = std::bit_cast<DoubleHalf>(b);
        return i == 0 ? xsimd::zip_lo(first, second) : xsimd::zip_hi(first, second);
    }

    /// Three doubles at `address_of(lane)`, for half a register's lanes.
    template <class AddressOf>
    FRUSTA_INLINE static Four<DoubleHalf> load_double_rows(AddressOf address_of) {
        auto rows = [&](std::size_t i, std::size_t offset) {
            return Set::join([&](std::size_t k) {
                return Set::template load_row<16>(address_of(2 * k + i) + offset);
            });
        };
        Floats even = rows(0, 0);
        Floats odd = rows(1, 0);
        DoubleHalf z = Set::template zip_doubles<1>(rows(0, 8), rows(1, 8));
        return {Set::template zip_doubles<0>(even, odd), Set::template zip_doubles<1>(even, odd), z,
                z};
    }
    FRUSTA_INLINE static Four<DoubleHalf> load_packed_doubles(const std::byte* first) {
        return load_double_rows([&](std::size_t lane) { return first + 24 * lane; });
    }

    /// x, y and z of vertices that lie `stride` apart. The gaps between them may be read.
    FRUSTA_INLINE static Quad load_apart(const std::byte* first, std::size_t stride) {
        auto rows = [&](std::size_t i) {
            return Set::join([&](std::size_t k) {
                const std::size_t lane = 4 * k + i;
                if (lane + 1 == width) {
                    return Set::template load_row<12>(first + lane * stride);
                }
                return Set::template load_row<16>(first + lane * stride);
            });
        };
        return Set::transposed({rows(0), rows(1), rows(2), rows(3)});
    }
    template <std::size_t stride>
    FRUSTA_INLINE static Quad load_spaced(const std::byte* first) {
        return load_apart(first, stride);
    }

    /// Two words for each lane, from consecutive pairs.
    FRUSTA_INLINE static Quad load_pairs(const std::byte* first) {
        return load_rows<8>([&](std::size_t lane) { return first + 8 * lane; });
    }

    /// The same from consecutive triples of 16 bits. It may read 10 bytes more, and the second
    /// word's upper half means nothing.
    FRUSTA_INLINE static Quad load_short_triples(const std::byte* first) {
        return load_rows<16>([&](std::size_t lane) { return first + 6 * lane; });
    }

    /// Three floats for each lane, from consecutive triples.
    FRUSTA_INLINE static Quad load_packed(const float* first) {
        const auto* bytes = reinterpret_cast<const std::byte*>(first);
        return load_rows<12>([&](std::size_t lane) { return bytes + 12 * lane; });
    }
    FRUSTA_INLINE static void store_packed(float* to, const Quad& p, bool /*streaming*/) {
        auto* bytes = reinterpret_cast<std::byte*>(to);
        store_rows<12>(p, [&](std::size_t lane) { return bytes + 12 * lane; });
    }

    /// Whole registers of consecutive pairs or quadruples, each given to `put(register)` in order.
    template <class Put>
    FRUSTA_INLINE static void pack_pairs(const Quad& p, Put put) {
        static_assert(width == 4);
        put(Set::zip_low(p.x, p.y));
        put(Set::zip_high(p.x, p.y));
    }
    template <class Put>
    FRUSTA_INLINE static void pack_quads(const Quad& p, Put put) {
        static_assert(width == 4);
        Quad rows = Set::transposed(p);
        put(rows.x);
        put(rows.y);
        put(rows.z);
        put(rows.w);
    }

    // The ends of arrays. `count` is from 1 to `width`.

    /// The lanes from `count` on repeat the last value.
    FRUSTA_INLINE static Floats load_first(const float* from, std::size_t count) {
        std::uint32_t lanes[width];
        for (std::size_t i = 0; i < width; ++i) {
            std::memcpy(lanes + i, from + (i < count ? i : count - 1), sizeof(float));
        }
        return std::bit_cast<Floats>(lanes);
    }
    FRUSTA_INLINE static void store_first(float* to, Floats values, std::size_t count) {
        std::memcpy(to, &values, count * sizeof(float));
    }

    // Arrays of bytes, each the low byte of a lane

    FRUSTA_INLINE static Ints load_bytes(const std::uint8_t* from) {
        std::int32_t lanes[width];
        for (std::size_t i = 0; i < width; ++i) {
            lanes[i] = from[i];
        }
        return Ints::load_unaligned(lanes);
    }
    FRUSTA_INLINE static void store_bytes(std::uint8_t* to, Ints values) {
        std::int32_t lanes[width];
        values.store_unaligned(lanes);
        for (std::size_t i = 0; i < width; ++i) {
            to[i] = static_cast<std::uint8_t>(lanes[i]);
        }
    }
    FRUSTA_INLINE static void store_first_bytes(std::uint8_t* to, Ints values, std::size_t count) {
        static_assert(width <= sizeof(std::uint64_t));
        std::uint8_t bytes[width];
        Set::store_bytes(bytes, values);
        std::uint64_t word = 0;
        std::memcpy(&word, bytes, width);
        for (std::size_t i = 0; i < count; ++i, word >>= 8) {
            to[i] = static_cast<std::uint8_t>(word);
        }
    }

    // Flags. Starting from zero, all seven are added, from the lowest bit up, and then finished.
    // Only then, and only in each lane's low byte, does the value mean anything.

    template <std::uint8_t bit>
    FRUSTA_INLINE static Ints add_flag(Ints flags, Mask mask) {
        return flags | (std::bit_cast<Ints>(mask) & Ints(bit));
    }
    /// Lanes that are not `valid` get `flag::invalid` alone.
    FRUSTA_INLINE static Ints finish_flags(Ints flags, Mask valid) {
        return Set::template add_flag<flag::invalid>(flags & std::bit_cast<Ints>(valid), ~valid);
    }

    // Across lanes

    FRUSTA_INLINE static std::uint32_t or_lanes(Ints values) {
        std::int32_t lanes[width];
        values.store_unaligned(lanes);
        std::int32_t all = 0;
        for (const std::int32_t lane : lanes) {
            all |= lane;
        }
        return static_cast<std::uint32_t>(all);
    }

    /// How many are set in a result of `bits`.
    FRUSTA_INLINE static std::size_t count_bits(unsigned bits) {
        constexpr std::uint64_t count_of_each_nibble = 0x4332322132212110;
        std::size_t count = 0;
        for (std::size_t lane = 0; lane < width; lane += 4) {
            count += static_cast<std::size_t>(count_of_each_nibble >> 4 * (bits >> lane & 15) & 7);
        }
        return count;
    }

    /// Lane i takes `values[places[i]]`. Every place is below `width`.
    struct Lookup {
        const std::int32_t* places;

        FRUSTA_INLINE explicit Lookup(const std::int32_t* first) : places(first) {}
        FRUSTA_INLINE Floats in(const float* values) const {
            static_assert(width == 4);
            return {values[places[0]], values[places[1]], values[places[2]], values[places[3]]};
        }
    };

    /// `compress` moves the chosen lanes to the front, in order. The others then mean nothing.
    struct Selection {
        unsigned chosen;

        FRUSTA_INLINE explicit Selection(unsigned bits) : chosen(bits) {}
        FRUSTA_INLINE Floats compress(Floats values) const {
            std::int32_t lanes[width];
            std::bit_cast<Ints>(values).store_unaligned(lanes);
            for (std::size_t lane = 0, kept = 0; lane < width; kept += chosen >> lane++ & 1) {
                lanes[kept] = lanes[lane];
            }
            return std::bit_cast<Floats>(lanes);
        }
    };
};

} // namespace frusta::detail::FRUSTA_ISA
