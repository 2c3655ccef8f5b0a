/* Calibrated cameras, their rays, and depth images. */
#include "lists.h"

/* In an image of 4 by 2, (x, y, z) lands at (1 + 2 x / z, 4 y / z). */
static const frusta_pinhole_lens lens = {
    .struct_size = sizeof lens, .fx = 2, .fy = 4, .cx = 1, .width = 4, .height = 2};
static const frusta_opencv_pose stepped_back = {{1, 0, 0, 0, 1, 0, 0, 0, 1}, {0, 0, 2}};

/* The x, y and depth that a camera gives the point (3, 0, 4). */
static int sees(const frusta_calibrated_camera* camera, double x, double y, double depth) {
    const float point[3] = {3, 0, 4};
    const frusta_positions in = frusta_positions_packed(point, 1);
    float v[3] = {0};
    const frusta_screen_points out = {.struct_size = sizeof out,
                                      .count = 1,
                                      .x.first = v,
                                      .y.first = v + 1,
                                      .depth.first = v + 2};
    CHECK_OK(frusta_calibrated_project(camera, &in, &out, NULL));
    return is_at((frusta_vec3){v[0], v[1], v[2]}, x, y, depth);
}

static void a_mirrored_matrix(void) {
    const frusta_projection_matrix matrix = {.struct_size = sizeof matrix,
                                             .values = {-2, 0, 2, 0, 0, 4, 0, 0, 0, 0, 1, 0},
                                             .width = 4,
                                             .height = 2};
    frusta_calibrated_camera* camera = NULL;
    CHECK_ERROR(frusta_calibrated_camera_from_projection(&matrix, NULL, NULL, &camera),
                AMBIGUOUS_FRONT);
    CHECK_OK(frusta_calibrated_camera_from_projection_with_front(
        &matrix, FRUSTA_CAMERA_FRONT_POSITIVE_W, NULL, NULL, &camera));
    CHECK(sees(camera, 0.5, 0, 4));
    frusta_calibrated_camera_destroy(camera);
}

static void named_cameras(void) {
    const double parameters[] = {2, 4, 1, 0, 0, 1};
    const frusta_spherical_image image = {.struct_size = sizeof image, .width = 5, .height = 3};
    frusta_spherical_image in_degrees = image;
    frusta_calibrated_camera* camera = NULL;
    size_t count = 0;
    CHECK_OK(frusta_colmap_parameter_count("EUCM", &count));
    CHECK_OK(frusta_calibrated_camera_from_colmap("EUCM", 4, 2, parameters, count, &stepped_back,
                                                  NULL, NULL, &camera));
    CHECK(sees(camera, 2, 0, 6));
    frusta_calibrated_camera_destroy(camera);
    CHECK_ERROR(
        frusta_calibrated_camera_from_colmap("UCM", 4, 2, parameters, 6, NULL, NULL, NULL, &camera),
        UNKNOWN_CAMERA_MODEL);

    CHECK_OK(frusta_calibrated_camera_panorama(&image, NULL, NULL, NULL, &camera));
    CHECK(sees(camera, 2 + 5 * 0.10241638235, 1, 5)); /* atan(3 / 4), in turns. */
    frusta_calibrated_camera_destroy(camera);
    CHECK_OK(frusta_calibrated_camera_range_image(&image, NULL, NULL, NULL, &camera));
    CHECK(sees(camera, 2, 1 - 3 * 0.29516723530, 5)); /* atan(4 / 3), in half turns. */
    frusta_calibrated_camera_destroy(camera);
    in_degrees.min_elevation = -25;
    CHECK_ERROR(frusta_calibrated_camera_range_image(&in_degrees, NULL, NULL, NULL, &camera),
                INVALID_ANGLE_SPAN);
}

