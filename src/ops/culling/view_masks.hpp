// `view_masks` for views that do not lie side by side, as those behind C handles. Copying them
// together would take more stack than a call may.
#pragma once

#include <frusta/object_culling.hpp>

namespace frusta::detail {

struct ScatteredViews {
    const ConvexVolume* volumes[max_views] = {};
    std::size_t count = 0;
};

Result<void> scattered_view_masks(const ScatteredViews& views, const Objects& bounds,
                                  const Strided<std::uint32_t>& masks) noexcept;
Result<void> scattered_view_masks(const ScatteredViews& views, const Boxes& bounds,
                                  const Strided<std::uint32_t>& masks) noexcept;
Result<void> scattered_view_masks(const ScatteredViews& views, const Spheres& bounds,
                                  const Strided<std::uint32_t>& masks) noexcept;

} // namespace frusta::detail
