/* The few assertions that the C tests need, and the scene that they share. */
#ifndef FRUSTA_TESTS_C_API_CHECK_H
#define FRUSTA_TESTS_C_API_CHECK_H

#include <frusta/frusta.h>

void record(int passed, const char* expression, const char* file, int line);
int is_close(double value, double expected);
int is_at(frusta_vec3 point, double x, double y, double z);

#define CHECK(condition) record((condition), #condition, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK((call) == FRUSTA_ERROR_NONE)
#define CHECK_ERROR(call, error) CHECK((call) == FRUSTA_ERROR_##error)

/* Direct3D, from the origin along +z, with a right angle each way and planes at 1 and 101. In the
 * viewport of 200 by 100, (x, y, z) lands at (100 + 100 x / z, 50 - 50 y / z). */
typedef struct scene {
    frusta_conventions conventions;
    frusta_viewport viewport;
    frusta_mat4 matrix;
    frusta_projector* projector;
    frusta_unprojector* unprojector;
    frusta_frustum* frustum;
} scene;

void test_calibrated(void);
void test_calibrated_shapes(void);
void test_cameras(const scene* s);
void test_clouds(const scene* s);
void test_culling(const scene* s);
void test_draws(const scene* s);
void test_exported_inlines(void);
void test_handles(const scene* s);
void test_layout(void);
void test_meshes(const scene* s);
void test_order(const scene* s);
void test_positions(const scene* s);
void test_projection(const scene* s);
void test_refusals(const scene* s);
void test_screen(const scene* s);
void test_skinning(void);
void test_stores(const scene* s);
void test_values(const scene* s);
void test_volumes(const scene* s);

#endif