static void a_warped_and_moving_one(void) {
    const double flip[6] = {-1, 0, 3, 0, 1, 0};
    const frusta_image_turn upright = {1, 0, 0, 1};
    const frusta_conventions conventions = frusta_conventions_vulkan();
    frusta_rolling_shutter shutter = {
        .struct_size = sizeof shutter, .velocity = {4, 0, 0}, .readout_time = 1};
    frusta_calibrated_camera* camera = NULL;
    frusta_depth_unprojector* unprojector = NULL;
    frusta_projector* projector = NULL;
    frusta_image_turn turn;
    frusta_opencv_pose pose;
    CHECK_OK(frusta_calibrated_camera_create(&lens, NULL, NULL, NULL, NULL, &camera));
    CHECK_OK(frusta_calibrated_camera_warped(camera, flip, 6, 4, 2, camera));
    CHECK(sees(camera, 0.5, 0, 4));
    CHECK_ERROR(frusta_calibrated_camera_warped(camera, flip, 5, 4, 2, camera), COUNT_MISMATCH);
    CHECK_OK(frusta_calibrated_camera_image_turn(camera, &turn));
    CHECK(turn.xx == -1 && turn.yy == 1);
    CHECK_OK(frusta_calibrated_camera_projector(camera, &conventions, 1, 0, NULL, &projector));
    frusta_projector_destroy(projector);
    CHECK_OK(frusta_calibrated_camera_with_image_turn(camera, &upright, camera));
    CHECK(sees(camera, 3.5, 0, 4));

    /* The first row is exposed a quarter early, from one unit to the left. */
    CHECK_OK(frusta_depth_unprojector_create(camera, NULL, &unprojector));
    CHECK_OK(frusta_calibrated_camera_with_rolling_shutter(camera, &shutter, camera));
    CHECK(sees(camera, 4, 0, 4));
    CHECK_OK(frusta_calibrated_camera_pose_at(camera, 0, 0, &pose));
    CHECK(is_at(pose.translation, 1, 0, 0));
    CHECK_ERROR(frusta_calibrated_camera_projector(camera, &conventions, 1, 0, NULL, &projector),
                CAMERA_NOT_LINEAR);

    shutter.center_time = 7;
    CHECK_OK(frusta_depth_unprojector_set_rolling_shutter(unprojector, &shutter));
    CHECK_OK(frusta_depth_unprojector_camera(unprojector, camera));
    shutter.center_time = 0;
    CHECK_OK(frusta_calibrated_camera_rolling_shutter(camera, &shutter));
    CHECK(shutter.center_time == 7 && shutter.velocity.x == 4);
    frusta_depth_unprojector_destroy(unprojector);
    frusta_calibrated_camera_destroy(camera);
}

static void other_ways_to_make_one(void) {
    const frusta_projection_matrix matrix = {.struct_size = sizeof matrix,
                                             .values = {2, 0, 1, 2, 0, 4, 0, 0, 0, 0, 1, 2},
                                             .width = 4,
                                             .height = 2};
    frusta_distortion bent = {sizeof bent, FRUSTA_DISTORTION_MODEL_OPENCV, 4, {0.16}};
    frusta_distortion read = {.struct_size = sizeof read};
    frusta_calibrated_camera* camera = NULL;
    frusta_opencv_pose pose;
    frusta_mat4 extrinsics;
    CHECK_OK(frusta_calibrated_camera_from_projection(&matrix, NULL, NULL, &camera));
    CHECK(sees(camera, 2, 0, 6));
    frusta_calibrated_camera_destroy(camera);

    CHECK_OK(frusta_calibrated_camera_create(&lens, &bent, &stepped_back, NULL, NULL, &camera));
    CHECK(sees(camera, 1 + 2 * 0.5 * (1 + 0.16 * 0.25), 0, 6));
    CHECK_OK(frusta_calibrated_camera_distortion(camera, &read));
    CHECK(read.model == bent.model && read.count == 4 && read.coefficients[0] == 0.16);
    frusta_calibrated_camera_destroy(camera);

    camera = NULL;
    bent.count = 15;
    CHECK_ERROR(frusta_calibrated_camera_create(&lens, &bent, NULL, NULL, NULL, &camera),
                INVALID_COEFFICIENT_COUNT);
    bent.count = 4;
    bent.model = FRUSTA_DISTORTION_MODEL_NONE; /* Forgotten. */
    CHECK_ERROR(frusta_calibrated_camera_create(&lens, &bent, NULL, NULL, NULL, &camera),
                INVALID_COEFFICIENT_COUNT);
    bent.model = 257;
    CHECK_ERROR(frusta_calibrated_camera_create(&lens, &bent, NULL, NULL, NULL, &camera),
                UNKNOWN_ENUM_VALUE);
    CHECK(camera == NULL);

    CHECK_OK(frusta_pose_from_rodrigues((frusta_vec3){0, 0, frusta_radians(90)},
                                        (frusta_vec3){1, 2, 3}, &pose));
    CHECK(is_close(pose.rotation[1], -1) && is_close(pose.rotation[3], 1) &&
          is_at(pose.translation, 1, 2, 3));
    CHECK_OK(frusta_translation((frusta_vec3){4, 5, 6}, &extrinsics));
    CHECK_OK(frusta_pose_from_matrix(&extrinsics, &pose));
    CHECK(pose.rotation[0] == 1 && is_at(pose.translation, 4, 5, 6));
}

