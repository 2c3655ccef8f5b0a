// From Options to a table of kernels, and the choice to stream.
#pragma once

#include "kernels/table.hpp"

#include <frusta/detail/runner.hpp>
#include <frusta/result.hpp>

namespace frusta::detail {

Result<Runner> resolve(const Options& options) noexcept;

/// Whether a job that reads and writes `bytes_each` for each of `count` elements should stream.
bool should_stream(const Runner& runner, std::size_t count, std::size_t bytes_each) noexcept;

} // namespace frusta::detail
