// Runs the families on the list, for the tests in this folder.
#pragma once

#include "guarantees/calls.hpp"
#include "support/backends.hpp"

namespace frusta::test {

/// Calls `body` for each family, in a subcase of the family's name.
void for_each_family(const std::function<void(const Family&)>& body);

/// Every family on every backend, with each kind of camera, at counts that leave spare lanes.
void watch_small_calls(const Watcher& watcher);

/// Those, and the large count too, whose tasks run in turn on this thread.
void watch_every_call(const Watcher& watcher);

/// Checks that `parallel` gives the bits of one thread, and that every shared call uses it.
void check_same_bits_with(const ParallelFor& parallel);

/// A parallel-for that runs its tasks on the calling thread, from first to last.
ParallelFor tasks_in_turn();

} // namespace frusta::test
