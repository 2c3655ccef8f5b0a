// Loops for the vectoriser, direct and staged. All have the viewport in their matrix.
#include "job.hpp"

#include <algorithm>

namespace bench {
namespace {

constexpr std::size_t staged_block = 256;

/// `read(i, axis)` gives a coordinate.
template <class Real, class Read>
[[gnu::noinline]] void project_read(const Real* __restrict matrix, Read read, float* __restrict x,
                                    float* __restrict y, float* __restrict depth,
                                    std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const Real p[3] = {read(i, 0), read(i, 1), read(i, 2)};
        const auto row = [&](std::size_t k) {
            const Real* m = matrix + k;
            return static_cast<float>(m[12] + m[0] * p[0] + m[4] * p[1] + m[8] * p[2]);
        };
        const float inv_w = 1 / row(3);
        x[i] = row(0) * inv_w;
        y[i] = row(1) * inv_w;
        depth[i] = row(2) * inv_w;
    }
}

enum class Reading { direct, staged };

template <Reading How, class Real, class Read>
std::size_t project_all(const Real* matrix, Read read, float* const* out, std::size_t total) {
    if constexpr (How == Reading::direct) {
        project_read(matrix, read, out[0], out[1], out[2], total);
        return total;
    }
    alignas(64) Real staged[3][staged_block + 16];
    for (std::size_t first = 0; first < total; first += staged_block) {
        const std::size_t count = std::min(staged_block, total - first);
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                staged[axis][i] = read(first + i, axis);
            }
        }
        project_read(
            matrix, [&staged](std::size_t i, std::size_t axis) { return staged[axis][i]; },
            out[0] + first, out[1] + first, out[2] + first, count);
    }
    return total;
}

template <Reading How>
std::size_t project_doubles(const DoublesJob& job) {
    const auto read = [in = job.in](std::size_t i, std::size_t axis) { return in[3 * i + axis]; };
    return project_all<How>(job.to_window, read, job.out, job.count);
}

/// The compiler uses its gather instructions only for signed 32-bit indices.
template <Reading How, class Index>
std::size_t project_subset(const SubsetJob& job) {
    const auto read = [x = job.in[0], y = job.in[1], z = job.in[2],
                       indices = reinterpret_cast<const Index*>(job.indices)](std::size_t i,
                                                                              std::size_t axis) {
        return (axis == 0 ? x : axis == 1 ? y : z)[indices[i]];
    };
    return project_all<How>(job.camera.to_window, read, job.out, job.count);
}

const PeerFamily careful_inputs([](const Registry& registry) {
    registry.add("plain loop", project_doubles<Reading::direct>);
    registry.add("plain loop, staged", project_doubles<Reading::staged>);
    registry.add("plain loop", project_subset<Reading::direct, std::uint32_t>);
    registry.add("plain loop, signed indices", project_subset<Reading::direct, std::int32_t>);
    registry.add("plain loop, staged", project_subset<Reading::staged, std::uint32_t>);
});

} // namespace
} // namespace bench
