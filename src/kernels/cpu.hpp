// What this CPU has. Its backends are `available_backends()`.
#pragma once

#include <frusta/backend.hpp>

#include <cstddef>

namespace frusta::detail {

/// In bytes. A typical size where the CPU does not tell.
std::size_t last_level_cache_size() noexcept;

/// Whether streaming stores are several times slower than plain ones when they lie at about the
/// same offset in their page as the loads beside them. AMD's CPUs before Zen 4 are like that.
bool streams_slowly_at_equal_offsets() noexcept;

/// Whether it pays to ask for the lines of an output before writing them. On AMD's CPUs it only
/// takes the place of other loads.
bool gains_from_prefetching_outputs() noexcept;

} // namespace frusta::detail
