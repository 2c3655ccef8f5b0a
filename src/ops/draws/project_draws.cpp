#include <frusta/draws.hpp>

#include "math/mapping.hpp"
#include "ops/draws/draw_job.hpp"
#include "ops/project/project.hpp"

namespace frusta {

using namespace detail;

Result<std::size_t> project_draws(const Projector& projector, const Draws& draws,
                                  const ScreenPoints& out, const DrawRecords& each) noexcept {
    const Options& options = projector.options();
    DrawPlaces places;
    FRUSTA_CHECK(places.measure(options, draws));
    const std::size_t vertices = places.vertices();
    FRUSTA_CHECK(check_room(vertices, out.x, out.y, out.depth, out.inv_w, out.flags),
                 check_room(draws.size(), each.starts, each.summaries),
                 check_numbered(each.starts.wanted() ? vertices : 0));

    const DrawList list(draws);
    if (out.size() == 0 && !each.summaries.wanted()) {
        write_starts(list, each.starts);
        return vertices;
    }
    const OutputLayout layout(options, {out.x, out.y, out.depth, out.inv_w}, out.flags,
                              each.summaries.wanted() ? Summarize::always
                                                      : Summarize::if_flags_wanted);
    const DrawJob job = {.options = options,
                         .list = list,
                         .vertices = vertices,
                         .matrix = projector.matrix(),
                         .conversion = conversion_of(projector.viewport(), projector.conventions()),
                         .viewport = projector.internal_projection(),
                         .out = layout,
                         .each = each,
                         .single = project_range};
    job.run([&](Range share) { return places.share_of(list, share); });
    return vertices;
}

} // namespace frusta
