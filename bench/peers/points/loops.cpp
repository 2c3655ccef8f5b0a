// A careful z-buffer: a block is projected by a loop that vectorises, and then each point's word
// of depth and index goes into its pixel with no branch, after a prefetch.
#include "job.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace bench {
namespace {

constexpr std::size_t draw_block = 512;
constexpr std::size_t draw_ahead = 32;

/// A point out of view gets the spare pixel after the image.
void find_pixels(const StagedDrawJob& job, const float* __restrict points, std::size_t count,
                 std::uint32_t* __restrict pixels, float* __restrict depths) {
    const float half_width = static_cast<float>(job.width) / 2;
    const float half_height = static_cast<float>(job.height) / 2;
    const auto width = static_cast<std::int32_t>(job.width);
    const auto height = static_cast<std::int32_t>(job.height);
    for (std::size_t i = 0; i < count; ++i) {
        const auto clip = [&](std::size_t row) {
            const float* m = job.matrix + row;
            return m[12] + m[0] * points[3 * i] + m[4] * points[3 * i + 1] +
                   m[8] * points[3 * i + 2];
        };
        const float inv_w = 1 / clip(3);
        const float x = clip(0) * inv_w;
        const float y = clip(1) * inv_w;
        depths[i] = clip(2) * inv_w;
        const int seen = int{inv_w > 0} & int{std::abs(x) <= 1} & int{std::abs(y) <= 1} &
                         int{depths[i] >= 0} & int{depths[i] <= 1};
        const auto if_seen = [&](float value) {
            return static_cast<std::int32_t>(
                std::bit_cast<float>(std::bit_cast<int>(value) & -seen));
        };
        const std::int32_t column = std::min(if_seen(half_width + x * half_width), width - 1);
        const std::int32_t row = std::min(if_seen(half_height - y * half_height), height - 1);
        pixels[i] =
            static_cast<std::uint32_t>(row * width + column + (width * height & (seen - 1)));
    }
}

[[gnu::flatten]] std::size_t draw_staged(const StagedDrawJob& shared) {
    const StagedDrawJob job = shared;
    const std::size_t size = std::size_t{job.width} * job.height;
    constexpr auto far_bits = std::bit_cast<std::uint32_t>(std::numeric_limits<float>::infinity());
    std::fill_n(job.words, size, std::uint64_t{far_bits} << 32 | ~0U);
    std::uint32_t pixels[draw_block + draw_ahead] = {};
    float depths[draw_block];
    for (std::size_t first = 0; first < job.count; first += draw_block) {
        const std::size_t count = std::min(draw_block, job.count - first);
        find_pixels(job, job.points + 3 * first, count, pixels, depths);
        for (std::size_t i = 0; i < draw_ahead; ++i) {
            __builtin_prefetch(job.words + pixels[i]);
        }
        for (std::size_t i = 0; i < count; ++i) {
            __builtin_prefetch(job.words + pixels[i + draw_ahead]);
            const std::uint64_t word =
                std::uint64_t{std::bit_cast<std::uint32_t>(depths[i])} << 32 | (first + i);
            const std::uint64_t held = job.words[pixels[i]];
            job.words[pixels[i]] = word < held ? word : held;
        }
    }
    for (std::size_t i = 0; i < size; ++i) {
        job.depth[i] = std::bit_cast<float>(static_cast<std::uint32_t>(job.words[i] >> 32));
        job.index[i] = static_cast<std::uint32_t>(job.words[i]);
    }
    return size;
}

const PeerFamily point_loops([](const Registry& registry) {
    registry.add("staged loop", draw_staged);
});

} // namespace
} // namespace bench
