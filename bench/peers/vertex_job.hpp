// The job of the peers that project vertices or cull them, each in the layouts that it chooses.
#pragma once

#include "registry.hpp"

#include <cstdint>

namespace bench {

/// The value is the number of floats from one element to the next.
enum class Layout : std::uint8_t { planar = 1, packed = 3, vec4 = 4, vertex32 = 8 };

enum class Work : std::uint8_t {
    project,
    project_streaming, ///< With hand-placed streaming stores.
    flags,
    instances,
    instances_with_flags, ///< And with summaries.
    visible,
    triangles,
    copy,
};

/// Clip depth is 0..1 and clip y is up. `pixel = clip / w * scale + offset`.
struct alignas(32) Camera {
    float matrix[16]; ///< Column by column.
    float scale[4];
    float offset[4];
    float planes[6][4];
    float to_window[16]; ///< `matrix` with the scale and offset multiplied in.
};

/// An array of `vec4` starts on a cache line. In a layout other than planar, `in[0]` and `out[0]`
/// are the whole array, and a visible point's index is the fourth word of its element.
struct Job {
    Camera camera = {};
    const float* in[3] = {};
    float* out[3] = {};
    std::size_t count = 0;
    std::uint8_t* flags = nullptr;
    std::uint32_t* kept = nullptr;
    const float* models = nullptr; ///< 4x4, column by column.
    std::size_t instances = 0;
    std::uint8_t* summaries = nullptr; ///< The OR, then the AND, of each instance's flags.
    const std::uint32_t* indices = nullptr;
    std::size_t triangles = 0;
};

struct Peer {
    Work work;
    Layout in;
    Layout out;
    PeerCall<Job> run;
};

} // namespace bench
