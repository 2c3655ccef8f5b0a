// From interleaved vertices to interleaved results, with no transposing there and back. Each vertex
// keeps a row of four lanes to itself, and each of its coordinates in turn scales a column of the
// matrix. There is little to set up, so a few vertices are cheap too.
#pragma once

#include "kernels/common/simd.hpp"

namespace frusta::detail::FRUSTA_ISA {

constexpr std::size_t rows_at_once = width / 4;

/// The first `bytes` of `values`, in every row.
template <std::size_t bytes>
FRUSTA_INLINE Floats in_every_row(const float* values) {
    return Isa::join([&](std::size_t) {
        return Isa::load_row<bytes>(reinterpret_cast<const std::byte*>(values));
    });
}

/// The columns of a matrix with these rows.
FRUSTA_INLINE Quad columns_of(const float* x, const float* y, const float* z, const float* w) {
    return Isa::transposed(
        {in_every_row<16>(x), in_every_row<16>(y), in_every_row<16>(z), in_every_row<16>(w)});
}

template <class Math>
FRUSTA_INLINE Floats times_columns(const Quad& columns, Floats x, Floats y, Floats z) {
    return Math::mul_add(columns.z, z,
                         Math::mul_add(columns.y, y, Math::mul_add(columns.x, x, columns.w)));
}

template <class Math>
FRUSTA_INLINE Floats times_columns(const Quad& columns, Floats rows) {
    return times_columns<Math>(columns, Isa::spread<0>(rows), Isa::spread<1>(rows),
                               Isa::spread<2>(rows));
}

/// Stores `bytes` of each row of `compute(rows)`, for one register of vertices that is not the
/// last.
template <std::size_t bytes, class Compute>
FRUSTA_INLINE void take_rows(Interleaved& in, AnyOutput& out, Compute compute) {
    Floats results = compute(
        Isa::join([&](std::size_t k) { return Isa::load_row<16>(in.first + k * in.stride); }));
    FRUSTA_UNROLL
    for (std::size_t k = 0; k < rows_at_once; ++k) {
        Isa::store_row<bytes>(out.first + k * out.stride, Isa::row(results, k));
    }
    in.first += rows_at_once * in.stride;
    out.first += rows_at_once * out.stride;
}

/// The same for `count` vertices, which is not 0.
template <std::size_t bytes, class Compute>
FRUSTA_INLINE void for_each_row(Interleaved in, std::size_t count, AnyOutput out, Compute compute) {
    FRUSTA_KEEP_ROLLED
    for (; count > rows_at_once; count -= rows_at_once) {
        take_rows<bytes>(in, out, compute);
    }
    // Nothing may be read past the last vertex, which the spare rows repeat.
    const auto vertex = [&](std::size_t k) { return k == 0 || k < count ? k : count - 1; };
    Floats results = compute(Isa::join(
        [&](std::size_t k) { return Isa::load_row<12>(in.first + vertex(k) * in.stride); }));
    FRUSTA_UNROLL
    for (std::size_t k = 0; k < rows_at_once; ++k) {
        Isa::store_row<bytes>(out.first + vertex(k) * out.stride, Isa::row(results, k));
    }
}

} // namespace frusta::detail::FRUSTA_ISA
