/* Lists of draws, and the subsets of matrices and objects. */
#include "lists.h"

/* Moved to (1, 0, 2), to (9, 0, 2), and to (0, 0, 4) with x doubled. */
static const float placements[36] = {1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 2, 1, 0, 0, 9, 0, 1,
                                     0, 0, 0, 0, 1, 2, 2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 4};
static const frusta_model_matrices placed = {sizeof placed, FRUSTA_MATRICES_ROW_MAJOR_3X4, 3,
                                             placements, 0};
static const uint8_t last_and_first[2] = {2, 0};

static void projects_a_list(const scene* s) {
    const float origin[3] = {0, 0, 0};
    const float xs[2] = {1, -1};
    const float zeros[2] = {0, 0};
    frusta_positions meshes[2] = {frusta_positions_packed(origin, 1),
                                  frusta_positions_planar(xs, zeros, zeros, 2)};
    const uint32_t mesh_of[3] = {0, 0, 1};
    frusta_draws draws = {.struct_size = sizeof draws,
                          .positions = meshes,
                          .mesh_count = 2,
                          .mesh_of = mesh_of,
                          .models = &placed};
    float x[5] = {0};
    uint32_t starts[3];
    frusta_summary summaries[3];
    frusta_screen_points out = {.struct_size = sizeof out, .count = 3, .x.first = x};
    const frusta_draw_records each = {sizeof each, 3, {starts, 0}, {summaries, 0}};
    size_t count = 0;
    CHECK_OK(frusta_project_draws(s->projector, &draws, NULL, NULL, &count));
    CHECK_ERROR(frusta_project_draws(s->projector, &draws, &out, NULL, &count), OUTPUT_TOO_SMALL);
    CHECK(count == 4 && x[0] == 0);
    out.count = 5;
    CHECK_OK(frusta_project_draws(s->projector, &draws, &out, &each, &count));
    CHECK(is_close(x[0], 150) && is_close(x[1], 550) && is_close(x[3], 50) && x[4] == 0);
    CHECK(is_list(starts, 3, "012") && summaries[1].all == FRUSTA_FLAG_RIGHT);

    draws.index_type = FRUSTA_INDICES_UINT8;
    draws.indices = last_and_first;
    draws.index_count = 2;
    const frusta_clip_points clip = {.struct_size = sizeof clip, .count = 5, .w.first = x};
    CHECK_OK(frusta_transform_draws_to_clip(&s->matrix, &draws, &clip, each.starts, NULL, &count));
    CHECK(count == 3 && x[1] == 4 && x[2] == 2 && is_list(starts, 2, "02"));
    frusta_mat4 identity;
    CHECK_OK(frusta_mat4_identity(&identity));
    const frusta_points normals = {.struct_size = sizeof normals, .count = 5, .x.first = x};
    CHECK_OK(frusta_transform_draw_normals(&identity, &draws, &normals, FRUSTA_NORMALIZE_NO, NULL,
                                           &count));
    CHECK(count == 3 && x[0] == 0.5f && x[1] == -0.5f);

    const frusta_mesh whole[2] = {
        {.struct_size = sizeof(frusta_mesh), .positions = &meshes[0], .unindexed = 1},
        {.struct_size = sizeof(frusta_mesh), .positions = &meshes[1], .unindexed = 1}};
    draws.meshes = whole;
    CHECK_ERROR(frusta_project_draws(s->projector, &draws, &out, NULL, &count), AMBIGUOUS_ARGUMENT);
    draws.positions = NULL;
    CHECK_OK(frusta_project_draws(s->projector, &draws, &out, NULL, &count));
    CHECK(count == 3 && is_close(x[1], 50) && is_close(x[2], 150));
    meshes[0].struct_size = 0;
    CHECK_ERROR(frusta_project_draws(s->projector, &draws, &out, NULL, &count),
                INVALID_STRUCT_SIZE);
    draws.mesh_count = 1;
    CHECK_ERROR(frusta_project_draws(s->projector, &draws, &out, NULL, &count), INDEX_OUT_OF_RANGE);
    draws.meshes = NULL;
    CHECK_ERROR(frusta_project_draws(s->projector, &draws, &out, NULL, &count), NULL_POINTER);
}

static void takes_subsets(const scene* s) {
    const float zeros[12] = {0};
    const frusta_positions centers = frusta_positions_packed(zeros, 3);
    const frusta_spheres spheres = {sizeof spheres, &centers, zeros, 0};
    const frusta_objects objects = {sizeof objects, NULL, &spheres, &placed};
    CHECK_LISTS(frusta_frustum_cull_objects, frusta_frustum_count_kept_objects, "02", s->frustum,
                &objects);
    const frusta_objects_subset some = {
        {sizeof some, NULL, &spheres, &placed}, FRUSTA_INDICES_UINT8, last_and_first, 2};
    CHECK_LISTS(frusta_frustum_cull_objects, frusta_frustum_count_kept_objects, "01", s->frustum,
                &some.all);

    frusta_model_matrices_subset chosen = {placed, FRUSTA_INDICES_UINT8, last_and_first, 2};
    chosen.all.struct_size = sizeof chosen;
    frusta_projector* moved = NULL;
    frusta_screen_point point;
    CHECK_OK(
        frusta_projector_create(&s->matrix, &s->viewport, &s->conventions, NULL, NULL, &moved));
    CHECK_OK(frusta_projector_with_model_at(moved, &chosen.all, 0, moved));
    CHECK_ERROR(frusta_projector_with_model_at(moved, &chosen.all, 2, moved), INDEX_OUT_OF_RANGE);
    CHECK_OK(frusta_project_point(moved, (frusta_vec3){-1, 0, 0}, &point));
    CHECK(is_close(point.x, 50));
    frusta_projector_destroy(moved);
}

static void a_frustum_culls_points(const frusta_frustum* frustum) {
    const float floats[9] = {0, 0, 2, 0, 0, -2, 1, 1, 3};
    const frusta_positions points = frusta_positions_packed(floats, 3);
    uint8_t classes[3];
    CHECK_LISTS(frusta_cull_points, frusta_count_kept_points, "02", frustum, &points);
    CHECK_OK(frusta_classify_points(frustum, &points, (frusta_bytes){classes, 0}, 3));
    CHECK(classes[0] == FRUSTA_CONTAINMENT_INSIDE && classes[1] == FRUSTA_CONTAINMENT_OUTSIDE);
}

void test_draws(const scene* s) {
    projects_a_list(s);
    takes_subsets(s);
    a_frustum_culls_points(s->frustum);
}
