// The real instruction sets replace many defaults, so tests/kernels alone would not run them all.
#include "simd/minimal_isa.hpp"

#include <doctest/doctest.h>

#include <array>
#include <numeric>

namespace frusta::detail::minimal {
namespace {

using Lanes = std::array<float, 4>;
using Bytes = std::array<std::uint8_t, 4>;

Lanes lanes_of(Isa::Floats values) {
    return std::bit_cast<Lanes>(values);
}

TEST_CASE("vertices go into lanes and back") {
    std::array<float, 16> in;
    std::iota(in.begin(), in.end(), 0.0f);
    const auto* bytes = reinterpret_cast<const std::byte*>(in.data());
    CHECK(lanes_of(Isa::load_spaced<16>(bytes).z) == Lanes{2, 6, 10, 14});
    CHECK(lanes_of(Isa::load_pairs(bytes).y) == Lanes{1, 3, 5, 7});
    CHECK(lanes_of(Isa::load_packed(in.data()).x) == Lanes{0, 3, 6, 9});

    std::array<float, 16> out = {};
    Isa::store_packed(out.data(), Isa::load_packed(in.data()), false);
    CHECK(out == std::array<float, 16>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
}

TEST_CASE("the end of an array is read and written exactly") {
    const float in[] = {5, 6};
    CHECK(lanes_of(Isa::load_first(in, 2)) == Lanes{5, 6, 6, 6});
    Lanes out = {};
    Isa::store_first(out.data(), {1.0f, 2.0f, 3.0f, 4.0f}, 3);
    CHECK(out == Lanes{1, 2, 3, 0});

    const Bytes bytes = {1, 200, 3, 4};
    Bytes copy = {};
    Isa::store_first_bytes(copy.data(), Isa::load_bytes(bytes.data()) + 256, 3);
    CHECK(copy == Bytes{1, 200, 3, 0});
}

TEST_CASE("an invalid lane loses its other flags") {
    const Isa::Floats lanes = {0.0f, 1.0f, 2.0f, 3.0f};
    Isa::Ints flags = Isa::add_flag<flag::left>(Isa::Ints(0), lanes > 0.0f);
    flags = Isa::finish_flags(Isa::add_flag<flag::right>(flags, lanes > 1.0f), lanes < 3.0f);
    Bytes bytes;
    Isa::store_bytes(bytes.data(), flags);
    CHECK(bytes == Bytes{0, flag::left, flag::left | flag::right, flag::invalid});
    CHECK(Isa::or_lanes(flags) == (flag::left | flag::right | flag::invalid));
}

TEST_CASE("any choice of lanes is counted and moved to the front") {
    for (unsigned chosen = 0; chosen < 16; ++chosen) {
        const Lanes front = lanes_of(Isa::Selection(chosen).compress({0.0f, 1.0f, 2.0f, 3.0f}));
        std::size_t count = 0;
        for (unsigned lane = 0; lane < 4; ++lane) {
            if ((chosen >> lane & 1) != 0) {
                CHECK(front[count++] == static_cast<float>(lane));
            }
        }
        CHECK(Isa::count_bits(chosen) == count);
    }
}

TEST_CASE("words of 64 bits are compared whole, and without a sign") {
    using Words = std::array<std::uint64_t, 2>;
    const auto a = std::bit_cast<Isa::Floats>(Words{0x8000'0000'0000'0000, 0x1'0000'0002});
    const auto b = std::bit_cast<Isa::Floats>(Words{0x0000'0001'FFFF'FFFF, 0x1'8000'0001});
    CHECK(std::bit_cast<Words>(Isa::least_words(a, b)) == Words{0x1'FFFF'FFFF, 0x1'0000'0002});
}

TEST_CASE("lookups, half floats and integer products") {
    const std::int32_t places[] = {3, 0, 0, 2};
    const float values[] = {10, 11, 12, 13};
    CHECK(lanes_of(Isa::Lookup(places).in(values)) == Lanes{13, 10, 10, 12});
    CHECK(lanes_of(Isa::from_halves({0x3C00, 0xC100, 0x0001, 0x7BFF})) ==
          Lanes{1, -2.5f, 0x1p-24f, 65504});
    CHECK(Isa::or_lanes(Isa::multiply_add_ints(Isa::Ints(7), Isa::Ints(6), Isa::Ints(1))) == 43);
}

} // namespace
} // namespace frusta::detail::minimal
