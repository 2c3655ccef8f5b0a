// What the library asks of the compiler's inliner, in each compiler's words.
#pragma once

#if defined(_MSC_VER) && !defined(__clang__)
#define FRUSTA_NOINLINE __declspec(noinline)
#define FRUSTA_ALWAYS_INLINE __forceinline
#else
#define FRUSTA_NOINLINE [[gnu::noinline]]
#define FRUSTA_ALWAYS_INLINE [[gnu::always_inline]] inline
#endif
