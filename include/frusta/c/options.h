/* How a batch call runs, and where a handle's memory comes from. */
#ifndef FRUSTA_C_OPTIONS_H
#define FRUSTA_C_OPTIONS_H

#include <frusta/c/api.h>

#include <stddef.h>
#include <stdint.h>

/* A set of kernels: see `frusta::Backend`. */
enum {
    FRUSTA_BACKEND_AUTOMATIC = 0,
    FRUSTA_BACKEND_SCALAR = 1,
    FRUSTA_BACKEND_SSE2 = 2,
    FRUSTA_BACKEND_AVX2 = 3,
    FRUSTA_BACKEND_AVX512 = 4,
    FRUSTA_BACKEND_NEON = 5,
    FRUSTA_BACKEND_WASM = 6
};
/* Whether a multiplication and an addition round once or twice: see `frusta::Arithmetic`. */
enum { FRUSTA_ARITHMETIC_FASTEST = 0, FRUSTA_ARITHMETIC_FUSED = 1, FRUSTA_ARITHMETIC_UNFUSED = 2 };
/* Whether stores bypass the cache: see `frusta::Streaming`. */
enum { FRUSTA_STREAMING_AUTOMATIC = 0, FRUSTA_STREAMING_NEVER = 1, FRUSTA_STREAMING_ALWAYS = 2 };

/* The backends that this CPU can run, from the scalar one at index 0 to the best. Past the last,
 * FRUSTA_BACKEND_AUTOMATIC. */
FRUSTA_C_API uint32_t frusta_available_backend(size_t index);

/* A static string, such as "avx2". Never null. */
FRUSTA_C_API const char* frusta_backend_name(uint32_t backend);
FRUSTA_C_API const char* frusta_arithmetic_name(uint32_t arithmetic);

/* One part of a call, which `parallel_for` is given to run. */
typedef void (*frusta_task)(void* job, size_t index);

/* Zero is every member's default, and a null pointer to options means all the defaults. */
typedef struct frusta_options {
    uint32_t struct_size;
    uint32_t backend;    /* FRUSTA_BACKEND_... */
    uint32_t arithmetic; /* FRUSTA_ARITHMETIC_... */
    uint32_t streaming;  /* FRUSTA_STREAMING_... */
    /* Must call `task(job, i)` once for each i below `count`, on any threads, and return when all
     * have returned. Null keeps every call on the calling thread. */
    void (*parallel_for)(void* context, size_t count, frusta_task task, void* job);
    void* parallel_context; /* Must outlive any handle made with these options. */
    size_t workers;         /* How many threads `parallel_for` uses, or 0 if that is not known. */
} frusta_options;

/* Set both functions or neither. A null pointer to an allocator means `operator new`. */
typedef struct frusta_allocator {
    uint32_t struct_size;
    void* (*allocate)(void* context, size_t bytes, size_t alignment); /* Null on failure. */
    /* Gets the size and alignment that the block was allocated with. */
    void (*deallocate)(void* context, void* block, size_t bytes, size_t alignment);
    void* context; /* Must outlive the handle. */
} frusta_allocator;

#endif
