#include "base/attributes.hpp"
#include "c_api/handle.hpp"
#include "exec/small_job.hpp"
#include "kernels/project/table.hpp"

using namespace frusta;
using namespace frusta::c_api;

namespace {

/// Whether `in` is a run of floats that would pass every check.
FRUSTA_ALWAYS_INLINE bool is_sound(const frusta_positions& in) {
    return FRUSTA_LIKELY(in.format == FRUSTA_FORMAT_FLOAT32 && in.dequantization == nullptr &&
                         in.survey_scale == nullptr && in.index_type == FRUSTA_INDICES_NONE &&
                         in.index_count == 0) &&
           FRUSTA_LIKELY(in.x != nullptr) &&
           (in.stride_bytes == 0
                ? FRUSTA_LIKELY(in.y != nullptr && in.z != nullptr)
                : FRUSTA_LIKELY(in.y == nullptr && in.z == nullptr &&
                                in.stride_bytes - 3 * sizeof(float) < plain_stride_limit));
}

FRUSTA_ALWAYS_INLINE Vertices sound_vertices(const frusta_positions& in) {
    const bool planar = in.stride_bytes == 0;
    const auto* const x = static_cast<const std::byte*>(in.x);
    return {{x, planar ? static_cast<const std::byte*>(in.y) : x + sizeof(float),
             planar ? static_cast<const std::byte*>(in.z) : x + 2 * sizeof(float)},
            planar ? sizeof(float) : in.stride_bytes,
            {},
            Format::float32,
            planar ? Layout::planar : Layout::interleaved,
            nullptr,
            nullptr};
}

/// As `take_output`.
template <class Array>
FRUSTA_ALWAYS_INLINE bool take_array(const Array& array, AnyOutput& out) {
    constexpr std::size_t size = sizeof *array.first;
    if (array.first == nullptr) {
        out = {};
        return true;
    }
    out = {reinterpret_cast<std::byte*>(array.first),
           array.stride_bytes != 0 ? array.stride_bytes : size};
    return FRUSTA_LIKELY(out.stride - size < plain_stride_limit);
}

/// Translating every argument would take several times as long as projecting a few vertices.
FRUSTA_ALWAYS_INLINE bool try_small_job(const frusta_projector* handle, const frusta_positions* in,
                                        const frusta_screen_points* out, Summary& summary) {
    AnyOutputs to;
    if (!FRUSTA_LIKELY(handle != nullptr && check_sized(in) == Error::none &&
                       check_sized(out) == Error::none && in->count == out->count &&
                       is_small(handle->object.options(), in->count) && out->x.first != nullptr &&
                       is_sound(*in) && take_array(out->x, to.floats[0]) &&
                       take_array(out->y, to.floats[1]) && take_array(out->depth, to.floats[2]) &&
                       take_array(out->inv_w, to.floats[3]) && take_array(out->flags, to.flags))) {
        return false;
    }
    find_form(to);
    const Projector& projector = handle->object;
    summary = projector.internal_kernels().project(projector.internal_projection(),
                                                   sound_vertices(*in), in->count, to);
    return true;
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
