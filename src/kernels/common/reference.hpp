// What every reference.cpp starts from: the two kinds of arithmetic.
#pragma once

#include "kernels/common/reference_memory.hpp"
#include "kernels/family.hpp"

#include <bit>
#include <cmath>

namespace frusta::detail::reference {

struct Fused {
    /// a * b + c with one rounding. Not std::fma, which MinGW-w64's library rounds twice. The
    /// product is exact in double, and a sum rounded to odd narrows as the exact sum would.
    static float mul_add(float a, float b, float c) {
        const double product = double{a} * double{b};
        const double sum = product + c;
        if (!std::isfinite(sum)) { // The rest would raise an exception that an FMA does not.
            return static_cast<float>(sum);
        }
        const double from_c = sum - product;
        const double lost = (product - (sum - from_c)) + (c - from_c);
        auto bits = std::bit_cast<std::uint64_t>(sum);
        if (lost != 0) {
            bits = ((lost < 0) == (sum < 0) ? bits : bits - 1) | 1;
        }
        return static_cast<float>(std::bit_cast<double>(bits));
    }
};

struct Unfused {
    static float mul_add(float a, float b, float c) { return a * b + c; }
};

} // namespace frusta::detail::reference

#define FRUSTA_PUBLISH_REFERENCE(Kernels)                                                          \
    FRUSTA_PUBLISH_KERNELS(Kernels, frusta::Backend::scalar, reference)
