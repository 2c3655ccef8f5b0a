// Lists of draws, and instances.
#include "c_api/draws.hpp"
#include "c_api/handle.hpp"
#include "exec/matrix_list.hpp"

#include <frusta/instances.hpp>

using namespace frusta;
using namespace frusta::c_api;

// The library writes these in place.
static_assert(sizeof(frusta_summary) == sizeof(Summary) &&
              offsetof(frusta_summary, all) == offsetof(Summary, all));

namespace {

Strided<Summary> summaries_if_wanted(frusta_summaries summaries, std::size_t count) noexcept {
    return summaries.first == nullptr ? Strided<Summary>{}
                                      : strided(reinterpret_cast<Summary*>(summaries.first), count,
                                                summaries.stride_bytes);
}

Strided<std::uint32_t> starts_if_wanted(frusta_uint32s starts, std::size_t count) noexcept {
    return starts.first == nullptr ? Strided<std::uint32_t>{} : strided(starts, count);
}

Result<DrawRecords> read_draw_records(const frusta_draw_records* each) noexcept {
    if (each == nullptr) {
        return DrawRecords{};
    }
    FRUSTA_CHECK(check_sized(each));
    return DrawRecords{starts_if_wanted(each->starts, each->count),
                       summaries_if_wanted(each->summaries, each->count)};
}

} // namespace

frusta_error frusta_projector_with_model_at(const frusta_projector* projector,
                                            const frusta_model_matrices* models, size_t index,
                                            frusta_projector* out) {
    const auto assign = [&]() -> Error {
        const Result<ModelMatrices> matrices = from_c(models);
        FRUSTA_CHECK(non_null(projector), non_null(out), matrices);
        Mat4 model;
        FRUSTA_CHECK(read_model(*matrices, index, model));
        return out->object.internal_assign(projector->object, model);
    };
    return to_c(assign());
}

frusta_error frusta_project_draws(const frusta_projector* projector, const frusta_draws* draws,
                                  const frusta_screen_points* out, const frusta_draw_records* each,
                                  size_t* count) {
    return call_into(count, project_draws, object_of(projector), read_draws(draws),
                     out == nullptr ? ScreenPoints{} : from_c(out), read_draw_records(each));
}

frusta_error frusta_transform_draws_to_clip(const frusta_mat4* matrix, const frusta_draws* draws,
                                            const frusta_clip_points* out, frusta_uint32s starts,
                                            const frusta_options* options, size_t* count) {
    const auto run = [&](const Mat4& camera, const Draws& list, const ClipPoints& points,
                         const Options& how) {
        return transform_draws_to_clip(camera, list, points, starts_if_wanted(starts, list.size()),
                                       how);
    };
    return call_into(count, run, from_c(matrix), read_draws(draws),
                     out == nullptr ? ClipPoints{} : from_c(out), from_c(options));
}

frusta_error frusta_transform_draw_normals(const frusta_mat4* matrix, const frusta_draws* normals,
                                           const frusta_points* out, uint32_t normalize,
                                           const frusta_options* options, size_t* count) {
    return call_into(count, transform_draw_normals, from_c(matrix), read_draws(normals),
                     from_c(out), saturated<Normalize>(normalize), from_c(options));
}

frusta_error frusta_project_instances(const frusta_projector* projector,
                                      const frusta_positions* mesh,
                                      const frusta_model_matrices* models,
                                      const frusta_screen_points* out, frusta_summaries summaries,
                                      frusta_summary* summary) {
    const auto run = [&](const Projector& camera, const Positions& vertices,
                         const ModelMatrices& matrices, const ScreenPoints& points) {
        return project_instances(camera, vertices, matrices, points,
                                 summaries_if_wanted(summaries, matrices.size()));
    };
    return call_into_summary(summary, run, object_of(projector), from_c(mesh), from_c(models),
                             out == nullptr ? ScreenPoints{} : from_c(out));
}
