/* Where boxes and objects land on the screen, for occlusion tests and levels of detail. */
#ifndef FRUSTA_C_SCREEN_RECTS_H
#define FRUSTA_C_SCREEN_RECTS_H

#include <frusta/c/objects.h>

/* Room for a rectangle for each box or object: see `frusta::ScreenRects`. */
typedef struct frusta_screen_rects {
    uint32_t struct_size;
    size_t count;
    frusta_floats min_x, min_y, max_x, max_y, nearest_depth;
    frusta_bytes flags; /* If not 0, the box is invisible, and its rectangle and depth are zeros. */
} frusta_screen_rects;

/* A conservative rectangle around the part of each beyond the near plane, cut to the viewport. */
FRUSTA_C_API frusta_error frusta_project_boxes(const frusta_projector* projector,
                                               const frusta_boxes* boxes,
                                               const frusta_screen_rects* out);
FRUSTA_C_API frusta_error frusta_project_objects(const frusta_projector* projector,
                                                 const frusta_objects* objects,
                                                 const frusta_screen_rects* out);

/* The same, and in `nearest_w` the least clip w of that part. It has `out->count` elements. */
FRUSTA_C_API frusta_error frusta_project_boxes_with_w(const frusta_projector* projector,
                                                      const frusta_boxes* boxes,
                                                      const frusta_screen_rects* out,
                                                      frusta_floats nearest_w);
FRUSTA_C_API frusta_error frusta_project_objects_with_w(const frusta_projector* projector,
                                                        const frusta_objects* objects,
                                                        const frusta_screen_rects* out,
                                                        frusta_floats nearest_w);

#endif
