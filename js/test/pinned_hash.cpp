// Added to the package's module for hash.test.js, since the hash covers calls that the package
// lacks.
#include "support/pinned_hash.hpp"

extern "C" __attribute__((export_name("hashOfResults"))) std::uint64_t hash_of_results() {
    return frusta::test::hash_of_results(frusta::Backend::automatic, frusta::Arithmetic::fastest);
}
