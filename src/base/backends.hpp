// Facts about each backend that hold on any CPU.
#pragma once

#include "base/target.hpp"

#include <frusta/backend.hpp>

namespace frusta::detail {

/// Whether this build has kernels for the backend.
constexpr bool is_built(Backend backend) {
    bool built = backend == Backend::scalar;
#if defined(FRUSTA_SSE2)
    built |= backend == Backend::sse2;
#endif
#if defined(FRUSTA_AVX2)
    built |= backend == Backend::avx2;
#endif
#if defined(FRUSTA_AVX512)
    built |= backend == Backend::avx512;
#endif
#if defined(FRUSTA_NEON)
    built |= backend == Backend::neon;
#endif
#if defined(FRUSTA_WASM)
    built |= backend == Backend::wasm;
#endif
    return built;
}

/// Whether the backend has an instruction for a multiply-add with one rounding.
constexpr bool has_fma(Backend backend) {
    return backend == Backend::avx2 || backend == Backend::avx512 || backend == Backend::neon;
}

/// AVX-512 leaves unfused arithmetic to AVX2's kernels, which give the same bits. Its own would be
/// an eighth of the library.
constexpr bool has_unfused_kernels(Backend backend) {
    return backend != Backend::avx512 || !is_built(Backend::avx2);
}

} // namespace frusta::detail
