#include "guarantees/rehearse.hpp"

#include <frusta/adapters/tbb.hpp>

#include <doctest/doctest.h>

#include <atomic>

namespace frusta::test {

TEST_CASE("oneTBB gives the same bits as one thread" * doctest::test_suite("adapters")) {
    ParallelFor parallel = tbb_parallel_for();
    CHECK(parallel.workers >= 1);
    parallel.workers = 2; // So that jobs are split on a machine with one core too.
    check_same_bits_with(parallel, {Leaning::plainest});
}

TEST_CASE("a cancelled task group does not cut a call short" * doctest::test_suite("adapters")) {
    const ParallelFor parallel = tbb_parallel_for();
    std::atomic<std::size_t> ran = 0;
    const ParallelFor::Task count = [](void* total, std::size_t) {
        ++*static_cast<std::atomic<std::size_t>*>(total);
    };
    oneapi::tbb::task_group group;
    group.run_and_wait([&] {
        group.cancel();
        parallel.run(parallel.context, 8, count, &ran);
    });
    CHECK(ran == 8);
}

} // namespace frusta::test
