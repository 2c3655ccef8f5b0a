#include "lists.h"

/* At z of 9, behind the eye, at 3, and at 5 but 20 pixels beyond the right edge. */
static const float rows[16] = {0, 0, 9, 1, /**/ 0, 0, -9, 1, /**/ 1, 0, 3, 1, /**/ 6, 0, 5, 2};
static const float identity[12] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

static void sorts_points_and_spheres(const scene* s, frusta_sort_scratch scratch) {
    const frusta_positions points = frusta_positions_interleaved(rows, 4, 16);
    const frusta_spheres spheres = {sizeof spheres, &points, rows + 3, 16};
    const frusta_boxes boxes = {sizeof boxes, &points, &points};
    frusta_sort_options how = {sizeof how, 1, 30};
    uint32_t order[4];
    size_t count = 0;
    CHECK_OK(frusta_sort_scratch_size(4, &scratch.count));
    CHECK_OK(frusta_sort_points_by_depth(s->projector, &points, scratch, NULL, order, 4, &count));
    CHECK(is_list(order, count, "20"));
    CHECK_OK(frusta_sort_points_by_depth(s->projector, &points, scratch, &how, order, 4, &count));
    CHECK(is_list(order, count, "032"));
    CHECK_OK(frusta_sort_spheres_by_depth(s->projector, &spheres, scratch, NULL, order, 4, &count));
    CHECK(is_list(order, count, "230"));
    CHECK_OK(frusta_sort_boxes_by_depth(s->projector, &boxes, scratch, &how, order, 4, &count));
    CHECK(is_list(order, count, "032"));
    how.back_to_front = 2;
    CHECK_ERROR(frusta_sort_points_by_depth(s->projector, &points, scratch, &how, order, 4, &count),
                UNKNOWN_ENUM_VALUE);
    --scratch.count;
    CHECK_ERROR(frusta_sort_points_by_depth(s->projector, &points, scratch, NULL, order, 4, &count),
                SCRATCH_TOO_SMALL);
}

static void sorts_triangles(const scene* s, frusta_sort_scratch scratch) {
    /* The nearer one runs the other way round. */
    const float corners[18] = {0, 0, 9, 1, 0, 9, 0, 1, 9, /**/ 0, 0, 4, 0, 1, 4, 1, 0, 4};
    const frusta_positions positions = frusta_positions_packed(corners, 6);
    const frusta_mesh mesh = {.struct_size = sizeof mesh, .positions = &positions, .unindexed = 1};
    frusta_triangle_sort_options how = {sizeof how, 1, FRUSTA_CULL_NONE, FRUSTA_WINDING_CLOCKWISE};
    uint32_t order[2];
    size_t count = 0;
    CHECK_OK(frusta_sort_scratch_size_of_mesh(&mesh, &scratch.count));
    CHECK_OK(frusta_sort_triangles_by_depth(s->projector, &mesh, scratch, NULL, order, 2, &count));
    CHECK(is_list(order, count, "10"));
    CHECK_OK(frusta_sort_triangles_by_depth(s->projector, &mesh, scratch, &how, order, 2, &count));
    CHECK(is_list(order, count, "01"));
    how.cull = FRUSTA_CULL_BACK;
    CHECK_OK(frusta_sort_triangles_by_depth(s->projector, &mesh, scratch, &how, order, 2, &count));
    CHECK(is_list(order, count, "1"));
}

/* The set of `count` indices, as bits. */
static uint32_t set_of(const uint32_t* indices, size_t count) {
    uint32_t bits = 0;
    for (size_t i = 0; i < count; ++i) {
        bits += 1U << indices[i];
    }
    return bits;
}

static void culls_baked_boxes(const scene* s) {
    const frusta_positions points = frusta_positions_interleaved(rows, 4, 16);
    const frusta_boxes boxes = {sizeof boxes, &points, &points};
    const frusta_plane right_half = {{1, 0, 0}, -0.5};
    frusta_convex_volume* views[2] = {NULL, NULL};
    frusta_baked_boxes* baked = NULL;
    uint32_t kept[4];
    uint32_t masks[4];
    size_t count = 0;
    CHECK_OK(frusta_convex_volume_of(s->frustum, NULL, &views[0]));
    CHECK_OK(frusta_convex_volume_create(&right_half, 1, NULL, NULL, &views[1]));
    CHECK_OK(frusta_baked_boxes_create(&boxes, NULL, NULL, &baked));
    CHECK_OK(frusta_baked_boxes_size(baked, &count));
    CHECK(count == 4);
    CHECK_OK(frusta_cull_baked_boxes(s->frustum, baked, kept, 4, &count));
    CHECK(set_of(kept, count) == 0x5);
    CHECK_OK(frusta_volume_cull_baked_boxes(views[1], baked, kept, 2, &count));
    CHECK(set_of(kept, count) == 0xC);
    CHECK_OK(frusta_view_masks_of_baked_boxes(views, 2, baked, kept, masks, 4, &count));
    CHECK(set_of(kept, count) == 0xD);
    for (size_t i = 0; i < count; ++i) {
        CHECK(masks[i] == (kept[i] == 0 ? 1 : 5 - kept[i]));
    }
    CHECK_ERROR(frusta_cull_baked_boxes(s->frustum, baked, kept, 1, &count), OUTPUT_TOO_SMALL);
    CHECK_ERROR(frusta_cull_baked_boxes(s->frustum, NULL, kept, 4, &count), NULL_POINTER);
    frusta_baked_boxes_destroy(baked);
    frusta_convex_volume_destroy(views[0]);
    frusta_convex_volume_destroy(views[1]);
}

static void sorts_and_bakes_objects(const scene* s, frusta_sort_scratch scratch) {
    float matrices[48];
    const frusta_positions points = frusta_positions_interleaved(rows, 4, 16);
    const frusta_spheres spheres = {sizeof spheres, &points, rows + 3, 16};
    const frusta_model_matrices models = {.struct_size = sizeof models,
                                          .layout = FRUSTA_MATRICES_ROW_MAJOR_3X4,
                                          .first = matrices,
                                          .count = 4};
    const frusta_objects objects = {sizeof objects, NULL, &spheres, &models};
    frusta_baked_boxes* baked = NULL;
    uint32_t order[4];
    size_t count = 0;
    for (size_t i = 0; i < 48; ++i) {
        matrices[i] = identity[i % 12];
    }
    matrices[12 + 11] = 16; /* The second comes round to a z of 7. */
    CHECK_OK(frusta_sort_objects_by_depth(s->projector, &objects, scratch, NULL, order, 4, &count));
    CHECK(is_list(order, count, "2310"));
    matrices[11] = -20;
    CHECK_OK(frusta_baked_boxes_create_from_objects(&objects, NULL, NULL, &baked));
    CHECK_OK(frusta_cull_baked_boxes(s->frustum, baked, order, 4, &count));
    CHECK(set_of(order, count) == 0xE);
    frusta_baked_boxes_destroy(baked);
}

void test_order(const scene* s) {
    uint32_t words[64];
    const frusta_sort_scratch scratch = {words, 64};
    sorts_points_and_spheres(s, scratch);
    sorts_triangles(s, scratch);
    culls_baked_boxes(s);
    sorts_and_bakes_objects(s, scratch);
}
