// Added to the package's module for hash.test.js: the hash covers calls that the package lacks.
#include "../../tests/support/pinned_hash.hpp"
#include "../native/export.hpp"

EXPORT(hashOfResults) std::uint64_t hash_of_results() {
    return frusta::test::hash_of_results(frusta::Backend::automatic, frusta::Arithmetic::fastest);
}
