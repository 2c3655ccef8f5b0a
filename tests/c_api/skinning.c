/* Morph targets and skins, on one vertex at (1, 0, 0). */
#include "check.h"

static const float along_x[3] = {1, 0, 0};

static int is_point(const float* xyz, double x, double y, double z) {
    return is_at((frusta_vec3){xyz[0], xyz[1], xyz[2]}, x, y, z);
}

static void skins(const frusta_positions* rest, const frusta_morph* morph) {
    /* Joint 0 moves by 4 along z. Joint 1 turns x to y. */
    const float poses[24] = {1, 0,  0, 0, 0, 1, 0, 0, 0, 0, 1, 4,
                             0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0};
    const frusta_model_matrices matrices = {sizeof matrices, FRUSTA_MATRICES_ROW_MAJOR_3X4, 2,
                                            poses, 0};
    const uint16_t joints[2] = {0, 1};
    const float weights[2] = {0.25f, 0.75f};
    const uint8_t one[1] = {1};
    const uint8_t whole[1] = {255};
    frusta_influences blend = {
        sizeof blend, 1, 2, {joints, 0, FRUSTA_FORMAT_UINT16}, {weights, 0, FRUSTA_FORMAT_FLOAT32}};
    const frusta_influences turn = {
        sizeof turn, 1, 1, {one, 0, FRUSTA_FORMAT_UINT8}, {whole, 0, FRUSTA_FORMAT_UNORM8}};
    frusta_skin skin = {sizeof skin, &matrices, &blend, NULL};
    float p[3];
    float t[3];
    const frusta_points out = frusta_points_packed(p, 1);
    const frusta_points tangents = frusta_points_interleaved(t, 1, 16);
    CHECK_OK(frusta_skin_positions(&skin, rest, &out, NULL));
    CHECK(is_point(p, 0.25, 0.75, 1));
    skin.more_influences = &turn;
    CHECK_OK(frusta_skin_positions(&skin, rest, &out, NULL));
    CHECK(is_point(p, 0.125, 0.875, 0.5)); /* The weights now sum to 2. */

    blend.per_vertex = 0;
    CHECK_ERROR(frusta_skin_positions(&skin, rest, &out, NULL), INVALID_INFLUENCE_COUNT);
    blend.per_vertex = 2;
    blend.joints.format = 256 + FRUSTA_FORMAT_UINT16;
    CHECK_ERROR(frusta_skin_positions(&skin, rest, &out, NULL), UNKNOWN_ENUM_VALUE);
    CHECK(is_point(p, 0.125, 0.875, 0.5));

    skin = (frusta_skin){sizeof skin, &matrices, &turn, NULL};
    CHECK_OK(frusta_skin_normals(&skin, rest, &out, NULL));
    CHECK(is_point(p, 0, 1, 0));
    frusta_skinned_vertices all = {.struct_size = sizeof all,
                                   .positions = {rest, &out, morph},
                                   .tangents = {rest, &tangents, NULL}};
    CHECK_OK(frusta_skin_vertices(&skin, &all, NULL));
    CHECK(is_point(p, -1, 1, 6) && is_point(t, 0, 1, 0));
    all.normals.rest = rest; /* With nowhere to put them. */
    CHECK_ERROR(frusta_skin_vertices(&skin, &all, NULL), NULL_POINTER);
}

