#include "check.h"

/* Visible, 10 pixels off the left, visible, and behind the eye. */
static const float vertices[12] = {1, 1, 2, -2.2F, 0, 2, 0, -2, 4, 0, 0, -1};

static void projects(const scene* s) {
    const frusta_positions in = frusta_positions_packed(vertices, 4);
    struct {
        float x, y, untouched;
    } pixels[4] = {{0, 0, 7}};
    float depth[4];
    float inv_w[4];
    uint8_t flags[4];
    frusta_screen_points out = {.struct_size = sizeof out,
                                .count = 4,
                                .x = {&pixels[0].x, sizeof pixels[0]},
                                .y = {&pixels[0].y, sizeof pixels[0]},
                                .depth.first = depth,
                                .inv_w.first = inv_w,
                                .flags.first = flags};
    frusta_summary summary;
    CHECK_OK(frusta_project(s->projector, &in, &out, &summary));
    CHECK(is_close(pixels[0].x, 150) && is_close(pixels[0].y, 25) && pixels[0].untouched == 7);
    CHECK(is_close(pixels[2].y, 75) && is_close(depth[0], 0.505) && inv_w[2] == 0.25F);
    CHECK(flags[0] == 0 && flags[1] == FRUSTA_FLAG_LEFT && (flags[3] & FRUSTA_FLAG_BEHIND) != 0);
    CHECK(summary.any == (flags[1] | flags[3]) && summary.all == 0);

    out.flags.first = NULL;
    CHECK_OK(frusta_project(s->projector, &in, &out, &summary));
    CHECK(summary.any == 0xFF && summary.all == 0);
}

/* Each input holds one position, (1, 1, 2). */
static int lands_right(const scene* s, const frusta_positions* in) {
    float x = 0;
    float y = 0;
    const frusta_screen_points out = {
        .struct_size = sizeof out, .count = 1, .x.first = &x, .y.first = &y};
    return frusta_project(s->projector, in, &out, NULL) == FRUSTA_ERROR_NONE && is_close(x, 150) &&
           is_close(y, 25);
}

static void reads_every_layout(const scene* s) {
    const float floats[6] = {9, 9, 9, 1, 1, 2};
    const double doubles[3] = {1, 1, 2};
    const int16_t shorts[3] = {2, -1, 8};
    const frusta_dequantization dequantization = {{0.5F, 1, 0.25F}, {0, 2, 0}};
    const uint16_t narrow_index[2] = {1, 1};
    const uint32_t wide_index[2] = {0, 1};
    frusta_positions in = frusta_positions_planar(floats + 3, floats + 4, floats + 5, 1);
    CHECK(lands_right(s, &in));

    in = (frusta_positions){.struct_size = sizeof in,
                            .format = FRUSTA_FORMAT_FLOAT64,
                            .count = 1,
                            .x = doubles,
                            .y = doubles + 1,
                            .z = doubles + 2};
    CHECK(lands_right(s, &in));
    in.y = in.z = NULL;
    in.stride_bytes = sizeof doubles;
    CHECK(lands_right(s, &in));

    in.format = FRUSTA_FORMAT_INT16;
    in.x = shorts;
    in.stride_bytes = sizeof shorts;
    in.dequantization = &dequantization;
    CHECK(lands_right(s, &in));

    in = frusta_positions_packed(floats, 2);
    in.index_count = 1;
    in.index_type = FRUSTA_INDICES_UINT16;
    in.indices = narrow_index;
    CHECK(lands_right(s, &in));
    in.index_type = FRUSTA_INDICES_UINT32;
    in.indices = wide_index + 1;
    CHECK(lands_right(s, &in));
}

static void accepts_nothing(const scene* s) {
    const frusta_positions planar = frusta_positions_planar(NULL, NULL, NULL, 0);
    const frusta_positions packed = frusta_positions_packed(NULL, 0);
    const frusta_screen_points out = {.struct_size = sizeof out};
    CHECK_OK(frusta_project(s->projector, &planar, &out, NULL));
    CHECK_OK(frusta_project(s->projector, &packed, &out, NULL));
}

