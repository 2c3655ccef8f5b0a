/* FRUSTA_C_API marks a function of the C API. */
#ifndef FRUSTA_C_API_H
#define FRUSTA_C_API_H

#include <frusta/export.h>

#ifdef __cplusplus
#define FRUSTA_C_API extern "C" FRUSTA_API
#else
#define FRUSTA_C_API FRUSTA_API
#endif

#endif
