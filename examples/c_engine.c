/* One frame of an engine that is written in C. It culls a row of banners for the camera and for the
 * sun's shadow map, drops the specks, skins the rest, and hands their triangles to a rasteriser. */
#include <frusta/frusta.h>

#include <stdio.h>
#include <stdlib.h>

static void check(frusta_error error) {
    if (error != FRUSTA_ERROR_NONE) {
        fprintf(stderr, "%s\n", frusta_error_message(error));
        exit(EXIT_FAILURE);
    }
}

enum { banner_count = 5, vertex_count = 4 };
enum { camera_view = 0, shadow_view = 1, view_count = 2 };

/* What the engine keeps for each banner. frusta reads it where it lies. */
typedef struct Banner {
    float center[3];
    float radius;
    float model[12]; /* Three rows, each ending in its translation. */
} Banner;

static Banner banner_at(float x, float y, float z) {
    return (Banner){{0, 0, 0}, 2, {1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z}};
}

/* The mesh that they share: a square, whose top edge follows a second joint. */
typedef struct Vertex {
    float position[3];
    uint8_t joint;
    uint8_t weight; /* 255 stands for 1. */
} Vertex;

static const Vertex square[vertex_count] = {
    {{-1, -1, 0}, 0, 255}, {{1, -1, 0}, 0, 255}, {{-1, 1, 0}, 1, 255}, {{1, 1, 0}, 1, 255}};

/* Bit v of a mask says whether view v needs the banner. */
static void cull(const frusta_projector* camera, const Banner* banners, uint32_t* masks,
                 float* sizes) {
    const size_t stride = sizeof(Banner);
    const frusta_positions centers =
        frusta_positions_interleaved(banners->center, banner_count, stride);
    const frusta_spheres spheres = {sizeof spheres, &centers, &banners->radius, stride};
    const frusta_model_matrices models = {sizeof models, FRUSTA_MATRICES_ROW_MAJOR_3X4,
                                          banner_count, banners->model, stride};
    const frusta_objects objects = {
        .struct_size = sizeof objects, .spheres = &spheres, .models = &models};

    const frusta_vec3 sunlight = {0, -1, 0};
    frusta_frustum* frustum = NULL;
    frusta_convex_volume* views[view_count] = {NULL};
    check(frusta_frustum_of(camera, NULL, &frustum));
    check(frusta_convex_volume_of(frustum, NULL, &views[camera_view]));
    check(frusta_convex_volume_casters(frustum, sunlight, NULL, &views[shadow_view]));
    check(frusta_view_masks_of_objects(views, view_count, &objects, (frusta_uint32s){masks, 0},
                                       banner_count));
    check(
        frusta_screen_sizes_of_objects(camera, &objects, (frusta_floats){sizes, 0}, banner_count));
    frusta_convex_volume_destroy(views[shadow_view]);
    frusta_convex_volume_destroy(views[camera_view]);
    frusta_frustum_destroy(frustum);
}

/* The wind blows the top edge sideways. */
static void pose(float wind, float* posed) {
    const float joints[2][12] = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0},
                                 {1, 0, 0, wind, 0, 1, 0, 0, 0, 0, 1, 0}};
    const frusta_model_matrices matrices = {sizeof matrices, FRUSTA_MATRICES_ROW_MAJOR_3X4, 2,
                                            (const float*)joints, 0};
    const frusta_influences influences = {
        .struct_size = sizeof influences,
        .count = vertex_count,
        .per_vertex = 1,
        .joints = {&square->joint, sizeof(Vertex), FRUSTA_FORMAT_UINT8},
        .weights = {&square->weight, sizeof(Vertex), FRUSTA_FORMAT_UNORM8}};
    const frusta_skin skin = {
        .struct_size = sizeof skin, .joints = &matrices, .influences = &influences};
    const frusta_positions rest =
        frusta_positions_interleaved(square->position, vertex_count, sizeof(Vertex));
    const frusta_points out = frusta_points_packed(posed, vertex_count);
    check(frusta_skin_positions(&skin, &rest, &out, NULL));
}

