/* From line segments to the parts of them that reach the screen. */
#ifndef FRUSTA_C_LINES_H
#define FRUSTA_C_LINES_H

#include <frusta/c/mesh.h>
#include <frusta/c/projection.h>

/* Finite, and running the same way as its source. */
typedef struct frusta_screen_line {
    frusta_screen_vertex vertices[2];
    uint32_t source; /* The mesh's line. */
} frusta_screen_line;

/* What is left of each line after clipping, in order. Lines may reach `guard_band` pixels beyond
 * the viewport's sides. `room` is the length of `out`. */
FRUSTA_C_API frusta_error frusta_clip_lines(const frusta_projector* projector,
                                            const frusta_mesh* mesh, frusta_scratch scratch,
                                            double guard_band, frusta_screen_line* out, size_t room,
                                            size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_clip_lines_in_pieces(const frusta_projector* projector,
                                                      const frusta_mesh* mesh,
                                                      frusta_scratch scratch, double guard_band,
                                                      frusta_screen_line* out, size_t room,
                                                      frusta_piece_receiver receiver,
                                                      size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_count_clipped_lines(const frusta_projector* projector,
                                                     const frusta_mesh* mesh,
                                                     frusta_scratch scratch, double guard_band,
                                                     size_t* count);

/* Clamping depth makes at most this many lines out of one. */
enum { FRUSTA_MAX_PIECES_PER_CLAMPED_LINE = 3 };
/* As frusta_clip_lines, with depth clamped, which splits a line where it crosses the near or far
 * plane. */
FRUSTA_C_API frusta_error frusta_clip_clamped_lines(const frusta_projector* projector,
                                                    const frusta_mesh* mesh, frusta_scratch scratch,
                                                    double guard_band, frusta_screen_line* out,
                                                    size_t room, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_clip_clamped_lines_in_pieces(
    const frusta_projector* projector, const frusta_mesh* mesh, frusta_scratch scratch,
    double guard_band, frusta_screen_line* out, size_t room, frusta_piece_receiver receiver,
    size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_count_clamped_lines(const frusta_projector* projector,
                                                     const frusta_mesh* mesh,
                                                     frusta_scratch scratch, double guard_band,
                                                     size_t* count);

#endif
