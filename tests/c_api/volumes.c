/* Frustums, convex volumes, objects, levels of detail and meshlets. */
#include "lists.h"

#include <string.h>

/* Three things with a half-width of 1: at (0, 0, 10), behind the eye, and at (-20, 0, 50). */
static const float corners[18] = {-1, -1, 9,  1,   1,  11, -1,  -1, -11,
                                  1,  1,  -9, -21, -1, 49, -19, 1,  51};
static const float balls[12] = {0, 0, 10, 1, 0, 0, -10, 1, -20, 0, 50, 1};
static const float places[36] = {1, 0, 0, 0, 1, 0,   0, 0, 1, 0, 0, 10, 1, 0, 0, 0,   1, 0,
                                 0, 0, 1, 0, 0, -10, 1, 0, 0, 0, 1, 0,  0, 0, 1, -20, 0, 50};
static const float unit_cubes[18] = {-1, -1, -1, 1, 1, 1, -1, -1, -1, 1, 1, 1, -1, -1, -1, 1, 1, 1};

#define THREE(first, stride)                                                                       \
    { .struct_size = sizeof(frusta_positions), .count = 3, .x = (first), .stride_bytes = (stride) }
static const frusta_positions lows = THREE(corners, 24);
static const frusta_positions highs = THREE(corners + 3, 24);
static const frusta_positions local_lows = THREE(unit_cubes, 24);
static const frusta_positions local_highs = THREE(unit_cubes + 3, 24);
static const frusta_positions centers = THREE(balls, 16);
static const frusta_boxes boxes = {sizeof boxes, &lows, &highs};
static const frusta_boxes local_boxes = {sizeof local_boxes, &local_lows, &local_highs};
static const frusta_spheres spheres = {sizeof spheres, &centers, balls + 3, 16};
static const frusta_model_matrices models = {sizeof models, FRUSTA_MATRICES_COLUMN_MAJOR_3X4, 3,
                                             places, 0};
static const frusta_objects objects = {sizeof objects, &local_boxes, NULL, &models};

static void frustums(const frusta_projector* projector) {
    frusta_frustum* frustum = NULL;
    frusta_plane planes[6];
    frusta_vec3 ends[8];
    frusta_options options = {.struct_size = sizeof options};
    CHECK_OK(frusta_frustum_of(projector, NULL, &frustum));
    CHECK_OK(frusta_frustum_planes(frustum, planes));
    CHECK(is_at(planes[5].normal, 0, 0, -1) && is_close(planes[5].offset, 101));
    CHECK_OK(frusta_frustum_corners(frustum, ends));
    CHECK(is_at(ends[0], -1, -1, 1) && is_at(ends[7], 101, 101, 101));
    CHECK_OK(frusta_frustum_options(frustum, &options));
    CHECK(options.backend != FRUSTA_BACKEND_AUTOMATIC);
    CHECK_LISTS(frusta_cull_boxes, frusta_count_kept_boxes, "02", frustum, &boxes);
    CHECK_LISTS(frusta_cull_spheres, frusta_count_kept_spheres, "02", frustum, &spheres);
    frusta_frustum_destroy(frustum);
}

/* `right` is the half of space where x is at least -0.5. */
static void half_space(const frusta_convex_volume* right) {
    const uint8_t expected[3] = {FRUSTA_CONTAINMENT_CROSSING, FRUSTA_CONTAINMENT_CROSSING,
                                 FRUSTA_CONTAINMENT_OUTSIDE};
    uint8_t classes[3][3];
    frusta_plane plane;
    size_t count = 0;
    frusta_options options = {.struct_size = sizeof options};
    CHECK_ERROR(frusta_convex_volume_planes(right, &plane, 0, &count), OUTPUT_TOO_SMALL);
    CHECK_OK(frusta_convex_volume_planes(right, &plane, 1, &count));
    CHECK(count == 1 && is_at(plane.normal, 1, 0, 0) && plane.offset == 0.5);
    CHECK_OK(frusta_convex_volume_options(right, &options));
    CHECK(options.backend == FRUSTA_BACKEND_SCALAR);
    CHECK_OK(frusta_volume_classify_boxes(right, &boxes, (frusta_bytes){classes[0], 0}, 3));
    CHECK_OK(frusta_volume_classify_spheres(right, &spheres, (frusta_bytes){classes[1], 0}, 3));
    CHECK_OK(frusta_volume_classify_points(right, &centers, (frusta_bytes){classes[2], 0}, 3));
    CHECK(memcmp(classes[0], expected, 3) == 0 && memcmp(classes[1], expected, 3) == 0);
    CHECK(classes[2][0] == FRUSTA_CONTAINMENT_INSIDE &&
          classes[2][2] == FRUSTA_CONTAINMENT_OUTSIDE);
    CHECK_LISTS(frusta_volume_cull_boxes, frusta_volume_count_kept_boxes, "01", right, &boxes);
    CHECK_LISTS(frusta_volume_cull_spheres, frusta_volume_count_kept_spheres, "01", right,
                &spheres);
    CHECK_LISTS(frusta_volume_cull_points, frusta_volume_count_kept_points, "01", right, &centers);
    CHECK_LISTS(frusta_cull_objects, frusta_count_kept_objects, "01", right, &objects);
}

