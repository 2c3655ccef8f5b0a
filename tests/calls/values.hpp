// The numbers in input buffers.
#pragma once

#include "calls/choices.hpp"

#include <frusta/format.hpp>

namespace frusta::test {

std::size_t bytes_of(Format format);

/// Floats lie from -8 to 8, and integers anywhere. With a `special_share` of 1, some floats are
/// whole, which puts them on planes; with 2 or 3, one in 40 or one in 4 is also special.
void fill(std::span<std::byte> memory, Format format, std::size_t special_share, Choices& choices);

} // namespace frusta::test
