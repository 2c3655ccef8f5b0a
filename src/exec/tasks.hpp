// The one driver that spreads a job over the caller's parallel-for.
#pragma once

#include "exec/blocks.hpp"

#include <frusta/flags.hpp>
#include <frusta/parallel.hpp>

namespace frusta::detail {

/// A job's elements, in equal ranges.
class Tasks {
public:
    /// Bounds the stack that per-task results take.
    static constexpr std::size_t most = 256;
    /// Fewer vertices than this take about as long as waking a thread.
    static constexpr std::size_t least_work = 32768;

    /// `weight` is the work of one element, in projected vertices.
    Tasks(const ParallelFor& parallel, std::size_t elements, std::size_t weight = 1)
        : parallel_(parallel), elements_(elements), size_(elements) {
        if (parallel.run == nullptr || parallel.workers == 1) {
            return;
        }
        // Several tasks for each worker even out threads that start late.
        const std::size_t wanted =
            parallel.workers == 0 ? most / 4 : std::min(parallel.workers, most / 4) * 4;
        const std::size_t least = divide_up(least_work, std::max<std::size_t>(weight, 1));
        const std::size_t tasks = std::min(wanted, elements / least);
        if (tasks > 1) {
            // Light elements are split between cache lines of every output.
            const std::size_t grain = least >= block_size ? cache_line : 1;
            size_ = round_up(divide_up(elements, tasks), grain);
            count_ = divide_up(elements, size_);
        }
    }

    std::size_t count() const { return count_; }

    /// Calls `body(task, range)` for each task.
    template <class Body>
    void run(Body body) const {
        auto task = [&](std::size_t i) {
            body(i, Range{i * size_, std::min(size_, elements_ - i * size_)});
        };
        if (count_ == 1) {
            task(0);
            return;
        }
        const auto call = [](void* job, std::size_t i) { (*static_cast<decltype(task)*>(job))(i); };
        parallel_.run(parallel_.context, count_, call, &task);
    }

    template <class Body>
    void for_each(Body body) const {
        run([&](std::size_t, Range range) { body(range); });
    }

    /// The sum of `body(range)`.
    template <class Body>
    std::size_t sum(Body body) const {
        std::size_t parts[most];
        run([&](std::size_t task, Range range) { parts[task] = body(range); });
        std::size_t total = 0;
        for (std::size_t task = 0; task < count_; ++task) {
            total += parts[task];
        }
        return total;
    }

    /// The merge of `body(range)`.
    template <class Body>
    Summary summarize(Body body) const {
        std::uint8_t any[most];
        std::uint8_t all[most];
        run([&](std::size_t task, Range range) {
            const Summary part = body(range);
            any[task] = part.any;
            all[task] = part.all;
        });
        Summary total;
        for (std::size_t task = 0; task < count_; ++task) {
            total = merge(total, {any[task], all[task]});
        }
        return total;
    }

private:
    const ParallelFor& parallel_;
    std::size_t elements_;
    std::size_t size_;
    std::size_t count_ = 1;
};

} // namespace frusta::detail
