/* Images of points and triangles, hidden points and selection, for each kind of camera and of
 * cloud. */
#include "lists.h"

enum { width = 200, height = 100, middle = 50 * width + 100 };

/* Point 0 is behind point 1 at (100.5, 50.5), point 2 is at (150.5, 50.5), and 3 is out of view. */
static const float points[12] = {0.04f, -0.08f, 8, 0.01f, -0.02f, 2, 1.01f, -0.02f, 2, 0, 0, -2};

static uint32_t indices[width * height];
static float depths[width * height];
static const frusta_image_rows rows = {
    sizeof rows, sizeof depths / sizeof(float), {depths, 0}, {indices, 0}, 0, -1};

static void drawing(frusta_camera_ref camera, frusta_cloud_ref cloud, frusta_point_image* image,
                    double depth) {
    const frusta_draw_options large = {
        .struct_size = sizeof large, .first_index = 10, .size_in_pixels = 3};
    const frusta_hidden_options tolerant = {.struct_size = sizeof tolerant, .tolerance = 7};
    uint8_t sights[4];
    size_t hidden = 0;
    CHECK_OK(frusta_point_image_clear(image));
    CHECK_OK(frusta_draw_points(camera, cloud, image, NULL));
    CHECK_OK(frusta_point_image_read(image, &rows, NULL));
    CHECK(indices[middle] == 1 && indices[middle + 50] == 2 && is_close(depths[middle], depth));
    CHECK(indices[middle + 1] == FRUSTA_NO_POINT && depths[middle + 1] == -1);

    CHECK_OK(frusta_find_hidden(camera, cloud, image, NULL, (frusta_bytes){sights, 0}, 4, &hidden));
    CHECK(hidden == 1 && sights[0] == FRUSTA_SIGHT_HIDDEN && sights[1] == FRUSTA_SIGHT_SEEN &&
          sights[3] == FRUSTA_SIGHT_OUT_OF_VIEW);
    CHECK_OK(
        frusta_find_hidden(camera, cloud, image, &tolerant, (frusta_bytes){sights, 0}, 4, &hidden));
    CHECK(hidden == 0);

    CHECK_OK(frusta_draw_points(camera, cloud, image, &large));
    CHECK_OK(frusta_point_image_read(image, &rows, NULL));
    CHECK(indices[middle + 1] == 11 && indices[middle + 2] == FRUSTA_NO_POINT);
}

static void drawing_triangles(frusta_camera_ref camera, frusta_point_image* image, double depth) {
    /* The middle pixel is halfway from the first corner to the opposite edge. */
    const float corners[9] = {0.01f, -0.52f, 2, 0.51f, 0.48f, 2, -0.49f, 0.48f, 2};
    const float matrices[24] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1,
                                1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const uint32_t mesh_of[2] = {0, 0};
    const frusta_positions positions = frusta_positions_packed(corners, 3);
    const frusta_mesh mesh = {.struct_size = sizeof mesh, .positions = &positions, .unindexed = 1};
    const frusta_model_matrices models = {sizeof models, FRUSTA_MATRICES_ROW_MAJOR_3X4, 2, matrices,
                                          0};
    const frusta_draws draws = {.struct_size = sizeof draws,
                                .meshes = &mesh,
                                .mesh_count = 1,
                                .mesh_of = mesh_of,
                                .models = &models};
    frusta_draw_triangle_options options = {.struct_size = sizeof options, .first_index = 10};
    const frusta_weight_rows weights = {.struct_size = sizeof weights,
                                        .count = rows.count,
                                        .weights = {{depths, 0}},
                                        .draw = {indices, 0}};
    float floats[15];
    const frusta_scratch scratch = {floats, 15};

    CHECK_OK(frusta_point_image_clear(image));
    CHECK_OK(frusta_draw_triangles(camera, &mesh, scratch, image, NULL));
    CHECK_OK(frusta_point_image_read(image, &rows, NULL));
    CHECK(indices[middle] == 0 && is_close(depths[middle], depth) && depths[0] == -1);
    CHECK_OK(frusta_triangle_weights(camera, &mesh, image, &weights, 0));
    CHECK(is_close(depths[middle], 0.5) && depths[0] == 0 && indices[0] == FRUSTA_NO_POINT);

    CHECK_OK(frusta_point_image_clear(image));
    CHECK_OK(frusta_draw_triangles_of_draws(camera, &draws, scratch, image, &options));
    CHECK_OK(frusta_point_image_read(image, &rows, NULL));
    CHECK(indices[middle] == 11);
    CHECK_OK(frusta_triangle_weights_of_draws(camera, &draws, image, &weights, 10));
    CHECK(indices[middle] == 1 && is_close(depths[middle], 0.5));

    options.cull = 256;
    CHECK_ERROR(frusta_draw_triangles(camera, &mesh, scratch, image, &options), UNKNOWN_ENUM_VALUE);
    CHECK_ERROR(frusta_draw_triangles(camera, NULL, scratch, image, NULL), NULL_POINTER);
    CHECK_ERROR(frusta_triangle_weights(camera, &mesh, image, NULL, 0), NULL_POINTER);
}

