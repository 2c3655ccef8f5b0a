/* Baked clouds, bounds and lines through a calibrated camera. */
#include "lists.h"

/* In an image of 200 by 100, (x, y, z) lands at (100 + 50 x / z, 50 + 50 y / z). */
static const frusta_pinhole_lens lens = {.struct_size = sizeof lens,
                                         .fx = 50,
                                         .fy = 50,
                                         .cx = 100,
                                         .cy = 50,
                                         .width = 200,
                                         .height = 100};
/* As points: in view, in view, behind, behind. As boxes: in view, behind. So too as lines. */
static const float corners[12] = {-1, -1, 2, 1, 1, 4, 0, 0, -3, 1, 1, -2};

static void bounds(const frusta_calibrated_camera* camera) {
    const frusta_positions low = frusta_positions_interleaved(corners, 2, 24);
    const frusta_positions high = frusta_positions_interleaved(corners + 3, 2, 24);
    const frusta_boxes boxes = {sizeof boxes, &low, &high};
    float min_x[2];
    uint8_t flags[2];
    const frusta_screen_rects out = {
        .struct_size = sizeof out, .count = 2, .min_x.first = min_x, .flags.first = flags};
    frusta_convex_volume* volume = NULL;
    CHECK_OK(frusta_convex_volume_of_calibrated(camera, NULL, &volume));
    CHECK_LISTS(frusta_volume_cull_boxes, frusta_volume_count_kept_boxes, "0", volume, &boxes);
    frusta_convex_volume_destroy(volume);
    CHECK_OK(frusta_calibrated_project_boxes(camera, &boxes, &out));
    CHECK(is_close(min_x[0], 74.875) && flags[0] == 0 && flags[1] == FRUSTA_FLAG_BEHIND);
    CHECK_ERROR(frusta_calibrated_project_objects(camera, NULL, &out), NULL_POINTER);
}

static void lines(const frusta_calibrated_camera* camera, const frusta_positions* points) {
    const frusta_mesh mesh = {.struct_size = sizeof mesh, .positions = points, .unindexed = 1};
    frusta_screen_line out[16];
    size_t needed = 0;
    size_t count = 0;
    gatherer pieces;
    CHECK_OK(frusta_calibrated_count_clipped_lines(camera, &mesh, 0, 0.25, &needed));
    CHECK_OK(frusta_calibrated_clip_lines(camera, &mesh, 0, 0.25, out, 16, &count));
    CHECK(count == needed && count > 0 && out[0].vertices[0].x == 75 &&
          out[count - 1].vertices[1].x == 112.5f);
    CHECK_OK(frusta_calibrated_clip_lines_in_pieces(camera, &mesh, 0, 0.25, out, 1,
                                                    gather(&pieces, &out[0].source), &count));
    CHECK(count == needed && pieces.count == needed);
    CHECK_ERROR(frusta_calibrated_clip_lines(camera, &mesh, 0, 0, out, 16, &count),
                INVALID_TOLERANCE);
}

void test_calibrated_shapes(void) {
    const frusta_positions points = frusta_positions_packed(corners, 4);
    const frusta_positions last_three = frusta_positions_packed(corners + 3, 3);
    frusta_calibrated_camera* camera = NULL;
    frusta_baked_store* baked = NULL;
    CHECK_OK(frusta_calibrated_camera_create(&lens, NULL, NULL, NULL, NULL, &camera));
    CHECK_OK(frusta_baked_store_create(&last_three, NULL, NULL, &baked));
    CHECK_VISIBLE(frusta_calibrated_baked_, "0", 112.5, camera, baked, 0);
    bounds(camera);
    lines(camera, &points);
    frusta_baked_store_destroy(baked);
    frusta_calibrated_camera_destroy(camera);
}