static void changes(const frusta_calibrated_camera* camera, frusta_calibrated_camera* other) {
    frusta_options options = {.struct_size = sizeof options, .backend = FRUSTA_BACKEND_SCALAR};
    frusta_pinhole_lens read = {.struct_size = sizeof read};
    frusta_opencv_pose pose;
    frusta_vec3 position;
    uint32_t measure = 0;
    CHECK_OK(
        frusta_calibrated_camera_with_depth_measure(camera, FRUSTA_DEPTH_MEASURE_DISTANCE, other));
    CHECK_ERROR(frusta_calibrated_camera_with_depth_measure(camera, 256, other),
                UNKNOWN_ENUM_VALUE);
    CHECK_OK(frusta_calibrated_camera_depth_measure(other, &measure));
    CHECK(sees(other, 2.5, 0, 5) && measure == FRUSTA_DEPTH_MEASURE_DISTANCE);

    CHECK_ERROR(frusta_calibrated_camera_with_image_measure(camera, 256, other),
                UNKNOWN_ENUM_VALUE);
    CHECK_OK(
        frusta_calibrated_camera_with_image_measure(camera, FRUSTA_DEPTH_MEASURE_DISTANCE, other));
    CHECK_OK(frusta_calibrated_camera_cropped(other, 0, 0, 3, 1, other));
    CHECK_OK(frusta_calibrated_camera_image_measure(other, &measure));
    CHECK(sees(other, 2.5, 0, 4) && measure == FRUSTA_DEPTH_MEASURE_DISTANCE);

    CHECK_OK(frusta_calibrated_camera_resized(camera, 8, 2, other));
    CHECK_OK(frusta_calibrated_camera_lens(other, &read));
    CHECK(sees(other, 5.5, 0, 4) && read.fx == 4 && read.fy == 4 && read.cx == 2.5 &&
          read.width == 8 && read.height == 2);

    CHECK_OK(frusta_calibrated_camera_with_pose(camera, &stepped_back, other));
    CHECK_OK(frusta_calibrated_camera_with_options(other, &options, other));
    options.backend = FRUSTA_BACKEND_AUTOMATIC;
    CHECK_OK(frusta_calibrated_camera_options(other, &options));
    CHECK_OK(frusta_calibrated_camera_pose(other, &pose));
    CHECK_OK(frusta_calibrated_camera_position(other, &position));
    CHECK(sees(other, 2, 0, 6) && options.backend == FRUSTA_BACKEND_SCALAR);
    CHECK(is_at(pose.translation, 0, 0, 2) && is_at(position, 0, 0, -2));

    CHECK_ERROR(frusta_calibrated_camera_cropped(camera, 2, 1, 2, 1, NULL), NULL_POINTER);
    CHECK_OK(frusta_calibrated_camera_cropped(camera, 2, 1, 2, 1, other));
    CHECK(sees(other, 0.5, -1, 4));
}