/* A tangent along x, mirrored in x by a joint and by a matrix. Its second influence is unused. */
static void mirrors(void) {
    const float pose[12] = {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const frusta_model_matrices matrices = {sizeof matrices, FRUSTA_MATRICES_ROW_MAJOR_3X4, 1, pose,
                                            0};
    const uint8_t joints[2] = {0, 255};
    const uint8_t weights[2] = {254, 0};
    const frusta_influences influences = {sizeof influences,
                                          1,
                                          2,
                                          {joints, 0, FRUSTA_FORMAT_UINT8},
                                          {weights, 0, FRUSTA_FORMAT_UNORM8}};
    const frusta_skin skin = {sizeof skin, &matrices, &influences, NULL};
    float t[4] = {1, 0, 0, -1};
    const frusta_positions rest = frusta_positions_packed(t, 1);
    const frusta_points out = frusta_points_packed(t, 1);
    const frusta_skinned_vertices all = {.struct_size = sizeof all,
                                         .tangents = {&rest, &out, NULL}};
    frusta_tangent_signs signs = {sizeof signs, 1, {t + 3, 16}, {t + 3, 16}};
    const frusta_skin_extras extras = {.struct_size = sizeof extras, .tangent_signs = &signs};
    CHECK_OK(frusta_skin_vertices_with(&skin, &all, &extras, NULL));
    CHECK(is_point(t, -1, 0, 0) && t[3] == 1);

    const frusta_mat4 mirror = {{-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    CHECK_OK(frusta_transform_tangents(&mirror, &rest, &out, &signs, NULL));
    CHECK(is_point(t, 1, 0, 0) && t[3] == -1);
    signs.rest.first = NULL;
    CHECK_OK(frusta_transform_tangents(&mirror, &rest, &out, &signs, NULL));
    signs.out.first = NULL;
    CHECK_ERROR(frusta_transform_tangents(&mirror, &rest, &out, &signs, NULL), NULL_POINTER);
    CHECK(is_point(t, -1, 0, 0) && t[3] == -1);
}

/* A quarter of a joint that stays, and three quarters of one that stretches x by 5. */
static void implied_weights(void) {
    const float poses[24] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0,
                             5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const frusta_model_matrices matrices = {sizeof matrices, FRUSTA_MATRICES_ROW_MAJOR_3X4, 2,
                                            poses, 0};
    const uint8_t joints[4] = {0, 1, 0, 1};
    const float weights[2] = {1, 0.25f};
    const frusta_influences influences = {sizeof influences,
                                          2,
                                          2,
                                          {joints, 0, FRUSTA_FORMAT_UINT8},
                                          {weights, 0, FRUSTA_FORMAT_FLOAT32}};
    const frusta_skin skin = {sizeof skin, &matrices, &influences, NULL};
    float n[6] = {0, 0, 1, 1, 3, 0};
    const frusta_positions rest = frusta_positions_packed(n, 2);
    const frusta_points out = frusta_points_packed(n, 2);
    const frusta_skinned_vertices all = {.struct_size = sizeof all, .normals = {&rest, &out, NULL}};
    const frusta_skin_extras extras = {
        .struct_size = sizeof extras, .normals_as_directions = 1, .last_weight_implied = 1};
    CHECK_ERROR(frusta_skin_vertices_with(&skin, &all, NULL, NULL), NULL_POINTER);
    CHECK_OK(frusta_skin_vertices_with(&skin, &all, &extras, NULL));
    CHECK(is_point(n + 3, 0.8, 0.6, 0));
}

void test_skinning(void) {
    const float shifts[6] = {0, 2, 0, 0, 0, 3};
    const float weights[3] = {0.5f, 2, 1};
    const frusta_positions rest = frusta_positions_packed(along_x, 1);
    frusta_positions each[2] = {frusta_positions_packed(shifts, 1),
                                frusta_positions_packed(shifts + 3, 1)};
    const frusta_positions* const pointers[3] = {&each[0], &each[1], NULL};
    frusta_morph_targets* targets = NULL;
    CHECK_ERROR(frusta_morph_targets_create(NULL, 3, NULL, &targets), NULL_POINTER);
    CHECK_ERROR(frusta_morph_targets_create(pointers, SIZE_MAX, NULL, &targets), SIZE_OVERFLOW);
    CHECK_OK(frusta_morph_targets_create(pointers, 3, NULL, &targets));
    each[0].x = NULL; /* The handle has its own description. */

    float p[3];
    const frusta_points out = frusta_points_packed(p, 1);
    const frusta_points overlapping = frusta_points_interleaved(p, 1, 8);
    const frusta_morph morph = {sizeof morph, targets, weights, 3};
    const frusta_morph one_short = {sizeof one_short, targets, weights, 2};
    CHECK_OK(frusta_apply_morph(&morph, &rest, &out, NULL));
    CHECK_ERROR(frusta_apply_morph(&one_short, &rest, &out, NULL), COUNT_MISMATCH);
    CHECK_ERROR(frusta_apply_morph(&morph, &rest, &overlapping, NULL), STRIDE_TOO_SMALL);
    CHECK(is_point(p, 1, 1, 6));
    skins(&rest, &morph);
    mirrors();
    implied_weights();
    frusta_morph_targets_destroy(targets);
}
