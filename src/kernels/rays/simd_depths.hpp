// A depth image's values, as floats.
#pragma once

#include "kernels/calibrated/simd_warp.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// `width` unsigned 16-bit values, at any address.
FRUSTA_INLINE Ints load_unsigned_shorts(const std::byte* from) {
#if defined(__AVX512F__)
    return _mm512_cvtepu16_epi32(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
#elif defined(__AVX2__)
    return _mm256_cvtepu16_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
#else
    std::uint16_t shorts[width];
    std::memcpy(shorts, from, sizeof(shorts));
    return Ints::load_unaligned(shorts);
#endif
}

FRUSTA_INLINE Floats nan_where(Mask holes, Floats values) {
#if defined(__AVX512F__)
    return xsimd::select(holes, quiet_nans(), values);
#else
    return values | std::bit_cast<Floats>(holes); // All ones are a NaN, and cheaper than a choice.
#endif
}

/// `Value` is `std::uint16_t` or `float`. Spare lanes hold 0, which is a hole.
template <class Value, class Batch>
FRUSTA_INLINE Floats load_depths(Batch batch, const std::byte* first) {
    const std::byte* from = first + batch.first * sizeof(Value);
    [[maybe_unused]] std::byte padded[width * sizeof(Value)] = {};
    if constexpr (!Batch::whole) {
        std::memcpy(padded, from, batch.count * sizeof(Value));
        from = padded;
    }
    if constexpr (std::is_same_v<Value, float>) {
        return Floats::load_unaligned(reinterpret_cast<const float*>(from));
    } else {
        return xsimd::to_float(load_unsigned_shorts(from));
    }
}

} // namespace frusta::detail::FRUSTA_ISA
