// The C API with numbers for arguments, so that TypeScript need not know any struct's layout.
// src/native.ts declares each function. Those that return Outcome give a count, or minus the error.
#include "export.hpp"

#include <frusta/frusta.h>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace {

using Outcome = std::int32_t;

enum class Kind : std::uint32_t { points, spheres, boxes };

/// Shapes of one kind, as one array for each coordinate.
struct Shapes {
    Kind kind;
    frusta_positions first;  // The points, the centres or the least corners.
    frusta_positions second; // The greatest corners. For spheres, x is the radii, as floats.
};

double mailbox[32];                 // What does not fit in arguments or in a result.
frusta_projector* camera = nullptr; // That of the call under way.

Outcome outcome(frusta_error error, const std::size_t& count = 0) {
    return error == FRUSTA_ERROR_NONE ? static_cast<Outcome>(count) : -static_cast<Outcome>(error);
}

/// An address is a count too, since the memory ends at 2 GiB.
template <class T>
Outcome address(frusta_error error, T* const& pointer) {
    return outcome(error, reinterpret_cast<std::uintptr_t>(pointer));
}

frusta_mat4 matrix_at(std::size_t place) {
    frusta_mat4 matrix;
    std::memcpy(matrix.values, mailbox + place, sizeof matrix.values);
    return matrix;
}

frusta_cloud_ref cloud_of(const Shapes* points, const frusta_baked_store* baked) {
    return {points == nullptr ? nullptr : &points->first, baked};
}

frusta_spheres spheres_of(const Shapes& shapes) {
    return {sizeof(frusta_spheres), &shapes.first, static_cast<const float*>(shapes.second.x), 0};
}

frusta_boxes boxes_of(const Shapes& shapes) {
    return {sizeof(frusta_boxes), &shapes.first, &shapes.second};
}

} // namespace

// A page has no environment, and the module then imports none.
extern "C" char* getenv(const char* /*name*/) {
    return nullptr;
}

EXPORT(mailbox) double* mailbox_address() {
    return mailbox;
}

EXPORT(errorMessage) const char* error_message(frusta_error error) {
    return frusta_error_message(error);
}

EXPORT(backendName) const char* backend_name() {
    std::uint32_t backend = 0;
    frusta_projector_backend(camera, &backend);
    return frusta_backend_name(backend);
}

EXPORT(allocate) Outcome allocate(double bytes) {
    void* block = nullptr;
    if (bytes >= INT32_MAX ||
        posix_memalign(&block, 64, static_cast<std::size_t>(bytes) + 1) != 0) {
        return outcome(FRUSTA_ERROR_OUT_OF_MEMORY);
    }
    return address(FRUSTA_ERROR_NONE, block);
}

EXPORT(release) void release(void* block) {
    std::free(block);
}

/// The room that describe() needs.
EXPORT(shapesBytes) std::size_t shapes_bytes() {
    return sizeof(Shapes);
}

/// The arrays start at `data`, `pitch` bytes apart.
EXPORT(describe)
void describe(Shapes* shapes, Kind kind, const char* data, std::size_t pitch, std::size_t count,
              bool doubles) {
    const auto three_from = [&](const char* x) {
        frusta_positions positions = frusta_positions_planar(nullptr, nullptr, nullptr, count);
        positions.format = doubles ? FRUSTA_FORMAT_FLOAT64 : FRUSTA_FORMAT_FLOAT32;
        positions.x = x;
        positions.y = x + pitch;
        positions.z = x + 2 * pitch;
        return positions;
    };
    *shapes = {kind, three_from(data), {}};
    if (kind == Kind::boxes) {
        shapes->second = three_from(data + 3 * pitch);
    } else if (kind == Kind::spheres) {
        shapes->second.x = data + 3 * pitch;
    }
}

EXPORT(bake) Outcome bake(const Shapes* points) {
    frusta_baked_store* baked = nullptr;
    return address(frusta_baked_store_create(&points->first, nullptr, nullptr, &baked), baked);
}

EXPORT(releaseBaked) void release_baked(frusta_baked_store* baked) {
    frusta_baked_store_destroy(baked);
}

/// The mailbox holds two matrices, and then their product.
EXPORT(multiply) Outcome multiply() {
    frusta_mat4 left = matrix_at(0);
    const frusta_mat4 right = matrix_at(16);
    const frusta_error error = frusta_multiply(&left, &right, &left);
    std::memcpy(mailbox, left.values, sizeof left.values);
    return outcome(error);
}

/// The mailbox holds the matrix.
EXPORT(useCamera)
Outcome use_camera(double x, double y, double width, double height, bool webgpu, bool reversed) {
    const frusta_mat4 matrix = matrix_at(0);
    const frusta_viewport viewport = {sizeof viewport, x, y, width, height, 0, 1};
    frusta_conventions conventions = frusta_conventions_webgpu();
    conventions.depth_range =
        webgpu ? FRUSTA_DEPTH_RANGE_ZERO_TO_ONE : FRUSTA_DEPTH_RANGE_MINUS_ONE_TO_ONE;
    conventions.reversed_depth = reversed ? 1 : 0;
    frusta_projector_destroy(camera);
    camera = nullptr;
    return outcome(
        frusta_projector_create(&matrix, &viewport, &conventions, nullptr, nullptr, &camera));
}

EXPORT(project)
Outcome project(const Shapes* points, float* x, float* y, float* depth, std::uint8_t* flags) {
    const frusta_screen_points out = {sizeof out, points->first.count, {x, 0}, {y, 0}, {depth, 0},
                                      {},         {flags, 0}};
    return outcome(frusta_project(camera, &points->first, &out, nullptr), out.count);
}

