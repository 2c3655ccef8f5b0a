// Plays the described calls on good input, for the tests in this folder.
#pragma once

#include "calls/trial.hpp"
#include "support/backends.hpp"

#include <atomic>

namespace frusta::test {

/// The uses of operator new so far, where it can be replaced.
inline std::atomic<std::size_t> allocations = 0;

struct Variant {
    const Description& description;
    std::string name;
};

/// Each in a subcase of its name: `frusta_guarantees_tests -sc=rects` runs one.
void for_each_variant(Borrowed<void, const Variant&> body);

/// On every backend, with each kind of camera, at counts that leave spare lanes.
void rehearse_small(const Variant& variant, Setting setting);

/// At the large count, the setting's options give the bits of one thread, and every threaded call
/// uses their parallel-for.
void check_large(const Variant& variant, Leaning leaning, Setting setting);

/// The same for every variant, on the best backend.
void check_same_bits_with(const ParallelFor& parallel, std::initializer_list<Leaning> leanings);

} // namespace frusta::test
