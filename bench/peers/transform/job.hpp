// The jobs that multiply interleaved vertices by a matrix, with no divide.
#pragma once

#include "peers/registry.hpp"

namespace bench {

/// Each element is `InFloats` or `OutFloats` long, and starts with its vector. The rest of an
/// output element is not to be written. Nothing may be touched beyond the last element.
template <std::size_t InFloats, std::size_t OutFloats, std::size_t Rows, bool Translates>
struct TransformJob {
    static constexpr std::size_t in_floats = InFloats;
    static constexpr std::size_t out_floats = OutFloats;
    static constexpr std::size_t rows = Rows;
    static constexpr bool translates = Translates;

    alignas(32) float matrix[16]; ///< Column by column.
    const float* in;
    float* out;
    std::size_t count;
};

using AffineJob = TransformJob<3, 3, 3, true>;
using ToClipJob = TransformJob<3, 4, 4, true>;

/// The normals of vertices that hold a position, a normal and texture coordinates.
using DirectionsJob = TransformJob<8, 8, 3, false>;

} // namespace bench
