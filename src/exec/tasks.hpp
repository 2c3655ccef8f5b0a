// The one driver that spreads a job over the caller's parallel-for.
#pragma once

#include "base/function_ref.hpp"
#include "exec/blocks.hpp"

#include <frusta/flags.hpp>
#include <frusta/parallel.hpp>

namespace frusta::detail {

/// A job's elements, in equal ranges. No task may wait for another: the caller's parallel-for is
/// free to suspend any of them, at any point, until the others have returned.
class Tasks {
public:
    /// Bounds the stack that per-task results take.
    static constexpr std::size_t most = 256;
    /// Fewer vertices than this take about as long as waking a thread.
    static constexpr std::size_t least_work = 32768;

    /// `weight` is the work of one element, in projected vertices. Several tasks for each worker
    /// even out threads that start late.
    Tasks(const ParallelFor& parallel, std::size_t elements, std::size_t weight = 1,
          std::size_t per_worker = 4)
        : parallel_(parallel), elements_(elements), size_(elements) {
        if (parallel.run != nullptr && parallel.workers != 1) {
            split(weight, per_worker);
        }
    }

    std::size_t count() const { return count_; }

    Range range_of(std::size_t task) const {
        return {task * size_, std::min(size_, elements_ - task * size_)};
    }

    /// Calls `body(task, range)` for each task.
    void run(FunctionRef<void(std::size_t, Range)> body) const noexcept;

    void for_each(FunctionRef<void(Range)> body) const noexcept;

    /// The sum of `body(range)`.
    std::size_t sum(FunctionRef<std::size_t(Range)> body) const noexcept;

    /// The merge of `body(range)`.
    Summary summarize(FunctionRef<Summary(Range)> body) const noexcept;

private:
    void split(std::size_t weight, std::size_t per_worker) noexcept;

    const ParallelFor& parallel_;
    std::size_t elements_;
    std::size_t size_;
    std::size_t count_ = 1;
};

} // namespace frusta::detail
