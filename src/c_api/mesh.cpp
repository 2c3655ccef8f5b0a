// Triangles and lines.
#include "c_api/draws.hpp"
#include "c_api/handle.hpp"
#include "c_api/outputs.hpp"

#include <frusta/lines.hpp>
#include <frusta/triangle_setup.hpp>

using namespace frusta;
using namespace frusta::c_api;

// The library writes these in place.
static_assert(sizeof(frusta_screen_vertex) == sizeof(ScreenVertex) &&
              sizeof(frusta_screen_line) == sizeof(ScreenLine) &&
              sizeof(frusta_screen_triangle) == sizeof(ScreenTriangle) &&
              offsetof(frusta_screen_triangle, front_facing) ==
                  offsetof(ScreenTriangle, front_facing));
static_assert(FRUSTA_MAX_PIECES_PER_TRIANGLE == max_pieces_per_triangle &&
              FRUSTA_MAX_PIECES_PER_CLAMPED_TRIANGLE == max_pieces_per_clamped_triangle &&
              FRUSTA_MAX_PIECES_PER_CLAMPED_LINE == max_pieces_per_clamped_line);

namespace {

Result<std::span<float>> read_scratch(frusta_scratch scratch) noexcept {
    return span_of(scratch.first, scratch.count);
}

Result<TriangleOptions> read_triangle_options(const frusta_triangle_options* options) noexcept {
    if (options == nullptr) {
        return TriangleOptions{};
    }
    FRUSTA_CHECK(check_sized(options));
    constexpr std::uint32_t clamp = FRUSTA_DEPTH_CLAMP;
    return TriangleOptions{saturated<Cull>(options->cull & ~clamp),
                           saturated<Winding>(options->front), options->guard_band,
                           (options->cull & clamp) != 0};
}

// In place, and only those that are wanted: a small call would notice a copy of them all.
Result<TriangleArrays> read_triangle_arrays(const frusta_triangle_arrays* out,
                                            frusta_uint32s draw = {}) noexcept {
    Result<TriangleArrays> arrays = TriangleArrays{};
    if (const Error error = check_sized(out); error != Error::none) {
        arrays = error;
        return arrays;
    }
    bool any_wanted = false;
    const auto set = [&](auto& view, const auto& array) {
        if (array.first != nullptr) {
            view = strided(array, out->count);
            any_wanted = true;
        }
    };
    for (std::size_t i = 0; i < 3; ++i) {
        CornerArrays& corner = arrays->corners[i];
        set(corner.x, out->corners[i].x);
        set(corner.y, out->corners[i].y);
        set(corner.depth, out->corners[i].depth);
        set(corner.inv_w, out->corners[i].inv_w);
        for (std::size_t k = 0; k < 3; ++k) {
            set(corner.weights[k], out->corners[i].weights[k]);
        }
        set(arrays->source_vertices[i], out->source_vertices[i]);
    }
    set(arrays->source, out->source);
    set(arrays->front_facing, out->front_facing);
    set(arrays->draw, draw);
    if (!any_wanted) { // Most likely a failed allocation, which is refused unless nothing is due.
        arrays->source = strided(out->source, out->count);
    }
    return arrays;
}

} // namespace

frusta_error frusta_mesh_triangle_count(const frusta_mesh* mesh, size_t* count) {
    return call_into(count, &Mesh::triangle_count, read_mesh(mesh));
}

frusta_error frusta_mesh_line_count(const frusta_mesh* mesh, size_t* count) {
    return call_into(count, &Mesh::line_count, read_mesh(mesh));
}

frusta_error frusta_mesh_triangle_vertices(const frusta_mesh* mesh, size_t source,
                                           uint32_t out[3]) {
    return call_into(out, &Mesh::triangle_vertices, read_mesh(mesh), source);
}

frusta_error frusta_mesh_line_vertices(const frusta_mesh* mesh, size_t source, uint32_t out[2]) {
    return call_into(out, &Mesh::line_vertices, read_mesh(mesh), source);
}

frusta_error frusta_scratch_size(const frusta_mesh* mesh, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(scratch_size), read_mesh(mesh));
}

frusta_error frusta_cull_triangles(const frusta_projector* projector, const frusta_mesh* mesh,
                                   frusta_scratch scratch, const frusta_triangle_options* options,
                                   uint32_t* kept, size_t room, size_t* count) {
    return call_into(count, cull_triangles, object_of(projector), read_mesh(mesh),
                     read_scratch(scratch), span_of(kept, room), read_triangle_options(options));
}

frusta_error frusta_cull_triangles_in_pieces(const frusta_projector* projector,
                                             const frusta_mesh* mesh, frusta_scratch scratch,
                                             const frusta_triangle_options* options, uint32_t* kept,
                                             size_t room, frusta_piece_receiver receiver,
                                             size_t* count) {
    return call_into(count, cull_triangles_in_pieces, object_of(projector), read_mesh(mesh),
                     read_scratch(scratch), span_of(kept, room), from_c(receiver),
                     read_triangle_options(options));
}

frusta_error frusta_count_kept_triangles(const frusta_projector* projector, const frusta_mesh* mesh,
                                         frusta_scratch scratch,
                                         const frusta_triangle_options* options, size_t* count) {
    return call_into(count, count_kept_triangles, object_of(projector), read_mesh(mesh),
                     read_scratch(scratch), read_triangle_options(options));
}

frusta_error frusta_clip_triangles(const frusta_projector* projector, const frusta_mesh* mesh,
                                   frusta_scratch scratch, const frusta_triangle_options* options,
                                   frusta_screen_triangle* out, size_t room, size_t* count) {
    return call_into(count, clip_triangles, object_of(projector), read_mesh(mesh),
                     read_scratch(scratch), span_of(reinterpret_cast<ScreenTriangle*>(out), room),
                     read_triangle_options(options));
}

