#pragma once

#include <cstddef>

namespace frusta::detail {

/// In bytes. It is also the size of the widest register, so it is the only alignment that matters.
constexpr std::size_t cache_line = 64;
constexpr std::size_t floats_per_line = cache_line / sizeof(float);

} // namespace frusta::detail
