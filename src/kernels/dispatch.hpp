// What this CPU can run.
#pragma once

#include "kernels/table.hpp"

#include <frusta/backend.hpp>

namespace frusta::kernels {

/// Null for a backend that this CPU or build lacks, and for `automatic`.
const Tables* tables_of(Backend backend) noexcept;

/// In bytes. A typical size where the CPU does not tell.
std::size_t last_level_cache_size() noexcept;

} // namespace frusta::kernels
