// Why a vertex cannot be seen.
#pragma once

#include <cstdint>

namespace frusta {

/// A vertex whose flags are 0 is visible. Sides are named for the picture as seen, and a vertex on
/// a plane is inside. A primitive whose vertices share one of the six plane flags is invisible.
namespace flag {
/// Beyond that side of the picture.
inline constexpr std::uint8_t left = 0x01;
inline constexpr std::uint8_t right = 0x02;
inline constexpr std::uint8_t bottom = 0x04;
inline constexpr std::uint8_t top = 0x08;
/// Before the near plane, or beyond the far one, whichever way depth runs.
inline constexpr std::uint8_t too_near = 0x10;
inline constexpr std::uint8_t too_far = 0x20;
/// w < 2^-126: the vertex is not in front of the eye, and its pixel means nothing.
inline constexpr std::uint8_t behind = 0x40;
/// NaN, infinite or huge clip coordinates. Always set alone.
inline constexpr std::uint8_t invalid = 0x80;
} // namespace flag

/// The flags of many vertices. `any == 0` means that all are visible, `all != 0` that none is.
/// The default is the summary of no vertices, which `merge` ignores.
struct Summary {
    std::uint8_t any = 0;    ///< The OR of the flags.
    std::uint8_t all = 0xFF; ///< The AND of the flags.

    /// What a call returns when it was asked for no flags.
    static constexpr Summary unknown() noexcept { return {0xFF, 0}; }

    /// The summary of both sets of vertices.
    static constexpr Summary merge(Summary a, Summary b) noexcept {
        return {static_cast<std::uint8_t>(a.any | b.any), static_cast<std::uint8_t>(a.all & b.all)};
    }

    /// Compares both members.
    constexpr bool operator==(const Summary&) const noexcept = default;
};

/// The same as `Summary::merge`.
constexpr Summary merge(Summary a, Summary b) noexcept {
    return Summary::merge(a, b);
}

} // namespace frusta
