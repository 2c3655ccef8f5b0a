#pragma once

#include <frusta/options.hpp>

#include <cstdint>
#include <vector>

namespace frusta::test {

/// How many calls `hashes_of_every_call` makes that are large enough to be shared out.
constexpr std::size_t large_calls = 17;

/// A hash of what each batch call writes.
std::vector<std::uint64_t> hashes_of_every_call(const Options& options);

} // namespace frusta::test
