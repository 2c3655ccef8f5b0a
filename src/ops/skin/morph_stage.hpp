// The load stage for vertices that morph.
#pragma once

#include "exec/load_stage.hpp"
#include "kernels/skin/table.hpp"

#include <frusta/skin.hpp>

namespace frusta::detail {

/// Everything but the skin. The options are resolved ones.
Error check_attribute(const Options& options, const SkinnedAttribute& attribute) noexcept;

/// How many of its targets move anything.
std::size_t targets_in_use(const Morph& morph) noexcept;

/// Room for `size` vertices, which is a multiple of `floats_per_line`.
template <std::size_t size>
struct MorphBlock {
    alignas(cache_line) float columns[3][size];

    OutputArrays arrays() { return {columns[0], columns[1], columns[2], nullptr}; }
};

/// Writes `block` of the rest pose, morphed, to `out`, padded as SkinKernels need it. Each target
/// passes through `room`.
void load_morphed(const Options& options, const SkinnedAttribute& attribute, Range block,
                  const OutputArrays& out, const OutputArrays& room) noexcept;

inline Arrays as_input(const OutputArrays& arrays) {
    return {arrays.x, arrays.y, arrays.z, nullptr};
}

} // namespace frusta::detail
