// Plain loops that keep the visible points of planar or 16-byte vertices.
#include "compaction.hpp"
#include "plain_math.hpp"

namespace bench {
namespace {

/// Where a job's vertices lie.
template <Layout In>
struct Source {
    const float* planes[3];

    explicit Source(const Job& job) : planes{job.in[0], job.in[1], job.in[2]} {}

    float at(std::size_t i, std::size_t axis) const {
        return In == Layout::planar ? planes[axis][i]
                                    : planes[0][static_cast<std::size_t>(In) * i + axis];
    }
};

template <Layout In>
void mark_visible(const PlainMath& math, const Source<In>& in, std::size_t first, std::size_t count,
                  std::uint32_t* __restrict marks) {
    for (std::size_t i = 0; i < count; ++i) {
        marks[i] = is_visible(math(in.at(first + i, 0), in.at(first + i, 1), in.at(first + i, 2)));
    }
}

/// Tests a block, lists the survivors, and projects only those. Scans come in runs, so a block
/// that is wholly in or out of view skips the listing.
template <Layout In, std::size_t Block>
[[gnu::flatten]] std::size_t test_then_project(const Job& shared) {
    const Job job = shared;
    const PlainMath math(job.camera);
    const Source<In> in(job);
    alignas(64) std::uint32_t marks[Block + 1];
    alignas(64) float survivors[3][Block + 16];
    std::size_t total = 0;
    for (std::size_t first = 0; first < job.count; first += Block) {
        const std::size_t count = std::min(Block, job.count - first);
        // GCC leaves a register's worth of vertices with gaps to scalar code, unless one is over.
        const bool one_over = In != Layout::planar && first + count < job.count;
        mark_visible(math, in, first, count + (one_over ? 1 : 0), marks);
        const std::size_t kept = count_marked(marks, count);
        std::uint32_t* list = job.kept + total;
        float* const out[3] = {job.out[0] + total, job.out[1] + total, job.out[2] + total};
        if (kept == count) {
            for (std::size_t i = 0; i < count; ++i) {
                list[i] = static_cast<std::uint32_t>(first) + static_cast<std::uint32_t>(i);
            }
            project_each<In, Layout::planar, void>(
                math, job.in[0] + static_cast<std::size_t>(In) * first, job.in[1] + first,
                job.in[2] + first, out[0], out[1], out[2], nullptr, count);
        } else if (kept != 0) {
            list_marked(marks, first, count, list);
            for (std::size_t i = 0; i < kept; ++i) {
                for (std::size_t axis = 0; axis < 3; ++axis) {
                    survivors[axis][i] = in.at(list[i], axis);
                }
            }
            project_each<Layout::planar, Layout::planar, void>(math, survivors[0], survivors[1],
                                                               survivors[2], out[0], out[1], out[2],
                                                               nullptr, kept);
        }
        total += kept;
    }
    return total;
}

/// Projects and tests a whole block at once, then copies the survivors' results.
template <Layout In>
[[gnu::flatten]] std::size_t project_then_pick(const Job& shared) {
    const Job job = shared;
    const PlainMath math(job.camera);
    const Source<In> in(job);
    alignas(64) std::uint32_t marks[marked_block];
    alignas(64) float staged[3][marked_block + 16];
    std::size_t total = 0;
    for (std::size_t first = 0; first < job.count; first += marked_block) {
        const std::size_t count = std::min(marked_block, job.count - first);
        for (std::size_t i = 0; i < count; ++i) {
            const Vertex v = math(in.at(first + i, 0), in.at(first + i, 1), in.at(first + i, 2));
            marks[i] = is_visible(v);
            staged[0][i] = v.screen_x;
            staged[1][i] = v.screen_y;
            staged[2][i] = v.depth;
        }
        const std::size_t end = total + list_marked(marks, first, count, job.kept + total);
        for (; total < end; ++total) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                job.out[axis][total] = staged[axis][job.kept[total] - first];
            }
        }
    }
    return total;
}

/// Leaves a point at the first test that it fails, which a scan's order makes predictable.
template <Layout In>
[[gnu::flatten]] std::size_t leave_early(const Job& shared) {
    const Job job = shared;
    const PlainMath math(job.camera);
    const Source<In> in(job);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < job.count; ++i) {
        // The compiler moves each row's arithmetic down to the test that needs it.
        const Vertex v = math(in.at(i, 0), in.at(i, 1), in.at(i, 2));
        if (v.w > 0 && std::abs(v.x) <= v.w && std::abs(v.y) <= v.w && v.z >= 0 && v.z <= v.w) {
            job.out[0][kept] = v.screen_x;
            job.out[1][kept] = v.screen_y;
            job.out[2][kept] = v.depth;
            job.kept[kept++] = static_cast<std::uint32_t>(i);
        }
    }
    return kept;
}

template <Layout In>
void add_visible_loops(const Registry& registry) {
    const auto add = [&](const char* name, PeerCall<Job> run) {
        registry.add(name, Peer{Work::visible, In, Layout::planar, run});
    };
    add("two-pass loop", test_then_project<In, marked_block>);
    add("staged loop", project_then_pick<In>);
    if constexpr (In == Layout::vec4) {
        add("two-pass loop, short blocks", test_then_project<In, 64>);
        add("plain loop, branching", leave_early<In>);
    }
}

const PeerFamily visible_peers([](const Registry& registry) {
    add_visible_loops<Layout::planar>(registry);
    add_visible_loops<Layout::vec4>(registry);
});

} // namespace
} // namespace bench
