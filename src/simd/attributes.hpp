// What SIMD code asks of the compiler.
//
// FRUSTA_KERNEL marks a loop's function: everything that it calls is inlined into it. FRUSTA_INLINE
// marks those callees.
#pragma once

#if defined(_MSC_VER) && !defined(__clang__)
#define FRUSTA_INLINE __forceinline
#define FRUSTA_KERNEL __declspec(noinline)
#define FRUSTA_UNROLL
#define FRUSTA_KEEP_ROLLED
#elif defined(__OPTIMIZE__)
// GCC's flatten reaches every depth unless always_inline is in its way; Clang's reaches one level.
#if defined(__clang__)
#define FRUSTA_INLINE [[gnu::always_inline]] inline
#else
#define FRUSTA_INLINE inline
#endif
#define FRUSTA_KERNEL [[gnu::flatten, gnu::noinline]]
#define FRUSTA_UNROLL _Pragma("GCC unroll 16")
#define FRUSTA_KEEP_ROLLED _Pragma("GCC unroll 1")
#else
#define FRUSTA_INLINE inline
#define FRUSTA_KERNEL
#define FRUSTA_UNROLL
#define FRUSTA_KEEP_ROLLED
#endif
