#include "check.h"

#include <stdio.h>

static int checks;
static int failures;

void record(int passed, const char* expression, const char* file, int line) {
    ++checks;
    if (!passed) {
        ++failures;
        printf("%s:%d: failed: %s\n", file, line, expression);
    }
}

int is_close(double value, double expected) {
    return value - expected < 1e-4 && expected - value < 1e-4;
}

int is_at(frusta_vec3 point, double x, double y, double z) {
    return is_close(point.x, x) && is_close(point.y, y) && is_close(point.z, z);
}

int main(void) {
    scene s = {.conventions = frusta_conventions_direct3d(),
               .viewport = frusta_viewport_sized(200, 100)};
    CHECK_OK(frusta_perspective(frusta_radians(90), 1, 1, 101, &s.conventions, &s.matrix));
    CHECK_OK(
        frusta_projector_create(&s.matrix, &s.viewport, &s.conventions, NULL, NULL, &s.projector));
    CHECK_OK(frusta_unprojector_create(&s.matrix, &s.viewport, &s.conventions, NULL, NULL,
                                       &s.unprojector));
    CHECK_OK(frusta_frustum_create(&s.matrix, &s.conventions, NULL, NULL, &s.frustum));

    test_calibrated();
    test_calibrated_shapes();
    test_cameras(&s);
    test_clouds(&s);
    test_culling(&s);
    test_draws(&s);
    test_exported_inlines();
    test_handles(&s);
    test_layout();
    test_meshes(&s);
    test_order(&s);
    test_positions(&s);
    test_projection(&s);
    test_refusals(&s);
    test_screen(&s);
    test_skinning();
    test_stores(&s);
    test_values(&s);
    test_volumes(&s);

    frusta_frustum_destroy(s.frustum);
    frusta_unprojector_destroy(s.unprojector);
    frusta_projector_destroy(s.projector);
    printf("%d of %d checks failed\n", failures, checks);
    return failures == 0 ? 0 : 1;
}