frusta_error frusta_clip_triangles_in_pieces(const frusta_projector* projector,
                                             const frusta_mesh* mesh, frusta_scratch scratch,
                                             const frusta_triangle_options* options,
                                             frusta_screen_triangle* out, size_t room,
                                             frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, clip_triangles_in_pieces, object_of(projector), read_mesh(mesh),
                     read_scratch(scratch), span_of(reinterpret_cast<ScreenTriangle*>(out), room),
                     from_c(receiver), read_triangle_options(options));
}

frusta_error frusta_count_clipped_triangles(const frusta_projector* projector,
                                            const frusta_mesh* mesh, frusta_scratch scratch,
                                            const frusta_triangle_options* options, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_clipped_triangles), object_of(projector),
                     read_mesh(mesh), read_scratch(scratch), read_triangle_options(options));
}

frusta_error frusta_setup_triangles(const frusta_projector* projector, const frusta_mesh* mesh,
                                    frusta_scratch scratch, const frusta_triangle_options* options,
                                    const frusta_triangle_arrays* out, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(setup_triangles), object_of(projector),
                     read_mesh(mesh), read_scratch(scratch), read_triangle_arrays(out),
                     read_triangle_options(options));
}

frusta_error frusta_setup_triangles_in_pieces(const frusta_projector* projector,
                                              const frusta_mesh* mesh, frusta_scratch scratch,
                                              const frusta_triangle_options* options,
                                              const frusta_triangle_arrays* out,
                                              frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(setup_triangles_in_pieces), object_of(projector),
                     read_mesh(mesh), read_scratch(scratch), read_triangle_arrays(out),
                     from_c(receiver), read_triangle_options(options));
}

frusta_error frusta_scratch_size_of_draws(const frusta_draws* draws, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(scratch_size), read_draws(draws));
}

frusta_error frusta_setup_triangles_of_draws(const frusta_projector* projector,
                                             const frusta_draws* draws, frusta_scratch scratch,
                                             const frusta_triangle_options* options,
                                             const frusta_triangle_arrays* out, frusta_uint32s draw,
                                             size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(setup_triangles), object_of(projector),
                     read_draws(draws), read_scratch(scratch), read_triangle_arrays(out, draw),
                     read_triangle_options(options));
}

frusta_error frusta_setup_triangles_of_draws_in_pieces(
    const frusta_projector* projector, const frusta_draws* draws, frusta_scratch scratch,
    const frusta_triangle_options* options, const frusta_triangle_arrays* out, frusta_uint32s draw,
    frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(setup_triangles_in_pieces), object_of(projector),
                     read_draws(draws), read_scratch(scratch), read_triangle_arrays(out, draw),
                     from_c(receiver), read_triangle_options(options));
}

frusta_error frusta_count_clipped_triangles_of_draws(const frusta_projector* projector,
                                                     const frusta_draws* draws,
                                                     frusta_scratch scratch,
                                                     const frusta_triangle_options* options,
                                                     size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_clipped_triangles), object_of(projector),
                     read_draws(draws), read_scratch(scratch), read_triangle_options(options));
}

frusta_error frusta_clip_lines(const frusta_projector* projector, const frusta_mesh* mesh,
                               frusta_scratch scratch, double guard_band, frusta_screen_line* out,
                               size_t room, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(clip_lines), object_of(projector), read_mesh(mesh),
                     read_scratch(scratch), span_of(reinterpret_cast<ScreenLine*>(out), room),
                     LineOptions{guard_band});
}

frusta_error frusta_clip_lines_in_pieces(const frusta_projector* projector, const frusta_mesh* mesh,
                                         frusta_scratch scratch, double guard_band,
                                         frusta_screen_line* out, size_t room,
                                         frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(clip_lines_in_pieces), object_of(projector),
                     read_mesh(mesh), read_scratch(scratch),
                     span_of(reinterpret_cast<ScreenLine*>(out), room), from_c(receiver),
                     LineOptions{guard_band});
}

frusta_error frusta_count_clipped_lines(const frusta_projector* projector, const frusta_mesh* mesh,
                                        frusta_scratch scratch, double guard_band, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_clipped_lines), object_of(projector),
                     read_mesh(mesh), read_scratch(scratch), LineOptions{guard_band});
}

frusta_error frusta_clip_clamped_lines(const frusta_projector* projector, const frusta_mesh* mesh,
                                       frusta_scratch scratch, double guard_band,
                                       frusta_screen_line* out, size_t room, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(clip_lines), object_of(projector), read_mesh(mesh),
                     read_scratch(scratch), span_of(reinterpret_cast<ScreenLine*>(out), room),
                     LineOptions{guard_band, true});
}

frusta_error frusta_clip_clamped_lines_in_pieces(const frusta_projector* projector,
                                                 const frusta_mesh* mesh, frusta_scratch scratch,
                                                 double guard_band, frusta_screen_line* out,
                                                 size_t room, frusta_piece_receiver receiver,
                                                 size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(clip_lines_in_pieces), object_of(projector),
                     read_mesh(mesh), read_scratch(scratch),
                     span_of(reinterpret_cast<ScreenLine*>(out), room), from_c(receiver),
                     LineOptions{guard_band, true});
}

frusta_error frusta_count_clamped_lines(const frusta_projector* projector, const frusta_mesh* mesh,
                                        frusta_scratch scratch, double guard_band, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_clipped_lines), object_of(projector),
                     read_mesh(mesh), read_scratch(scratch), LineOptions{guard_band, true});
}
