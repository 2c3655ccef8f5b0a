// Runs the families on the list, for the tests in this folder.
#pragma once

#include "guarantees/calls.hpp"
#include "support/backends.hpp"

namespace frusta::test {

/// Calls `body` for each family, in a subcase of the family's name.
void for_each_family(const std::function<void(const Family&)>& body);

/// Every family on every backend, with each kind of camera at counts that leave spare lanes, and
/// once at the large count. That once, the work is split into tasks, which run on this thread.
void watch_every_call(const Watcher& watcher);

/// Checks that `parallel` gives the bits of one thread, and that every shared call uses it.
void check_same_bits_with(const ParallelFor& parallel);

/// A parallel-for that runs its tasks on the calling thread, from first to last.
ParallelFor tasks_in_turn();

} // namespace frusta::test
