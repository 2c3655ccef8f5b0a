// Morph targets, also called blend shapes.
#pragma once

#include <frusta/options.hpp>
#include <frusta/points.hpp>
#include <frusta/positions.hpp>
#include <frusta/result.hpp>

namespace frusta {

/// Borrowed targets, and a finite weight for each. As in glTF, a target holds what it adds to each
/// vertex. An empty one adds nothing, and one whose weight is 0 is not read.
struct Morph {
    std::span<const Positions> targets = {};
    std::span<const float> weights = {};
};

/// `rest`, plus each target times its weight, in order. Doubles are narrowed to floats first.
FRUSTA_API Result<void> apply_morph(const Morph& morph, const Positions& rest, const Points& out,
                                    const Options& options = {}) noexcept;

} // namespace frusta
