// Doubles, as many as there are floats in a register.
#pragma once

#include "simd/batch.hpp"

namespace frusta::detail::FRUSTA_ISA {

struct Doubles {
    using Half = xsimd::batch<double, Isa::Arch>;
    Half low, high;

    FRUSTA_INLINE static Doubles spread(double value) { return {Half(value), Half(value)}; }
    FRUSTA_INLINE static Doubles widen(Floats floats) {
        return {Isa::widen_low(floats), Isa::widen_high(floats)};
    }
    /// Exactly: each half of an integer fits a float.
    FRUSTA_INLINE static Doubles widen(Ints ints) {
        return widen(xsimd::to_float(ints >> 16) * Floats(65536.0f)) +
               widen(xsimd::to_float(ints & Ints(0xFFFF)));
    }
    FRUSTA_INLINE Floats narrow() const { return Isa::narrow(low, high); }

    template <class Batch>
    FRUSTA_INLINE static Doubles load(Batch batch, const float* array) {
        return widen(batch.load(array));
    }
    template <class Batch>
    FRUSTA_INLINE static Doubles load(Batch batch, const double* array) {
        const double* first = array + batch.first;
        [[maybe_unused]] double padded[width];
        if constexpr (!Batch::whole) {
            for (std::size_t lane = 0; lane < width; ++lane) {
                padded[lane] = array[batch.element(lane)];
            }
            first = padded;
        }
        return {Half::load_unaligned(first), Half::load_unaligned(first + Half::size)};
    }

    template <class Batch>
    FRUSTA_INLINE void store(Batch batch, double* array) const {
        const Half halves[] = {low, high};
        std::memcpy(array + batch.first, halves, batch.count * sizeof(double));
    }

    FRUSTA_INLINE Doubles abs() const { return {xsimd::abs(low), xsimd::abs(high)}; }
    FRUSTA_INLINE Doubles max(const Doubles& b) const {
        return {xsimd::max(low, b.low), xsimd::max(high, b.high)};
    }
    FRUSTA_INLINE Doubles operator+(const Doubles& b) const { return {low + b.low, high + b.high}; }
    FRUSTA_INLINE Doubles operator-(const Doubles& b) const { return {low - b.low, high - b.high}; }
    FRUSTA_INLINE Doubles operator*(const Doubles& b) const { return {low * b.low, high * b.high}; }
    FRUSTA_INLINE Doubles operator/(const Doubles& b) const { return {low / b.low, high / b.high}; }
    FRUSTA_INLINE Doubles operator*(double b) const { return *this * spread(b); }
};

} // namespace frusta::detail::FRUSTA_ISA
