/* Every argument has a value of its own, so that two passed in the wrong order would show. */
#include "check.h"

static const frusta_vec3 y_axis = {0, 1, 0};
static const frusta_vec3 z_axis = {0, 0, 1};

/* Where the matrix takes (x, y, z), after the divide. */
static frusta_vec3 moved(const frusta_mat4* matrix, double x, double y, double z) {
    const double* m = matrix->values;
    const double w = m[3] * x + m[7] * y + m[11] * z + m[15];
    const frusta_vec3 result = {(m[0] * x + m[4] * y + m[8] * z + m[12]) / w,
                                (m[1] * x + m[5] * y + m[9] * z + m[13]) / w,
                                (m[2] * x + m[6] * y + m[10] * z + m[14]) / w};
    return result;
}

static void views(const frusta_conventions* direct3d) {
    const frusta_vec3 eye = {1, 2, 3};
    const double quarter = frusta_radians(90);
    frusta_mat4 m;
    frusta_mat4 pose;
    CHECK_OK(frusta_look_at(eye, (frusta_vec3){9, 2, 3}, y_axis, direct3d, &m));
    CHECK(is_at(moved(&m, 6, 3, 1), 2, 1, 5));
    CHECK_OK(frusta_look_along(eye, (frusta_vec3){9, 0, 0}, y_axis, direct3d, &m));
    CHECK(is_at(moved(&m, 6, 3, 1), 2, 1, 5));
    CHECK_OK(frusta_orbit(eye, 4, quarter, 0, y_axis, direct3d, &m));
    CHECK(is_at(moved(&m, 5, 3, 3), 0, 1, 0));
    CHECK_OK(frusta_view_plane_view(eye, quarter, 0, NULL, direct3d, &m));
    CHECK(is_at(moved(&m, 3, 7, 4), 2, 1, 5));
    CHECK_OK(frusta_view_plane_view(eye, quarter, 0, &(frusta_vec3){0, 0, -1}, direct3d, &m));
    CHECK(is_at(moved(&m, 3, 7, 4), -2, -1, 5));
    CHECK_OK(frusta_translation(eye, &pose));
    CHECK_OK(frusta_opencv_view(&pose, direct3d, &m));
    CHECK(is_at(moved(&m, 0, 0, 0), 1, -2, 3));
    CHECK_OK(frusta_opencv_view_from_vectors((frusta_vec3){0, 0, quarter}, eye, direct3d, &m));
    CHECK(is_at(moved(&m, 1, 0, 0), 1, -3, 3));
}

static void lenses(const frusta_conventions* direct3d) {
    const frusta_pinhole_lens calibrated = {.struct_size = sizeof calibrated,
                                            .pixel_center = FRUSTA_PIXEL_CENTER_HALF,
                                            .fx = 100,
                                            .fy = 50,
                                            .cx = 30,
                                            .cy = 20,
                                            .skew = 10,
                                            .width = 200,
                                            .height = 80,
                                            .z_near = 2,
                                            .z_far = 10};
    frusta_mat4 m;
    CHECK_OK(frusta_perspective(frusta_radians(90), 3, 2, 10, direct3d, &m));
    CHECK(is_at(moved(&m, 30, 10, 10), 1, 1, 1) && is_at(moved(&m, 0, 0, 2), 0, 0, 0));
    CHECK_OK(frusta_perspective_from_angles(frusta_radians(90), frusta_radians(60), 2, 10, direct3d,
                                            &m));
    CHECK(is_at(moved(&m, 10, 5.773503, 10), 1, 1, 1) && is_at(moved(&m, 0, 0, 2), 0, 0, 0));
    CHECK_OK(frusta_perspective_from_size(6, 4, 2, 10, direct3d, &m));
    CHECK(is_at(moved(&m, 3, 2, 2), 1, 1, 0) && is_at(moved(&m, 0, 0, 10), 0, 0, 1));
    CHECK_OK(frusta_view_plane_perspective(5, 6, 4, 2, 10, direct3d, &m));
    CHECK(is_at(moved(&m, 6, 4, 10), 1, 1, 1) && is_at(moved(&m, 0, 0, 2), 0, 0, 0));
    CHECK_OK(frusta_perspective_off_center(1, 3, 4, 7, 2, 10, direct3d, &m));
    CHECK(is_at(moved(&m, 1, 4, 2), -1, -1, 0) && is_at(moved(&m, 15, 35, 10), 1, 1, 1));
    CHECK_OK(frusta_orthographic(6, 4, 2, 10, direct3d, &m));
    CHECK(is_at(moved(&m, 3, 2, 2), 1, 1, 0) && is_at(moved(&m, 3, 2, 10), 1, 1, 1));
    CHECK_OK(frusta_orthographic_off_center(1, 3, 4, 7, 2, 10, direct3d, &m));
    CHECK(is_at(moved(&m, 1, 4, 2), -1, -1, 0) && is_at(moved(&m, 3, 7, 10), 1, 1, 1));
    /* The pixel (85, 45). */
    CHECK_OK(frusta_pinhole(&calibrated, direct3d, &m));
    CHECK(is_at(moved(&m, 1, -1, 2), -0.15, -0.125, 0));
}

