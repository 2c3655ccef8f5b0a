// NumPy's arrays as the library's views. Nothing is copied.
#pragma once

#include "calls.hpp"

#include <frusta/cloud_ref.hpp>
#include <frusta/model_matrices.hpp>
#include <frusta/points.hpp>
#include <frusta/positions.hpp>

#include <nanobind/ndarray.h>
#include <nanobind/stl/variant.h>

namespace frusta::python {

/// One dimension, with any stride.
template <class T>
using Column = nb::ndarray<T, nb::ndim<1>, nb::device::cpu>;

/// Any shape, row by row with no gaps.
template <class T>
using Dense = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

/// float32 or float64, with either each row or each column unbroken.
using PointsIn = nb::ndarray<nb::ro, nb::shape<-1, 3>, nb::device::cpu>;
using PointsOut = nb::ndarray<float, nb::ndim<2>, nb::device::cpu>;
/// float32 or float64.
using WorldOut = nb::ndarray<nb::ndim<2>, nb::device::cpu>;
using MatricesIn = nb::ndarray<const float, nb::shape<-1, -1, 4>, nb::c_contig, nb::device::cpu>;
using CloudIn = std::variant<const BakedStore*, PointsIn>;

/// In bytes. NumPy leaves the stride of fewer than two rows arbitrary, so that one is made up.
template <class Array>
std::size_t row_stride(const Array& array, std::size_t items_in_row = 1) {
    const auto items =
        array.shape(0) > 1 ? static_cast<std::size_t>(array.stride(0)) : items_in_row;
    return items * array.itemsize();
}

template <class T>
Strided<T> strided(const Column<T>& array) {
    return {array.data(), array.size(), row_stride(array)};
}

template <class T>
std::span<T> span(const Dense<T>& array) {
    return {array.data(), array.size()};
}

/// For an output of one of the library's 8-bit enumerations.
template <class Enum>
Strided<Enum> enums(const Column<std::uint8_t>& array) {
    static_assert(sizeof(Enum) == 1);
    return {reinterpret_cast<Enum*>(array.data()), array.size(), row_stride(array)};
}

Positions positions(const PointsIn& array);
CloudRef cloud(const CloudIn& source);
ModelMatrices matrices(const MatricesIn& array);
Points points(const PointsOut& array);
ClipPoints clip_points(const PointsOut& array);

std::variant<Points, DoublePoints> world_points(const WorldOut& array);

/// Checks the result of `call(out)`, where `out` is the array in its own precision.
template <class Call>
void write_world(const WorldOut& array, Call call) {
    checked(std::visit(call, world_points(array)));
}

} // namespace frusta::python
