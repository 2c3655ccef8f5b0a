/* What C allows and C++ does not must be an error too, with nothing written. */
#include "check.h"

static const float vertex[3] = {1, 1, 2};
static const frusta_vec3 zero = {0, 0, 0};

static void null_arguments(const scene* s) {
    const frusta_conventions* conventions = &s->conventions;
    const frusta_positions in = frusta_positions_packed(vertex, 1);
    const frusta_boxes half_a_box = {sizeof half_a_box, &in, NULL};
    const frusta_screen_points no_arrays = {.struct_size = sizeof no_arrays, .count = 1};
    frusta_projector* projector = NULL;
    frusta_basis_camera* camera = NULL;
    frusta_mat4 m;
    size_t count = 7;
    CHECK_ERROR(frusta_mat4_from_floats(NULL, &m), NULL_POINTER);
    CHECK_ERROR(frusta_multiply(&s->matrix, NULL, &m), NULL_POINTER);
    CHECK_ERROR(frusta_translation(zero, NULL), NULL_POINTER);
    CHECK_ERROR(frusta_perspective(1, 1, 1, 2, NULL, &m), NULL_POINTER);
    CHECK_ERROR(frusta_pinhole(NULL, conventions, &m), NULL_POINTER);
    CHECK_ERROR(frusta_basis_camera_create(NULL, conventions, NULL, &camera), NULL_POINTER);
    CHECK_ERROR(frusta_basis_camera_yaw(NULL, 1), NULL_POINTER);
    CHECK_ERROR(frusta_projector_create(&s->matrix, NULL, conventions, NULL, NULL, &projector),
                NULL_POINTER);
    CHECK_ERROR(frusta_frustum_create(&s->matrix, conventions, NULL, NULL, NULL), NULL_POINTER);
    CHECK_ERROR(frusta_projector_with_model(s->projector, &s->matrix, NULL), NULL_POINTER);
    CHECK_ERROR(frusta_project(s->projector, &in, NULL, NULL), NULL_POINTER);
    CHECK_ERROR(frusta_project(s->projector, &in, &no_arrays, NULL), NULL_POINTER);
    CHECK_ERROR(frusta_count_visible(NULL, &in, 0, &count), NULL_POINTER);
    CHECK_ERROR(frusta_count_visible(s->projector, NULL, 0, &count), NULL_POINTER);
    CHECK_ERROR(frusta_count_kept_boxes(s->frustum, &half_a_box, &count), NULL_POINTER);
    CHECK_ERROR(frusta_count_kept_spheres(s->frustum, NULL, &count), NULL_POINTER);
    CHECK(projector == NULL && camera == NULL && count == 7);
}

/* Sets one member, expects an error, and puts the member back. */
#define CHECK_WITH(member, value, error)                                                           \
    do {                                                                                           \
        const struct arguments before = a;                                                         \
        a.member = (value);                                                                        \
        CHECK_ERROR(transform_and_create(s, &a), error);                                           \
        a = before;                                                                                \
    } while (0)

struct arguments {
    frusta_conventions conventions;
    frusta_viewport viewport;
    frusta_options options;
    frusta_allocator allocator;
    frusta_positions in;
    frusta_points out;
    uint32_t normalize;
};

static frusta_error transform_and_create(const scene* s, const struct arguments* a) {
    const frusta_mat4 identity = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    frusta_projector* projector = NULL;
    const frusta_error error = frusta_projector_create(&s->matrix, &a->viewport, &a->conventions,
                                                       &a->options, &a->allocator, &projector);
    frusta_projector_destroy(projector);
    return error != FRUSTA_ERROR_NONE
               ? error
               : frusta_transform_directions(&identity, &a->in, &a->out, a->normalize, &a->options);
}

