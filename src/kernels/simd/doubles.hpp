// Doubles, as many as there are floats in a register, and the kernels that read them.
#pragma once

#include "kernels/simd/writers.hpp"

namespace frusta::kernels::simd {

template <class V>
struct Doubles {
    using Half = xsimd::batch<double, typename V::Arch>;
    Half low, high;

    FRUSTA_INLINE static Doubles spread(double value) { return {Half(value), Half(value)}; }
    FRUSTA_INLINE static Doubles widen(Floats<V> floats) {
        return {V::widen_low(floats), V::widen_high(floats)};
    }
    FRUSTA_INLINE Floats<V> narrow() const { return V::narrow(low, high); }

    template <class Batch>
    FRUSTA_INLINE static Doubles load(Batch batch, const double* array) {
        const double* first = array + batch.first;
        double padded[V::width] = {};
        if constexpr (!Batch::whole) {
            first = static_cast<double*>(std::memcpy(padded, first, batch.count * sizeof(double)));
        }
        return {Half::load_unaligned(first), Half::load_unaligned(first + Half::size)};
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

template <class V>
FRUSTA_KERNEL void narrow_doubles(const double* origin, const DoubleArrays& in, std::size_t count,
                                  const OutputArrays& out) {
    using D = Doubles<V>;
    for_each_batch<V>(count, [&](auto batch) {
        batch.store(out.x, (D::load(batch, in.x) - D::spread(origin[0])).narrow());
        batch.store(out.y, (D::load(batch, in.y) - D::spread(origin[1])).narrow());
        batch.store(out.z, (D::load(batch, in.z) - D::spread(origin[2])).narrow());
    });
}

template <class V>
FRUSTA_KERNEL void multiply_doubles(const double* matrix, const DoubleArrays& in, std::size_t count,
                                    const OutputArrays& out) {
    using D = Doubles<V>;
    for_each_batch<V>(count, [&](auto batch) {
        D x = D::load(batch, in.x);
        D y = D::load(batch, in.y);
        D z = D::load(batch, in.z);
        auto times = [&](const double* row) {
            return (x * row[0] + y * row[4] + z * row[8] + D::spread(row[12])).narrow();
        };
        write_arrays<V>(batch, out,
                        {times(matrix), times(matrix + 1), times(matrix + 2), times(matrix + 3)});
    });
}

} // namespace frusta::kernels::simd
