// Which SIMD kernels this build has. The compiler is asked, and not the build system, because one
// Apple universal build compiles each file for two processors. CMake reads its answer from here.
#pragma once

#if defined(FRUSTA_SCALAR_ONLY) || defined(_M_ARM64EC) || defined(__arm64ec__)
// ARM64EC defines the macros of x86-64 but has no AVX, and xsimd has no NEON for it.
#elif defined(__x86_64__) || defined(_M_X64)
#define FRUSTA_X86
#define FRUSTA_AVX512
#elif defined(__i386__) || defined(_M_IX86)
#define FRUSTA_X86 // Without AVX-512, whose kernels count on 32 registers. This mode has 8.
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define FRUSTA_NEON
#elif defined(__EMSCRIPTEN__)
#define FRUSTA_WASM
#endif
