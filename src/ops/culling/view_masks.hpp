// `view_masks` for views that do not lie side by side, as those behind C handles. Copying them
// together would take more stack than a call may.
#pragma once

#include "base/checks.hpp"

#include <frusta/object_culling.hpp>

namespace frusta::detail {

struct ScatteredViews {
    const ConvexVolume* volumes[max_views] = {};
    std::size_t count = 0;
};

inline Result<ScatteredViews> scattered(std::span<const ConvexVolume> views) {
    FRUSTA_CHECK(unless(views.size() <= max_views, Error::too_many_views), check_span(views));
    ScatteredViews each = {.count = views.size()};
    for (std::size_t v = 0; v < views.size(); ++v) {
        each.volumes[v] = &views[v];
    }
    return each;
}

Result<void> scattered_view_masks(const ScatteredViews& views, const Objects& bounds,
                                  const Strided<std::uint32_t>& masks) noexcept;
Result<void> scattered_view_masks(const ScatteredViews& views, const Boxes& bounds,
                                  const Strided<std::uint32_t>& masks) noexcept;
Result<void> scattered_view_masks(const ScatteredViews& views, const Spheres& bounds,
                                  const Strided<std::uint32_t>& masks) noexcept;
Result<std::size_t> scattered_view_masks(const ScatteredViews& views, const BakedBoxes& boxes,
                                         std::span<std::uint32_t> kept,
                                         std::span<std::uint32_t> masks) noexcept;

} // namespace frusta::detail
