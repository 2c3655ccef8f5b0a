// Memory between two pages that fault when they are touched.
#pragma once

#include <cstddef>
#include <span>

namespace frusta::test {

inline constexpr std::size_t page_size = std::size_t{64} << 10; // The largest in common use.

/// Whole pages, of at least `bytes`. The same number gives the same region while that is enough.
std::span<std::byte> guarded_region(std::size_t number, std::size_t bytes);

/// Makes whole pages of a region fault, or usable again. WebAssembly cannot protect pages.
void set_usable(std::span<std::byte> pages, bool usable);

} // namespace frusta::test
