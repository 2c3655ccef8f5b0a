// What the library asks of the optimiser, in each compiler's words.
#pragma once

#if defined(_MSC_VER) && !defined(__clang__)
#define FRUSTA_NOINLINE __declspec(noinline)
#define FRUSTA_ALWAYS_INLINE __forceinline
#define FRUSTA_LIKELY(condition) (condition)
#else
#define FRUSTA_NOINLINE [[gnu::noinline]]
#define FRUSTA_ALWAYS_INLINE [[gnu::always_inline]] inline
/// Unlike [[likely]], this reaches each term of a long condition.
#define FRUSTA_LIKELY(condition) __builtin_expect(condition, 1)
#endif
