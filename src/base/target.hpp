// Which SIMD backends this build has. The compiler is asked, and not the build system, because one
// Apple universal build compiles each file for two processors. CMake reads its answer from here,
// and defines FRUSTA_WITHOUT_NAME for each backend that the user left out.
#pragma once

#if defined(_M_ARM64EC) || defined(__arm64ec__)
// ARM64EC defines the macros of x86-64 but has no AVX, and xsimd has no NEON for it.
#elif defined(__x86_64__) || defined(_M_X64) || defined(__i386__) || defined(_M_IX86)
#define FRUSTA_X86
#if !defined(FRUSTA_WITHOUT_SSE2)
#define FRUSTA_SSE2
#endif
#if !defined(FRUSTA_WITHOUT_AVX2)
#define FRUSTA_AVX2
#endif
// These kernels count on 32 registers, and 32-bit mode has 8.
#if !defined(FRUSTA_WITHOUT_AVX512) && !defined(__i386__) && !defined(_M_IX86)
#define FRUSTA_AVX512
#endif
#elif (defined(__AARCH64EL__) || defined(_M_ARM64)) && !defined(FRUSTA_WITHOUT_NEON)
#define FRUSTA_NEON
#elif defined(__EMSCRIPTEN__) && !defined(FRUSTA_WITHOUT_WASM)
#define FRUSTA_WASM
#endif
