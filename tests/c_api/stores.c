/* The stores, and the memory of every handle that owns some. */
#include "lists.h"

#include <stdlib.h>
#include <string.h>

static const float cloud[9] = {1, 0, 2, 0, 0, -2, 0, 1, 4};

static float x_at(const frusta_vertex_store* store, size_t index) {
    frusta_positions view = {.struct_size = sizeof view};
    CHECK_OK(frusta_vertex_store_positions(store, &view));
    return index < view.count ? ((const float*)view.x)[index] : -1;
}

static void vertex_stores(void) {
    const double distant[3] = {1e9 + 5, 0, 0};
    const frusta_positions doubles = {.struct_size = sizeof doubles,
                                      .format = FRUSTA_FORMAT_FLOAT64,
                                      .count = 1,
                                      .x = distant,
                                      .stride_bytes = 24};
    const frusta_positions one = frusta_positions_packed(cloud, 1);
    frusta_vertex_store* store = NULL;
    size_t size = 0;
    size_t capacity = 0;
    CHECK_OK(frusta_vertex_store_create_relative(&doubles, (frusta_vec3){1e9, 0, 0}, NULL, &store));
    CHECK(x_at(store, 0) == 5);
    CHECK_OK(frusta_vertex_store_update(store, &one));
    CHECK_OK(frusta_vertex_store_reserve(store, 100));
    CHECK_OK(frusta_vertex_store_resize(store, 4));
    CHECK_OK(frusta_vertex_store_update_range(store, 1, &one));
    CHECK_OK(frusta_vertex_store_update_relative(store, 2, &doubles, (frusta_vec3){1e9 + 2, 0, 0}));
    CHECK_ERROR(frusta_vertex_store_update(store, &one), COUNT_MISMATCH);
    CHECK_ERROR(frusta_vertex_store_resize(store, SIZE_MAX), SIZE_OVERFLOW);
    CHECK_OK(frusta_vertex_store_size(store, &size));
    CHECK_OK(frusta_vertex_store_capacity(store, &capacity));
    CHECK(size == 4 && capacity >= 100);
    CHECK(x_at(store, 0) == 1 && x_at(store, 1) == 1 && x_at(store, 2) == 3 && x_at(store, 3) == 0);
    frusta_vertex_store_destroy(store);
}

/* With no vertices too, when the stores' arrays are null. */
static void from_store_to_store(const frusta_projector* projector, size_t count) {
    const frusta_positions in = frusta_positions_packed(cloud, count);
    frusta_vertex_store* store = NULL;
    frusta_screen_store* screen = NULL;
    frusta_points points = {.struct_size = sizeof points};
    frusta_positions positions = {.struct_size = sizeof positions};
    frusta_screen_points out = {.struct_size = sizeof out};
    frusta_mat4 identity;
    size_t size = 0;
    size_t capacity = 0;
    CHECK_OK(frusta_mat4_identity(&identity));
    CHECK_OK(frusta_vertex_store_create(count, NULL, &store));
    CHECK_OK(frusta_vertex_store_points(store, &points));
    CHECK_OK(frusta_transform(&identity, &in, &points, NULL));
    CHECK_OK(frusta_vertex_store_positions(store, &positions));
    CHECK_OK(frusta_screen_store_create(0, NULL, &screen));
    CHECK_OK(frusta_screen_store_reserve(screen, 10 * count));
    CHECK_OK(frusta_screen_store_resize(screen, count));
    CHECK_OK(frusta_screen_store_size(screen, &size));
    CHECK_OK(frusta_screen_store_capacity(screen, &capacity));
    CHECK_OK(frusta_screen_store_points(screen, &out));
    CHECK_OK(frusta_project(projector, &positions, &out, NULL));
    CHECK(size == count && capacity >= 10 * count && out.count == count);
    if (out.count == 3) {
        CHECK(is_close(out.x.first[0], 150) && is_close(out.y.first[2], 37.5) &&
              is_close(out.depth.first[0], 0.505));
        CHECK(out.inv_w.first[2] == 0.25f && (out.flags.first[1] & FRUSTA_FLAG_BEHIND) != 0);
    }
    frusta_screen_store_destroy(screen);
    frusta_vertex_store_destroy(store);
}

