#include "arrays.hpp"

namespace frusta::python {
namespace {

template <class T>
std::span<const T> unbroken_column(const PointsIn& array, std::int64_t column) {
    return {static_cast<const T*>(array.data()) + column * array.stride(1), array.shape(0)};
}

template <class T = float, class Array>
Strided<T> output_column(const Array& array, std::int64_t column) {
    if (static_cast<std::size_t>(column) >= array.shape(1)) {
        throw Failure{Error::count_mismatch};
    }
    const std::int64_t offset = array.shape(0) > 0 ? column * array.stride(1) : 0;
    return {static_cast<T*>(array.data()) + offset, array.shape(0), row_stride(array)};
}

} // namespace

Positions positions(const PointsIn& array) {
    const std::size_t count = array.shape(0);
    const bool doubles = array.dtype() == nb::dtype<double>();
    if (!doubles && array.dtype() != nb::dtype<float>()) {
        throw Failure{Error::unsupported_format};
    }
    if (count == 0) {
        return {};
    }
    if (row_stride(array) == array.itemsize()) {
        return doubles ? Positions::planar_doubles(unbroken_column<double>(array, 0),
                                                   unbroken_column<double>(array, 1),
                                                   unbroken_column<double>(array, 2))
                       : Positions::planar(unbroken_column<float>(array, 0),
                                           unbroken_column<float>(array, 1),
                                           unbroken_column<float>(array, 2));
    }
    if (array.stride(1) != 1) {
        throw Failure{Error::unsupported_format};
    }
    return Positions::quantized(array.data(), count, row_stride(array),
                                doubles ? Format::float64 : Format::float32);
}

CloudRef cloud(const CloudIn& source) {
    if (const auto* array = std::get_if<PointsIn>(&source)) {
        return positions(*array);
    }
    return *std::get<const BakedStore*>(source);
}

ModelMatrices matrices(const MatricesIn& array) {
    switch (array.shape(1)) {
    case 3:
        return ModelMatrices::row_major_3x4(array.data(), array.shape(0));
    case 4:
        return ModelMatrices::row_major_4x4(array.data(), array.shape(0));
    default:
        throw Failure{Error::unsupported_format};
    }
}

Points points(const PointsOut& array) {
    return {output_column(array, 0), output_column(array, 1), output_column(array, 2)};
}

std::variant<Points, DoublePoints> world_points(const WorldOut& array) {
    if (array.dtype() == nb::dtype<double>()) {
        return DoublePoints{output_column<double>(array, 0), output_column<double>(array, 1),
                            output_column<double>(array, 2)};
    }
    if (array.dtype() != nb::dtype<float>()) {
        throw Failure{Error::unsupported_format};
    }
    return Points{output_column(array, 0), output_column(array, 1), output_column(array, 2)};
}

ClipPoints clip_points(const PointsOut& array) {
    const Points first = points(array);
    return {first.x, first.y, first.z, output_column(array, 3)};
}

} // namespace frusta::python
