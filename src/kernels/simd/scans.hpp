// The passes that check indices and matrices before anything is written.
#pragma once

#include "kernels/simd/batch.hpp"

namespace frusta::kernels::simd {

/// The largest of `word & mask`.
template <class V, class Word>
FRUSTA_KERNEL std::uint32_t largest_word(const std::byte* first, std::size_t count, Word mask) {
    using Words = xsimd::batch<Word, typename V::Arch>;
    auto at = [&](std::size_t i) {
        return Words::load_unaligned(reinterpret_cast<const Word*>(first) + i) & Words(mask);
    };
    Word lanes[Words::size] = {};
    if (count < Words::size) {
        std::memcpy(lanes, first, count * sizeof(Word));
    } else {
        // Two chains, to hide the latency of max. The last load may overlap earlier ones.
        Words even = at(0);
        Words odd = at(count - Words::size);
        for (std::size_t i = Words::size; i + 2 * Words::size <= count; i += 2 * Words::size) {
            even = xsimd::max(even, at(i));
            odd = xsimd::max(odd, at(i + Words::size));
        }
        if (count >= 2 * Words::size) {
            even = xsimd::max(even, at(count - 2 * Words::size));
        }
        xsimd::max(even, odd).store_unaligned(lanes);
    }
    std::uint32_t largest = 0;
    for (const Word lane : lanes) {
        const std::uint32_t word = lane & mask;
        largest = word > largest ? word : largest;
    }
    return largest;
}

template <class V>
std::uint32_t largest_index(const IndexArray& indices, std::size_t count) {
    return indices.width == 2 ? largest_word<V, std::uint16_t>(indices.first, count, 0xFFFF)
                              : largest_word<V, std::uint32_t>(indices.first, count, 0xFFFFFFFF);
}

template <class V>
std::uint32_t largest_magnitude(const std::byte* floats, std::size_t count) {
    return largest_word<V, std::uint32_t>(floats, count, 0x7FFFFFFF);
}

} // namespace frusta::kernels::simd
