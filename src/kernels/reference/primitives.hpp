// Reference culling of triangles and lines.
#pragma once

#include "kernels/reference/memory.hpp"

#include <cmath>

namespace frusta::kernels::reference {

/// Twice the signed area. Never fused, so that two equal corners give exactly zero.
template <class Point>
float doubled_area(const Point& a, const Point& b, const Point& c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

inline void store_corners(const Arrays& in, const std::uint8_t* flags, std::size_t count,
                          std::byte* corners) {
    for (std::size_t i = 0; i < count; ++i) {
        const bool close = std::abs(in.x[i]) + std::abs(in.y[i]) <= Corner::remote_pixel;
        const bool remote = (flags[i] & flag::behind) != 0 || (flags[i] != 0 && !close);
        write(corners, i,
              Corner{in.x[i], in.y[i], flags[i] | (remote ? Corner::remote : 0U), in.z[i]});
    }
}

inline KeptPrimitives keep_primitives(const Primitives& in, std::size_t count,
                                      const KeptList& out) {
    KeptPrimitives kept = {0, false};
    for (std::size_t i = 0; i < count; ++i) {
        Corner corners[3] = {};
        std::uint32_t any = 0;
        std::uint32_t all = 0xFF;
        for (std::size_t c = 0; c < in.corners_each; ++c) {
            corners[c] = read<Corner>(in.corners, index_at(in.indices, i * in.corners_each + c));
            any |= corners[c].flags;
            all &= corners[c].flags;
        }
        if (all != 0 || (any & flag::invalid) != 0) {
            continue;
        }
        const bool remote = (any & Corner::remote) != 0;
        const float area = doubled_area(corners[0], corners[1], corners[2]);
        const bool facing = (area > 0 && in.keep_positive) || (area < 0 && in.keep_negative);
        if (in.corners_each == 2 || remote || facing) {
            append(out, kept.count, i);
            kept.any_remote |= remote;
        }
    }
    return kept;
}

} // namespace frusta::kernels::reference