/* `corner` is the part of the image from column 2 and row 1 on. */
static void rays(const frusta_calibrated_camera* camera, const frusta_calibrated_camera* corner) {
    const float pixel[3] = {2.5f, 0, 8};
    const frusta_pixel_list list = {sizeof list, 1, {pixel, 0}, {pixel + 1, 0}};
    const frusta_positions with_depth = frusta_positions_packed(pixel, 1);
    float v[4];
    const frusta_points out = frusta_points_packed(v, 1);
    frusta_mapped_pixels mapped = {sizeof mapped, 1, {v, 8}, {v + 1, 8}};
    CHECK_OK(frusta_pixel_rays(camera, &list, &out));
    CHECK(is_close(v[0], 0.6) && is_close(v[2], 0.8));
    CHECK_OK(frusta_calibrated_unproject(camera, &with_depth, &out));
    CHECK(is_close(v[0], 6) && is_close(v[2], 8));
    CHECK_OK(frusta_map_pixels(camera, corner, &list, &mapped));
    CHECK(is_close(v[0], 0.5) && is_close(v[1], -1));
    CHECK_ERROR(frusta_remap_maps(camera, corner, &mapped), COUNT_MISMATCH);
    mapped.count = 2;
    CHECK_OK(frusta_remap_maps(camera, corner, &mapped));
    CHECK(is_close(v[0], 2) && is_close(v[1], 1) && is_close(v[2], 3));
}

/* `camera` is 2 before the sensor, so it sees a wall at 4 twice as large. */
static void registers(const frusta_depth_unprojector* sensor,
                      const frusta_calibrated_camera* camera) {
    const float wall[8] = {4, 4, 4, 4, 4, 4, 4, 4};
    const frusta_sensor_depth depth = {sizeof depth, FRUSTA_FORMAT_FLOAT32, wall, 4, 2, 0, 1};
    frusta_register_options options = {sizeof options, -1, 10};
    frusta_point_image* image = NULL;
    float depths[8];
    uint32_t index[8];
    const frusta_image_rows rows = {sizeof rows, 8, {depths, 0}, {index, 0}, 0, 0};
    CHECK_OK(frusta_point_image_create(4, 2, NULL, &image));
    CHECK_ERROR(frusta_register_depth(sensor, &depth, camera, image, &options), INVALID_TOLERANCE);
    options.roughness = 0;
    CHECK_OK(frusta_register_depth(sensor, &depth, camera, image, &options));
    CHECK_OK(frusta_point_image_read(image, &rows, NULL));
    CHECK(is_close(depths[0], 2) && is_close(depths[7], 2) && index[1] == 11);
    CHECK_OK(frusta_register_depth(sensor, &depth, camera, image, NULL));
    CHECK_OK(frusta_point_image_read(image, &rows, NULL));
    CHECK(index[1] == 1);
    frusta_point_image_destroy(image);
}

static void depth_images(const frusta_calibrated_camera* camera, frusta_calibrated_camera* other) {
    const uint16_t millimetres[10] = {0, 1000, 0, 0, 9, 0, 0, 0, 4000, 9};
    frusta_sensor_depth image = {sizeof image, FRUSTA_FORMAT_UINT16, millimetres, 4, 2, 10, 0.001};
    frusta_depth_unprojector* unprojector = NULL;
    float v[24];
    uint32_t index[2];
    size_t count = 0;
    gatherer pieces;
    const frusta_points every = frusta_points_packed(v, 8);
    frusta_depth_points valid = {sizeof valid, 2, every.x, every.y, every.z, {index, 0}};
    CHECK_OK(frusta_depth_unprojector_create(camera, NULL, &unprojector));
    CHECK_OK(frusta_depth_unproject(unprojector, &image, &every));
    CHECK(v[0] != v[0] && is_at((frusta_vec3){v[21], v[22], v[23]}, 4, 1, 4));

    CHECK_OK(frusta_depth_unprojector_set_pose(unprojector, &stepped_back));
    CHECK_OK(frusta_depth_unprojector_camera(unprojector, other));
    CHECK_OK(frusta_depth_count_valid(unprojector, &image, &count));
    CHECK(sees(other, 2, 0, 6) && count == 2);
    CHECK_OK(frusta_depth_unproject_valid(unprojector, &image, &valid, &count));
    CHECK(is_list(index, count, "17") && is_at((frusta_vec3){v[3], v[4], v[5]}, 4, 1, 2));
    valid.count = 1;
    CHECK_OK(frusta_depth_unproject_valid_in_pieces(unprojector, &image, &valid,
                                                    gather(&pieces, index), &count));
    CHECK(is_list(pieces.all, count, "17"));

    registers(unprojector, camera);

    image.scale = 0; /* Forgotten. */
    CHECK_ERROR(frusta_depth_count_valid(unprojector, &image, &count), INVALID_SCALE);
    frusta_depth_unprojector_destroy(unprojector);
}