static void bad_members(const scene* s) {
    float x = 7;
    struct arguments a = {s->conventions,
                          s->viewport,
                          {.struct_size = sizeof a.options},
                          {.struct_size = sizeof a.allocator},
                          frusta_positions_packed(vertex, 1),
                          {.struct_size = sizeof a.out, .count = 1, .x.first = &x},
                          FRUSTA_NORMALIZE_NO};
    CHECK_WITH(conventions.struct_size, 0, INVALID_STRUCT_SIZE);
    CHECK_WITH(viewport.struct_size, sizeof a.viewport - 8, INVALID_STRUCT_SIZE);
    CHECK_WITH(options.struct_size, sizeof a.options + 8, INVALID_STRUCT_SIZE);
    CHECK_WITH(allocator.struct_size, 0, INVALID_STRUCT_SIZE);
    CHECK_WITH(in.struct_size, 0, INVALID_STRUCT_SIZE);
    CHECK_WITH(out.struct_size, 0, INVALID_STRUCT_SIZE);

    /* 256 would be a valid 0 if it were narrowed first. */
    CHECK_WITH(conventions.handedness, 256, UNKNOWN_ENUM_VALUE);
    CHECK_WITH(conventions.depth_range, 256, UNKNOWN_ENUM_VALUE);
    CHECK_WITH(conventions.reversed_depth, 2, UNKNOWN_ENUM_VALUE);
    CHECK_WITH(conventions.clip_y, 256, UNKNOWN_ENUM_VALUE);
    CHECK_WITH(conventions.window_y, 256, UNKNOWN_ENUM_VALUE);
    CHECK_WITH(options.backend, 256, UNKNOWN_ENUM_VALUE);
    CHECK_WITH(options.arithmetic, 256, UNKNOWN_ENUM_VALUE);
    CHECK_WITH(options.streaming, 256, UNKNOWN_ENUM_VALUE);
    CHECK_WITH(in.format, 256, UNKNOWN_ENUM_VALUE);
    CHECK_WITH(in.format, FRUSTA_FORMAT_SURVEY32, UNSUPPORTED_FORMAT);
    CHECK_WITH(in.index_type, 256, UNKNOWN_ENUM_VALUE);
    CHECK_WITH(in.index_count, 1, UNKNOWN_ENUM_VALUE);
    CHECK_WITH(normalize, 256, UNKNOWN_ENUM_VALUE);

    CHECK_WITH(viewport.width, 0, EMPTY_VIEWPORT);
    CHECK_WITH(in.x, NULL, NULL_POINTER);
    CHECK_WITH(in.y, vertex, NULL_POINTER);
    CHECK_WITH(in.stride_bytes, 8, STRIDE_TOO_SMALL);
    CHECK_WITH(out.count, 2, COUNT_MISMATCH);
    a.in = frusta_positions_planar(vertex, vertex + 1, vertex + 2, 1);
    CHECK_WITH(in.format, FRUSTA_FORMAT_INT16, UNSUPPORTED_FORMAT);
    CHECK_WITH(in.stride_bytes, 12, UNSUPPORTED_FORMAT);

    CHECK(x == 7);
    CHECK_OK(transform_and_create(s, &a));
    CHECK(x == 1);
}

static void bad_cameras(const frusta_conventions* conventions) {
    const frusta_pinhole_lens lens = {.struct_size = sizeof lens, .pixel_center = 256};
    frusta_mat4 m = {{7}};
    CHECK_ERROR(frusta_perspective(60, 1, 1, 2, conventions, &m), INVALID_FIELD_OF_VIEW);
    CHECK_ERROR(frusta_look_at(zero, zero, (frusta_vec3){0, 1, 0}, conventions, &m), EYE_AT_TARGET);
    CHECK_ERROR(frusta_pinhole(&lens, conventions, &m), UNKNOWN_ENUM_VALUE);
    CHECK_ERROR(frusta_inverse(&m, &m), SINGULAR_MATRIX);
    CHECK(m.values[0] == 7);
}

void test_refusals(const scene* s) {
    null_arguments(s);
    bad_members(s);
    bad_cameras(&s->conventions);
}
