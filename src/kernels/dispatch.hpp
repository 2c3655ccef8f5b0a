// From the caller's Options to the kernels that run.
#pragma once

#include "base/target.hpp"
#include "kernels/family.hpp"

#include <frusta/options.hpp>
#include <frusta/result.hpp>

namespace frusta::detail {

/// Checks `options`, and settles `Backend::automatic` and `Arithmetic::fastest`. All code below
/// the public calls takes options that have been through this.
Result<Options> resolve(const Options& options) noexcept;

template <class Kernels>
const Kernels& kernels_for(const Options& resolved) {
    const Arithmetic arithmetic = resolved.arithmetic;
    switch (resolved.backend) {
#if defined(FRUSTA_AVX512)
    case Backend::avx512:
        return built_for<Kernels, Backend::avx512>(arithmetic);
#endif
#if defined(FRUSTA_X86)
    case Backend::avx2:
        return built_for<Kernels, Backend::avx2>(arithmetic);
    case Backend::sse2:
        return built_for<Kernels, Backend::sse2>(arithmetic);
#elif defined(FRUSTA_NEON)
    case Backend::neon:
        return built_for<Kernels, Backend::neon>(arithmetic);
#elif defined(FRUSTA_WASM)
    case Backend::wasm:
        return built_for<Kernels, Backend::wasm>(arithmetic);
#endif
    default:
        return built_for<Kernels, Backend::scalar>(arithmetic);
    }
}

} // namespace frusta::detail
