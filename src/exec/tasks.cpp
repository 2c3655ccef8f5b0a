#include "exec/tasks.hpp"

#include <atomic>

namespace frusta::detail {

void Tasks::split(std::size_t weight, std::size_t per_worker) noexcept {
    constexpr std::size_t guessed_workers = 16;
    const std::size_t workers = parallel_.workers == 0 ? guessed_workers : parallel_.workers;
    const std::size_t wanted = std::min(workers, most / per_worker) * per_worker;
    const std::size_t least = divide_up(least_work, std::max<std::size_t>(weight, 1));
    const std::size_t tasks = std::min(wanted, elements_ / least);
    if (tasks > 1) {
        // Light elements are split between cache lines of every output.
        const std::size_t grain = least >= block_size ? cache_line : 1;
        size_ = round_up(divide_up(elements_, tasks), grain);
        count_ = divide_up(elements_, size_);
    }
}

void Tasks::run(FunctionRef<void(std::size_t, Range)> body) const noexcept {
    if (count_ == 1) {
        return body(0, {0, elements_});
    }
    auto task = [&](std::size_t i) { body(i, range_of(i)); };
    const auto call = [](void* job, std::size_t i) { (*static_cast<decltype(task)*>(job))(i); };
    parallel_.run(parallel_.context, count_, call, &task);
}

void Tasks::for_each(FunctionRef<void(Range)> body) const noexcept {
    if (count_ == 1) {
        return body({0, elements_});
    }
    run([&](std::size_t, Range range) { body(range); });
}

std::size_t Tasks::sum(FunctionRef<std::size_t(Range)> body) const noexcept {
    if (count_ == 1) {
        return body({0, elements_});
    }
    std::atomic<std::size_t> total = 0;
    run([&](std::size_t, Range range) { total += body(range); });
    return total;
}

Summary Tasks::summarize(FunctionRef<Summary(Range)> body) const noexcept {
    if (count_ == 1) {
        return body({0, elements_});
    }
    Summary parts[most];
    run([&](std::size_t task, Range range) { parts[task] = body(range); });
    Summary total;
    for (std::size_t task = 0; task < count_; ++task) {
        total = merge(total, parts[task]);
    }
    return total;
}

} // namespace frusta::detail
