/* Triangles and lines. */
#include "lists.h"

/* A square that fills half of the view, counter-clockwise from its bottom left, and a point
 * beyond the right side. */
static const float square[15] = {-1, -1, 2, 1, -1, 2, 1, 1, 2, -1, 1, 2, 3, -1, 2};
static const frusta_positions positions = {
    .struct_size = sizeof positions, .count = 5, .x = square, .stride_bytes = 12};
static float memory[25];
static const frusta_scratch scratch = {memory, 25};

static frusta_mesh mesh_of(uint32_t topology, const uint8_t* indices, size_t count) {
    return (frusta_mesh){.struct_size = sizeof(frusta_mesh),
                         .topology = topology,
                         .positions = &positions,
                         .index_type = FRUSTA_INDICES_UINT8,
                         .indices = indices,
                         .index_count = count};
}

static void topologies(void) {
    const uint8_t indices[7] = {1, 2, 3, 255, 2, 3, 4};
    frusta_mesh mesh = mesh_of(FRUSTA_TOPOLOGY_STRIP, indices, 7);
    uint32_t corners[3];
    size_t count = 0;
    mesh.primitive_restart = 1;
    mesh.base_vertex = -1;
    CHECK_OK(frusta_scratch_size(&mesh, &count));
    CHECK(count == scratch.count);
    CHECK_OK(frusta_mesh_triangle_count(&mesh, &count));
    CHECK_OK(frusta_mesh_triangle_vertices(&mesh, 4, corners));
    CHECK(count == 5 && is_list(corners, 3, "123"));
    CHECK_ERROR(frusta_mesh_triangle_vertices(&mesh, 2, corners), INDEX_OUT_OF_RANGE);

    mesh = (frusta_mesh){.struct_size = sizeof mesh,
                         .topology = FRUSTA_TOPOLOGY_LOOP,
                         .positions = &positions,
                         .unindexed = 1};
    CHECK_OK(frusta_mesh_line_count(&mesh, &count));
    CHECK_OK(frusta_mesh_line_vertices(&mesh, 4, corners));
    CHECK(count == 5 && is_list(corners, 3, "403"));
}

static void triangles(const frusta_projector* projector) {
    const uint8_t indices[9] = {0, 1, 2, 0, 3, 2, 0, 2, 3}; /* The middle one is clockwise. */
    const frusta_mesh mesh = mesh_of(FRUSTA_TOPOLOGY_LIST, indices, 9);
    frusta_triangle_options options = {.struct_size = sizeof options, .cull = FRUSTA_CULL_BACK};
    CHECK_LISTS(frusta_cull_triangles, frusta_count_kept_triangles, "012", projector, &mesh,
                scratch, NULL);
    CHECK_LISTS(frusta_cull_triangles, frusta_count_kept_triangles, "02", projector, &mesh, scratch,
                &options);
    options.front = FRUSTA_WINDING_CLOCKWISE;
    CHECK_LISTS(frusta_cull_triangles, frusta_count_kept_triangles, "1", projector, &mesh, scratch,
                &options);

    frusta_screen_triangle out[FRUSTA_MAX_PIECES_PER_TRIANGLE];
    size_t count = 0;
    gatherer pieces;
    CHECK_OK(frusta_clip_triangles(projector, &mesh, scratch, NULL, out, 3, &count));
    const frusta_screen_vertex corner = out[1].vertices[2];
    CHECK(count == 3 && out[1].source == 1 && out[1].front_facing == 0 && out[2].front_facing == 1);
    CHECK(is_close(corner.x, 150) && is_close(corner.y, 25) && is_close(corner.depth, 0.505) &&
          corner.inv_w == 0.5f && corner.weights[2] == 1);
    CHECK_OK(frusta_clip_triangles_in_pieces(projector, &mesh, scratch, &options, out,
                                             FRUSTA_MAX_PIECES_PER_TRIANGLE,
                                             gather(&pieces, &out[0].source), &count));
    CHECK(count == 1 && is_list(pieces.all, pieces.count, "1"));
}

