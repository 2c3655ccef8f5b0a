// Memory between two pages that fault when they are touched.
#pragma once

#include <cstddef>
#include <span>

namespace frusta::test {

/// The same region for the same number, for the life of the program.
std::span<std::byte> guarded_region(std::size_t number);

} // namespace frusta::test
