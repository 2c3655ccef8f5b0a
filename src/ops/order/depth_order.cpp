// A cull lists what is visible straight into `order`, and that list is then sorted where it lies.
#include <frusta/depth_order.hpp>

#include "base/attributes.hpp"
#include "math/mapping.hpp"
#include "ops/order/distance_sort.hpp"
#include "ops/order/ruler.hpp"

#include <frusta/model.hpp>
#include <frusta/object_culling.hpp>
#include <frusta/visible.hpp>

namespace frusta {
namespace {

using namespace detail;

using Words = std::span<std::uint32_t>;

/// The projector's frustum, with its sides `margin` pixels farther out.
Result<Frustum> widened_view(const Projector& projector, double margin) {
    const Result<SideLimits> sides = side_limits_of(projector.viewport(), margin);
    FRUSTA_CHECK(sides);
    const Mat4 narrowing = scaling({1 / double{sides->x}, 1 / double{sides->y}, 1});
    return Frustum::create(narrowing * projector.matrix(), projector.conventions(),
                           projector.options());
}

// Apart, so that the volume is off the stack before the sort.
template <class Things>
FRUSTA_NOINLINE Result<std::size_t> list_seen(const Projector& projector, const Things& things,
                                              double margin, Words kept) {
    if constexpr (std::is_same_v<Things, Positions>) {
        return project_visible(projector, things, {.index = kept}, {margin});
    } else {
        const Result<Frustum> view = widened_view(projector, margin);
        FRUSTA_CHECK(view);
        if constexpr (std::is_same_v<Things, Objects>) {
            return cull_objects(*view, things, kept);
        } else {
            return view->cull(things, kept);
        }
    }
}

template <class Things>
Result<std::size_t> sort_seen(const Projector& projector, const Things& things, Words scratch,
                              Words order, const SortOptions& options) {
    FRUSTA_CHECK(check_numbered(things.size()),
                 check_sort_scratch(scratch, sort_scratch_size(things.size())));
    const Result<std::size_t> seen = list_seen(projector, things, options.margin, order);
    FRUSTA_CHECK(seen);
    const Ruler ruler(projector, options.back_to_front);
    const auto measure = [&](Ruler::Numbers numbers, double* out) {
        ruler.measure(things, numbers, out);
    };
    sort_by_distance(projector.options().parallel, order.first(*seen), measure, scratch.data());
    return seen;
}

} // namespace

Result<std::size_t> sort_by_depth(const Projector& projector, const Positions& positions,
                                  Words scratch, Words order, const SortOptions& options) noexcept {
    return sort_seen(projector, positions, scratch, order, options);
}

Result<std::size_t> sort_by_depth(const Projector& projector, const Spheres& spheres, Words scratch,
                                  Words order, const SortOptions& options) noexcept {
    return sort_seen(projector, spheres, scratch, order, options);
}

Result<std::size_t> sort_by_depth(const Projector& projector, const Boxes& boxes, Words scratch,
                                  Words order, const SortOptions& options) noexcept {
    return sort_seen(projector, boxes, scratch, order, options);
}

Result<std::size_t> sort_by_depth(const Projector& projector, const Objects& objects, Words scratch,
                                  Words order, const SortOptions& options) noexcept {
    return sort_seen(projector, objects, scratch, order, options);
}

} // namespace frusta
