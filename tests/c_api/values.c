/* Matrices, angles, the check of a lens, and what a handle tells of itself. */
#include "check.h"

#include <string.h>

static int are_equal(const frusta_mat4* a, const frusta_mat4* b) {
    uint32_t equal = 7;
    CHECK_OK(frusta_mat4_equal(a, b, &equal));
    CHECK(equal <= 1);
    return equal == 1;
}

static void row_major_matrices(void) {
    const double doubles[16] = {1, 0, 0, 5, 0, 1, 0, 6, 0, 0, 1, 7, 0, 0, 0, 1};
    const float floats[16] = {1, 0, 0, 5, 0, 1, 0, 6, 0, 0, 1, 7, 0, 0, 0, 1};
    frusta_mat4 moved;
    frusta_mat4 m;
    CHECK_OK(frusta_translation((frusta_vec3){5, 6, 7}, &moved));
    CHECK_OK(frusta_mat4_from_row_major(doubles, &m));
    CHECK(are_equal(&m, &moved));
    CHECK_OK(frusta_mat4_identity(&m));
    CHECK(!are_equal(&m, &moved) && m.values[0] == 1 && m.values[15] == 1 && m.values[12] == 0);
    CHECK_OK(frusta_mat4_from_row_major_floats(floats, &m));
    CHECK(are_equal(&m, &moved));
    CHECK_ERROR(frusta_mat4_from_row_major(NULL, &m), NULL_POINTER);
}

static void angles_and_views(const frusta_conventions* conventions) {
    const double right_angle = frusta_radians(90);
    const frusta_opencv_pose pose = {{1, 0, 0, 0, 1, 0, 0, 0, 1}, {1, 2, 3}};
    double value = 0;
    frusta_mat4 a;
    frusta_mat4 b;
    CHECK(is_close(frusta_degrees(frusta_elevation_from_polar(frusta_radians(30))), 60));
    CHECK_OK(frusta_field_of_view(6, 3, &value));
    CHECK(is_close(value, right_angle));
    CHECK_OK(frusta_window_size(right_angle, 3, &value));
    CHECK(is_close(value, 6));
    CHECK_OK(frusta_plane_distance(right_angle, 6, &value));
    CHECK(is_close(value, 3));
    CHECK_OK(frusta_view_plane_parallel(4, 8, 1, 11, conventions, &a));
    CHECK(is_close(a.values[0], 0.5) && is_close(a.values[5], 0.25) && is_close(a.values[10], 0.1));
    CHECK_OK(frusta_opencv_view_from_pose(&pose, conventions, &a));
    CHECK_OK(
        frusta_opencv_view_from_vectors((frusta_vec3){0, 0, 0}, pose.translation, conventions, &b));
    CHECK(are_equal(&a, &b) && a.values[12] == 1);
}

static void lens_check(const scene* s) {
    frusta_conventions named = s->conventions;
    frusta_lens_check check = {.struct_size = sizeof check};
    frusta_mat4 transposed;
    CHECK_OK(frusta_check_lens(&s->matrix, 1, 101, &named, &check));
    CHECK(check.faults == 0);
    CHECK_OK(frusta_check_lens(&s->matrix, 3, 50, &named, &check));
    CHECK(check.faults == FRUSTA_LENS_WRONG_PLANES);
    CHECK_OK(frusta_transpose(&s->matrix, &transposed));
    CHECK_OK(frusta_check_lens(&transposed, 1, 101, &named, &check));
    CHECK(check.faults == FRUSTA_LENS_TRANSPOSED);
    named.handedness = FRUSTA_HANDEDNESS_RIGHT;
    named.reversed_depth = 1;
    CHECK_OK(frusta_check_lens(&s->matrix, 1, 101, &named, &check));
    CHECK(check.faults == (FRUSTA_LENS_WRONG_HANDEDNESS | FRUSTA_LENS_WRONG_REVERSED_DEPTH));
    CHECK(memcmp(&check.found, &s->conventions, sizeof named) == 0 &&
          strstr(check.message, "left-handed") != NULL);
    check.struct_size = 0;
    CHECK_ERROR(frusta_check_lens(&s->matrix, 1, 101, &named, &check), INVALID_STRUCT_SIZE);
}

static void what_a_projector_holds(const scene* s) {
    frusta_mat4 matrix;
    frusta_viewport viewport = {.struct_size = sizeof viewport};
    frusta_conventions conventions = {.struct_size = sizeof conventions};
    frusta_options options = {0};
    uint32_t backend = 0;
    CHECK_OK(frusta_projector_matrix(s->projector, &matrix));
    CHECK_OK(frusta_projector_viewport(s->projector, &viewport));
    CHECK_OK(frusta_projector_conventions(s->projector, &conventions));
    CHECK(are_equal(&matrix, &s->matrix) &&
          memcmp(&conventions, &s->conventions, sizeof conventions) == 0);
    CHECK(viewport.width == 200 && viewport.height == 100 && viewport.max_depth == 1);
    CHECK_ERROR(frusta_projector_options(s->projector, &options), INVALID_STRUCT_SIZE);
    CHECK(options.backend == 0);
    options.struct_size = sizeof options;
    CHECK_OK(frusta_projector_options(s->projector, &options));
    CHECK_OK(frusta_projector_backend(s->projector, &backend));
    CHECK(options.backend == backend && options.arithmetic != FRUSTA_ARITHMETIC_FASTEST);
}

void test_values(const scene* s) {
    const frusta_summary merged =
        frusta_summary_merge((frusta_summary){3, 3}, (frusta_summary){6, 2});
    CHECK(merged.any == 7 && merged.all == 2);
    CHECK(strcmp(frusta_arithmetic_name(FRUSTA_ARITHMETIC_UNFUSED), "unfused") == 0);
    row_major_matrices();
    angles_and_views(&s->conventions);
    lens_check(s);
    what_a_projector_holds(s);
}
