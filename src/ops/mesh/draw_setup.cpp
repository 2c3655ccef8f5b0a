// A list of draws through triangle set-up.
//
// The inputs of the job are the triangles of draw after draw, so tasks share it by size, and one
// may get only a part of a draw. Draws in a row that have the same positions and model, as the
// materials or clusters of one object do, share one projector, and one table if that pays.
#include "base/attributes.hpp"
#include "base/prefetch.hpp"
#include "ops/draws/draw_list.hpp"
#include "ops/mesh/triangle_setup.hpp"
#include "ops/transform/handedness.hpp"

#include <atomic>
#include <bit>
#include <utility>

namespace frusta {
namespace {

using namespace detail;

bool is_same(const Positions& a, const Positions& b) {
    const Buffer& these = a.internal_buffer();
    const Buffer& those = b.internal_buffer();
    // Other formats are decoded by maps of their own.
    return these.first[0] == those.first[0] && these.first[1] == those.first[1] &&
           these.first[2] == those.first[2] && these.count == those.count &&
           these.stride == those.stride && these.format == those.format &&
           these.format <= Format::float64 && !these.is_subset && !those.is_subset;
}

/// Asks for the start of a mesh, which lies anywhere, so that the processor cannot foresee it.
void prefetch_mesh(const Mesh& mesh) {
    const auto ask_for = [](const void* first, std::size_t bytes, std::size_t most) {
        for (std::size_t offset = 0; offset < std::min(bytes, most); offset += cache_line) {
            prefetch_line(first, offset);
        }
    };
    const Strided<const std::byte>& indices = mesh.indices.internal_bytes();
    ask_for(indices.data(), indices.size() * indices.stride_bytes(), 768);
    const Buffer& vertices = mesh.positions.internal_buffer();
    if (vertices.count <= 1024) { // Of a large buffer, a draw may use any part.
        ask_for(vertices.first[0], vertices.count * vertices.stride, 2048);
    }
}

/// The caller's scratch, in slots for one table each. A task that finds none free does without.
class ScratchSlots {
public:
    ScratchSlots(std::span<float> scratch, std::size_t size)
        : scratch_(scratch), size_(size),
          count_(size == 0 ? 0
                           : static_cast<int>(std::min<std::size_t>(scratch.size() / size, 64))) {}

    /// Calls `use(slot)`.
    template <class Use>
    void lend(Use use) const {
        for (int slot = std::countr_one(taken_.load());; ++slot) {
            const std::uint64_t bit = slot < count_ ? std::uint64_t{1} << slot : 0;
            if (bit == 0 || (taken_.fetch_or(bit) & bit) == 0) {
                use(bit != 0 ? scratch_.subspan(static_cast<std::size_t>(slot) * size_, size_)
                             : std::span<float>());
                taken_ &= ~bit;
                return;
            }
        }
    }

private:
    std::span<float> scratch_;
    std::size_t size_;
    int count_;
    mutable std::atomic<std::uint64_t> taken_ = 0;
};

struct ListSize {
    std::size_t triangles = 0;
    std::size_t scratch = 0; ///< The most that one mesh needs.
};

Result<ListSize> check_meshes(const Options& options, const DrawList& list,
                              std::span<float> scratch) {
    constexpr std::uint64_t most =
        std::min<std::uint64_t>(UINT32_MAX, SIZE_MAX / max_pieces_per_clamped_triangle);
    ListSize size;
    Mesh spare;
    for (std::size_t i = 0, triangles = 0; i < list.size(); ++i) {
        if (i == 0 || list.mesh_number(i) != list.mesh_number(i - 1)) {
            const Mesh& mesh = list.mesh(i, spare);
            FRUSTA_CHECK(check_mesh(options, mesh, scratch, 3));
            triangles = mesh.triangle_count();
            size.scratch = std::max(size.scratch, scratch_size(mesh));
        }
        FRUSTA_CHECK(unless(triangles <= most - size.triangles, Error::too_many_elements));
        size.triangles += triangles;
    }
    return size;
}

class DrawTriangles {
public:
    /// Returns whether to go on. `part` numbers triangles within the draw.
    using Visit = FunctionRef<bool(const MeshTriangles&, std::uint32_t draw, Range part)>;

