#include "c_api/handle.hpp"
#include "ops/project/small_job.hpp"

#include <frusta/projector.hpp>
#include <frusta/transform.hpp>
#include <frusta/unprojector.hpp>

using namespace frusta;
using namespace frusta::c_api;

// NOLINTBEGIN(readability-identifier-naming): C names
struct frusta_projector : Handle<Projector> {};
struct frusta_unprojector : Handle<Unprojector> {};
// NOLINTEND(readability-identifier-naming)

namespace {

/// Translating every argument would take several times as long as projecting a few vertices.
bool try_small_job(const frusta_projector* projector, const frusta_positions* in,
                   const frusta_screen_points* out, Summary& summary) {
    if (projector == nullptr || first_error(check_sized(in), check_sized(out)) != Error::none ||
        in->format != FRUSTA_FORMAT_FLOAT32 || in->dequantization != nullptr ||
        in->index_type != FRUSTA_INDICES_NONE || in->index_count != 0 || in->count != out->count) {
        return false;
    }
    const auto output = [](const auto& array) {
        const std::size_t stride =
            array.stride_bytes != 0 ? array.stride_bytes : sizeof *array.first;
        return SmallJob::Output{array.first, array.first != nullptr ? stride : 0};
    };
    const SmallJob job = {{in->x, in->y, in->z}, in->stride_bytes,  in->count,
                          output(out->x),        output(out->y),    output(out->depth),
                          output(out->inv_w),    output(out->flags)};
    return job.run(projector->object, summary);
}

// Apart, so that small calls do not pay for its stack frame.
[[gnu::noinline]] frusta_error translate_and_project(const frusta_projector* projector,
                                                     const frusta_positions* positions,
                                                     const frusta_screen_points* out,
                                                     frusta_summary* summary) {
    frusta_summary unwanted;
    return call_into(summary == nullptr ? &unwanted : summary, &Projector::project,
                     object_of(projector), from_c(positions), from_c(out));
}

} // namespace

frusta_error frusta_projector_create(const frusta_mat4* matrix, const frusta_viewport* viewport,
                                     const frusta_conventions* conventions,
                                     const frusta_options* options,
                                     const frusta_allocator* allocator, frusta_projector** out) {
    return create_handle(attempt(Projector::create, from_c(matrix), from_c(viewport),
                                 from_c(conventions), from_c(options)),
                         allocator, out);
}

void frusta_projector_destroy(frusta_projector* projector) {
    destroy_handle(projector);
}

frusta_error frusta_projector_with_model(const frusta_projector* projector,
                                         const frusta_mat4* model, frusta_projector* out) {
    return call_into(out == nullptr ? nullptr : &out->object, &Projector::with_model,
                     object_of(projector), from_c(model));
}

frusta_error frusta_projector_backend(const frusta_projector* projector, uint32_t* out) {
    return call_into(out, &Projector::backend, object_of(projector));
}

frusta_error frusta_projector_arithmetic(const frusta_projector* projector, uint32_t* out) {
    return call_into(out, &Projector::arithmetic, object_of(projector));
}

frusta_error frusta_project(const frusta_projector* projector, const frusta_positions* positions,
                            const frusta_screen_points* out, frusta_summary* summary) {
    Summary found;
    if (!try_small_job(projector, positions, out, found)) [[unlikely]] {
        return translate_and_project(projector, positions, out, summary);
    }
    if (summary != nullptr) {
        *summary = {found.any, found.all};
    }
    return FRUSTA_ERROR_NONE;
}

frusta_error frusta_project_visible(const frusta_projector* projector,
                                    const frusta_positions* positions, double margin,
                                    const frusta_visible_points* out, size_t* count) {
    const auto run = [](const Projector* object, const auto&... rest) {
        return project_visible(*object, rest...);
    };
    return call_into(count, run, object_of(projector), from_c(positions), from_c(out),
                     VisibleOptions{margin});
}

frusta_error frusta_count_visible(const frusta_projector* projector,
                                  const frusta_positions* positions, double margin, size_t* count) {
    const auto run = [](const Projector* object, const auto&... rest) {
        return count_visible(*object, rest...);
    };
    return call_into(count, run, object_of(projector), from_c(positions), VisibleOptions{margin});
}

frusta_error frusta_transform_to_clip(const frusta_mat4* matrix, const frusta_positions* positions,
                                      const frusta_clip_points* out,
                                      const frusta_options* options) {
    return call(transform_to_clip, from_c(matrix), from_c(positions), from_c(out), from_c(options));
}

frusta_error frusta_transform(const frusta_mat4* matrix, const frusta_positions* positions,
                              const frusta_points* out, const frusta_options* options) {
    return call(transform, from_c(matrix), from_c(positions), from_c(out), from_c(options));
}

frusta_error frusta_transform_directions(const frusta_mat4* matrix,
                                         const frusta_positions* directions,
                                         const frusta_points* out, uint32_t normalize,
                                         const frusta_options* options) {
    return call(transform_directions, from_c(matrix), from_c(directions), from_c(out),
                saturated<Normalize>(normalize), from_c(options));
}

frusta_error frusta_transform_normals(const frusta_mat4* matrix, const frusta_positions* normals,
                                      const frusta_points* out, uint32_t normalize,
                                      const frusta_options* options) {
    return call(transform_normals, from_c(matrix), from_c(normals), from_c(out),
                saturated<Normalize>(normalize), from_c(options));
}

frusta_error frusta_unprojector_create(const frusta_mat4* matrix, const frusta_viewport* viewport,
                                       const frusta_conventions* conventions,
                                       const frusta_options* options,
                                       const frusta_allocator* allocator,
                                       frusta_unprojector** out) {
    return create_handle(attempt(Unprojector::create, from_c(matrix), from_c(viewport),
                                 from_c(conventions), from_c(options)),
                         allocator, out);
}

void frusta_unprojector_destroy(frusta_unprojector* unprojector) {
    destroy_handle(unprojector);
}

frusta_error frusta_unproject(const frusta_unprojector* unprojector, const frusta_positions* window,
                              const frusta_points* out) {
    return call(&Unprojector::unproject, object_of(unprojector), from_c(window), from_c(out));
}

frusta_error frusta_unproject_image(const frusta_unprojector* unprojector, const float* depths,
                                    size_t width, size_t height, size_t row_stride_bytes,
                                    const frusta_points* out) {
    return call(&Unprojector::unproject_image, object_of(unprojector),
                DepthImage{depths, width, height, row_stride_bytes}, from_c(out));
}

frusta_error frusta_unproject_point(const frusta_unprojector* unprojector, double x, double y,
                                    double depth, frusta_vec3* out) {
    return call_into(out, &Unprojector::unproject_point, object_of(unprojector), x, y, depth);
}

frusta_error frusta_pick_ray(const frusta_unprojector* unprojector, double x, double y,
                             frusta_ray* out) {
    return call_into(out, &Unprojector::pick_ray, object_of(unprojector), x, y);
}
