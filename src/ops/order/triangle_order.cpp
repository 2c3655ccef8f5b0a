// A triangle's corners are slow to find out of turn, where a run may restart. So the distances of
// those that are kept are measured once, in order, into a table at the start of the scratch.
#include <frusta/depth_order.hpp>

#include "exec/tasks.hpp"
#include "kernels/common/reference_memory.hpp"
#include "ops/mesh/assembly.hpp"
#include "ops/order/distance_sort.hpp"
#include "ops/order/ruler.hpp"

namespace frusta {
namespace {

using namespace detail;

/// `kept` ascends.
void measure_triangles(const Ruler& ruler, const Mesh& mesh, const Assembly& assembly,
                       const RunStarts& run_starts, Ruler::Numbers kept, std::byte* table) {
    constexpr std::size_t at_once = std::min(Assembly::most, block_size);
    const auto bias = base_vertex_of(mesh);
    std::size_t next = kept.front();
    std::size_t run_start = run_starts.of(next);
    while (!kept.empty()) {
        const Range stretch = {next, std::min(at_once, kept.back() - next + 1)};
        std::uint32_t vertices[3 * at_once];
        bool present[at_once];
        run_start = assembly.assemble(stretch, run_start, {bias, 0, vertices, present});
        next = stretch.end();

        std::uint32_t corners[3][at_once];
        std::size_t count = 0;
        for (; count < kept.size() && kept[count] < next; ++count) {
            for (std::size_t which = 0; which < 3; ++which) {
                corners[which][count] = vertices[3 * (kept[count] - stretch.first) + which];
            }
        }
        double distances[at_once];
        ruler.measure(mesh.positions,
                      {{corners[0], count}, {corners[1], count}, {corners[2], count}}, distances);
        for (std::size_t i = 0; i < count; ++i) {
            reference::write(table, kept[i], distances[i]);
        }
        kept = kept.subspan(count);
    }
}

} // namespace

Result<std::size_t> sort_by_depth(const Projector& projector, const Mesh& mesh,
                                  std::span<std::uint32_t> scratch, std::span<std::uint32_t> order,
                                  const TriangleSortOptions& options) noexcept {
    FRUSTA_CHECK(check_topology(mesh, 3), check_sort_scratch(scratch, sort_scratch_size(mesh)));
    const Result<std::size_t> seen =
        cull_triangles(projector, mesh, {reinterpret_cast<float*>(scratch.data()), scratch.size()},
                       order, {options.cull, options.front});
    if (!seen || *seen == 0) {
        return seen;
    }
    const ParallelFor& parallel = projector.options().parallel;
    const Ruler ruler(projector, options.back_to_front);
    const Assembly assembly(mesh, 3);
    const RunStarts run_starts(assembly);
    auto* const table = reinterpret_cast<std::byte*>(scratch.data());
    constexpr std::size_t work_of_a_triangle = 6;
    Tasks(parallel, *seen, work_of_a_triangle).for_each([&](Range range) {
        measure_triangles(ruler, mesh, assembly, run_starts,
                          order.subspan(range.first, range.count), table);
    });
    const auto look_up = [&](Ruler::Numbers numbers, double* out) {
        for (const std::uint32_t number : numbers) {
            *out++ = reference::read<double>(table, number);
        }
    };
    sort_by_distance(parallel, order.first(*seen), look_up, &scratch[2 * assembly.size()]);
    return seen;
}

} // namespace frusta