static void keeps_visible_points(const scene* s) {
    const frusta_positions in = frusta_positions_packed(vertices, 4);
    float values[4][3];
    uint32_t index[3];
    frusta_visible_points out = {
        sizeof out, 2, {values[0], 0}, {values[1], 0}, {values[2], 0}, {values[3], 0}, {index, 0}};
    size_t count = 0;
    CHECK_OK(frusta_project_visible(s->projector, &in, 0, &out, &count));
    CHECK(count == 2 && index[0] == 0 && index[1] == 2);
    CHECK(is_close(values[0][0], 150) && is_close(values[1][0], 25));
    CHECK(is_close(values[2][0], 0.505) && values[3][0] == 0.5F);

    CHECK_ERROR(frusta_project_visible(s->projector, &in, 20, &out, &count), OUTPUT_TOO_SMALL);
    CHECK_OK(frusta_count_visible(s->projector, &in, 20, &out.count));
    CHECK_OK(frusta_project_visible(s->projector, &in, 20, &out, &count));
    CHECK(out.count == 3 && count == 3 && index[1] == 1);
}

static int holds(const float* p, double x, double y, double z) {
    return is_at((frusta_vec3){p[0], p[1], p[2]}, x, y, z);
}

static void transforms(const scene* s) {
    const frusta_mat4 model = {{2, 0, 0, 0, 0, 4, 0, 0, 0, 0, 2, 0, 10, 20, 30, 1}};
    const frusta_positions in = frusta_positions_packed(vertices, 1);
    float p[4];
    const frusta_points out = {sizeof out, 1, {p, 0}, {p + 1, 0}, {p + 2, 0}};
    const frusta_clip_points clip = {sizeof clip, 1, out.x, out.y, out.z, {p + 3, 0}};
    CHECK_OK(frusta_transform_to_clip(&s->matrix, &in, &clip, NULL));
    CHECK(holds(p, 1, 1, 1.01) && p[3] == 2);
    CHECK_OK(frusta_transform(&model, &in, &out, NULL));
    CHECK(holds(p, 12, 24, 34));
    CHECK_OK(frusta_transform_directions(&model, &in, &out, FRUSTA_NORMALIZE_YES, NULL));
    CHECK(holds(p, 1.0 / 3, 2.0 / 3, 2.0 / 3));
    CHECK_OK(frusta_transform_normals(&model, &in, &out, FRUSTA_NORMALIZE_NO, NULL));
    CHECK(holds(p, 0.5, 0.25, 1));
}

static void unprojects(const scene* s) {
    const float window[3] = {150, 25, 0.505F};
    const float depths[3] = {0, 9, 0}; /* One column and two rows, with a gap. */
    const frusta_positions in = frusta_positions_packed(window, 1);
    float p[6];
    frusta_points out = {sizeof out, 1, {p, 12}, {p + 1, 12}, {p + 2, 12}};
    frusta_vec3 point;
    frusta_ray ray;
    CHECK_OK(frusta_unproject(s->unprojector, &in, &out));
    CHECK(holds(p, 1, 1, 2));
    out.count = 2;
    CHECK_OK(frusta_unproject_image(s->unprojector, depths, 1, 2, 2 * sizeof(float), &out));
    CHECK(holds(p, -0.995, 0.99, 1) && holds(p + 3, -0.995, 0.97, 1));
    CHECK_OK(frusta_unproject_point(s->unprojector, 150, 25, 0.505, &point));
    CHECK(is_at(point, 1, 1, 2));
    CHECK_OK(frusta_pick_ray(s->unprojector, 175, 50, &ray));
    CHECK(is_at(ray.origin, 0.75, 0, 1) && is_at(ray.direction, 0.6, 0, 0.8));
    CHECK(is_close(ray.length, 125));
}

void test_projection(const scene* s) {
    projects(s);
    reads_every_layout(s);
    accepts_nothing(s);
    keeps_visible_points(s);
    transforms(s);
    unprojects(s);
}
