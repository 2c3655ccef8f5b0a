// Arrays as the library's views. Nothing is copied.
#pragma once

#include "calls.hpp"
#include "ndarrays.hpp"

#include <frusta/cloud_ref.hpp>
#include <frusta/model_matrices.hpp>
#include <frusta/points.hpp>
#include <frusta/positions.hpp>

#include <nanobind/stl/variant.h>

namespace frusta::python {

/// (N, 3) float32 or float64 with either each row or each column unbroken, or a `Survey`.
struct PointsIn {
    Positions view;
};

/// Survey records, as Python holds them for the length of a call.
struct Survey {
    Positions view;
};

bool read_points(nb::handle source, PointsIn& points) noexcept;

using PointsOut = Rows<float>;
/// float32 or float64.
using WorldOut = Rows<void>;
/// (N, 3, 4) or (N, 4, 4).
using MatricesIn = Dense<const float>;
using CloudIn = std::variant<PointsIn, const BakedStore*>;

template <class T>
Strided<T> strided(const Column<T>& array) {
    return {array.data(), array.size(), array.layout.row_stride};
}

template <class T>
std::span<T> span(const Dense<T>& array) {
    return {array.data(), array.size()};
}

/// For an output of one of the library's 8-bit enumerations.
template <class Enum>
Strided<Enum> enums(const Column<std::uint8_t>& array) {
    static_assert(sizeof(Enum) == 1);
    return {reinterpret_cast<Enum*>(array.data()), array.size(), array.layout.row_stride};
}

inline const Positions& positions(const PointsIn& points) {
    return points.view; // NOLINT(bugprone-return-const-ref-from-parameter): it outlives the call
}

CloudRef cloud(const CloudIn& source);
ModelMatrices matrices(const MatricesIn& array);
Points points(const PointsOut& array);
ClipPoints clip_points(const PointsOut& array);

std::variant<Points, DoublePoints> world_points(const WorldOut& array);

/// Checks the result of `call(out)`, where `out` is the array in its own precision.
template <class Call>
auto write_world(const WorldOut& array, Call call) {
    return checked(std::visit(call, world_points(array)));
}

} // namespace frusta::python

template <>
struct nanobind::detail::type_caster<frusta::python::PointsIn> {
    NB_TYPE_CASTER(frusta::python::PointsIn,
                   const_name("numpy.typing.NDArray | ") + const_name<frusta::python::Survey>())

    bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
        return read_points(source, value);
    }
};