static void guard_band_and_set_up(const frusta_projector* projector) {
    const uint8_t indices[3] = {0, 4, 2};
    const frusta_mesh mesh = mesh_of(FRUSTA_TOPOLOGY_FAN, indices, 3);
    const frusta_triangle_options wide = {.struct_size = sizeof wide, .guard_band = 100};
    size_t count = 0;
    CHECK_OK(frusta_count_clipped_triangles(projector, &mesh, scratch, NULL, &count));
    CHECK(count == 2);

    float v[5][7];
    uint32_t source[7];
    uint32_t second[7];
    uint8_t front[7];
    gatherer pieces;
    frusta_triangle_arrays out = {.struct_size = sizeof out, .count = 7};
    CHECK_ERROR(frusta_setup_triangles(projector, &mesh, scratch, &wide, &out, &count),
                NULL_POINTER);
    out.corners[1] = (frusta_corner_arrays){
        {v[0], 0}, {v[1], 0}, {v[2], 0}, {v[3], 0}, {{NULL, 0}, {v[4], 0}, {NULL, 0}}};
    out.source.first = source;
    out.front_facing.first = front;
    out.source_vertices[1].first = second;
    CHECK_OK(frusta_setup_triangles(projector, &mesh, scratch, &wide, &out, &count));
    CHECK(count == 1 && source[0] == 0 && front[0] == 1 && second[0] == 4);
    CHECK(is_close(v[0][0], 250) && is_close(v[1][0], 75) && is_close(v[2][0], 0.505) &&
          v[3][0] == 0.5f && v[4][0] == 1);
    CHECK_OK(frusta_setup_triangles_in_pieces(projector, &mesh, scratch, NULL, &out,
                                              gather(&pieces, second), &count));
    CHECK(count == 2 && is_list(pieces.all, pieces.count, "44"));
}

static void lines(const frusta_projector* projector) {
    const uint8_t indices[3] = {0, 1, 4};
    const frusta_mesh mesh = mesh_of(FRUSTA_TOPOLOGY_STRIP, indices, 3);
    frusta_screen_line out[2];
    size_t count = 0;
    gatherer pieces;
    CHECK_OK(frusta_count_clipped_lines(projector, &mesh, scratch, 0, &count));
    CHECK(count == 2);
    CHECK_OK(frusta_clip_lines(projector, &mesh, scratch, 0, out, 2, &count));
    CHECK(out[1].source == 1 && is_close(out[1].vertices[1].x, 200) &&
          is_close(out[1].vertices[1].weights[0], 0.5));
    CHECK_OK(frusta_clip_lines_in_pieces(projector, &mesh, scratch, 100, out, 1,
                                         gather(&pieces, &out[0].source), &count));
    CHECK(is_list(pieces.all, count, "01") && is_close(out[0].vertices[1].x, 250));
}

static void clamped_depth(const frusta_projector* projector) {
    const float corners[9] = {0, 0, 0.5f, 0.25f, 0, 0.5f, 0, 0.125f, 2};
    const frusta_positions across = frusta_positions_packed(corners, 3);
    frusta_mesh mesh = {.struct_size = sizeof mesh, .positions = &across, .unindexed = 1};
    const frusta_triangle_options options = {.struct_size = sizeof options,
                                             .cull = FRUSTA_CULL_NONE | FRUSTA_DEPTH_CLAMP};
    size_t count = 0;
    CHECK_OK(frusta_count_clipped_triangles(projector, &mesh, scratch, &options, &count));
    CHECK(count == 3);

    frusta_screen_line out[FRUSTA_MAX_PIECES_PER_CLAMPED_LINE];
    gatherer pieces;
    mesh.topology = FRUSTA_TOPOLOGY_STRIP;
    CHECK_OK(frusta_count_clamped_lines(projector, &mesh, scratch, 0, &count));
    CHECK(count == 3);
    CHECK_OK(frusta_clip_clamped_lines(projector, &mesh, scratch, 0, out, 3, &count));
    CHECK(out[0].vertices[0].depth == 0 && out[0].vertices[0].inv_w == 2);
    CHECK_OK(frusta_clip_clamped_lines_in_pieces(projector, &mesh, scratch, 0, out, 3,
                                                 gather(&pieces, &out[0].source), &count));
    CHECK(count == 3 && out[2].source == 1);
}

