// Jobs whose output has a size of its own, such as a list of what is visible.
#pragma once

#include "base/function_ref.hpp"
#include "base/range.hpp"

#include <frusta/parallel.hpp>

#include <cstdint>

namespace frusta::detail {

struct Workload {
    const ParallelFor& parallel;
    std::size_t inputs;
    std::size_t work_each = 1; ///< The work of one input, in projected vertices.
    std::size_t most_each = 1; ///< The most results of one input. Times `inputs`, it fits a size_t.
};

/// Both functions are called from several threads at once.
struct Compaction {
    Workload load;

    /// How many results a range of the inputs has.
    FunctionRef<std::size_t(Range inputs)> count;

    /// Writes them from the start of `place` on, and returns how many. It may write all of `place`,
    /// and writes nothing else, even if they do not fit: another thread of the caller's may have
    /// changed the inputs since they were counted.
    FunctionRef<std::size_t(Range inputs, Range place)> write;

    /// The output, if it is one array of numbers.
    std::uint32_t* numbers = nullptr;

    /// Never more than `place` holds.
    std::size_t write_within(Range inputs, Range place) const {
        return std::min(write(inputs, place), place.count);
    }
};

/// Writes the results of `inputs` in their order, in one pass through memory, and returns how many.
/// `place` has room for the most that they can yield.
std::size_t write_in_order(const Compaction& job, Range inputs, Range place) noexcept;

} // namespace frusta::detail
