#include "guarantees/rehearse.hpp"

#include <frusta/adapters/openmp.hpp>

#include <doctest/doctest.h>

namespace frusta::test {

TEST_CASE("OpenMP gives the same bits as one thread" * doctest::test_suite("adapters")) {
    ParallelFor parallel = openmp_parallel_for();
    CHECK(parallel.workers >= 1);
    parallel.workers = 2; // So that jobs are split on a machine with one core too.
    check_same_bits_with(parallel, {Leaning::heaviest});
}

} // namespace frusta::test
