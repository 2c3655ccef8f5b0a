// How a batch call runs. Only `arithmetic` can change a result.
#pragma once

#include <frusta/backend.hpp>
#include <frusta/parallel.hpp>

namespace frusta {

/// Streaming stores bypass the cache: faster for jobs that overflow it, slower for those that fit.
/// On x86 they serve the one-to-one calls, for packed outputs and for arrays that lie equally far
/// from a 64-byte boundary.
enum class Streaming : std::uint8_t {
    /// When the whole job is larger than half the last-level cache, or 16 MiB. Not in place,
    /// and not for arrays that lie where this CPU streams slowly.
    automatic = 0,
    never = 1,  ///< For results that are read again at once.
    always = 2, ///< Wherever the layout allows it.
};
template <>
inline constexpr auto detail::last_value<Streaming> = Streaming::always;

/// A Projector keeps its own. To run another call the same way, pass `projector.options()`.
struct Options {
    Backend backend = Backend::automatic;
    Arithmetic arithmetic = Arithmetic::fastest;
    Streaming streaming = Streaming::automatic;
    ParallelFor parallel = {};
};

} // namespace frusta
