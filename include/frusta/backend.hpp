// Which kernels run, and how they round.
#pragma once

#include <frusta/detail/last_value.hpp>
#include <frusta/export.h>

#include <cstdint>
#include <span>

namespace frusta {

/// A set of kernels. Under one `Arithmetic`, all give the same bits.
enum class Backend : std::uint8_t {
    /// The best that this CPU has, or the one named by the environment variable FRUSTA_BACKEND,
    /// which is read once, on first use.
    automatic = 0,
    scalar = 1, ///< The reference kernels.
    sse2 = 2,   ///< Every x86-64 CPU has it.
    avx2 = 3,   ///< With FMA and F16C.
    avx512 = 4, ///< F, CD, DQ, BW and VL.
    neon = 5,   ///< AArch64.
    wasm = 6,   ///< WebAssembly with 128-bit SIMD.
};
template <>
inline constexpr auto detail::last_value<Backend> = Backend::wasm;

/// Whether a multiplication and an addition round once or twice.
enum class Arithmetic : std::uint8_t {
    fastest = 0, ///< `fused` on SIMD backends that have FMA, otherwise `unfused`.
    fused = 1,   ///< The same bits on every CPU with FMA. An error on `sse2` and `wasm`.
    unfused = 2, ///< The same bits on every CPU.
};
template <>
inline constexpr auto detail::last_value<Arithmetic> = Arithmetic::unfused;

/// The backends that this CPU and operating system can run, from `scalar` to the best.
FRUSTA_API std::span<const Backend> available_backends() noexcept;

/// The enumerator's own spelling, as a static string.
FRUSTA_API const char* name(Backend backend) noexcept;
FRUSTA_API const char* name(Arithmetic arithmetic) noexcept;

} // namespace frusta
