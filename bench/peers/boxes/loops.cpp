// Loops for the vectoriser, which mark a block of boxes and then list the marked ones.
#include "job.hpp"
#include "peers/compaction.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

/// For each plane, the arrays that hold the corner farthest inside it, picked once for all boxes.
struct InnerCorners {
    const float* of[6][3] = {};

    InnerCorners(const PlanarBoxesJob& job, std::size_t first) {
        for (std::size_t plane = 0; plane < 6; ++plane) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                of[plane][axis] = (job.planes[plane][axis] > 0 ? job.max : job.min)[axis] + first;
            }
        }
    }
};

/// Tests `Together` planes in each pass over the block.
template <std::size_t Together>
void mark_by_plane(const PlanarBoxesJob& job, std::size_t first, std::size_t count,
                   std::uint32_t* __restrict marks) {
    const InnerCorners corners(job, first);
#pragma GCC unroll 6
    for (std::size_t pass = 0; pass < 6; pass += Together) {
        for (std::size_t i = 0; i < count; ++i) {
            std::uint32_t inside = pass == 0 ? 1 : marks[i];
#pragma GCC unroll 6
            for (std::size_t k = 0; k < Together; ++k) {
                const float* p = job.planes[pass + k];
                const float* const* corner = corners.of[pass + k];
                const float distance =
                    p[3] + p[0] * corner[0][i] + p[1] * corner[1][i] + p[2] * corner[2][i];
                inside &= static_cast<std::uint32_t>(distance >= 0);
            }
            marks[i] = inside;
        }
    }
}

/// Copies a block to planar arrays first.
template <std::size_t Together>
void mark_staged(const PackedBoxesJob& job, std::size_t first, std::size_t count,
                 std::uint32_t* __restrict marks) {
    // Compilers shuffle across three floats well and six badly, so corners are split first.
    alignas(64) float corners[3][2 * marked_block + 16];
    alignas(64) float staged[6][marked_block + 16];
    const float* from = job.corners + 6 * first;
    for (std::size_t i = 0; i < 2 * count; ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            corners[axis][i] = from[3 * i + axis];
        }
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < count; ++i) {
            // NOLINTBEGIN(clang-analyzer-core.uninitialized.Assign): the loop above set them
            staged[axis][i] = corners[axis][2 * i];
            staged[3 + axis][i] = corners[axis][2 * i + 1];
            // NOLINTEND(clang-analyzer-core.uninitialized.Assign)
        }
    }
    const PlanarBoxesJob planar = {
        job, {staged[0], staged[1], staged[2]}, {staged[3], staged[4], staged[5]}};
    mark_by_plane<Together>(planar, 0, count, marks);
}

/// By the box's centre and extent, both doubled, which needs no choice of corner.
void mark_by_extent(const PackedBoxesJob& job, std::size_t first, std::size_t count,
                    std::uint32_t* __restrict marks) {
    for (std::size_t i = 0; i < count; ++i) {
        const float* box = job.corners + 6 * (first + i);
        std::uint32_t inside = 1;
#pragma GCC unroll 6
        for (const float* p : job.planes) {
            float distance = 2 * p[3];
            for (std::size_t axis = 0; axis < 3; ++axis) {
                distance += p[axis] * (box[3 + axis] + box[axis]);
                distance += std::abs(p[axis]) * (box[3 + axis] - box[axis]);
            }
            inside &= static_cast<std::uint32_t>(distance >= 0);
        }
        marks[i] = inside;
    }
}

template <class BoxesJob, auto Mark>
[[gnu::flatten]] std::size_t cull_in_blocks(const BoxesJob& shared) {
    const BoxesJob job = shared;
    alignas(64) std::uint32_t marks[marked_block];
    std::size_t kept = 0;
    for (std::size_t first = 0; first < job.count; first += marked_block) {
        const std::size_t count = std::min(marked_block, job.count - first);
        Mark(job, first, count, marks);
        kept += list_marked(marks, first, count, job.kept + kept);
    }
    return kept;
}

const PeerFamily careful_boxes([](const Registry& registry) {
    registry.add("plane by plane", cull_in_blocks<PlanarBoxesJob, mark_by_plane<1>>);
    registry.add("three planes a pass", cull_in_blocks<PlanarBoxesJob, mark_by_plane<3>>);
    registry.add("six planes a pass", cull_in_blocks<PlanarBoxesJob, mark_by_plane<6>>);
    registry.add("staged, three planes a pass", cull_in_blocks<PackedBoxesJob, mark_staged<3>>);
    registry.add("centre and extent", cull_in_blocks<PackedBoxesJob, mark_by_extent>);
});

} // namespace
} // namespace bench