    DrawTriangles(const Projector& projector, const DrawList& list, const ScratchSlots& slots,
                  const MeshRequest& request, const TriangleOptions& options)
        : projector_(projector), list_(list), slots_(slots), request_(request), options_(options) {}

    /// Visits each draw that has triangles among `inputs`.
    FRUSTA_NOINLINE void for_each_part(Range inputs, Visit visit) const {
        Place next = find(inputs.first);
        slots_.lend([&](std::span<float> scratch) {
            for (bool wanted = true; wanted && inputs.count != 0 && next.draw < list_.size();) {
                wanted = visit_run(next, inputs, scratch, visit);
            }
        });
    }

private:
    struct Place {
        std::size_t draw;
        std::size_t triangle;
    };

    /// Tasks ask in roughly ascending order, so each search starts where the last one ended.
    FRUSTA_NOINLINE Place find(std::size_t input) const {
        Mesh spare;
        const auto size_of = [&](std::size_t draw) {
            return list_.mesh(draw, spare).triangle_count();
        };
        const std::uint64_t last = last_found_;
        std::size_t draw = static_cast<std::uint32_t>(last >> 32);
        std::size_t first = static_cast<std::uint32_t>(last);
        while (draw != 0 && input < first) {
            first -= size_of(--draw);
        }
        while (draw + 1 < list_.size() && input - first >= size_of(draw)) {
            first += size_of(draw++);
        }
        last_found_ = std::uint64_t{draw} << 32 | static_cast<std::uint32_t>(first);
        return {draw, input - first};
    }

    /// Of the indices that `part` takes, but for the hub of a fan.
    IndexSpan span_of(const Mesh& mesh, Range part) const {
        const Range places = mesh.topology == Topology::list ? Range{3 * part.first, 3 * part.count}
                                                             : Range{part.first, part.count + 2};
        if (!mesh.indexed) {
            return {places.first, places.end()};
        }
        // After a restart, the triangles of a list may lie up to two places later.
        const std::size_t count = std::min(places.count + (mesh.primitive_restart ? 2 : 0),
                                           mesh.indices.size() - places.first);
        IndexArray indices = array_of(mesh.indices);
        indices.first += places.first * indices.width;
        return kernels_for<MeshKernels>(projector_.options())
            .span_of(indices, count, mesh.primitive_restart);
    }

    /// Visits the draws from `next` on that share its positions and model, and moves past them.
    bool visit_run(Place& next, Range& inputs, std::span<float> scratch, Visit visit) const {
        Mesh spares[2];
        const Mesh& leader = list_.mesh(next.draw, spares[0]);
        const Mat4 model = list_.models()[next.draw];
        std::size_t end = next.draw + 1;
        std::size_t triangles = leader.triangle_count() - next.triangle;
        for (; end < list_.size() && triangles < inputs.count; ++end) {
            const Mesh& other = list_.mesh(end, spares[1]);
            if (!is_same(other.positions, leader.positions) || list_.models()[end] != model) {
                prefetch_mesh(other);
                break;
            }
            triangles += other.triangle_count();
        }
        const IndexSpan every_vertex = {0, leader.positions.size()};
        const std::size_t floats =
            table_floats_for(every_vertex, 3 * std::min(triangles, inputs.count));
        const bool shares_table = end > next.draw + 1 && floats != 0 && floats <= scratch.size();

        const Result<Projector> moved = projector_.with_model(model);
        const bool mirrored = moved && is_mirror(model);
        const ParallelFor this_thread = {};
        bool is_projected = false;
        for (const std::size_t first = next.draw; next.draw < end; next = {next.draw + 1, 0}) {
            const Mesh& mesh = next.draw == first ? leader : list_.mesh(next.draw, spares[1]);
            const Range part = {next.triangle,
                                inputs.take(mesh.triangle_count() - next.triangle).count};
            if (part.count == 0 || !moved) {
                continue;
            }
            const IndexSpan span = shares_table ? every_vertex : span_of(mesh, part);
            if (span.end == 0) {
                continue;
            }
            const bool lacks_hub =
                !shares_table && mesh.topology == Topology::fan && part.first != 0;
            const ProjectedMesh projected(*moved, mesh, request_,
                                          {part.count, span,
                                           lacks_hub ? std::span<float>() : scratch, this_thread,
                                           shares_table});
            if (shares_table && !std::exchange(is_projected, true)) {
                projected.project_every_vertex();
            }
            if (!visit(MeshTriangles(projected, projector_.conventions(), options_, mirrored),
                       static_cast<std::uint32_t>(next.draw), part)) {
                return false;
            }
        }
        return true;
    }

