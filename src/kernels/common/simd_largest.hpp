// The scan that checks indices and matrices before anything is written.
#pragma once

#include "kernels/common/simd.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// The largest of `word & mask`.
template <class Word>
FRUSTA_KERNEL std::uint32_t largest_word(const std::byte* first, std::size_t count, Word mask) {
    using Words = xsimd::batch<Word, Isa::Arch>;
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

} // namespace frusta::detail::FRUSTA_ISA
