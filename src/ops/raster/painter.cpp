#include "ops/raster/painter.hpp"

#include "base/attributes.hpp"
#include "kernels/common/reference_memory.hpp"
#include "ops/mesh/exact_vertices.hpp"
#include "ops/raster/cutting.hpp"

namespace frusta::detail {
namespace {

static_assert(TrianglePatch::most <= Assembly::most);

/// The places of corners that lie in a table triangle after triangle.
constexpr auto places_in_turn = [] {
    std::array<std::uint32_t, Painter::own_table_size> places = {};
    for (std::uint32_t i = 0; i < places.size(); ++i) {
        places[i] = i;
    }
    return places;
}();

void fill_shared_spans(const RasterTarget& target, const PixelSpans& spans, std::size_t count) {
    for (std::size_t span = 0; span < count; ++span) {
        for (std::uint32_t i = 0; i < spans.length[span]; ++i) {
            keep_least_shared(target.pixels[spans.offset[span] + i],
                              reference::word_in_span(target, spans, span, i));
        }
    }
}

template <PixelAccess access>
void plot_hits(const RasterTarget& target, const PixelHits& hits, std::size_t count) {
    std::uint64_t* const pixels = target.pixels;
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t word = pixel_word(hits.key[i], hits.number[i]);
        if constexpr (access == PixelAccess::shared) {
            keep_least_shared(pixels[hits.offset[i]], word);
        } else {
            keep_least(pixels[hits.offset[i]], word);
        }
    }
}

} // namespace

ViewedMesh::ViewedMesh(const Options& options, const CanvasView& seen, const Mesh& mesh,
                       Range named, std::uint32_t first_index, float sign) noexcept
    : view(seen), loader(options, mesh.positions), assembly(mesh, 3), run_starts(assembly),
      vertices(named), base_vertex(base_vertex_of(mesh)), first_number(first_index),
      kept_sign(sign) {}

void ViewedMesh::fill_table(Range part) const noexcept {
    for_each_piece(part, most_placed, [&](Range block) {
        place(loader.vertices_from(vertices.first + block.first), block.count,
              table + block.first * sizeof(CanvasVertex));
    });
}

// Apart, so that its block is off the stack before the triangles are drawn.
FRUSTA_NOINLINE void ViewedMesh::place(const Vertices& from, std::size_t count,
                                       std::byte* to) const noexcept {
    const LoadKernels& loaders = kernels_for<LoadKernels>(loader.options());
    const RasterKernels& kernels = kernels_for<RasterKernels>(loader.options());
    if (loader.is_doubles()) {
        alignas(cache_line) double block[3][most_placed];
        loaders.load_doubles(from, count, {block[0], block[1], block[2]});
        kernels.place(view, {{}, {block[0], block[1], block[2]}}, count, to);
    } else {
        alignas(cache_line) float block[3][most_placed];
        loaders.load(from, count, {block[0], block[1], block[2], nullptr});
        kernels.place(view, {{block[0], block[1], block[2], nullptr}, {}}, count, to);
    }
}

Painter::Painter(const Options& options, const Canvas& canvas, ImageState& image, Range rows,
                 PixelAccess access) noexcept
    : kernels_(kernels_for<RasterKernels>(options)) {
    const CanvasRect& extent = canvas.extent;
    const std::size_t first_row = static_cast<std::size_t>(extent.top) + rows.first;
    const std::size_t end_row = first_row + rows.count;
    const bool is_shared = access == PixelAccess::shared;
    target_ = {.band = {extent.left, extent.right, static_cast<float>(first_row),
                        static_cast<float>(end_row)},
               .pitch = canvas.samples ? static_cast<std::uint32_t>(extent.right)
                                       : static_cast<std::uint32_t>(image.width),
               .doubt = canvas.view.uncut.right * 0x1p-20f,
               .samples = canvas.samples ? &*canvas.samples : nullptr,
               .pixels = pixels_of(image),
               .end_of_owned = end_row * image.width,
               .key_flip = key_flip_for(image.scale),
               .inverts = canvas.inverts,
               .take_spans = is_shared ? fill_shared_spans : kernels_.fill_spans,
               .take_hits =
                   is_shared ? plot_hits<PixelAccess::shared> : plot_hits<PixelAccess::exclusive>};
    waiting_.count = 0;
}

