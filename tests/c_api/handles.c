/* Options, allocators and the lives of handles. */
#include "check.h"

#include <stdlib.h>
#include <string.h>

static void* allocate(void* live_bytes, size_t bytes, size_t alignment) {
    CHECK(alignment <= sizeof(double));
    *(size_t*)live_bytes += bytes;
    return malloc(bytes);
}

static void deallocate(void* live_bytes, void* block, size_t bytes, size_t alignment) {
    CHECK(alignment <= sizeof(double));
    *(size_t*)live_bytes -= bytes;
    free(block);
}

static void* refuse(void* context, size_t bytes, size_t alignment) {
    (void)context, (void)bytes, (void)alignment;
    return NULL;
}

static void uses_the_allocator(const scene* s) {
    size_t live_bytes = 0;
    frusta_allocator allocator = {sizeof allocator, allocate, deallocate, &live_bytes};
    frusta_projector* projector = NULL;
    frusta_frustum* frustum = NULL;
    CHECK_OK(frusta_projector_create(&s->matrix, &s->viewport, &s->conventions, NULL, &allocator,
                                     &projector));
    CHECK(live_bytes > 0);
    /* The handle keeps its own allocator when it is overwritten. */
    CHECK_OK(frusta_projector_with_model(s->projector, &s->matrix, projector));
    frusta_projector_destroy(projector);
    CHECK(live_bytes == 0);

    allocator.allocate = refuse;
    CHECK_ERROR(frusta_frustum_create(&s->matrix, &s->conventions, NULL, &allocator, &frustum),
                OUT_OF_MEMORY);
    allocator.allocate = NULL;
    CHECK_ERROR(frusta_frustum_create(&s->matrix, &s->conventions, NULL, &allocator, &frustum),
                INCOMPLETE_ALLOCATOR);
    CHECK(frustum == NULL);
    frusta_frustum_destroy(NULL);
}

static void takes_each_backend_and_a_model(const scene* s) {
    const float origin[3] = {0, 0, 0};
    const frusta_positions in = frusta_positions_packed(origin, 1);
    frusta_options options = {.struct_size = sizeof options,
                              .arithmetic = FRUSTA_ARITHMETIC_UNFUSED};
    frusta_mat4 model;
    CHECK_OK(frusta_translation((frusta_vec3){1, 1, 2}, &model));
    CHECK(frusta_available_backend(0) == FRUSTA_BACKEND_SCALAR);
    for (size_t i = 0; frusta_available_backend(i) != FRUSTA_BACKEND_AUTOMATIC; ++i) {
        frusta_projector* projector = NULL;
        uint32_t backend = 0;
        uint32_t arithmetic = 0;
        float x = 0;
        const frusta_screen_points out = {.struct_size = sizeof out, .count = 1, .x.first = &x};
        options.backend = frusta_available_backend(i);
        CHECK_OK(frusta_projector_create(&s->matrix, &s->viewport, &s->conventions, &options, NULL,
                                         &projector));
        CHECK_OK(frusta_projector_with_model(projector, &model, projector));
        CHECK_OK(frusta_projector_backend(projector, &backend));
        CHECK_OK(frusta_projector_arithmetic(projector, &arithmetic));
        CHECK_OK(frusta_project(projector, &in, &out, NULL));
        CHECK(backend == options.backend && arithmetic == options.arithmetic && is_close(x, 150));
        frusta_projector_destroy(projector);
    }
}

static void run_in_turn(void* tasks, size_t count, frusta_task task, void* job) {
    *(size_t*)tasks += count;
    for (size_t i = 0; i < count; ++i) {
        task(job, i);
    }
}

static void lends_threads(void) {
    enum { many = 1 << 20 };
    static float values[many];
    static float results[many];
    size_t tasks = 0;
    const frusta_options options = {.struct_size = sizeof options,
                                    .parallel_for = run_in_turn,
                                    .parallel_context = &tasks,
                                    .workers = 2};
    const frusta_positions in = frusta_positions_planar(values, values, values, many);
    const frusta_points out = {.struct_size = sizeof out, .count = many, .y.first = results};
    frusta_mat4 model;
    CHECK_OK(frusta_translation((frusta_vec3){1, 2, 3}, &model));
    CHECK_OK(frusta_transform(&model, &in, &out, &options));
    CHECK(tasks > 1 && results[0] == 2 && results[many - 1] == 2);
}

static void names_things(void) {
    CHECK(frusta_version() == FRUSTA_VERSION);
    CHECK(strcmp(frusta_backend_name(FRUSTA_BACKEND_AVX2), "avx2") == 0);
    CHECK(strcmp(frusta_backend_name(256 + FRUSTA_BACKEND_AVX2), "avx2") != 0);
    CHECK(strstr(frusta_error_message(FRUSTA_ERROR_NULL_POINTER), "null") != NULL);
    CHECK(strstr(frusta_error_message(256 + FRUSTA_ERROR_NULL_POINTER), "unknown") != NULL);
}

void test_handles(const scene* s) {
    uses_the_allocator(s);
    takes_each_backend_and_a_model(s);
    lends_threads();
    names_things();
}
