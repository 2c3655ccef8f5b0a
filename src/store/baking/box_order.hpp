// The order of a tree's boxes: one in which every aligned run of 16, 32, 64 and so on is compact.
#pragma once

#include <frusta/parallel.hpp>

#include <cstdint>
#include <span>

namespace frusta::detail {

/// Its corners are finite. One that could be anywhere has an infinite doubt.
struct LooseBox {
    float low[3];
    float high[3];
    float doubt;
    std::uint32_t number;
};

/// The work of baking a box, in projected vertices.
constexpr std::size_t work_of_baking_a_box = 16;

/// The result does not depend on the threads.
void put_in_tree_order(const ParallelFor& parallel, std::span<LooseBox> boxes) noexcept;

} // namespace frusta::detail
