// The layouts at which some CPUs stream slowly.
#include "exec/streaming.hpp"

#include <doctest/doctest.h>

#include <vector>

namespace frusta::test {
namespace {

using detail::SlowStreaming;

/// Three inputs and three outputs, each in a page of its own, so many bytes into it.
bool is_slow(SlowStreaming where, std::array<std::size_t, 6> offsets) {
    std::vector<std::byte> memory(std::size_t{7} * 4096);
    const auto at = [&](std::size_t i) { return &memory[i * 4096 + offsets[i]]; };
    const auto out = [&](std::size_t i) {
        return Strided<float>(reinterpret_cast<float*>(at(i)), 1);
    };
    const detail::Vertices in = {{at(0), at(1), at(2)},  4,       {},     Format::float32,
                                 detail::Layout::planar, nullptr, nullptr};
    return detail::streams_slowly(where, Backend::avx512, in, {out(3), out(4), out(5)});
}

TEST_CASE("arrays from malloc have equal offsets, and staggered ones do not") {
    constexpr SlowStreaming zen3 = SlowStreaming::at_equal_offsets;
    CHECK(is_slow(zen3, {16, 16, 16, 16, 16, 16}));
    CHECK(is_slow(zen3, {0, 0, 0, 128, 1024, 2048}));
    CHECK(is_slow(zen3, {0, 0, 0, 4032, 1024, 2048})); // Just before the next page.
    CHECK(is_slow(zen3, {0, 0, 0, 1024, 1024, 2048})); // Two outputs.
    CHECK(!is_slow(zen3, {0, 0, 0, 1024, 2048, 3072}));
}

TEST_CASE("later CPUs are slow only where an output lies just past an input") {
    constexpr SlowStreaming zen4 = SlowStreaming::just_past_loads;
    CHECK(is_slow(zen4, {16, 16, 16, 144, 144, 144}));
    CHECK(!is_slow(zen4, {16, 16, 16, 16, 16, 16}));
    CHECK(!is_slow(zen4, {16, 16, 16, 1024, 1152, 1280}));
    CHECK(!is_slow(SlowStreaming::nowhere, {16, 16, 16, 144, 144, 144}));
}

} // namespace
} // namespace frusta::test