// A number that names no triangle gets one vertex three times, which covers nothing.
void Painter::draw(const ViewedMesh& mesh, Range triangles) noexcept {
    const bool has_table = mesh.table != nullptr;
    const auto lowest = static_cast<std::uint32_t>(mesh.vertices.first);
    const std::uint32_t first_vertex = has_table ? lowest : 0;
    const std::uint32_t bias = mesh.base_vertex - first_vertex;
    const IndexArray& indices = mesh.assembly.indices();
    const bool indices_serve =
        bias == 0 && mesh.assembly.is_plain_list() && indices.width == sizeof(std::uint32_t);

    std::size_t run_start = mesh.run_starts.of(triangles.first);
    for_each_piece(triangles, TrianglePatch::most, [&](Range piece) {
        std::uint32_t assembled[3 * TrianglePatch::most];
        const std::uint32_t* corners = assembled;
        if (indices_serve) {
            corners = reinterpret_cast<const std::uint32_t*>(indices.first) + 3 * piece.first;
        } else {
            bool present[TrianglePatch::most];
            run_start = mesh.assembly.assemble(piece, run_start,
                                               {bias, lowest - first_vertex, assembled, present});
        }
        if (!has_table) {
            place_corners(mesh, {corners, 3 * piece.count});
        }
        const std::uint32_t first = mesh.first_number + static_cast<std::uint32_t>(piece.first);
        std::uint32_t to_cut[TrianglePatch::most + floats_per_line];
        const std::size_t cuts =
            add({has_table ? mesh.table : table_, has_table ? corners : places_in_turn.data(),
                 piece.count, first, mesh.kept_sign},
                to_cut);
        for (const std::uint32_t i : std::span(to_cut, cuts)) {
            add_cut(mesh, corners + 3 * std::size_t{i}, first_vertex, first + i);
        }
    });
}

void Painter::flush() noexcept {
    (target_.samples != nullptr ? kernels_.find_hits : kernels_.find_spans)(target_, waiting_);
    waiting_.count = 0;
}

FRUSTA_NOINLINE void Painter::place_corners(const ViewedMesh& mesh,
                                            std::span<const std::uint32_t> vertices) {
    constexpr std::size_t most = ViewedMesh::most_placed;
    for_each_piece({0, vertices.size()}, most, [&](Range part) {
        // The loaders take one list of indices, so a subset's own are looked up here.
        Vertices chosen = mesh.loader.vertices_from(0);
        std::uint32_t elements[most];
        for (std::size_t i = 0; i < part.count; ++i) {
            elements[i] = static_cast<std::uint32_t>(
                reference::index_at(chosen.indices, vertices[part.first + i]));
        }
        chosen.indices = array_of(Indices(elements, part.count));
        mesh.place(chosen, part.count, table_ + part.first * sizeof(CanvasVertex));
    });
}

std::size_t Painter::add(const TrianglePatch& patch, std::uint32_t* to_cut) {
    if (waiting_.count > CanvasTriangles::most_before_patch) {
        flush();
    }
    return kernels_.choose(target_, patch, waiting_, to_cut);
}

FRUSTA_NOINLINE void Painter::add_cut(const ViewedMesh& mesh, const std::uint32_t* corners,
                                      std::size_t first_vertex, std::uint32_t number) {
    const auto corner = [&](std::size_t i) {
        return reference::in_view(
            mesh.view, exact_position(mesh.loader.vertices_from(0), first_vertex + corners[i]));
    };
    const CutOutline outline =
        cut_to_canvas(mesh.view, {corner(0), corner(1), corner(2)}, mesh.kept_sign);
    for (std::uint32_t i = 2; i < outline.count; ++i) {
        const std::uint32_t places[] = {0, i - 1, i};
        std::uint32_t none[1 + floats_per_line];
        add({reinterpret_cast<const std::byte*>(outline.corners), places, 1, number, 0}, none);
    }
}

} // namespace frusta::detail
