/* Selecting points of a cloud: within a volume, a rectangle or a lasso, or at a cursor. */
#ifndef FRUSTA_C_SELECTION_H
#define FRUSTA_C_SELECTION_H

#include <frusta/c/cloud_ref.h>
#include <frusta/c/convex_volume.h>

/* The indices of the points on or inside every plane. `room` is the length of `selected`. */
FRUSTA_C_API frusta_error frusta_select_in_volume(const frusta_convex_volume* volume,
                                                  frusta_cloud_ref cloud, uint32_t* selected,
                                                  size_t room, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_select_in_volume_in_pieces(const frusta_convex_volume* volume,
                                                            frusta_cloud_ref cloud,
                                                            uint32_t* selected, size_t room,
                                                            frusta_piece_receiver receiver,
                                                            size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_count_selected_in_volume(const frusta_convex_volume* volume,
                                                          frusta_cloud_ref cloud, size_t* count);

/* Two opposite corners, in either order. */
typedef struct frusta_screen_area {
    double x0, y0, x1, y1;
} frusta_screen_area;

/* The indices of the visible points within `area`, whether or not others hide them. */
FRUSTA_C_API frusta_error frusta_select_on_screen(frusta_camera_ref camera, frusta_screen_area area,
                                                  frusta_cloud_ref cloud, uint32_t* selected,
                                                  size_t room, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_select_on_screen_in_pieces(
    frusta_camera_ref camera, frusta_screen_area area, frusta_cloud_ref cloud, uint32_t* selected,
    size_t room, frusta_piece_receiver receiver, size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_count_selected_on_screen(frusta_camera_ref camera,
                                                          frusta_screen_area area,
                                                          frusta_cloud_ref cloud, size_t* count);

/* What is inside an outline that crosses itself: what it goes around an odd number of times, or
 * more often one way than the other. */
enum { FRUSTA_FILL_RULE_EVEN_ODD = 0, FRUSTA_FILL_RULE_NONZERO = 1 };

/* A polygon on the screen. The outline is included, and the last corner joins the first. */
typedef struct frusta_lasso {
    uint32_t struct_size;
    uint32_t rule;         /* FRUSTA_FILL_RULE_... */
    const double* corners; /* x, y, x, y, ..., within a float's range. */
    size_t corner_count;   /* At most 2^32 - 1. */
} frusta_lasso;

/* The indices of the visible points within `lasso`, whether or not others hide them. */
FRUSTA_C_API frusta_error frusta_select_in_lasso(frusta_camera_ref camera,
                                                 const frusta_lasso* lasso, frusta_cloud_ref cloud,
                                                 uint32_t* selected, size_t room, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_select_in_lasso_in_pieces(
    frusta_camera_ref camera, const frusta_lasso* lasso, frusta_cloud_ref cloud, uint32_t* selected,
    size_t room, frusta_piece_receiver receiver, size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_count_selected_in_lasso(frusta_camera_ref camera,
                                                         const frusta_lasso* lasso,
                                                         frusta_cloud_ref cloud, size_t* count);

/* Which of the points around a cursor is picked: see `frusta::Prefer`. */
enum { FRUSTA_PREFER_NEAREST_CURSOR = 0, FRUSTA_PREFER_NEAREST_CAMERA = 1 };

/* A place on the screen, and how far around it to look. */
typedef struct frusta_cursor {
    uint32_t struct_size;
    uint32_t prefer; /* FRUSTA_PREFER_... */
    double x, y;     /* In the coordinates that the camera projects to. */
    double radius;   /* In pixels. It may be infinite. */
} frusta_cursor;

/* What frusta_pick_point finds. */
typedef struct frusta_picked_point {
    uint32_t found;    /* 1, or 0 if no point is near enough. The other members are then 0. */
    uint32_t index;    /* The point's place in the input. */
    float x, y, depth; /* As frusta_project gives them. */
} frusta_picked_point;

/* One of the visible points within the cursor's radius. */
FRUSTA_C_API frusta_error frusta_pick_point(frusta_camera_ref camera, const frusta_cursor* cursor,
                                            frusta_cloud_ref cloud, frusta_picked_point* out);

#endif
