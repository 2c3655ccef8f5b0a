/* The whole C API. It is C99, and binary-stable: see docs/c-api.md.
 *
 * Each call has the meaning, the limits and the bits of the C++ call that it is named after. A call
 * that returns an error has written nothing. No pointer may be null unless its comment says so. */
#ifndef FRUSTA_FRUSTA_H
#define FRUSTA_FRUSTA_H

#include <frusta/c/buffers.h>
#include <frusta/c/cameras.h>
#include <frusta/c/culling.h>
#include <frusta/c/error.h>
#include <frusta/c/geometry.h>
#include <frusta/c/options.h>
#include <frusta/c/projection.h>
#include <frusta/c/version.h>

#endif
