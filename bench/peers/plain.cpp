// Loops with no library, written for the vectoriser.
#include "draws/each_draw.hpp"
#include "plain_math.hpp"

namespace bench {
namespace {

using PlanarLoop = VertexLoop<PlainMath, Layout::planar, Layout::planar>;

/// A loop that stores bytes is vectorised 32 or 64 vertices at a time, which a small mesh never
/// reaches. This one stores whole words and narrows them afterwards.
struct WideFlagsLoop : PlanarLoop {
    static void run(const Camera& camera, const Job& job, std::size_t first, std::uint8_t* flags) {
        constexpr std::size_t block = 256;
        const PlainMath math(camera);
        alignas(64) std::uint32_t wide[block];
        for (std::size_t i = 0; i < job.count; i += block) {
            const std::size_t count = std::min(block, job.count - i);
            const std::size_t at = first + i;
            project_each<in, out>(math, job.in[0] + i, job.in[1] + i, job.in[2] + i,
                                  job.out[0] + at, job.out[1] + at, job.out[2] + at, wide, count);
            narrow(wide, flags + i, count);
        }
    }

    static void narrow(const std::uint32_t* __restrict wide, std::uint8_t* __restrict flags,
                       std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            flags[i] = static_cast<std::uint8_t>(wide[i]);
        }
    }
};

/// Compilers shuffle poorly across 32-byte vertices. This packs a block of positions first.
struct StagedLoop : VertexLoop<FoldedMath, Layout::vertex32, Layout::planar> {
    static void run(const Camera& camera, const Job& job, std::size_t first, void* flags) {
        constexpr std::size_t block = 256;
        const Math math(camera);
        alignas(64) float staged[3 * block + 1];
        for (std::size_t i = 0; i < job.count; i += block) {
            const std::size_t count = std::min(block, job.count - i);
            const std::size_t at = first + i;
            const float* from = job.in[0] + 8 * i;
            for (std::size_t k = 0; k < count; ++k) {
                std::memcpy(staged + 3 * k, from + 8 * k, 4 * sizeof(float));
            }
            project_each<Layout::packed, out>(math, staged, nullptr, nullptr, job.out[0] + at,
                                              job.out[1] + at, job.out[2] + at, flags, count);
        }
    }
};

/// Projects a block of packed vertices to planar arrays, and then packs the results.
struct SplitLoop : VertexLoop<FoldedMath, Layout::packed, Layout::packed> {
    static void run(const Camera& camera, const Job& job, std::size_t first, void* flags) {
        constexpr std::size_t block = 256;
        const Math math(camera);
        alignas(64) float staged[3][block];
        for (std::size_t i = 0; i < job.count; i += block) {
            const std::size_t count = std::min(block, job.count - i);
            project_each<in, Layout::planar>(math, job.in[0] + 3 * i, nullptr, nullptr, staged[0],
                                             staged[1], staged[2], flags, count);
            float* to = job.out[0] + 3 * (first + i);
            for (std::size_t k = 0; k < count; ++k) {
                for (std::size_t axis = 0; axis < 3; ++axis) {
                    to[3 * k + axis] = staged[axis][k];
                }
            }
        }
    }
};

const PeerFamily plain_peers([](const Registry& registry) {
    add_every_projection<PlanarLoop>(registry, "plain loop");
    add_interleaved_projections<PlainMath>(registry, "plain loop");
    using FoldedLoop = VertexLoop<FoldedMath, Layout::planar, Layout::planar>;
    constexpr const char* folded = "plain loop, viewport in the matrix";
    add_projection<FoldedLoop>(registry, folded);
    add_interleaved_projections<FoldedMath>(registry, folded);
    registry.add(folded, Peer{Work::instances, Layout::planar, Layout::planar,
                              project_instances<FoldedLoop, void>});
    add_draws<FoldedMath>(registry, folded);
    registry.add("plain loop, staged", project_each_draw<SplitLoop>);
    add_projection<StagedLoop>(registry, "plain loop, staged");
    add_projection<SplitLoop>(registry, "plain loop, staged");
    registry.add("plain loop, wide flags", Peer{Work::flags, Layout::planar, Layout::planar,
                                                project<WideFlagsLoop, std::uint8_t>});
    registry.add("plain loop, wide flags",
                 Peer{Work::instances_with_flags, Layout::planar, Layout::planar,
                      project_instances<WideFlagsLoop, std::uint8_t>});
});

} // namespace
} // namespace bench
