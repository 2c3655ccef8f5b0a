// Runs of consecutive elements.
#pragma once

#include <algorithm>
#include <cstddef>

namespace frusta::detail {

/// Elements `first` to `first + count`.
struct Range {
    std::size_t first;
    std::size_t count;

    std::size_t end() const { return first + count; }

    /// Removes up to `most` elements from the front, and returns them.
    Range take(std::size_t most) {
        const Range taken = {first, std::min(most, count)};
        first += taken.count;
        count -= taken.count;
        return taken;
    }
};

template <class Body>
void for_each_piece(Range range, std::size_t piece_size, Body body) {
    for (std::size_t done = 0; done < range.count; done += piece_size) {
        body(Range{range.first + done, std::min(piece_size, range.count - done)});
    }
}

constexpr std::size_t divide_up(std::size_t size, std::size_t unit) {
    return (size + unit - 1) / unit;
}

constexpr std::size_t round_up(std::size_t size, std::size_t unit) {
    return divide_up(size, unit) * unit;
}

} // namespace frusta::detail
