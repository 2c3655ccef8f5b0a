/* From a mesh to the triangles that reach the screen. */
#ifndef FRUSTA_C_TRIANGLES_H
#define FRUSTA_C_TRIANGLES_H

#include <frusta/c/draws.h>
#include <frusta/c/mesh.h>
#include <frusta/c/projection.h>

/* Which faces to drop. */
enum { FRUSTA_CULL_NONE = 0, FRUSTA_CULL_BACK = 1, FRUSTA_CULL_FRONT = 2 };
/* Added to a FRUSTA_CULL_..., this keeps what lies beyond the near or far plane, at that plane's
 * depth. */
enum { FRUSTA_DEPTH_CLAMP = 0x10000 };
/* The order of a triangle's corners, in the picture as seen. */
enum { FRUSTA_WINDING_COUNTER_CLOCKWISE = 0, FRUSTA_WINDING_CLOCKWISE = 1 };

/* Zero is every member's default, and a null pointer to these options means all the defaults. */
typedef struct frusta_triangle_options {
    uint32_t struct_size;
    uint32_t cull;     /* FRUSTA_CULL_..., and perhaps FRUSTA_DEPTH_CLAMP. */
    uint32_t front;    /* FRUSTA_WINDING_..., in the picture as seen. */
    double guard_band; /* How many pixels triangles may reach beyond the viewport's sides. */
} frusta_triangle_options;

/* The numbers of the triangles that may be seen, in order. `room` is the length of `kept`. */
FRUSTA_C_API frusta_error frusta_cull_triangles(const frusta_projector* projector,
                                                const frusta_mesh* mesh, frusta_scratch scratch,
                                                const frusta_triangle_options* options,
                                                uint32_t* kept, size_t room, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_cull_triangles_in_pieces(
    const frusta_projector* projector, const frusta_mesh* mesh, frusta_scratch scratch,
    const frusta_triangle_options* options, uint32_t* kept, size_t room,
    frusta_piece_receiver receiver, size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_count_kept_triangles(const frusta_projector* projector,
                                                      const frusta_mesh* mesh,
                                                      frusta_scratch scratch,
                                                      const frusta_triangle_options* options,
                                                      size_t* count);

/* Ready for a rasteriser: finite, of non-zero area, and wound as its source is. */
typedef struct frusta_screen_triangle {
    frusta_screen_vertex vertices[3];
    uint32_t source;      /* The mesh's triangle. */
    uint8_t front_facing; /* 1 or 0. */
} frusta_screen_triangle;

/* Clipping makes at most this many triangles out of one. A piece needs room for them. */
enum { FRUSTA_MAX_PIECES_PER_TRIANGLE = 7, FRUSTA_MAX_PIECES_PER_CLAMPED_TRIANGLE = 9 };

/* Culls as frusta_cull_triangles does, and clips what is left. `room` is the length of `out`. */
FRUSTA_C_API frusta_error frusta_clip_triangles(const frusta_projector* projector,
                                                const frusta_mesh* mesh, frusta_scratch scratch,
                                                const frusta_triangle_options* options,
                                                frusta_screen_triangle* out, size_t room,
                                                size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_clip_triangles_in_pieces(
    const frusta_projector* projector, const frusta_mesh* mesh, frusta_scratch scratch,
    const frusta_triangle_options* options, frusta_screen_triangle* out, size_t room,
    frusta_piece_receiver receiver, size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_count_clipped_triangles(const frusta_projector* projector,
                                                         const frusta_mesh* mesh,
                                                         frusta_scratch scratch,
                                                         const frusta_triangle_options* options,
                                                         size_t* count);

/* The fields of a frusta_screen_vertex, for one corner of every triangle. */
typedef struct frusta_corner_arrays {
    frusta_floats x, y, depth, inv_w;
    frusta_floats weights[3];
} frusta_corner_arrays;

/* The fields of a frusta_screen_triangle, as arrays: see `frusta::TriangleArrays`. */
typedef struct frusta_triangle_arrays {
    uint32_t struct_size;
    size_t count;
    frusta_corner_arrays corners[3];
    frusta_uint32s source;
    frusta_bytes front_facing;
    frusta_uint32s source_vertices[3]; /* The vertices that the weights refer to. */
} frusta_triangle_arrays;

/* The clipped triangles, with one array for each field that is wanted. */
FRUSTA_C_API frusta_error frusta_setup_triangles(const frusta_projector* projector,
                                                 const frusta_mesh* mesh, frusta_scratch scratch,
                                                 const frusta_triangle_options* options,
                                                 const frusta_triangle_arrays* out, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_setup_triangles_in_pieces(
    const frusta_projector* projector, const frusta_mesh* mesh, frusta_scratch scratch,
    const frusta_triangle_options* options, const frusta_triangle_arrays* out,
    frusta_piece_receiver receiver, size_t* count);

/* The scratch that serves any list of draws from the same meshes. Each thread needs this much to
 * run at full speed. */
FRUSTA_C_API frusta_error frusta_scratch_size_of_draws(const frusta_draws* draws, size_t* count);
/* As frusta_setup_triangles, for draw after draw. `draw` gets each triangle's place in the list: it
 * has the room of `out`, and is skipped if it is null. A model that mirrors keeps its front faces,
 * and one that is not finite gives nothing. */
FRUSTA_C_API frusta_error frusta_setup_triangles_of_draws(const frusta_projector* projector,
                                                          const frusta_draws* draws,
                                                          frusta_scratch scratch,
                                                          const frusta_triangle_options* options,
                                                          const frusta_triangle_arrays* out,
                                                          frusta_uint32s draw, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_setup_triangles_of_draws_in_pieces(
    const frusta_projector* projector, const frusta_draws* draws, frusta_scratch scratch,
    const frusta_triangle_options* options, const frusta_triangle_arrays* out, frusta_uint32s draw,
    frusta_piece_receiver receiver, size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_count_clipped_triangles_of_draws(
    const frusta_projector* projector, const frusta_draws* draws, frusta_scratch scratch,
    const frusta_triangle_options* options, size_t* count);

#endif