/* This one only measures what it would fill. */
typedef struct Rasteriser {
    frusta_screen_triangle queue[64];
    double pixels;
} Rasteriser;

static int32_t rasterise(void* context, size_t count) {
    Rasteriser* self = context;
    for (size_t i = 0; i < count; ++i) {
        const frusta_screen_vertex* v = self->queue[i].vertices;
        /* Window y runs down, so a counter-clockwise triangle has a negative cross product. */
        self->pixels -=
            0.5 * ((v[1].x - v[0].x) * (v[2].y - v[0].y) - (v[2].x - v[0].x) * (v[1].y - v[0].y));
    }
    return 1;
}

static void draw(const frusta_projector* placed, const float* posed, Rasteriser* to) {
    const frusta_positions positions = frusta_positions_packed(posed, vertex_count);
    const frusta_mesh mesh = {.struct_size = sizeof mesh,
                              .topology = FRUSTA_TOPOLOGY_STRIP,
                              .positions = &positions,
                              .unindexed = 1};
    const frusta_triangle_options options = {.struct_size = sizeof options,
                                             .cull = FRUSTA_CULL_BACK};
    float memory[64]; /* frusta_scratch_size tells how much a larger mesh needs. */
    const frusta_scratch scratch = {memory, sizeof memory / sizeof memory[0]};
    const frusta_piece_receiver receiver = {rasterise, to};
    size_t count = 0;
    check(frusta_clip_triangles_in_pieces(placed, &mesh, scratch, &options, to->queue,
                                          sizeof to->queue / sizeof to->queue[0], receiver,
                                          &count));
}

static frusta_mat4 model_of(const Banner* one) {
    float rows[16] = {[15] = 1};
    frusta_mat4 model;
    for (size_t i = 0; i < 12; ++i) {
        rows[i] = one->model[i];
    }
    check(frusta_mat4_from_row_major_floats(rows, &model));
    return model;
}

int main(void) {
    /* The camera is at the origin, and looks along -z. */
    const frusta_conventions conventions = frusta_conventions_vulkan();
    const frusta_viewport viewport = frusta_viewport_sized(1000, 1000);
    frusta_mat4 lens;
    frusta_projector* camera = NULL;
    frusta_projector* placed =
        NULL; /* Overwritten for each banner, so that drawing allocates nothing. */
    check(frusta_perspective(frusta_radians(90), 1, 0.1, 2000, &conventions, &lens));
    check(frusta_projector_create(&lens, &viewport, &conventions, NULL, NULL, &camera));
    check(frusta_projector_create(&lens, &viewport, &conventions, NULL, NULL, &placed));

    const Banner banners[banner_count] = {
        banner_at(0, 0, -10),   /* In full view. */
        banner_at(0, 10, -10),  /* Half above the picture. */
        banner_at(0, 50, -10),  /* Overhead, where only its shadow counts. */
        banner_at(0, 0, -1500), /* A speck. */
        banner_at(0, 0, 10)};   /* Behind. */
    uint32_t masks[banner_count];
    float sizes[banner_count];
    float posed[3 * vertex_count];
    cull(camera, banners, masks, sizes);
    pose(0.5f, posed);

    Rasteriser screen = {.pixels = 0};
    int drawn = 0;
    int casters = 0;
    for (size_t i = 0; i < banner_count; ++i) {
        casters += (masks[i] >> shadow_view & 1) != 0;
        if ((masks[i] >> camera_view & 1) != 0 && sizes[i] >= 4) {
            const frusta_mat4 model = model_of(&banners[i]);
            check(frusta_projector_with_model(camera, &model, placed));
            draw(placed, posed, &screen);
            ++drawn;
        }
    }
    frusta_projector_destroy(placed);
    frusta_projector_destroy(camera);

    /* A banner at that distance is 100 pixels a side, and one and a half are seen. */
    printf("%d banners cover %.0f pixels, and %d cast shadows\n", drawn, screen.pixels, casters);
    return drawn == 2 && casters == 4 && screen.pixels > 14999 && screen.pixels < 15001 ? 0 : 1;
}
