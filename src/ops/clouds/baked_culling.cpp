#include "ops/clouds/baked_culling.hpp"

#include "base/prefetch.hpp"
#include "kernels/bounds/table.hpp"
#include "kernels/dispatch.hpp"
#include "math/halfspaces.hpp"
#include "math/mapping.hpp"
#include "math/vec3_math.hpp"

#include <frusta/model.hpp>

#include <limits>

namespace frusta::detail {

BakedFrustum::BakedFrustum(const Projector& projector, const BakedCloud& cloud,
                           SideLimits sides) noexcept
    : options_(projector.options()), cloud_(cloud), sides_(sides),
      to_clip_(in_standard_clip(projector.matrix(), projector.viewport(), projector.conventions()) *
               translation(cloud.origin)),
      volume_(volume_for(to_clip_, sides)) {}

Volume BakedFrustum::volume_for(const Mat4& to_clip, SideLimits sides) const {
    Volume volume = volume_of(to_clip, sides);
    // That has room for the roundings of coordinates measured from the origin. But doubles are
    // projected as they are, with up to a few roundings in double of the origin's own size.
    const auto doubt = static_cast<float>(0x1p-48 * largest_magnitude(cloud_.origin));
    constexpr float infinity = std::numeric_limits<float>::infinity();
    for (Halfspace& side : volume.sides) {
        side.outer = std::nextafter(side.outer + doubt, infinity);
        side.inner = std::nextafter(side.inner - doubt, -infinity);
    }
    return volume;
}

void BakedFrustum::narrow_to(const ClipWindow& window) noexcept {
    // Each side of a view is `limit * w + x` or `limit * w - x`, and likewise for y. `volume_of`
    // takes no negative limit, so for a side beyond the centre it gets the opposite of w.
    const Mat4 with_w_negated = [&] {
        Mat4 negated = to_clip_;
        for (std::size_t column = 0; column < 4; ++column) {
            negated(3, column) = -negated(3, column);
        }
        return negated;
    }();
    for (std::size_t side = 0; side < 4; ++side) {
        const std::size_t axis = side / 2;
        const double limit = side % 2 == 0 ? -window.low[axis] : window.high[axis];
        const double widest = axis == 0 ? sides_.x : sides_.y;
        if (limit < widest) {
            const auto size = static_cast<float>(std::min(std::abs(limit), 2 * widest));
            volume_.sides[side] =
                volume_for(limit < 0 ? with_w_negated : to_clip_, {size, size}).sides[side];
        }
    }
}

void BakedFrustum::classify(const BoundsArrays& boxes, std::size_t count,
                            Containment* out) const noexcept {
    kernels_for<BoundsKernels>(options_).classify(volume_, boxes, count,
                                                  reinterpret_cast<std::uint8_t*>(out));
}

void prefetch_baked(const BakedCloud& cloud, Range points) noexcept {
    const auto prefetch_array = [&](const auto* array) {
        // Arrays start on a cache line. Memory is what limits a frame, so no line more is asked
        // for.
        const std::size_t first = points.first * sizeof *array / cache_line * cache_line;
        for (std::size_t at = first; at < points.end() * sizeof *array; at += cache_line) {
            prefetch_line(array, at);
        }
    };
    const auto prefetch_arrays = [&](const auto& arrays) {
        std::ranges::for_each(arrays.axes, prefetch_array);
        prefetch_array(arrays.indices);
    };
    if (cloud.format == Format::float64) {
        prefetch_arrays(BakedPoints<const double>::of(cloud));
    } else {
        prefetch_arrays(BakedPoints<const float>::of(cloud));
    }
}

Box baked_box(const BakedCloud& cloud, const BoundsArrays& boxes, std::size_t i) noexcept {
    const auto corner = [&](const Arrays& at) {
        return cloud.origin + Vec3{at.x[i], at.y[i], at.z[i]};
    };
    return {corner(boxes.low), corner(boxes.high)};
}

} // namespace frusta::detail