static void presets(void) {
    frusta_conventions conventions = frusta_conventions_opengl();
    frusta_mat4 m;
    CHECK(conventions.window_y == FRUSTA_Y_DIRECTION_UP);
    CHECK_OK(frusta_orthographic(2, 2, 1, 3, &conventions, &m));
    CHECK(is_at(moved(&m, 1, 1, -1), 1, 1, -1));
    conventions = frusta_conventions_vulkan();
    CHECK_OK(frusta_orthographic(2, 2, 1, 3, &conventions, &m));
    CHECK(is_at(moved(&m, 1, 1, -1), 1, -1, 0));
    conventions = frusta_conventions_webgpu();
    conventions.reversed_depth = 1;
    CHECK_OK(frusta_orthographic(2, 2, 1, 3, &conventions, &m));
    CHECK(is_at(moved(&m, 1, 1, -1), 1, 1, 1));
}

static void framing(const frusta_conventions* direct3d) {
    /* A sphere of radius 3 fills 60 degrees from 6 away. */
    frusta_framing found;
    CHECK_OK(frusta_frame_box((frusta_vec3){0, 0, 0}, (frusta_vec3){2, 4, 4}, frusta_radians(60), 2,
                              0, direct3d, &found));
    CHECK(is_at(found.target, 1, 2, 2) && is_close(found.distance, 6));
    CHECK(is_close(moved(&found.perspective, 0, 3.464102, 6).y, 1));
    CHECK(is_close(moved(&found.orthographic, 6, 3, 6).x, 1));
}

static void matrices(void) {
    const float floats[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1};
    frusta_mat4 m;
    frusta_mat4 scale;
    CHECK_OK(frusta_mat4_from_floats(floats, &m));
    CHECK_OK(frusta_scaling((frusta_vec3){2, 3, 4}, &scale));
    CHECK_OK(frusta_multiply(&m, &scale, &m));
    CHECK(is_at(moved(&m, 1, 1, 1), 3, 5, 7));
    CHECK_OK(frusta_inverse(&m, &m));
    CHECK(is_at(moved(&m, 3, 5, 7), 1, 1, 1));
    CHECK_OK(frusta_rotation(z_axis, frusta_radians(90), &m));
    CHECK(is_at(moved(&m, 1, 0, 0), 0, 1, 0));
    CHECK_OK(frusta_transpose(&m, &m));
    CHECK(is_at(moved(&m, 1, 0, 0), 0, -1, 0));
    CHECK_OK(frusta_rotation_from_quaternion(0, 1, 0, 1, &m));
    CHECK(is_at(moved(&m, 0, 0, 1), 1, 0, 0));
}

static void basis_camera(const frusta_conventions* direct3d) {
    const double quarter = frusta_radians(90);
    frusta_basis basis = {{1, 2, 3}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    frusta_basis_camera* camera = NULL;
    frusta_basis_camera* twin = NULL;
    frusta_mat4 view;
    CHECK_OK(frusta_basis_camera_create(&basis, direct3d, NULL, &camera));
    CHECK_OK(frusta_basis_camera_move(camera, 10, 20, 30));
    CHECK_OK(frusta_basis_camera_yaw(camera, quarter));   /* Looks along +x, with up +y. */
    CHECK_OK(frusta_basis_camera_pitch(camera, quarter)); /* Looks along +y, with up -x. */
    CHECK_OK(frusta_basis_camera_roll(camera, quarter));  /* Up is -z. */
    CHECK_OK(frusta_basis_camera_turn(camera, z_axis, quarter));
    CHECK_OK(frusta_basis_camera_view(camera, &view));
    CHECK_OK(frusta_basis_camera_from_view(&view, direct3d, NULL, &twin));
    CHECK_OK(frusta_basis_camera_basis(twin, &basis));
    CHECK(is_at(basis.position, 11, 22, 33) && is_at(basis.right, 0, 1, 0));
    CHECK(is_at(basis.up, 0, 0, -1) && is_at(basis.look, -1, 0, 0));
    frusta_basis_camera_destroy(twin);
    frusta_basis_camera_destroy(camera);
}

void test_cameras(const scene* s) {
    views(&s->conventions);
    lenses(&s->conventions);
    presets();
    framing(&s->conventions);
    matrices();
    basis_camera(&s->conventions);
}
