// What this CPU has. Its backends are `available_backends()`.
#pragma once

#include <frusta/backend.hpp>

#include <cstddef>

namespace frusta::detail {

/// In bytes. A typical size where the CPU does not tell.
std::size_t last_level_cache_size() noexcept;

} // namespace frusta::detail