static void selecting(frusta_camera_ref camera, frusta_cloud_ref cloud,
                      const frusta_convex_volume* distant) {
    const frusta_screen_area right = {160, 40, 140, 60};
    frusta_cursor cursor = {sizeof cursor, FRUSTA_PREFER_NEAREST_CURSOR, 148, 50, 5};
    frusta_picked_point picked;
    CHECK_LISTS(frusta_select_in_volume, frusta_count_selected_in_volume, "0", distant, cloud);
    CHECK_LISTS(frusta_select_on_screen, frusta_count_selected_on_screen, "2", camera, right,
                cloud);
    const double twice_around[] = {140, 40, 170, 40, 150, 70, 140, 40, 170, 40, 150, 70};
    frusta_lasso lasso = {sizeof lasso, FRUSTA_FILL_RULE_NONZERO, twice_around, 6};
    size_t count = 1;
    CHECK_LISTS(frusta_select_in_lasso, frusta_count_selected_in_lasso, "2", camera, &lasso, cloud);
    lasso.rule = FRUSTA_FILL_RULE_EVEN_ODD;
    CHECK_OK(frusta_count_selected_in_lasso(camera, &lasso, cloud, &count));
    CHECK(count == 0);
    lasso.corners = NULL;
    CHECK_ERROR(frusta_count_selected_in_lasso(camera, &lasso, cloud, &count), NULL_POINTER);
    CHECK_OK(frusta_pick_point(camera, &cursor, cloud, &picked));
    CHECK(picked.found == 1 && picked.index == 2 && is_close(picked.x, 150.5) &&
          is_close(picked.y, 50.5));
    cursor.radius = 1;
    CHECK_OK(frusta_pick_point(camera, &cursor, cloud, &picked));
    CHECK(picked.found == 0 && picked.index == 0);
    cursor.prefer = 256;
    CHECK_ERROR(frusta_pick_point(camera, &cursor, cloud, &picked), UNKNOWN_ENUM_VALUE);
}

/* Both members of each are set. */
static void misuse(frusta_camera_ref cameras, frusta_cloud_ref clouds, frusta_point_image* image) {
    const frusta_camera_ref camera = {.projector = cameras.projector};
    const frusta_cloud_ref cloud = {.baked = clouds.baked};
    CHECK_ERROR(frusta_draw_points(cameras, cloud, image, NULL), AMBIGUOUS_ARGUMENT);
    CHECK_ERROR(frusta_draw_points(camera, clouds, image, NULL), AMBIGUOUS_ARGUMENT);
    CHECK_ERROR(frusta_draw_points((frusta_camera_ref){NULL, NULL}, cloud, image, NULL),
                NULL_POINTER);
    CHECK_ERROR(frusta_draw_points(camera, (frusta_cloud_ref){NULL, NULL}, image, NULL),
                NULL_POINTER);
    CHECK_ERROR(frusta_draw_points(camera, cloud, NULL, NULL), NULL_POINTER);
    CHECK_ERROR(frusta_point_image_clear(NULL), NULL_POINTER);
    CHECK_ERROR(frusta_point_image_create(0, 1, NULL, &image), INVALID_IMAGE_SIZE);
    CHECK_OK(frusta_point_image_read(image, &rows, NULL));
    CHECK(indices[middle] == FRUSTA_NO_POINT);
}

void test_clouds(const scene* s) {
    /* Its y runs the other way, and `cy` is chosen so that the points land in the same row. */
    const frusta_pinhole_lens lens = {.struct_size = sizeof lens,
                                      .pixel_center = FRUSTA_PIXEL_CENTER_HALF,
                                      .fx = 100,
                                      .fy = 50,
                                      .cx = 100,
                                      .cy = 51,
                                      .width = width,
                                      .height = height};
    const frusta_positions positions = frusta_positions_packed(points, 4);
    const frusta_plane beyond_5 = {{0, 0, 1}, -5};
    frusta_calibrated_camera* calibrated = NULL;
    frusta_baked_store* baked = NULL;
    frusta_convex_volume* distant = NULL;
    frusta_point_image* image = NULL;
    size_t size[2] = {0};
    CHECK_OK(frusta_calibrated_camera_create(&lens, NULL, NULL, NULL, NULL, &calibrated));
    CHECK_OK(frusta_baked_store_create(&positions, NULL, NULL, &baked));
    CHECK_OK(frusta_convex_volume_create(&beyond_5, 1, NULL, NULL, &distant));
    CHECK_OK(frusta_point_image_create(width, height, NULL, &image));
    CHECK_OK(frusta_point_image_width(image, &size[0]));
    CHECK_OK(frusta_point_image_height(image, &size[1]));
    CHECK(size[0] == width && size[1] == height);
    misuse((frusta_camera_ref){s->projector, calibrated}, (frusta_cloud_ref){&positions, baked},
           image);

    const frusta_camera_ref cameras[2] = {{.projector = s->projector}, {.calibrated = calibrated}};
    const frusta_cloud_ref clouds[2] = {{.positions = &positions}, {.baked = baked}};
    for (size_t i = 0; i < 4; ++i) {
        drawing(cameras[i / 2], clouds[i % 2], image, i / 2 == 0 ? 0.505 : 2);
        drawing_triangles(cameras[i / 2], image, i / 2 == 0 ? 0.505 : 2);
        selecting(cameras[i / 2], clouds[i % 2], distant);
    }
    frusta_point_image_destroy(image);
    frusta_convex_volume_destroy(distant);
    frusta_baked_store_destroy(baked);
    frusta_calibrated_camera_destroy(calibrated);
}
