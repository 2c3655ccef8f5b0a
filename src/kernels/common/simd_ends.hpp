// The end of a run, in any layout. The code is long and runs once in a call, so the loops over
// vertices take only whole batches, and all share this one copy of it.
#pragma once

#include "kernels/common/simd_any_readers.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// For the formats that decode to floats, and for those that decode to doubles.
Quad read_last_floats(const Vertices& in, Partial batch);
Four<Doubles> read_last_doubles(const Vertices& in, Partial batch);

void write_last(const AnyOutputs& out, Partial batch, const Quad& values);
void write_last_flags(const AnyOutputs& out, Partial batch, const Ints& flags);

template <class Projecting>
FRUSTA_INLINE Quad clip_of_last(const Vertices& in, Partial batch, const Projecting& projecting) {
    return holds_doubles(in.format)
               ? multiplied(in.matrix, read_last_doubles(in, batch), projecting.shape())
               : projecting.to_clip(read_last_floats(in, batch));
}

} // namespace frusta::detail::FRUSTA_ISA
