// Borrowed batches of bounding volumes, in any layout that Positions can describe.
#pragma once

#include <frusta/positions.hpp>

namespace frusta {

/// Axis-aligned boxes. `min` and `max` have equal sizes. A box with a min above its max
/// counts as empty, and may be culled.
struct Boxes {
    Positions min = {};
    Positions max = {};

    /// Six floats in each element: min x, y, z, then max x, y, z.
    static Boxes interleaved(const float* first, std::size_t count,
                             std::size_t stride_bytes = 24) noexcept {
        // A box that would overlap the next gets a stride that every call refuses.
        const std::size_t stride = stride_bytes >= 24 ? stride_bytes : 0;
        return {Positions::interleaved(first, count, stride),
                Positions::interleaved(detail::advance(first, 12), count, stride)};
    }

    /// The number of boxes.
    constexpr std::size_t size() const noexcept { return min.size(); }
    /// A range of them, as `Positions::slice` takes it.
    Boxes slice(std::size_t first, std::size_t count) const noexcept {
        return {min.slice(first, count), max.slice(first, count)};
    }
};

/// `centers` and `radii` have equal sizes. A radius counts by its magnitude.
struct Spheres {
    Positions centers = {};
    Strided<const float> radii = {};

    /// Four floats in each element: x, y, z, radius.
    static Spheres interleaved(const float* first, std::size_t count,
                               std::size_t stride_bytes = 16) noexcept {
        const std::size_t stride = stride_bytes >= 16 ? stride_bytes : 0;
        return {Positions::interleaved(first, count, stride),
                {detail::advance(first, 12), count, stride}};
    }

    /// The number of spheres.
    constexpr std::size_t size() const noexcept { return centers.size(); }
    /// A range of them, as `Positions::slice` takes it.
    Spheres slice(std::size_t first, std::size_t count) const noexcept {
        return {centers.slice(first, count), radii.slice(first, count)};
    }
};

} // namespace frusta
