#include "ops/mesh/projected_mesh.hpp"

#include "base/attributes.hpp"
#include "base/checks.hpp"
#include "exec/tasks.hpp"
#include "ops/project/project.hpp"

namespace frusta::detail {
namespace {

constexpr std::size_t floats_per_corner = sizeof(Corner) / sizeof(float);
static_assert(floats_per_corner + 1 == scratch_floats_per_vertex, "A Corner, and a depth");

/// Gathering and projecting a corner takes about as long as adding this many vertices to a table.
constexpr std::uint64_t table_vertices_per_corner = 2;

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

} // namespace

Result<IndexSpan> check_mesh(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                             std::size_t corners) noexcept {
    const Options& options = projector.options();
    FRUSTA_CHECK(check_numbered(mesh.positions.size()));
    FRUSTA_CHECK(check_positions(options, mesh.positions), check_topology(mesh, corners),
                 check_span(scratch),
                 unless(scratch.size() >= scratch_size(mesh), Error::scratch_too_small));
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

ProjectedMesh::ProjectedMesh(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                             std::size_t corners, IndexSpan span, SideLimits guard_band,
                             MeshDepths depths) noexcept
    : input_(input_of(projector, mesh.positions)),
      kernels_(kernels_for<MeshKernels>(projector.options())), exact_(projector, input_.loader()),
      bounds_(exact_.bounds(guard_band)), assembly_(mesh, corners),
      size_(span.end != 0 ? assembly_.size() : 0),
      lowest_index_(static_cast<std::uint32_t>(span.lowest)),
      lowest_vertex_(lowest_index_ +
                     static_cast<std::uint32_t>(mesh.indexed ? mesh.base_vertex : 0)),
      run_starts_(assembly_) {
    if (size_ == 0 || span.end - span.lowest > table_vertices_per_corner * corners * size_) {
        table_.layout = CornerLayout::columns;
        return;
    }
    const auto vertices = static_cast<std::size_t>(span.end - span.lowest);
    table_.layout = CornerLayout::table;
    table_.table = reinterpret_cast<std::byte*>(scratch.data());
    table_.depth =
        depths == MeshDepths::wanted ? scratch.data() + floats_per_corner * vertices : nullptr;
    const IndexArray& indices = assembly_.indices();
    if (lowest_index_ == 0 && assembly_.is_plain_list() && indices.width == sizeof(std::uint32_t)) {
        given_places_ = reinterpret_cast<const std::uint32_t*>(indices.first);
    }
    Tasks(input_.options().parallel, vertices).for_each([&](Range range) { fill_table(range); });
}

// Apart, so that its block is off the stack before the primitives are walked.
FRUSTA_NOINLINE void ProjectedMesh::fill_table(Range vertices) const {
    Block loaded;
    for_each_block(vertices, input_.loader().is_direct(), [&](Range block) {
        CornerMemory part = table_;
        part.table += block.first * sizeof(Corner);
        part.depth = advance(part.depth, block.first * sizeof(float));
        kernels_.project_corners(input_.projection(), bounds_,
                                 input_.fetch({lowest_vertex_ + block.first, block.count}, loaded),
                                 block.count, part);
    });
}

FRUSTA_NOINLINE void ProjectedMesh::fill_columns(std::span<const std::uint32_t> vertices,
                                                 const CornerMemory& columns) const {
    // The loaders take one list of indices, so a subset's own are looked up here.
    Vertices chosen = input_.vertices_from(0);
    std::uint32_t elements[3 * most_scattered];
    if (chosen.indices.first != nullptr) {
        std::ranges::transform(vertices, elements, [&](std::uint32_t vertex) {
            return static_cast<std::uint32_t>(reference::index_at(chosen.indices, vertex));
        });
        vertices = {elements, vertices.size()};
    }
    chosen.indices = array_of(Indices(vertices));

    const LoadKernels& loaders = kernels_for<LoadKernels>(input_.options());
    const bool doubles = input_.loader().is_doubles();
    Block block;
    const OutputArrays loaded = block.arrays();
    (doubles ? loaders.multiply_doubles : loaders.load)(chosen, vertices.size(), loaded);
    kernels_.project_corners(input_.projection(), bounds_,
                             {loaded.x, loaded.y, loaded.z, doubles ? loaded.w : nullptr},
                             vertices.size(), columns);
}

MeshPatch ProjectedMesh::prepare(Range piece, PatchMemory& memory) const noexcept {
    const std::size_t each = assembly_.corners_each();
    const bool has_table = table_.layout == CornerLayout::table;
    MeshPatch patch = {{table_, memory.places, each, piece.count},
                       static_cast<std::uint32_t>(piece.first),
                       has_table ? lowest_vertex_ : 0,
                       assembly_.restarts() ? memory.present : nullptr};

    if (given_places_ != nullptr) {
        patch.primitives.places = given_places_ + piece.first * each;
        return patch;
    }
    const std::uint32_t lowest_place = lowest_vertex_ - patch.first_vertex;
    memory.run_start = assembly_.assemble(
        piece, memory.run_start,
        {lowest_place - lowest_index_, lowest_place, memory.places, memory.present});
    if (!has_table) {
        patch.primitives.corners = {.layout = CornerLayout::columns,
                                    .depth = memory.columns[0],
                                    .table = nullptr,
                                    .x = memory.columns[1],
                                    .y = memory.columns[2],
                                    .inv_w = memory.columns[3],
                                    .flags = memory.flags};
        fill_columns({memory.places, piece.count * each}, patch.primitives.corners);
    }
    return patch;
}

SourceVertex ProjectedMesh::source_vertex(const MeshPatch& patch, std::size_t primitive,
                                          std::size_t which) const noexcept {
    const std::uint32_t flags = reference::corner_of(patch.primitives, primitive, which).flags;
    SourceVertex vertex = {exact_[patch.vertex(primitive, which)],
                           (flags & Corner::needs_clipper) == 0,
                           static_cast<std::uint8_t>(flags),
                           {}};
    if (patch.primitives.corners.depth != nullptr) {
        patch.write_corner(primitive, which, vertex.screen);
    }
    return vertex;
}

} // namespace frusta::detail
