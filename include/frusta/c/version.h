/* The version of these headers, and of the library that is running. */
#ifndef FRUSTA_C_VERSION_H
#define FRUSTA_C_VERSION_H

#include <frusta/c/api.h>

#include <stdint.h>

/* The parts of the version of these headers. */
#define FRUSTA_VERSION_MAJOR 1
#define FRUSTA_VERSION_MINOR 2
#define FRUSTA_VERSION_PATCH 0
/* All three in one number, for comparisons: 1.2.3 would be 10203. */
#define FRUSTA_VERSION                                                                             \
    (FRUSTA_VERSION_MAJOR * 10000 + FRUSTA_VERSION_MINOR * 100 + FRUSTA_VERSION_PATCH)

/* The library's own FRUSTA_VERSION. A program needs the same major version, and a minor version at
 * least that of the headers that it was built with. */
FRUSTA_C_API uint32_t frusta_version(void);

#endif
