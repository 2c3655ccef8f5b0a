// Plain loops from a depth image to points.
#include "job.hpp"
#include "peers/registry.hpp"

#include <bit>

namespace bench {
namespace {

/// `Step` is the floats from one x to the next. Packed points use only `x`.
template <std::size_t Step, bool Posed>
void lift_row(const DepthImageJob& job, const std::uint16_t* __restrict depths, float down,
              float* __restrict x, float* __restrict y, float* __restrict z) {
    const float inv_fx = 1 / job.intrinsics.fx;
    for (int column = 0; column < static_cast<int>(job.width); ++column) {
        const auto i = static_cast<std::size_t>(column);
        // A hole is made a NaN through its bits, since a choice between floats would not vectorise.
        const std::uint32_t hole = depths[i] == 0 ? 0x7FC00000U : 0U;
        const auto depth = std::bit_cast<float>(
            std::bit_cast<std::uint32_t>(static_cast<float>(depths[i]) * job.scale) | hole);
        const float across = (static_cast<float>(column) - job.intrinsics.cx) * inv_fx;
        const auto world = [&](const float* row) {
            return (row[0] * across + (row[1] * down + row[2])) * depth + row[3];
        };
        const float point[] = {Posed ? world(job.to_world[0]) : across * depth,
                               Posed ? world(job.to_world[1]) : down * depth,
                               Posed ? world(job.to_world[2]) : depth};
        x[Step * i] = point[0];
        (Step == 1 ? y[i] : x[Step * i + 1]) = point[1];
        (Step == 1 ? z[i] : x[Step * i + 2]) = point[2];
    }
}

template <std::size_t Step, bool Posed>
[[gnu::flatten]] std::size_t lift_rows(const DepthImageJob& shared) {
    const DepthImageJob job = shared;
    const std::size_t count = job.width * job.height;
    for (std::size_t row = 0; row < job.height; ++row) {
        const float down = (static_cast<float>(row) - job.intrinsics.cy) / job.intrinsics.fy;
        float* const first = job.out + Step * row * job.width;
        lift_row<Step, Posed>(job, job.depths + row * job.width, down, first,
                              Step == 1 ? first + count : nullptr,
                              Step == 1 ? first + 2 * count : nullptr);
    }
    return count;
}

std::size_t lift_any_image(const DepthImageJob& job) {
    if (job.packed) {
        return job.posed ? lift_rows<3, true>(job) : lift_rows<3, false>(job);
    }
    return job.posed ? lift_rows<1, true>(job) : lift_rows<1, false>(job);
}

const PeerFamily depth_loops([](const Registry& registry) {
    registry.add("plain loop", lift_any_image);
});

} // namespace
} // namespace bench
