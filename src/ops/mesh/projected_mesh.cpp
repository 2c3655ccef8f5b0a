#include "ops/mesh/projected_mesh.hpp"

#include "base/attributes.hpp"
#include "base/checks.hpp"
#include "exec/tasks.hpp"
#include "ops/project/project.hpp"

namespace frusta::detail {
namespace {

constexpr std::size_t floats_per_corner = sizeof(Corner) / sizeof(float);
static_assert(floats_per_corner + 1 == scratch_floats_per_vertex, "A Corner, and a depth");

// Apart, so that its parts are off the stack before the primitives are walked.
FRUSTA_NOINLINE IndexSpan span_of_indices(const Options& options, const Mesh& mesh) {
    const MeshKernels& kernels = kernels_for<MeshKernels>(options);
    const auto span_of = [&](const Indices& indices) {
        return kernels.span_of(array_of(indices), indices.size(), mesh.primitive_restart);
    };
    constexpr std::size_t indices_per_vertex_of_work = 4;
    const Tasks tasks(options.parallel, mesh.indices.size() / indices_per_vertex_of_work);
    if (tasks.count() == 1) {
        return span_of(mesh.indices);
    }
    IndexSpan parts[Tasks::most];
    const std::size_t each = divide_up(mesh.indices.size(), tasks.count());
    tasks.run([&](std::size_t task, Range) {
        const std::size_t first = task * each;
        parts[task] =
            span_of(mesh.indices.slice(first, std::min(each, mesh.indices.size() - first)));
    });
    IndexSpan all = parts[0];
    for (const IndexSpan& part : std::span(parts, tasks.count())) {
        all = {std::min(all.lowest, part.lowest), std::max(all.end, part.end)};
    }
    return all;
}

Result<IndexSpan> check_with(Error of_scratch, const Options& options, const Mesh& mesh,
                             std::size_t corners) {
    FRUSTA_CHECK(check_numbered(mesh.positions.size()));
    FRUSTA_CHECK(check_positions(options, mesh.positions), check_topology(mesh, corners),
                 of_scratch);
    if (!mesh.indexed || mesh.indices.size() == 0) {
        return IndexSpan{0, mesh.indexed ? 0 : mesh.positions.size()};
    }
    const IndexSpan span = span_of_indices(options, mesh);
    const auto wide = [](std::uint64_t value) { return static_cast<std::int64_t>(value); };
    const bool in_range = mesh.base_vertex >= -wide(span.lowest) &&
                          mesh.base_vertex <= wide(mesh.positions.size()) - wide(span.end);
    FRUSTA_CHECK(unless(span.end == 0 || in_range, Error::index_out_of_range));
    return span;
}

} // namespace

Result<IndexSpan> check_mesh(const Options& options, const Mesh& mesh,
                             std::size_t corners) noexcept {
    return check_with(Error::none, options, mesh, corners);
}

Result<IndexSpan> check_mesh(const Options& options, const Mesh& mesh, std::span<float> scratch,
                             std::size_t corners) noexcept {
    const Error of_scratch =
        first_error(check_span(scratch),
                    unless(scratch.size() >= scratch_size(mesh), Error::scratch_too_small));
    return check_with(of_scratch, options, mesh, corners);
}

ProjectedMesh::ProjectedMesh(const Projector& projector, const Mesh& mesh,
                             const MeshRequest& request, const MeshShare& share) noexcept
    : projector_(projector), positions_(mesh.positions), loader_(projector.options(), positions_),
      kernels_(kernels_for<MeshKernels>(projector.options())),
      bounds_(clip_bounds_of(projector, request.guard_band, request.depth_clamp)),
      assembly_(mesh, request.corners), size_(share.span.end != 0 ? assembly_.size() : 0),
      run_starts_(assembly_) {
    const std::size_t floats =
        share.has_every_vertex ? scratch_size(mesh)
                               : table_floats_for(share.span, request.corners * share.primitives);
    const bool has_table = floats != 0 && floats <= share.scratch.size();
    const auto base = base_vertex_of(mesh);
    lowest_index_ =
        share.has_every_vertex ? 0U - base : static_cast<std::uint32_t>(share.span.lowest);
    lowest_vertex_ = lowest_index_ + base;
    first_vertex_ = has_table ? lowest_vertex_ : (mesh.base_vertex > 0 ? base : 0);
    const IndexArray& indices = assembly_.indices();
    if (first_vertex_ == base && assembly_.is_plain_list() &&
        indices.width == sizeof(std::uint32_t)) {
        given_places_ = reinterpret_cast<const std::uint32_t*>(indices.first);
    }
    wants_depths_ = request.depths == MeshDepths::wanted;
    if (!has_table) {
        return;
    }
    const std::size_t vertices = floats / scratch_floats_per_vertex;
    table_ = share.scratch.data();
    depths_ = wants_depths_ ? table_ + floats_per_corner * vertices : nullptr;
    if (share.has_every_vertex) {
        return;
    }
    if (const Tasks tasks(share.parallel, vertices); tasks.count() == 1) {
        fill_table({0, vertices});
    } else {
        tasks.for_each([&](Range range) { fill_table(range); });
    }
}

CornerMemory ProjectedMesh::table_from(std::size_t place) const {
    return {.layout = CornerLayout::table,
            .depth = advance(depths_, place * sizeof(float)),
            .table = reinterpret_cast<std::byte*>(table_) + place * sizeof(Corner)};
}

// Apart, so that its block is off the stack before the primitives are walked.
FRUSTA_NOINLINE void ProjectedMesh::fill_table(Range vertices) const {
    Block loaded;
    for_each_block(vertices, loader_.is_direct(), [&](Range block) {
        const Range from = {lowest_vertex_ + block.first, block.count};
        const auto fill = [&](const Projection& projection, const Arrays& in) {
            kernels_.fill_table(projection, bounds_, in, block.count, table_from(block.first));
        };
        if (loader_.is_doubles()) {
            const ProjectionInput input = input_of(projector_, positions_);
            fill(input.projection(), input.fetch(from, loaded));
        } else {
            fill(projector_.internal_projection(), loader_.floats(from, loaded));
        }
    });
}

/// For the vertices that the kernel cannot gather itself.
FRUSTA_NOINLINE void ProjectedMesh::decode_to_columns(const MeshPatch& patch) const {
    const Primitives& primitives = patch.primitives;
    const std::size_t rows = primitives.corners.rows;
    const ProjectionInput input = input_of(projector_, positions_);
    Vertices chosen = input.vertices_from(0);
    std::uint32_t elements[3 * most_scattered];
    for (std::size_t which = 0; which < primitives.corners_each; ++which) {
        std::uint32_t* const column = elements + which * rows;
        for (std::size_t i = 0; i < rows; ++i) {
            column[i] = patch.vertex(std::min(i, primitives.count - 1), which);
        }
    }
    const std::span used(elements, primitives.corners_each * rows);
    // The loaders take one list of indices, so a subset's own are looked up here.
    for (std::size_t i = 0; chosen.indices.first != nullptr && i < used.size(); ++i) {
        used[i] = static_cast<std::uint32_t>(reference::index_at(chosen.indices, used[i]));
    }
    chosen.indices = array_of(Indices(used));

    const LoadKernels& loaders = kernels_for<LoadKernels>(input.options());
    const bool doubles = loader_.is_doubles();
    Block block;
    const OutputArrays loaded = block.arrays();
    (doubles ? loaders.multiply_doubles : loaders.load)(chosen, used.size(), loaded);
    kernels_.fill_columns(input.projection(), bounds_,
                          {{loaded.x, loaded.y, loaded.z, doubles ? loaded.w : nullptr},
                           sizeof(float),
                           nullptr,
                           primitives.corners_each,
                           primitives.count},
                          primitives.corners);
}

MeshPatch ProjectedMesh::prepare(Range piece, PatchMemory& memory) const noexcept {
    const std::size_t each = assembly_.corners_each();
    const std::uint32_t* const places =
        given_places_ != nullptr ? given_places_ + piece.first * each : memory.places;
    if (given_places_ == nullptr) {
        const std::uint32_t lowest_place = lowest_vertex_ - first_vertex_;
        memory.run_start = assembly_.assemble(
            piece, memory.run_start,
            {lowest_place - lowest_index_, lowest_place, memory.places, memory.present});
    }
    const MeshPatch patch = {
        {table_ != nullptr ? table_from(0)
                           : CornerMemory{.layout = CornerLayout::columns,
                                          .depth = wants_depths_ ? memory.columns[0] : nullptr,
                                          .x = memory.columns[1],
                                          .y = memory.columns[2],
                                          .inv_w = memory.columns[3],
                                          .flags = memory.flags,
                                          .rows = round_up(piece.count, column_unit)},
         places, each, piece.count, clamps_depth() ? Corner::depth_flags : std::uint8_t{0}},
        static_cast<std::uint32_t>(piece.first),
        first_vertex_,
        assembly_.restarts() ? memory.present : nullptr};
    if (table_ != nullptr) {
        return patch;
    }
    if (!loader_.is_direct() && !loader_.is_interleaved_floats()) {
        decode_to_columns(patch);
        return patch;
    }
    const auto axis = [&, offset = first_vertex_ * loader_.stride()](const float* first) {
        return advance(first, offset);
    };
    const Arrays all = loader_.arrays_from(0);
    kernels_.fill_columns(projector_.internal_projection(), bounds_,
                          {{axis(all.x), axis(all.y), axis(all.z), nullptr},
                           loader_.stride(),
                           places,
                           each,
                           piece.count},
                          patch.primitives.corners);
    return patch;
}

SourceVertex ProjectedMesh::source_vertex(const MeshPatch& patch, std::size_t primitive,
                                          std::size_t which) const noexcept {
    const std::uint32_t flags = reference::corner_of(patch.primitives, primitive, which).flags;
    SourceVertex vertex = {
        exact_clip_point(projector_, loader_.vertices_from(0), patch.vertex(primitive, which)),
        (flags & Corner::needs_clipper) == 0,
        static_cast<std::uint8_t>(flags),
        {}};
    if (patch.primitives.corners.depth != nullptr) {
        patch.write_corner(primitive, which, vertex.screen);
    }
    return vertex;
}

} // namespace frusta::detail
