// Sorting numbered things by their distances, which are doubles.
#pragma once

#include "base/checks.hpp"
#include "base/function_ref.hpp"

#include <frusta/parallel.hpp>

#include <cstdint>
#include <span>

namespace frusta::detail {

/// Writes the distances of at most a block of things, none of them NaN or -0. It is called from
/// several threads at once, and for some things more than once.
using MeasureDistances = FunctionRef<void(std::span<const std::uint32_t> numbers, double* out)>;

inline Error check_sort_scratch(std::span<std::uint32_t> scratch, std::size_t needed) {
    return first_error(check_span(scratch),
                       unless(scratch.size() >= needed, Error::scratch_too_small));
}

/// Least distance first. Equal ones keep their order. `scratch` has `sort_scratch_size` words.
void sort_by_distance(const ParallelFor& parallel, std::span<std::uint32_t> numbers,
                      MeasureDistances measure, std::uint32_t* scratch) noexcept;

} // namespace frusta::detail
