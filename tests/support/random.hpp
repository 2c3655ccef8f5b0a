// Seeded numbers with the same bits on every compiler, which <random>'s distributions lack.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace frusta::test {

class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// SplitMix64.
    std::uint64_t bits() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
        return z ^ (z >> 31);
    }

    std::size_t below(std::size_t end) { return static_cast<std::size_t>(bits() % end); }
    bool one_in(std::size_t n) { return below(n) == 0; }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

    /// From -1 to 1, with no rounding on the way.
    float signed_unit() {
        return static_cast<float>(static_cast<std::int32_t>(bits() >> 39) - (1 << 24)) * 0x1p-24f;
    }

    double between(double low, double high) {
        return low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53);
    }

    /// Zeros, infinities, NaN, denormals, the limits that flags test, or any bits at all.
    float special() {
        const auto any = static_cast<std::uint32_t>(bits());
        const auto magnitude =
            pick<std::uint32_t>({0, 1, 0x007FFFFF, 0x00800000, 0x3F800000, 0x40000000, 0x7E000000,
                                 0x7E800000, 0x7F7FFFFF, 0x7F800000, 0x7FC00000, any, any});
        return std::bit_cast<float>(magnitude | (any & 0x80000000U));
    }

private:
    std::uint64_t state_;
};

/// The bits of a result. Every NaN counts as the same, as it does in the guarantees.
inline std::uint32_t canonical_bits(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return (bits & 0x7FFFFFFFU) > 0x7F800000U ? 0x7FC00000U : bits;
}

} // namespace frusta::test
