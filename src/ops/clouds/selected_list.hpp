// The list that one task of a selection fills.
#pragma once

#include "kernels/points/table.hpp"

#include <span>

namespace frusta::detail {

/// What is left of `room` after `kept` indices. With nothing left, a kernel only counts.
inline SelectedList room_after(std::span<std::uint32_t> room, std::size_t kept) {
    return kept < room.size() ? SelectedList{&room[kept], room.size() - kept}
                              : SelectedList{nullptr, 0};
}

} // namespace frusta::detail
