// Prefetching, for plain code. Kernels have their own in simd/batch.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

namespace frusta::detail {

/// Asks for the line `distance` bytes on. It never faults, so that line need not exist.
inline void prefetch_line([[maybe_unused]] const void* place,
                          [[maybe_unused]] std::size_t distance = 0) {
#if defined(__GNUC__)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave its array
    __builtin_prefetch(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(place) + distance));
    __asm__ volatile(""); // GCC drops a call to a function that does nothing but prefetch.
#endif
}

} // namespace frusta::detail
