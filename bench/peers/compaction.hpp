// From marks to a list of what was marked.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bench {

/// Small enough for a first pass's results to stay in the first-level cache.
inline constexpr std::size_t marked_block = 512;

/// Lists `first + i` for each mark that is 1, without a branch, and returns how many.
inline std::size_t list_marked(const std::uint32_t* __restrict marks, std::size_t first,
                               std::size_t count, std::uint32_t* __restrict list) {
    std::size_t kept = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
        list[kept] = static_cast<std::uint32_t>(first + i);
        kept += marks[i];
    }
    return kept;
}

inline std::size_t count_marked(const std::uint32_t* marks, std::size_t count) {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        sum += marks[i];
    }
    return sum;
}

} // namespace bench