static void baked(const frusta_projector* projector) {
    const frusta_positions in = frusta_positions_packed(cloud, 2);
    frusta_baked_store* store = NULL;
    size_t size = 0;
    CHECK_OK(frusta_baked_store_create(&in, NULL, NULL, &store));
    CHECK_OK(frusta_baked_store_size(store, &size));
    CHECK(size == 2);
    CHECK_VISIBLE(frusta_baked_, "0", 150, projector, store, 0);
    CHECK_ERROR(frusta_baked_count_visible(projector, NULL, 0, &size), NULL_POINTER);
    frusta_baked_store_destroy(store);
}

/* Hands out only so many blocks, and knows how many bytes are out. */
typedef struct Budget {
    size_t blocks_left;
    size_t live_bytes;
} Budget;

static void* take(void* context, size_t bytes, size_t alignment) {
    Budget* memory = context;
    char* raw = memory->blocks_left == 0 ? NULL : malloc(bytes + alignment + sizeof(char*));
    if (raw == NULL) {
        return NULL;
    }
    --memory->blocks_left;
    memory->live_bytes += bytes;
    char* block = raw + sizeof raw;
    block += (alignment - (uintptr_t)block % alignment) % alignment;
    memcpy(block - sizeof raw, &raw, sizeof raw);
    return block;
}

static void give_back(void* context, void* block, size_t bytes, size_t alignment) {
    (void)alignment;
    ((Budget*)context)->live_bytes -= bytes;
    free(((char**)block)[-1]);
}

/* Whichever allocation fails, the handle is not written and nothing stays allocated. */
#define CHECK_MEMORY(type, create, ...)                                                            \
    do {                                                                                           \
        type* handle = NULL;                                                                       \
        frusta_error error = FRUSTA_ERROR_OUT_OF_MEMORY;                                           \
        size_t blocks = 0;                                                                         \
        for (; error == FRUSTA_ERROR_OUT_OF_MEMORY && blocks < 100; ++blocks) {                    \
            Budget memory = {blocks, 0};                                                           \
            const frusta_allocator allocator = {sizeof allocator, take, give_back, &memory};       \
            error = create(__VA_ARGS__, &allocator, &handle);                                      \
            CHECK((handle != NULL) == (error == FRUSTA_ERROR_NONE));                               \
            type##_destroy(handle);                                                                \
            CHECK(memory.live_bytes == 0);                                                         \
        }                                                                                          \
        CHECK(error == FRUSTA_ERROR_NONE && blocks > 2); /* Its arrays came from there too. */     \
    } while (0)

static void running_out_of_memory(void) {
    const frusta_positions in = frusta_positions_packed(cloud, 3);
    const frusta_positions* const targets[1] = {&in};
    const frusta_pinhole_lens lens = {
        .struct_size = sizeof lens, .fx = 4, .fy = 4, .width = 2, .height = 2};
    const frusta_distortion fisheye = {sizeof fisheye, FRUSTA_DISTORTION_MODEL_FISHEYE, 4, {0}};
    frusta_calibrated_camera* camera = NULL;
    CHECK_OK(frusta_calibrated_camera_create(&lens, &fisheye, NULL, NULL, NULL, &camera));
    CHECK_MEMORY(frusta_vertex_store, frusta_vertex_store_from_positions, &in);
    CHECK_MEMORY(frusta_screen_store, frusta_screen_store_create, 3);
    CHECK_MEMORY(frusta_baked_store, frusta_baked_store_create, &in, NULL);
    CHECK_MEMORY(frusta_point_image, frusta_point_image_create, 4, 4);
    CHECK_MEMORY(frusta_morph_targets, frusta_morph_targets_create, targets, 1);
    CHECK_MEMORY(frusta_depth_unprojector, frusta_depth_unprojector_create, camera);
    frusta_calibrated_camera_destroy(camera);
}

void test_stores(const scene* s) {
    vertex_stores();
    from_store_to_store(s->projector, 3);
    from_store_to_store(s->projector, 0);
    baked(s->projector);
    running_out_of_memory();
}
