#include "base/attributes.hpp"
#include "c_api/handle.hpp"
#include "ops/project/project.hpp"

using namespace frusta;
using namespace frusta::c_api;

namespace {

/// Translating every argument would take several times as long as projecting a few vertices.
FRUSTA_ALWAYS_INLINE bool try_small_job(const frusta_projector* projector,
                                        const frusta_positions* in, const frusta_screen_points* out,
                                        Summary& summary) {
    if (!FRUSTA_LIKELY(projector != nullptr && check_sized(in) == Error::none &&
                       check_sized(out) == Error::none && in->format == FRUSTA_FORMAT_FLOAT32 &&
                       in->dequantization == nullptr && in->survey_scale == nullptr &&
                       in->index_type == FRUSTA_INDICES_NONE && in->index_count == 0)) {
        return false;
    }
    const auto output = [&](const auto& array) {
        using View = decltype(strided(array, 0));
        return array.first != nullptr ? strided(array, out->count) : View();
    };
    const auto array = [&](const void* first) {
        return std::span(static_cast<const float*>(first), in->count);
    };
    const auto run = [&](const Positions& positions) {
        const ScreenPoints points = {output(out->x), output(out->y), output(out->depth),
                                     output(out->inv_w), output(out->flags)};
        return try_small_floats(projector->object, positions, points, summary);
    };
    const bool planar = in->stride_bytes == 0;
    if (planar ? in->x == nullptr || in->y == nullptr || in->z == nullptr
               : in->y != nullptr || in->z != nullptr) {
        return false;
    }
    return run(planar ? Positions::planar(array(in->x), array(in->y), array(in->z))
                      : Positions::interleaved(array(in->x).data(), in->count, in->stride_bytes));
}

// Apart, so that small calls do not pay for its stack frame.
FRUSTA_NOINLINE frusta_error translate_and_project(const frusta_projector* projector,
                                                   const frusta_positions* positions,
                                                   const frusta_screen_points* out,
                                                   frusta_summary* summary) {
    return call_into_summary(summary, &Projector::project, object_of(projector), from_c(positions),
                             from_c(out));
}

} // namespace

frusta_error frusta_projector_create(const frusta_mat4* matrix, const frusta_viewport* viewport,
                                     const frusta_conventions* conventions,
                                     const frusta_options* options,
                                     const frusta_allocator* allocator, frusta_projector** out) {
    return create_handle(out, allocator, Projector::create, from_c(matrix), from_c(viewport),
                         from_c(conventions), from_c(options));
}

void frusta_projector_destroy(frusta_projector* projector) {
    destroy_handle(projector);
}

frusta_error frusta_projector_with_model(const frusta_projector* projector,
                                         const frusta_mat4* model, frusta_projector* out) {
    if (projector == nullptr || model == nullptr || out == nullptr) {
        return FRUSTA_ERROR_NULL_POINTER;
    }
    const Mat4 matrix = Mat4::from_column_major(model->values);
    return to_c(out->object.internal_assign(projector->object, matrix));
}

frusta_error frusta_projector_matrix(const frusta_projector* projector, frusta_mat4* out) {
    return call_into(out, &Projector::matrix, object_of(projector));
}

frusta_error frusta_projector_viewport(const frusta_projector* projector, frusta_viewport* out) {
    return call_into(out, &Projector::viewport, object_of(projector));
}

frusta_error frusta_projector_conventions(const frusta_projector* projector,
                                          frusta_conventions* out) {
    return call_into(out, &Projector::conventions, object_of(projector));
}

frusta_error frusta_projector_options(const frusta_projector* projector, frusta_options* out) {
    return call_into(out, &Projector::options, object_of(projector));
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
