// Runs calls on OpenMP. Optional: a program that includes this is built with OpenMP itself.
#pragma once

#include <frusta/parallel.hpp>

#ifndef _OPENMP
#error "frusta/adapters/openmp.hpp needs OpenMP: compile with -fopenmp or link OpenMP::OpenMP_CXX"
#endif

#include <omp.h>

namespace frusta {

/// Each call is one parallel region, with a static schedule.
inline ParallelFor openmp_parallel_for() noexcept {
    const auto run = [](void*, std::size_t count, ParallelFor::Task task, void* job) {
        const auto end = static_cast<std::ptrdiff_t>(count);
        // Static, so that a thread meets the same vertices, in its own cache, on the next call.
#pragma omp parallel for schedule(static)
        for (std::ptrdiff_t i = 0; i < end; ++i) {
            task(job, static_cast<std::size_t>(i));
        }
    };
    return {.run = run, .workers = static_cast<std::size_t>(omp_get_max_threads())};
}

} // namespace frusta