/* The camera is at x = 431250.3, which no float is within a millimetre of. */
static void map_coordinates(void) {
    const frusta_opencv_pose pose = {{1, 0, 0, 0, 1, 0, 0, 0, 1}, {-431250.3, 0, 0}};
    const float pixel[3] = {2, 0, 4};
    const float metres[8] = {0, 0, 4};
    const frusta_positions in = frusta_positions_packed(pixel, 1);
    const frusta_sensor_depth image = {sizeof image, FRUSTA_FORMAT_FLOAT32, metres, 4, 2, 0, 1};
    double v[24] = {0};
    uint32_t index[1];
    size_t count = 0;
    gatherer pieces;
    const frusta_double_points one = frusta_double_points_packed(v, 1);
    const frusta_double_points every = frusta_double_points_packed(v, 8);
    const frusta_double_depth_points valid = {sizeof valid, 1, one.x, one.y, one.z, {index, 0}};
    frusta_calibrated_camera* camera = NULL;
    frusta_depth_unprojector* sensor = NULL;
    CHECK_OK(frusta_calibrated_camera_create(&lens, NULL, &pose, NULL, NULL, &camera));
    CHECK_OK(frusta_depth_unprojector_create(camera, NULL, &sensor));
    CHECK_OK(frusta_calibrated_unproject_to_doubles(camera, &in, &one));
    CHECK(v[0] == 431252.3 && v[2] == 4);
    CHECK_OK(frusta_depth_unproject_to_doubles(sensor, &image, &every));
    CHECK(v[0] != v[0] && v[6] == 431252.3);
    CHECK_OK(frusta_depth_unproject_valid_to_doubles(sensor, &image, &valid, &count));
    CHECK(is_list(index, count, "2") && v[0] == 431252.3);
    CHECK_OK(frusta_depth_unproject_valid_to_doubles_in_pieces(sensor, &image, &valid,
                                                               gather(&pieces, index), &count));
    CHECK(is_list(pieces.all, count, "2"));
    frusta_depth_unprojector_destroy(sensor);
    frusta_calibrated_camera_destroy(camera);

    const frusta_conventions conventions = frusta_conventions_direct3d();
    const frusta_viewport viewport = frusta_viewport_sized(2, 2);
    frusta_mat4 matrix;
    frusta_unprojector* unprojector = NULL;
    CHECK_OK(frusta_translation(pose.translation, &matrix));
    CHECK_OK(frusta_transform_to_doubles(&matrix, &in, &one, NULL));
    CHECK(v[0] == -431248.3);
    CHECK_OK(frusta_unprojector_create(&matrix, &viewport, &conventions, NULL, NULL, &unprojector));
    CHECK_OK(frusta_unproject_to_doubles(unprojector, &in, &one));
    CHECK(is_close(v[0] - 431251, 0.3));
    CHECK_OK(frusta_unproject_image_to_doubles(unprojector, metres, 1, 1, 0, &one));
    CHECK(is_close(v[0] - 431249, 0.8));
    frusta_unprojector_destroy(unprojector);
}

void test_calibrated(void) {
    const float points[9] = {0, 0, -1, 3, 0, 4, 0, 0, 1};
    const frusta_positions in = frusta_positions_packed(points, 3);
    frusta_calibrated_camera* camera = NULL;
    frusta_calibrated_camera* other = NULL;
    CHECK_OK(frusta_calibrated_camera_create(&lens, NULL, NULL, NULL, NULL, &camera));
    CHECK_OK(frusta_calibrated_camera_copy(camera, NULL, &other));
    CHECK(sees(other, 2.5, 0, 4));
    CHECK_VISIBLE(frusta_calibrated_, "12", 2.5, camera, &in, 0);
    other_ways_to_make_one();
    named_cameras();
    a_mirrored_matrix();
    a_warped_and_moving_one();
    map_coordinates();
    changes(camera, other);
    rays(camera, other);
    depth_images(camera, other);
    frusta_calibrated_camera_destroy(other);
    frusta_calibrated_camera_destroy(camera);
}
