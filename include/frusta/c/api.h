/* The two marks of a function of the C API. */
#ifndef FRUSTA_C_API_H
#define FRUSTA_C_API_H

#include <frusta/export.h>

#ifdef __cplusplus
#define FRUSTA_C_API extern "C" FRUSTA_API
#else
#define FRUSTA_C_API FRUSTA_API
#endif

/* A function that only fills in a struct is inline, so that it costs no call. The library exports
 * it too, for other languages: it builds these headers with FRUSTA_EXPORT_INLINES, which a
 * generator of bindings should also define. */
#ifdef FRUSTA_EXPORT_INLINES
#define FRUSTA_C_INLINE FRUSTA_C_API
#else
#define FRUSTA_C_INLINE static inline
#endif

#endif
