// Marks a function that JavaScript calls by `name`.
#pragma once

#if defined(__wasm__)
#define EXPORT(name) extern "C" __attribute__((export_name(#name)))
#else // For linters, which read these files as the host's.
#define EXPORT(name) extern "C"
#endif