    const Projector& projector_;
    const DrawList& list_;
    const ScratchSlots& slots_;
    const MeshRequest& request_;
    const TriangleOptions& options_;
    /// A draw's number, above that of its first triangle among the inputs.
    mutable std::atomic<std::uint64_t> last_found_ = 0;
};

Result<std::size_t> deliver_draws(const Projector& projector, const Draws& draws,
                                  std::span<float> scratch, const TriangleArrays& out,
                                  const TriangleOptions& options, Delivery to) {
    const SetupRequest setup(out);
    const Result<MeshRequest> request = request_for(projector, options, MeshDepths::wanted);
    FRUSTA_CHECK(setup.error, request, check_span(scratch), check_numbered(draws.size()));
    FRUSTA_CHECK(check_draws(projector.options(), draws));
    const DrawList list(draws);
    const Result<ListSize> size = check_meshes(projector.options(), list, scratch);
    FRUSTA_CHECK(size);

    const ScratchSlots slots(scratch, size->scratch);
    const DrawTriangles all(projector, list, slots, *request, options);
    const auto count = [&](Range inputs) {
        std::size_t pieces = 0;
        all.for_each_part(inputs, [&](const MeshTriangles& triangles, std::uint32_t, Range part) {
            pieces += triangles.count_clipped(part);
            return true;
        });
        return pieces;
    };
    const auto pour = [&](Range inputs, Outlet& outlet) {
        all.for_each_part(inputs,
                          [&](const MeshTriangles& triangles, std::uint32_t draw, Range part) {
                              pour_setup(triangles, draw, setup, part, outlet);
                              return outlet.is_open();
                          });
    };
    const Workload load = {projector.options().parallel, size->triangles, 4,
                           most_pieces_per_triangle(options.depth_clamp)};
    return deliver_poured(load, count, pour, setup.room, to);
}

} // namespace

std::size_t scratch_size(const Draws& draws) noexcept {
    const MeshTable& meshes = draws.internal_meshes();
    std::size_t most = 0;
    Mesh spare;
    for (std::size_t i = 0; meshes.first != nullptr && meshes.has_primitives && i < meshes.count;
         ++i) {
        const void* const element = advance(meshes.first, i * meshes.stride);
        if (meshes.read == nullptr) {
            most = std::max(most, scratch_size(*static_cast<const Mesh*>(element)));
        } else if (meshes.read(element, spare) == Error::none) {
            most = std::max(most, scratch_size(spare));
        }
    }
    return most;
}

Result<std::size_t> setup_triangles(const Projector& projector, const Draws& draws,
                                    std::span<float> scratch, const TriangleArrays& out,
                                    const TriangleOptions& options) noexcept {
    return deliver_draws(projector, draws, scratch, out, options, Delivery::whole);
}

Result<std::size_t> setup_triangles_in_pieces(const Projector& projector, const Draws& draws,
                                              std::span<float> scratch, const TriangleArrays& out,
                                              const PieceReceiver& receiver,
                                              const TriangleOptions& options) noexcept {
    return deliver_draws(projector, draws, scratch, out, options, receiver);
}

Result<std::size_t> count_clipped_triangles(const Projector& projector, const Draws& draws,
                                            std::span<float> scratch,
                                            const TriangleOptions& options) noexcept {
    return deliver_draws(projector, draws, scratch, {}, options, Delivery::count_only);
}

} // namespace frusta