EXPORT(projectVisible)
Outcome project_visible(const Shapes* points, const frusta_baked_store* baked, double margin,
                        std::size_t room, float* x, float* y, float* depth, std::uint32_t* index) {
    const frusta_visible_points out = {sizeof out, room, {x, 0},    {y, 0},
                                       {depth, 0}, {},   {index, 0}};
    std::size_t count = 0;
    return outcome(points != nullptr
                       ? frusta_project_visible(camera, &points->first, margin, &out, &count)
                       : frusta_baked_project_visible(camera, baked, margin, &out, &count),
                   count);
}

EXPORT(sortByDepth)
Outcome sort_by_depth(const Shapes* shapes, bool back_to_front, double margin,
                      std::uint32_t* order) {
    const std::size_t room = shapes->first.count;
    frusta_sort_scratch scratch = {};
    frusta_error error = frusta_sort_scratch_size(room, &scratch.count);
    if (error != FRUSTA_ERROR_NONE) {
        return outcome(error);
    }
    scratch.first = static_cast<std::uint32_t*>(std::malloc((scratch.count + 1) * sizeof *order));
    if (scratch.first == nullptr) {
        return outcome(FRUSTA_ERROR_OUT_OF_MEMORY);
    }
    const frusta_sort_options options = {sizeof options, back_to_front ? 1U : 0U, margin};
    std::size_t count = 0;
    if (shapes->kind == Kind::points) {
        error = frusta_sort_points_by_depth(camera, &shapes->first, scratch, &options, order, room,
                                            &count);
    } else if (shapes->kind == Kind::spheres) {
        const frusta_spheres spheres = spheres_of(*shapes);
        error =
            frusta_sort_spheres_by_depth(camera, &spheres, scratch, &options, order, room, &count);
    } else {
        const frusta_boxes boxes = boxes_of(*shapes);
        error = frusta_sort_boxes_by_depth(camera, &boxes, scratch, &options, order, room, &count);
    }
    std::free(scratch.first);
    return outcome(error, count);
}

EXPORT(cull) Outcome cull(const Shapes* bounds, std::uint32_t* kept) {
    frusta_frustum* frustum = nullptr;
    frusta_error error = frusta_frustum_of(camera, nullptr, &frustum);
    if (error != FRUSTA_ERROR_NONE) {
        return outcome(error);
    }
    std::size_t count = 0;
    if (bounds->kind == Kind::spheres) {
        const frusta_spheres spheres = spheres_of(*bounds);
        error = frusta_cull_spheres(frustum, &spheres, kept, bounds->first.count, &count);
    } else {
        const frusta_boxes boxes = boxes_of(*bounds);
        error = frusta_cull_boxes(frustum, &boxes, kept, bounds->first.count, &count);
    }
    frusta_frustum_destroy(frustum);
    return outcome(error, count);
}

/// Gives 0 or 1. The mailbox then holds the point's index, x, y and depth.
EXPORT(pick)
Outcome pick(const Shapes* points, const frusta_baked_store* baked, double x, double y,
             double radius, std::uint32_t prefer) {
    const frusta_cursor cursor = {sizeof cursor, prefer, x, y, radius};
    frusta_picked_point picked = {};
    const frusta_error error =
        frusta_pick_point({camera, nullptr}, &cursor, cloud_of(points, baked), &picked);
    mailbox[0] = picked.index;
    mailbox[1] = static_cast<double>(picked.x);
    mailbox[2] = static_cast<double>(picked.y);
    mailbox[3] = static_cast<double>(picked.depth);
    return outcome(error, picked.found);
}

EXPORT(selectInLasso)
Outcome select_in_lasso(const Shapes* points, const frusta_baked_store* baked,
                        const double* corners, std::size_t corner_count, std::uint32_t rule,
                        std::size_t room, std::uint32_t* selected) {
    const frusta_lasso lasso = {sizeof lasso, rule, corners, corner_count};
    std::size_t count = 0;
    return outcome(frusta_select_in_lasso({camera, nullptr}, &lasso, cloud_of(points, baked),
                                          selected, room, &count),
                   count);
}

EXPORT(createImage) Outcome create_image(std::size_t width, std::size_t height) {
    frusta_point_image* image = nullptr;
    return address(frusta_point_image_create(width, height, nullptr, &image), image);
}

EXPORT(releaseImage) void release_image(frusta_point_image* image) {
    frusta_point_image_destroy(image);
}

EXPORT(clearImage) Outcome clear_image(frusta_point_image* image) {
    return outcome(frusta_point_image_clear(image));
}

EXPORT(readImage)
Outcome read_image(const frusta_point_image* image, std::size_t pixels, float* depth,
                   std::uint32_t* index) {
    const frusta_image_rows out = {sizeof out, pixels, {depth, 0}, {index, 0}, 0, INFINITY};
    return outcome(frusta_point_image_read(image, &out, nullptr), pixels);
}

EXPORT(drawPoints)
Outcome draw_points(const Shapes* points, const frusta_baked_store* baked,
                    frusta_point_image* image, double points_per_pixel, std::size_t first_index,
                    double size_in_pixels, double size_in_world, double max_size_in_pixels) {
    const frusta_draw_options options = {sizeof options, points_per_pixel, first_index,
                                         size_in_pixels, size_in_world,    max_size_in_pixels};
    return outcome(frusta_draw_points({camera, nullptr}, cloud_of(points, baked), image, &options));
}