static void many_views(const frusta_frustum* frustum) {
    const frusta_plane planes[FRUSTA_MAX_PLANES + 1] = {{{2, 0, 0}, 1}};
    const frusta_options scalar = {.struct_size = sizeof scalar, .backend = FRUSTA_BACKEND_SCALAR};
    frusta_convex_volume* views[FRUSTA_MAX_VIEWS + 1] = {NULL};
    uint32_t masks[3][3] = {{9}};
    const frusta_uint32s first = {masks[0], 0};
    CHECK_ERROR(frusta_convex_volume_create(planes, FRUSTA_MAX_PLANES + 1, NULL, NULL, views),
                TOO_MANY_PLANES);
    CHECK_ERROR(frusta_convex_volume_create(NULL, 1, NULL, NULL, views), NULL_POINTER);
    CHECK_OK(frusta_convex_volume_of(frustum, NULL, &views[0]));
    CHECK_OK(frusta_convex_volume_create(planes, 1, &scalar, NULL, &views[1]));
    CHECK_OK(frusta_convex_volume_casters(frustum, (frusta_vec3){0, 0, 1}, NULL, &views[2]));
    half_space(views[1]);

    CHECK_ERROR(frusta_view_masks_of_boxes(views, 4, &boxes, first, 3), NULL_POINTER);
    CHECK_ERROR(frusta_view_masks_of_boxes(NULL, 3, &boxes, first, 3), NULL_POINTER);
    CHECK_ERROR(frusta_view_masks_of_boxes(views, FRUSTA_MAX_VIEWS + 1, &boxes, first, 3),
                TOO_MANY_VIEWS);
    CHECK_ERROR(frusta_view_masks_of_boxes(views, 3, &boxes, first, 2), COUNT_MISMATCH);
    CHECK(masks[0][0] == 9);
    CHECK_OK(frusta_view_masks_of_boxes(views, 3, &boxes, first, 3));
    CHECK_OK(frusta_view_masks_of_spheres(views, 3, &spheres, (frusta_uint32s){masks[1], 0}, 3));
    CHECK_OK(frusta_view_masks_of_objects(views, 3, &objects, (frusta_uint32s){masks[2], 0}, 3));
    for (size_t i = 0; i < 3; ++i) {
        CHECK(is_list(masks[i], 3, "765"));
        frusta_convex_volume_destroy(views[i]);
    }
}

static void world_bounds(void) {
    float v[6][3];
    const frusta_box_arrays box = {sizeof box, 3,         {v[0], 0}, {v[1], 0},
                                   {v[2], 0},  {v[3], 0}, {v[4], 0}, {v[5], 0}};
    const frusta_sphere_arrays ball = {sizeof ball, 3, {v[0], 0}, {v[1], 0}, {v[2], 0}, {v[3], 0}};
    frusta_objects other = objects;
    CHECK_OK(frusta_world_boxes(&objects, &box, NULL));
    for (size_t i = 0; i < 6; ++i) {
        CHECK(is_close(v[i][0], corners[i]));
    }
    other.spheres = &spheres;
    CHECK_ERROR(frusta_world_spheres(&other, &ball, NULL), AMBIGUOUS_ARGUMENT);
    other.boxes = NULL;
    CHECK_OK(frusta_world_spheres(&other, &ball, NULL));
    CHECK(is_close(v[0][2], -40) && is_close(v[1][0], 0) && is_close(v[2][0], 20) &&
          is_close(v[3][0], 1));
    other.spheres = NULL;
    CHECK_ERROR(frusta_world_spheres(&other, &ball, NULL), NULL_POINTER);
}

