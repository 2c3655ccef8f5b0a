// Plain loops that keep the points of a sweep which a real camera sees.
#include "job.hpp"
#include "peers/compaction.hpp"
#include "peers/registry.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

struct CameraPoint {
    float x, y, z;
};

struct LensPixel {
    float x, y;
};

CameraPoint to_camera(const DistortedJob& job, std::size_t i) {
    const float* p = job.points + 4 * i;
    const auto times = [&](const float* row) {
        return row[3] + row[0] * p[0] + row[1] * p[1] + row[2] * p[2];
    };
    return {times(job.pose[0]), times(job.pose[1]), times(job.pose[2])};
}

std::uint32_t is_in_cone(const DistortedJob& job, const CameraPoint& p) {
    return static_cast<std::uint32_t>(p.z > 0) &
           static_cast<std::uint32_t>(p.x * p.x + p.y * p.y < job.cone * p.z * p.z);
}

std::uint32_t is_in_image(const DistortedJob& job, const LensPixel& p) {
    return static_cast<std::uint32_t>(std::abs(p.x - (job.width - 1) / 2) <= job.width / 2) &
           static_cast<std::uint32_t>(std::abs(p.y - (job.height - 1) / 2) <= job.height / 2);
}

/// The angle off the axis over the distance from it, for a point ahead. It halves the angle, so
/// that one polynomial serves with no branch; the C library's arctangent would not vectorise.
float angle_per_aside(const CameraPoint& p) {
    const float squared = p.x * p.x + p.y * p.y;
    const float inverse = 1 / (p.z + __builtin_sqrtf(squared + p.z * p.z));
    const float s = squared * inverse * inverse;
    float sum = 0.00292069109f;
    for (const float term : {-0.016367923f, 0.0432118519f, -0.0755221344f, 0.106660042f,
                             -0.142110552f, 0.199937728f, -0.333331527f, 1.0f}) {
        sum = sum * s + term;
    }
    return 2 * sum * inverse;
}

template <LensTerms Terms>
LensPixel through_lens(const DistortedJob& job, const CameraPoint& p) {
    const float* k = job.k;
    const float inverse = Terms == LensTerms::fisheye ? angle_per_aside(p) : 1 / p.z;
    float x = p.x * inverse;
    float y = p.y * inverse;
    const float s = x * x + y * y;
    if constexpr (Terms == LensTerms::fisheye) {
        const float scale = 1 + s * (k[0] + s * (k[1] + s * (k[2] + s * k[3])));
        x *= scale;
        y *= scale;
    } else if constexpr (Terms != LensTerms::none) {
        float scale = 1 + s * (k[0] + s * (k[1] + s * k[4]));
        if constexpr (Terms != LensTerms::five) {
            scale /= 1 + s * (k[5] + s * (k[6] + s * k[7]));
        }
        scale += 2 * k[2] * y + 2 * k[3] * x;
        x = x * scale + k[3] * s;
        y = y * scale + k[2] * s;
    }
    if constexpr (Terms == LensTerms::fourteen) {
        x += s * (k[8] + s * k[9]);
        y += s * (k[10] + s * k[11]);
        const float inv_w = 1 / (job.tilt[2][0] * x + job.tilt[2][1] * y + job.tilt[2][2]);
        y = (job.tilt[1][0] * x + job.tilt[1][1] * y) * inv_w;
        x = job.tilt[0][0] * x * inv_w;
    }
    return {job.intrinsics.fx * x + job.intrinsics.cx, job.intrinsics.fy * y + job.intrinsics.cy};
}

template <LensTerms Terms>
[[gnu::flatten]] std::size_t branch_on_each(const DistortedJob& shared) {
    const DistortedJob job = shared;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < job.count; ++i) {
        const CameraPoint p = to_camera(job, i);
        if (p.z > 0 && is_in_cone(job, p) != 0) {
            const LensPixel pixel = through_lens<Terms>(job, p);
            if (is_in_image(job, pixel) != 0) {
                job.x[kept] = pixel.x;
                job.y[kept] = pixel.y;
                job.depth[kept] = p.z;
                job.index[kept++] = static_cast<std::uint32_t>(i);
            }
        }
    }
    return kept;
}

/// Scans come in runs. So a block with nothing in the cone is skipped, the others are projected
/// whole and straight into the output, and only a block that is partly in view is then compacted.
template <LensTerms Terms, std::size_t Block>
[[gnu::flatten]] std::size_t skip_blocks(const DistortedJob& shared) {
    const DistortedJob job = shared;
    alignas(64) float camera[3][Block];
    alignas(64) std::uint32_t marks[Block];
    std::size_t total = 0;
    for (std::size_t first = 0; first < job.count; first += Block) {
        const std::size_t count = std::min(Block, job.count - first);
        for (std::size_t i = 0; i < count; ++i) {
            const CameraPoint p = to_camera(job, first + i);
            camera[0][i] = p.x;
            camera[1][i] = p.y;
            camera[2][i] = p.z;
            marks[i] = is_in_cone(job, p);
        }
        if (count_marked(marks, count) == 0) {
            continue;
        }
        float* const x = job.x + total;
        float* const y = job.y + total;
        float* const depth = job.depth + total;
        std::uint32_t* const index = job.index + total;
#if defined(__clang__)
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
        for (std::size_t i = 0; i < count; ++i) {
            const LensPixel pixel =
                through_lens<Terms>(job, {camera[0][i], camera[1][i], camera[2][i]});
            x[i] = pixel.x;
            y[i] = pixel.y;
            depth[i] = camera[2][i];
            index[i] = static_cast<std::uint32_t>(first) + static_cast<std::uint32_t>(i);
            marks[i] &= is_in_image(job, pixel);
        }
        const std::size_t kept = count_marked(marks, count);
        if (kept != 0 && kept != count) {
            list_marked(marks, first, count, index);
            for (std::size_t i = 0; i < kept; ++i) {
                x[i] = x[index[i] - first];
                y[i] = y[index[i] - first];
                depth[i] = depth[index[i] - first];
            }
        }
        total += kept;
    }
    return total;
}

template <LensTerms Terms, std::size_t Block>
std::size_t in_blocks_of(const DistortedJob& job) {
    if constexpr (Block == 1) {
        return branch_on_each<Terms>(job);
    } else {
        return skip_blocks<Terms, Block>(job);
    }
}

template <std::size_t Block>
std::size_t for_any_lens(const DistortedJob& job) {
    constexpr PeerCall<DistortedJob> loops[] = {
        in_blocks_of<LensTerms::none, Block>, in_blocks_of<LensTerms::five, Block>,
        in_blocks_of<LensTerms::eight, Block>, in_blocks_of<LensTerms::fourteen, Block>,
        in_blocks_of<LensTerms::fisheye, Block>};
    return loops[static_cast<std::size_t>(job.terms)](job);
}

const PeerFamily lens_loops([](const Registry& registry) {
    registry.add("plain loop, branching", for_any_lens<1>);
    registry.add("two-pass loop, short blocks", for_any_lens<64>);
    registry.add("two-pass loop", for_any_lens<128>);
});

} // namespace
} // namespace bench
