/* A user's C program: the main job. */
/* [main] */
#include <frusta/frusta.h>

#include <stdio.h>
#include <stdlib.h>

static void check(frusta_error error) {
    if (error != FRUSTA_ERROR_NONE) {
        fprintf(stderr, "%s\n", frusta_error_message(error));
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    const frusta_conventions conventions = frusta_conventions_direct3d();
    const frusta_viewport viewport = frusta_viewport_sized(800, 400);
    const frusta_vec3 eye = {0, 0, -5};
    const frusta_vec3 target = {0, 0, 0};
    const frusta_vec3 up = {0, 1, 0};

    frusta_mat4 view;
    frusta_mat4 matrix;
    check(frusta_look_at(eye, target, up, &conventions, &view));
    check(frusta_perspective(frusta_radians(60), 2, 0.1, 100, &conventions, &matrix));
    check(frusta_multiply(&matrix, &view, &matrix));

    frusta_projector* projector = NULL;
    check(frusta_projector_create(&matrix, &viewport, &conventions, NULL, NULL, &projector));

    const float vertices[] = {0, 0, 0, 0, 0, -9}; /* The target, and a point behind the eye. */
    const frusta_positions in = frusta_positions_packed(vertices, 2);
    float x[2];
    float y[2];
    uint8_t flags[2];
    const frusta_screen_points out = {
        .struct_size = sizeof out, .count = 2, .x.first = x, .y.first = y, .flags.first = flags};
    check(frusta_project(projector, &in, &out, NULL));
    frusta_projector_destroy(projector);

    printf("the target is at (%g, %g)\n", x[0], y[0]);
    return x[0] == 400 && y[0] == 200 && flags[0] == 0 && flags[1] != 0 ? 0 : 1;
}
/* [/main] */
