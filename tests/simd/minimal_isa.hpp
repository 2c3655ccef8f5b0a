// A whole instruction set: SSE2 again, with only what the contract demands.
#pragma once

#define FRUSTA_ISA minimal
#include "simd/defaults.hpp"

namespace frusta::detail::minimal {

struct Isa : Defaults<Isa, xsimd::sse2> {
    static constexpr Backend backend = Backend::sse2;

    static unsigned bits(Mask mask) { return static_cast<unsigned>(_mm_movemask_ps(mask)); }
    static Floats zip_low(Floats a, Floats b) { return _mm_unpacklo_ps(a, b); }
    static Floats zip_high(Floats a, Floats b) { return _mm_unpackhi_ps(a, b); }
    static Ints round_to_ints(Floats values) { return _mm_cvtps_epi32(values); }
    static DoubleHalf widen_low(Floats values) { return _mm_cvtps_pd(values); }
    static DoubleHalf widen_high(Floats values) { return widen_low(_mm_movehl_ps(values, values)); }
    static Floats narrow(DoubleHalf low, DoubleHalf high) {
        return _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
    }
};

} // namespace frusta::detail::minimal
