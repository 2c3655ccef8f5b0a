// Lends the caller's threads to a call. frusta starts none of its own.
#pragma once

#include <cstddef>

namespace frusta {

/// A parallel-for. See frusta/adapters/ for oneTBB and OpenMP. Results have the same bits as on
/// one thread, and jobs too small to gain stay on the calling thread.
struct ParallelFor {
    using Task = void (*)(void* job, std::size_t index);

    /// Must call `task(job, i)` once for each i below `count`, in any order and on any threads,
    /// and return when all have returned. Null keeps every call on the calling thread.
    void (*run)(void* context, std::size_t count, Task task, void* job) = nullptr;
    void* context = nullptr; ///< Must outlive whatever holds this value.
    std::size_t workers = 0; ///< How many threads `run` uses, or 0 if that is not known.

    /// Borrows `loop`, which is called as `loop(count, body)` and calls `body(i)` for each i.
    template <class Loop>
    static ParallelFor from(Loop& loop, std::size_t workers = 0) noexcept {
        const auto call = [](void* borrowed, std::size_t count, Task task, void* job) {
            (*static_cast<Loop*>(borrowed))(count, [=](std::size_t index) { task(job, index); });
        };
        return {call, const_cast<void*>(static_cast<const void*>(&loop)), workers};
    }
};

} // namespace frusta
