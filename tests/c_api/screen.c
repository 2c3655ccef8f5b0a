/* Single points, markers, pixels, linear depth and instances. */
#include "lists.h"

static void single_points(const frusta_projector* projector) {
    const float right_of_view[3] = {4, 0, 2};
    frusta_screen_point point;
    frusta_screen_marker marker;
    CHECK_OK(frusta_project_point(projector, (frusta_vec3){1, 1, 2}, &point));
    CHECK(is_close(point.x, 150) && is_close(point.y, 25) && is_close(point.depth, 0.505) &&
          point.inv_w == 0.5f && point.flags == 0);
    CHECK_OK(frusta_project_point_floats(projector, right_of_view, &point));
    CHECK(is_close(point.x, 300) && point.flags == FRUSTA_FLAG_RIGHT);
    CHECK_ERROR(frusta_project_point_floats(projector, NULL, &point), NULL_POINTER);

    CHECK_OK(frusta_place_marker(projector, (frusta_vec3){1, 1, 2}, 0, &marker));
    CHECK(is_close(marker.x, 150) && is_close(marker.y, 25) && marker.at_edge == 0);
    CHECK_OK(frusta_place_marker_floats(projector, right_of_view, 10, &marker));
    CHECK(is_close(marker.x, 190) && is_close(marker.direction_x, 1) &&
          is_close(marker.direction_y, 0) && marker.at_edge == 1);
    CHECK_ERROR(frusta_place_marker_floats(projector, right_of_view, -1, &marker), INVALID_MARGIN);
}

static void pixels(void) {
    const float xy[4] = {1.5f, 2.25f, 900, -3};
    frusta_pixel_list in = {sizeof in, 2, {xy, 8}, {xy + 1, 8}};
    uint32_t column[2];
    uint32_t row[2];
    uint32_t offset[2];
    const frusta_pixels out = {sizeof out, 2, {column, 0}, {row, 0}, {offset, 0}};
    const frusta_pixels no_arrays = {.struct_size = sizeof no_arrays, .count = 2};
    CHECK_OK(frusta_to_pixels(&in, 4, 3, 10, &out, NULL));
    CHECK(is_list(column, 2, "13") && is_list(row, 2, "20") && offset[0] == 21 && offset[1] == 3);
    CHECK_ERROR(frusta_to_pixels(&in, 0, 3, 0, &out, NULL), INVALID_IMAGE_SIZE);
    CHECK_ERROR(frusta_to_pixels(&in, 4, 3, 0, &no_arrays, NULL), NULL_POINTER);

    int32_t x[2];
    int32_t y[2];
    uint8_t clamped[2];
    size_t count = 0;
    const frusta_snapped_points snapped = {sizeof snapped, 2, {x, 0}, {y, 0}, {clamped, 0}};
    CHECK_OK(frusta_snap(&in, 2, 8, &snapped, NULL, &count));
    CHECK(x[0] == 6 && y[0] == 9 && x[1] == 256 && y[1] == -12);
    CHECK(count == 1 && clamped[0] == 0 && clamped[1] == 1);
    CHECK_ERROR(frusta_snap(&in, 25, 8, &snapped, NULL, &count), INVALID_FIXED_POINT);
    in.y.first = NULL;
    CHECK_ERROR(frusta_snap(&in, 2, 8, &snapped, NULL, &count), NULL_POINTER);
}

static void the_way_back(const scene* s) {
    float depths[2] = {0, 0.505f};
    double distance = 0;
    frusta_linear_depth* linear = NULL;
    CHECK_OK(
        frusta_linear_depth_create(&s->matrix, &s->viewport, &s->conventions, NULL, NULL, &linear));
    CHECK_OK(frusta_linear_depth_distance(linear, 1, &distance));
    CHECK_OK(frusta_linear_depth_distances(linear, (frusta_const_floats){depths, 0},
                                           (frusta_floats){depths, 0}, 2));
    CHECK(is_close(distance, 101) && is_close(depths[0], 1) && is_close(depths[1], 2));
    CHECK_ERROR(frusta_linear_depth_distances(linear, (frusta_const_floats){depths, 0},
                                              (frusta_floats){NULL, 0}, 2),
                NULL_POINTER);
    frusta_linear_depth_destroy(linear);

    frusta_unprojector* unprojector = NULL;
    frusta_vec3 point;
    CHECK_OK(frusta_unprojector_of(s->projector, NULL, &unprojector));
    CHECK_OK(frusta_unproject_point(unprojector, 150, 25, 0.505, &point));
    CHECK(is_at(point, 1, 1, 2));
    frusta_unprojector_destroy(unprojector);
}

/* Two instances in each layout, moved to (1, 0, 2) and to (9, 0, 2). */
static void instances(const frusta_projector* projector) {
    static const float layouts[4][32] = {
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 2, 1,
         1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 9, 0, 2, 1},
        {1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 2, 0, 0, 0, 1,
         1, 0, 0, 9, 0, 1, 0, 0, 0, 0, 1, 2, 0, 0, 0, 1},
        {1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 2, 1, 0, 0, 0, 1, 0, 0, 0, 1, 9, 0, 2},
        {1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 2, 1, 0, 0, 9, 0, 1, 0, 0, 0, 0, 1, 2}};
    const float origin[3] = {0, 0, 0};
    const frusta_positions mesh = frusta_positions_packed(origin, 1);
    const frusta_summaries unwanted = {NULL, 0};
    frusta_model_matrices models = {.struct_size = sizeof models, .count = 2};
    for (models.layout = 0; models.layout < 4; ++models.layout) {
        float x[2] = {0};
        const frusta_screen_points out = {.struct_size = sizeof out, .count = 2, .x.first = x};
        frusta_summary each[2];
        frusta_summary all;
        models.first = layouts[models.layout];
        CHECK_OK(frusta_project_instances(projector, &mesh, &models, &out, unwanted, NULL));
        CHECK(is_close(x[0], 150) && is_close(x[1], 550));
        CHECK_OK(frusta_project_instances(projector, &mesh, &models, NULL,
                                          (frusta_summaries){each, 0}, &all));
        CHECK(each[0].any == 0 && each[1].all == FRUSTA_FLAG_RIGHT &&
              all.any == FRUSTA_FLAG_RIGHT && all.all == 0);
    }
    CHECK_ERROR(frusta_project_instances(projector, &mesh, &models, NULL, unwanted, NULL),
                UNKNOWN_ENUM_VALUE);
}

static void a_receiver_stops_the_call(const frusta_projector* projector) {
    const float vertices[12] = {1, 0, 2, 0, 0, -2, 0, 0, 3, 0, 0, 4};
    const frusta_positions in = frusta_positions_packed(vertices, 4);
    uint32_t index = 0;
    size_t count = 0;
    const frusta_visible_points out = {
        .struct_size = sizeof out, .count = 1, .index.first = &index};
    gatherer pieces;
    const frusta_piece_receiver receiver = gather(&pieces, &index);
    pieces.wanted = 2;
    CHECK_OK(frusta_project_visible_in_pieces(projector, &in, 0, &out, receiver, &count));
    CHECK(count == 2 && is_list(pieces.all, pieces.count, "02"));
    CHECK_VISIBLE(frusta_, "023", 150, projector, &in, 0);
}

void test_screen(const scene* s) {
    single_points(s->projector);
    pixels();
    the_way_back(s);
    instances(s->projector);
    a_receiver_stops_the_call(s->projector);
}
