#include "threads/every_call.hpp"

#include <frusta/adapters/tbb.hpp>

#include <doctest/doctest.h>

namespace frusta::test {

TEST_CASE("oneTBB gives the same bits as one thread" * doctest::test_suite("adapters")) {
    ParallelFor parallel = tbb_parallel_for();
    CHECK(parallel.workers >= 1);
    parallel.workers = 2; // So that jobs are split on a machine with one core too.
    CHECK(hashes_of_every_call({.parallel = parallel}) == hashes_of_every_call({}));
}

} // namespace frusta::test
