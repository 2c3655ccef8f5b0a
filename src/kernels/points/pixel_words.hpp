// Nearness as an unsigned integer in the same order, for scalar code. The SIMD file has its own.
#pragma once

#include "kernels/points/table.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace frusta::detail {

/// Setting the sign bit puts positive floats above negative ones, whose order inverting reverses.
inline std::uint32_t key_of_nearness(float nearness, std::uint32_t flip) {
    const auto bits = std::bit_cast<std::uint32_t>(nearness + 0.0f); // -0 is as near as +0.
    return (bits >> 31 != 0 ? ~bits : bits | 0x80000000U) ^ flip;
}

inline float nearness_of_key(std::uint32_t key, std::uint32_t flip) {
    const std::uint32_t bits = key ^ flip;
    return std::bit_cast<float>(bits >> 31 != 0 ? bits & 0x7FFFFFFFU : ~bits);
}

inline std::uint64_t pixel_word(std::uint32_t key, std::uint32_t index) {
    return std::uint64_t{key} << 32 | index;
}

inline std::uint32_t key_of_pixel(std::uint64_t word) {
    return static_cast<std::uint32_t>(word >> 32);
}

inline std::uint32_t index_of_pixel(std::uint64_t word) {
    return static_cast<std::uint32_t>(word);
}

/// Of a pixel that is not empty.
inline float depth_of_pixel(std::uint64_t word, const DepthReading& reading) {
    const float nearness = nearness_of_key(key_of_pixel(word), reading.key_flip);
    return std::clamp(reading.offset + reading.slope * nearness, reading.least, reading.greatest);
}

} // namespace frusta::detail
