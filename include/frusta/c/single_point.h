/* One point at a time: its place on the screen, and a marker for it when it is out of sight. */
#ifndef FRUSTA_C_SINGLE_POINT_H
#define FRUSTA_C_SINGLE_POINT_H

#include <frusta/c/projection.h>

/* One element of frusta_screen_points. */
typedef struct frusta_screen_point {
    float x, y, depth, inv_w;
    uint32_t flags; /* FRUSTA_FLAG_...; 0 means visible. */
} frusta_screen_point;

/* The bits that frusta_project gives the same point, as doubles or as floats. */
FRUSTA_C_API frusta_error frusta_project_point(const frusta_projector* projector, frusta_vec3 point,
                                               frusta_screen_point* out);
FRUSTA_C_API frusta_error frusta_project_point_floats(const frusta_projector* projector,
                                                      const float xyz[3], frusta_screen_point* out);

/* In window coordinates. */
typedef struct frusta_screen_marker {
    float x, y;
    float direction_x, direction_y; /* From the viewport's centre, with length 1. */
    uint32_t at_edge;               /* 0 if the marker is on the point itself, otherwise 1. */
} frusta_screen_marker;

/* On the point if that is in the picture. Otherwise `inset` pixels from the edge, on the side
 * toward which the camera would turn to see it. */
FRUSTA_C_API frusta_error frusta_place_marker(const frusta_projector* projector, frusta_vec3 point,
                                              double inset, frusta_screen_marker* out);
FRUSTA_C_API frusta_error frusta_place_marker_floats(const frusta_projector* projector,
                                                     const float xyz[3], double inset,
                                                     frusta_screen_marker* out);

#endif
