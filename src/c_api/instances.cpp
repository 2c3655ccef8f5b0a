#include "c_api/handle.hpp"

#include <frusta/instances.hpp>

using namespace frusta;
using namespace frusta::c_api;

// The library writes these in place.
static_assert(sizeof(frusta_summary) == sizeof(Summary) &&
              offsetof(frusta_summary, all) == offsetof(Summary, all));

frusta_error frusta_project_instances(const frusta_projector* projector,
                                      const frusta_positions* mesh,
                                      const frusta_model_matrices* models,
                                      const frusta_screen_points* out, frusta_summaries summaries,
                                      frusta_summary* summary) {
    const auto run = [&](const Projector& camera, const Positions& vertices,
                         const ModelMatrices& matrices, const ScreenPoints& points) {
        Strided<Summary> each;
        if (summaries.first != nullptr) {
            each = strided(reinterpret_cast<Summary*>(summaries.first), matrices.size(),
                           summaries.stride_bytes);
        }
        return project_instances(camera, vertices, matrices, points, each);
    };
    return call_into_summary(summary, run, object_of(projector), from_c(mesh), from_c(models),
                             out == nullptr ? ScreenPoints{} : from_c(out));
}
