// The choice to write past the cache. The options are resolved ones.
#pragma once

#include "exec/load_stage.hpp"

#include <frusta/points.hpp>

namespace frusta::detail {

/// For a job that reads and writes `bytes_each` for each of `count` elements.
bool should_stream(const Options& options, std::size_t count, std::size_t bytes_each) noexcept;

/// For a job with one result in `out` for each vertex.
bool should_stream(const LoadStage& loader, const ClipPoints& out) noexcept;

} // namespace frusta::detail
