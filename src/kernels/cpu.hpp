// What this CPU has. Its backends are `available_backends()`.
#pragma once

#include <frusta/backend.hpp>

#include <cstddef>

namespace frusta::detail {

/// In bytes. A typical size where the CPU does not tell.
std::size_t last_level_cache_size() noexcept;

/// Where streaming stores are several times slower than plain ones. A CPU first compares only the
/// offsets within their pages, so a load can wait for a store that has nothing to do with it.
enum class SlowStreaming {
    nowhere,
    at_equal_offsets, ///< AMD's CPUs before Zen 4.
    just_past_loads,  ///< AMD's later ones.
};

SlowStreaming slow_streaming() noexcept;

/// Makes this thread's streamed stores visible to the others.
void finish_streaming() noexcept;

/// Whether it pays to ask for the lines of an output before writing them. On AMD's CPUs it only
/// takes the place of other loads.
bool gains_from_prefetching_outputs() noexcept;

} // namespace frusta::detail
