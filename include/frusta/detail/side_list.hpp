// A convex volume as the culling kernels take it. Not part of the API.
#pragma once

#include <frusta/detail/prepared.hpp>

#include <cstddef>

namespace frusta::detail {

/// A volume that is not convex is the union of at most this many that are.
constexpr std::size_t most_volume_parts = 8;

/// Borrows at least one side. SIMD code only reads these, and constructs none.
struct SideList {
    const Halfspace* sides = nullptr;
    std::size_t count = 0;
    float largest_inside = 0; ///< As in `Volume`.

    constexpr SideList() noexcept = default;
    constexpr SideList(const Halfspace* first, std::size_t size, float largest) noexcept
        : sides(first), count(size), largest_inside(largest) {}
    constexpr SideList(const Volume& volume) noexcept
        : SideList(volume.sides, 6, volume.largest_inside) {}
};

} // namespace frusta::detail
