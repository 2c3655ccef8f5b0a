// The jobs that project doubles, or a subset, to arrays of x, y and depth.
#pragma once

#include "peers/vertex_job.hpp"

namespace bench {

/// The matrix multiplies in double, as that is what doubles are kept for.
struct DoublesJob {
    Camera camera;
    double to_clip[16]; ///< Column by column.
    double to_window[16];
    const double* in; ///< Packed.
    float* out[3];
    std::size_t count;
};

struct SubsetJob {
    Camera camera;
    const float* in[3];
    const std::uint32_t* indices;
    float* out[3];
    std::size_t count;
};

} // namespace bench
