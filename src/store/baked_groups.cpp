#include "store/baked_groups.hpp"

#include "base/checks.hpp"

namespace frusta::detail {
namespace {

constexpr std::size_t bits_per_level = 4;
static_assert(BakedNodes::most_children == 1 << bits_per_level);

std::size_t size_of_level(const BakedCloud& cloud, std::size_t level) {
    const std::size_t blocks = cloud.blocks.size();
    return blocks == 0 ? 0 : ((blocks - 1) >> (bits_per_level * level)) + 1;
}

/// Its place in `cloud.groups`, for a level above 0.
std::size_t start_of_level(const BakedCloud& cloud, std::size_t level) {
    std::size_t start = 0;
    for (std::size_t below = 1; below < level; ++below) {
        start += size_of_level(cloud, below);
    }
    return start;
}

float* plane_of_level(const BakedCloud& cloud, std::size_t level, std::size_t plane) {
    return level == 0 ? cloud.blocks.column<float>(plane).data()
                      : cloud.groups.column<float>(plane).data() + start_of_level(cloud, level);
}

} // namespace

BakedNodes BakedNodes::roots_of(const BakedCloud& cloud) noexcept {
    std::size_t level = 0;
    while (size_of_level(cloud, level) > most_children) {
        ++level;
    }
    return {level, {0, size_of_level(cloud, level)}};
}

BakedNodes BakedNodes::down_to(std::size_t lower, const BakedCloud& cloud) const noexcept {
    const std::size_t shift = bits_per_level * (level - lower);
    const std::size_t first = range.first << shift;
    return {lower, {first, std::min(range.count << shift, size_of_level(cloud, lower) - first)}};
}

BoundsArrays BakedNodes::bounds(const BakedCloud& cloud) const noexcept {
    const auto plane = [&](std::size_t i) { return plane_of_level(cloud, level, i) + range.first; };
    return {
        {plane(0), plane(1), plane(2), nullptr}, {plane(3), plane(4), plane(5), nullptr}, nullptr};
}

Error group_baked_blocks(BakedCloud& cloud) noexcept {
    const std::size_t top = BakedNodes::roots_of(cloud).level;
    FRUSTA_CHECK(cloud.groups.resize(start_of_level(cloud, top + 1), Columns::NewElements::unset));
    for (std::size_t level = 1; level <= top; ++level) {
        for (std::size_t plane = 0; plane < 6; ++plane) {
            const float* const below = plane_of_level(cloud, level - 1, plane);
            float* to = plane_of_level(cloud, level, plane);
            for_each_piece({0, size_of_level(cloud, level - 1)}, BakedNodes::most_children,
                           [&](Range children) {
                               const auto [least, greatest] = std::minmax_element(
                                   below + children.first, below + children.end());
                               *to++ = plane < 3 ? *least : *greatest;
                           });
        }
    }
    return Error::none;
}

} // namespace frusta::detail