static void list_of_draws(const frusta_projector* projector) {
    const uint8_t indices[6] = {0, 3, 2, 0, 1, 2}; /* The first is clockwise. */
    const frusta_mesh meshes[2] = {mesh_of(FRUSTA_TOPOLOGY_LIST, indices, 3),
                                   mesh_of(FRUSTA_TOPOLOGY_LIST, indices, 6)};
    const uint32_t numbers[3] = {1, 0, 1};
    float floats[3][12] = {{0}};
    for (int i = 0; i < 3; ++i) {
        floats[i][0] = i == 2 ? -1.0f : 1.0f;
        floats[i][5] = floats[i][10] = 1;
    }
    const frusta_model_matrices models = {sizeof models, FRUSTA_MATRICES_ROW_MAJOR_3X4, 3,
                                          floats[0], 0};
    const frusta_draws draws = {.struct_size = sizeof draws,
                                .meshes = meshes,
                                .mesh_count = 2,
                                .mesh_of = numbers,
                                .models = &models};
    const frusta_triangle_options back = {.struct_size = sizeof back, .cull = FRUSTA_CULL_BACK};
    uint32_t source[7];
    uint32_t numbered[7];
    const frusta_uint32s draw = {numbered, 0};
    const frusta_triangle_arrays out = {
        .struct_size = sizeof out, .count = 7, .source.first = source};
    size_t count = 0;
    gatherer pieces;
    CHECK_OK(frusta_scratch_size_of_draws(&draws, &count));
    CHECK(count == scratch.count);
    CHECK_OK(frusta_count_clipped_triangles_of_draws(projector, &draws, scratch, NULL, &count));
    CHECK(count == 5);
    CHECK_OK(
        frusta_setup_triangles_of_draws(projector, &draws, scratch, &back, &out, draw, &count));
    CHECK(is_list(source, count, "11") && is_list(numbered, count, "02"));
    CHECK_OK(frusta_setup_triangles_of_draws_in_pieces(projector, &draws, scratch, NULL, &out, draw,
                                                       gather(&pieces, numbered), &count));
    CHECK(is_list(pieces.all, pieces.count, "00122"));
}

static void bad_meshes(const frusta_projector* projector) {
    const uint8_t indices[3] = {0, 1, 2};
    const frusta_mesh good = mesh_of(FRUSTA_TOPOLOGY_LIST, indices, 3);
    const frusta_triangle_options bad_cull = {.struct_size = sizeof bad_cull, .cull = 256};
    size_t count = 7;
#define CHECK_MESH(member, value, error)                                                           \
    do {                                                                                           \
        frusta_mesh mesh = good;                                                                   \
        mesh.member = (value);                                                                     \
        CHECK_ERROR(frusta_count_kept_triangles(projector, &mesh, scratch, NULL, &count), error);  \
    } while (0)
    CHECK_MESH(struct_size, 0, INVALID_STRUCT_SIZE);
    CHECK_MESH(topology, 256, UNKNOWN_ENUM_VALUE);
    CHECK_MESH(unindexed, 2, UNKNOWN_ENUM_VALUE);
    CHECK_MESH(primitive_restart, 2, UNKNOWN_ENUM_VALUE);
    CHECK_MESH(index_type, FRUSTA_INDICES_NONE, UNKNOWN_ENUM_VALUE);
    CHECK_MESH(positions, NULL, NULL_POINTER);
    CHECK_MESH(indices, NULL, NULL_POINTER);
    CHECK_MESH(index_count, 2, INCOMPLETE_PRIMITIVE);
    CHECK_MESH(base_vertex, 3, INDEX_OUT_OF_RANGE);
    const frusta_mesh forgotten = {.struct_size = sizeof forgotten, .positions = &positions};
    CHECK_ERROR(frusta_count_kept_triangles(projector, &forgotten, scratch, NULL, &count),
                MISSING_INDICES);
    CHECK_ERROR(frusta_count_kept_triangles(projector, &good, scratch, &bad_cull, &count),
                UNKNOWN_ENUM_VALUE);
    CHECK_ERROR(
        frusta_count_kept_triangles(projector, &good, (frusta_scratch){memory, 24}, NULL, &count),
        SCRATCH_TOO_SMALL);
    CHECK_ERROR(
        frusta_count_kept_triangles(projector, &good, (frusta_scratch){NULL, 25}, NULL, &count),
        NULL_POINTER);
    CHECK(count == 7);
}

void test_meshes(const scene* s) {
    topologies();
    triangles(s->projector);
    guard_band_and_set_up(s->projector);
    lines(s->projector);
    clamped_depth(s->projector);
    list_of_draws(s->projector);
    bad_meshes(s->projector);
}