static int is_near(float value, double expected) {
    return is_close(value / 100, expected / 100);
}

static void rectangles(const frusta_projector* projector) {
    float v[5][3];
    uint8_t flags[3];
    const frusta_screen_rects out = {sizeof out, 3,         {v[0], 0}, {v[1], 0},
                                     {v[2], 0},  {v[3], 0}, {v[4], 0}, {flags, 0}};
    for (int of_objects = 0; of_objects < 2; ++of_objects) {
        memset(v, 0, sizeof v);
        CHECK_OK(of_objects ? frusta_project_objects(projector, &objects, &out)
                            : frusta_project_boxes(projector, &boxes, &out));
        CHECK(is_near(v[0][0], 100 - 100.0 / 9) && is_near(v[1][0], 50 - 50.0 / 9));
        CHECK(is_near(v[2][0], 100 + 100.0 / 9) && is_near(v[3][0], 50 + 50.0 / 9));
        CHECK(is_close(v[4][0], 1.01 * 8 / 9) && flags[0] == 0 && flags[1] != 0);
        float w[3] = {0};
        const frusta_floats nearest_w = {w, 0};
        CHECK_OK(of_objects ? frusta_project_objects_with_w(projector, &objects, &out, nearest_w)
                            : frusta_project_boxes_with_w(projector, &boxes, &out, nearest_w));
        CHECK(is_near(w[0], 9) && w[1] == 0);
    }
}

static void levels_of_detail(const frusta_projector* projector) {
    float v[3][3];
    const frusta_floats out[3] = {{v[0], 0}, {v[1], 0}, {v[2], 0}};
    CHECK_OK(frusta_nearest_w_of_boxes(projector, &boxes, out[0], 3));
    CHECK_OK(frusta_nearest_w_of_spheres(projector, &spheres, out[1], 3));
    CHECK_OK(frusta_nearest_w_of_objects(projector, &objects, out[2], 3));
    CHECK(is_near(v[0][0], 9) && is_near(v[1][1], -11) && is_near(v[2][2], 49));
    /* A radius r at a distance d spans 2 * 100 r / sqrt(d^2 - r^2) pixels. */
    CHECK_OK(frusta_screen_sizes_of_boxes(projector, &boxes, out[0], 3));
    CHECK_OK(frusta_screen_sizes_of_spheres(projector, &spheres, out[1], 3));
    CHECK_OK(frusta_screen_sizes_of_objects(projector, &objects, out[2], 3));
    CHECK(is_near(v[0][0], 35.1726) && is_near(v[1][0], 20.1008) && is_near(v[2][0], 35.1726));
    CHECK_LISTS(frusta_cull_boxes_by_size, frusta_count_kept_boxes_by_size, "0", projector, &boxes,
                10);
    CHECK_LISTS(frusta_cull_spheres_by_size, frusta_count_kept_spheres_by_size, "02", projector,
                &spheres, 1);
    CHECK_LISTS(frusta_cull_objects_by_size, frusta_count_kept_objects_by_size, "0", projector,
                &objects, 10);
}

static void meshlets(const frusta_projector* projector) {
    const float cones[12] = {0, 0,    1, 0.1f, 0,  0,
                             1, 0.1f, 0, 0,    -1, 0.1f}; /* The first faces away. */
    const frusta_positions axes = THREE(cones, 16);
    const frusta_meshlets in = {sizeof in, &spheres, &axes, {cones + 3, 16}};
    CHECK_LISTS(frusta_cull_meshlets, frusta_count_kept_meshlets, "2", projector, &in);
}

void test_volumes(const scene* s) {
    frustums(s->projector);
    many_views(s->frustum);
    world_bounds();
    rectangles(s->projector);
    levels_of_detail(s->projector);
    meshlets(s->projector);
}
