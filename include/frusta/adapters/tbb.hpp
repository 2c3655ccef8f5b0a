// Runs calls on oneTBB. Optional: a program that includes this links TBB itself.
#pragma once

#include <frusta/parallel.hpp>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

namespace frusta {

/// Tasks run in the arena of the thread that makes the call.
inline ParallelFor tbb_parallel_for() {
    const auto run = [](void*, std::size_t count, ParallelFor::Task task, void* job) {
        // Every task must run, even if the caller's own task group is cancelled.
        oneapi::tbb::task_group_context own(oneapi::tbb::task_group_context::isolated);
        const auto body = [=](std::size_t i) { task(job, i); };
        oneapi::tbb::parallel_for(std::size_t{0}, count, body, own);
    };
    const int workers = oneapi::tbb::this_task_arena::max_concurrency();
    return {.run = run, .workers = static_cast<std::size_t>(workers)};
}

} // namespace frusta
