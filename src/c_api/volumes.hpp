// The handles that cull, for the families that take them.
#pragma once

#include "c_api/handle.hpp"
#include "ops/culling/view_masks.hpp"

#include <frusta/convex_volume.hpp>

// NOLINTBEGIN(readability-identifier-naming): C names
struct frusta_frustum : frusta::c_api::Handle<frusta::Frustum> {};
struct frusta_convex_volume : frusta::c_api::Handle<frusta::ConvexVolume> {};
// NOLINTEND(readability-identifier-naming)

namespace frusta::c_api {

inline Result<ScatteredViews> read_views(frusta_convex_volume* const* handles,
                                         std::size_t count) noexcept {
    FRUSTA_CHECK(unless(count <= max_views, Error::too_many_views), span_of(handles, count));
    ScatteredViews views = {.count = count};
    for (std::size_t v = 0; v < count; ++v) {
        FRUSTA_CHECK(non_null(handles[v]));
        views.volumes[v] = &handles[v]->object;
    }
    return views;
}

} // namespace frusta::c_api
