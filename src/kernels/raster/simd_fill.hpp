// Spans to pixels, for a task that owns their rows.
#pragma once

#include "kernels/common/simd.hpp"
#include "kernels/raster/table.hpp"

namespace frusta::detail::FRUSTA_ISA {

FRUSTA_INLINE Ints spread_bits(std::uint32_t word) {
    return Ints(static_cast<std::int32_t>(word));
}

/// Appends the chosen lanes of registers to arrays that hold `count` elements.
struct Appender {
    Isa::Selection selection;
    std::size_t count;

    template <class Word>
    FRUSTA_INLINE void operator()(Word* array, Floats values) const {
        selection.compress(values).store_unaligned(reinterpret_cast<float*>(array) + count);
    }
};

/// No nearness is -0.
FRUSTA_INLINE Floats keys_of(Floats nearness, Ints flip) {
    Ints bits = as_ints(nearness);
    return as_floats((bits ^ flip) ^ ((bits >> 31) | spread_bits(0x80000000U)));
}

class SpanFiller {
public:
    static constexpr std::size_t half = width / 2;

    FRUSTA_INLINE explicit SpanFiller(const RasterTarget& target)
        : pixels_(target.pixels), end_of_owned_(target.end_of_owned),
          flip_(spread_bits(target.key_flip)), inverts_(target.inverts) {}

    /// During a long span, it asks the cache for as many pixels from `coming` on.
    FRUSTA_INLINE void fill(const PixelSpans& spans, std::size_t span, std::size_t coming) const {
        std::size_t next = spans.offset[span];
        const std::size_t end = next + spans.length[span];
        Floats value(spans.value[span]);
        Floats slope(spans.slope[span]);
        Floats length = xsimd::to_float(spread_bits(spans.length[span]));
        Floats number = as_floats(spread_bits(spans.number[span]));
        const auto keys_at = [&](Floats places) {
            Floats nearness = value + places * slope;
            if (inverts_) {
                nearness = Isa::divide(Floats(1.0f),
                                       xsimd::max(nearness, Floats(RasterLimits::least_divisor)));
            }
            return keys_of(nearness, flip_);
        };
        Ints lanes = lane_numbers();
        Floats places = xsimd::to_float(lanes >> 1);
        // Each pixel takes two lanes: one for its number, and one for its key.
        const auto fill_few = [&](std::size_t step) {
            Floats words =
                xsimd::select(as_mask((lanes & Ints(1)) == Ints(1)), keys_at(places), number);
            put_some(next, xsimd::select(places < length, words, as_floats(Ints(-1))));
            places = places + xsimd::to_float(spread_bits(static_cast<std::uint32_t>(step)));
            next += step;
        };
        if (end - next >= 3 * width) { // Then it repays keeping within cache lines.
            const std::size_t ahead = (coming - next) * sizeof *pixels_;
            fill_few(half - next % half);
            // A register of keys makes two of words, so its lanes are in the order that zipping
            // undoes.
            Ints in_second = Ints(0) - ((lanes >> 1) & Ints(1));
            Floats zipping = xsimd::to_float((lanes & Ints(1)) + (in_second & Ints(half - 1)));
            for (; next + width <= end; next += width) {
                for (std::size_t line = 0; line < width * sizeof *pixels_; line += cache_line) {
                    prefetch(pixels_ + next, ahead + line);
                }
                Floats keys = keys_at(places + zipping);
                keep_least(next, Isa::zip_low(number, keys));
                keep_least(next + half, Isa::zip_high(number, keys));
                places = places + Floats(static_cast<float>(width));
            }
        }
        while (next < end) {
            fill_few(half);
        }
    }

private:
    FRUSTA_INLINE void keep_least(std::size_t first, Floats words) const {
        auto* const floats = reinterpret_cast<float*>(pixels_ + first);
        Isa::least_words(Isa::held(Floats::load_unaligned(floats)), words).store_unaligned(floats);
    }

    /// The last words may be empty. Their pixels get their own back, if they are this task's.
    FRUSTA_INLINE void put_some(std::size_t first, Floats words) const {
        if (first + half <= end_of_owned_) [[likely]] {
            return keep_least(first, words);
        }
        std::uint64_t each[half];
        std::memcpy(each, &words, sizeof each);
        FRUSTA_KEEP_ROLLED
        for (std::size_t i = first; i < end_of_owned_; ++i) {
            pixels_[i] = each[i - first] < pixels_[i] ? each[i - first] : pixels_[i];
        }
    }

    std::uint64_t* pixels_;
    std::size_t end_of_owned_;
    Ints flip_;
    bool inverts_;
};

FRUSTA_KERNEL static void fill_spans(const RasterTarget& target, const PixelSpans& spans,
                                     std::size_t count) {
    constexpr std::size_t spans_ahead = 8;
    // A short span is over long before its pixels could arrive.
    for (std::size_t i = 0; i < count; ++i) {
        prefetch(target.pixels + spans.offset[i], 0);
        prefetch(target.pixels + spans.offset[i], cache_line);
    }
    SpanFiller filler(target);
    for (std::size_t i = 0; i < count; ++i) {
        filler.fill(spans, i, spans.offset[i + spans_ahead < count ? i + spans_ahead : i]);
    }
}

} // namespace frusta::detail::FRUSTA_ISA
