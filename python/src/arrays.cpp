#include "arrays.hpp"

#include "values.hpp"

#include <nanobind/ndarray.h>

#include <utility>
#include <vector>

namespace frusta::python {
namespace {

template <class T>
T* column_start(const ArrayLayout& rows, std::ptrdiff_t column) {
    const std::ptrdiff_t offset = rows.size != 0 ? column * rows.column_stride : 0;
    return reinterpret_cast<T*>(static_cast<std::byte*>(rows.first) + offset);
}

template <class T>
std::span<const T> unbroken_column(const ArrayLayout& rows, std::ptrdiff_t column) {
    return {column_start<const T>(rows, column), rows.shape[0]};
}

template <class T = float>
Strided<T> output_column(const ArrayLayout& rows, std::ptrdiff_t column) {
    if (static_cast<std::size_t>(column) >= rows.shape[1]) {
        throw Failure{Error::count_mismatch};
    }
    return {column_start<T>(rows, column), rows.shape[0], rows.row_stride};
}

bool has_unbroken_triples(const ArrayLayout& rows) {
    return rows.shape[1] == 3 && std::cmp_equal(rows.column_stride, rows.scalar.size) &&
           rows.row_stride >= 3 * rows.scalar.size;
}

bool read_floats(nb::handle source, Positions& view) noexcept {
    ArrayLayout rows;
    if (!read_layout(source, Form::rows, rows) || rows.axes != 2 || rows.shape[1] != 3 ||
        !rows.aligned) {
        return false;
    }
    const bool doubles = rows.scalar == scalar_of<double>();
    if (!doubles && rows.scalar != scalar_of<float>()) {
        return false;
    }
    if (rows.size == 0) {
        view = {};
    } else if (has_unbroken_triples(rows)) {
        view = doubles ? Positions::interleaved_doubles(column_start<double>(rows, 0),
                                                        rows.shape[0], rows.row_stride)
                       : Positions::interleaved(column_start<float>(rows, 0), rows.shape[0],
                                                rows.row_stride);
    } else if (rows.row_stride == rows.scalar.size) {
        view = doubles ? Positions::planar_doubles(unbroken_column<double>(rows, 0),
                                                   unbroken_column<double>(rows, 1),
                                                   unbroken_column<double>(rows, 2))
                       : Positions::planar(unbroken_column<float>(rows, 0),
                                           unbroken_column<float>(rows, 1),
                                           unbroken_column<float>(rows, 2));
    } else {
        return false;
    }
    return true;
}

/// A subclass does not count, since it may have a mask.
bool is_plain_table(nb::handle source) {
    Positions view;
    return is_plain_array(source) && read_floats(source, view);
}

Survey survey_of(const Rows<const std::int32_t>& records, const Numbers<3>& scale,
                 const Numbers<3>& offset) {
    if (!has_unbroken_triples(records.layout)) {
        throw Failure{Error::unsupported_format};
    }
    return {Positions::survey(records.layout.first, records.shape(0), records.layout.row_stride,
                              {{scale[0], scale[1], scale[2]}, {offset[0], offset[1], offset[2]}})};
}

/// `numpy.from_dlpack` would do, but until NumPy 2.1 it gives only arrays that are read-only.
nb::ndarray<nb::numpy> writable_view(const nb::ndarray<>& tensor) {
    std::vector<std::size_t> shape(tensor.ndim());
    std::copy_n(tensor.shape_ptr(), shape.size(), shape.begin());
    const nb::capsule owner(new nb::ndarray<>(tensor),
                            [](void* held) noexcept { delete static_cast<nb::ndarray<>*>(held); });
    return {tensor.data(), shape.size(), shape.data(), owner, tensor.stride_ptr(), tensor.dtype()};
}

} // namespace

bool read_points(nb::handle source, PointsIn& points) noexcept {
    if (read_floats(source, points.view)) {
        return true;
    }
    const Survey* survey = nullptr;
    if (!nb::try_cast(source, survey, false) || survey == nullptr) {
        return false;
    }
    points.view = survey->view;
    return true;
}

CloudRef cloud(const CloudIn& source) {
    if (const auto* array = std::get_if<PointsIn>(&source)) {
        return positions(*array);
    }
    return *std::get<const BakedStore*>(source);
}

ModelMatrices matrices(const MatricesIn& array) {
    if (array.shape(2) != 4 || (array.shape(1) != 3 && array.shape(1) != 4)) {
        throw Failure{Error::unsupported_format};
    }
    return array.shape(1) == 3 ? ModelMatrices::row_major_3x4(array.data(), array.shape(0))
                               : ModelMatrices::row_major_4x4(array.data(), array.shape(0));
}

Points points(const PointsOut& array) {
    const ArrayLayout& rows = array.layout;
    return {output_column(rows, 0), output_column(rows, 1), output_column(rows, 2)};
}

std::variant<Points, DoublePoints> world_points(const WorldOut& array) {
    const ArrayLayout& rows = array.layout;
    if (array.holds<double>()) {
        return DoublePoints{output_column<double>(rows, 0), output_column<double>(rows, 1),
                            output_column<double>(rows, 2)};
    }
    if (!array.holds<float>()) {
        throw Failure{Error::unsupported_format};
    }
    return points({rows});
}

ClipPoints clip_points(const PointsOut& array) {
    const Points first = points(array);
    return {first.x, first.y, first.z, output_column(array.layout, 3)};
}

void bind_arrays(nb::module_& core) {
    import_numpy();
    nb::class_<Survey>(core, "Survey")
        .def_static("create", survey_of, nb::keep_alive<0, 1>())
        .def("__len__", [](const Survey& survey) { return survey.view.size(); });
    core.def("is_plain_table", is_plain_table, nb::arg().none());
    core.def("are_plain_outputs", are_plain_outputs, nb::arg().none(), nb::arg().none(), nb::arg());
    core.def("are_apart", are_apart, nb::arg().none(), nb::arg().none());
    core.def("writable_view", writable_view, nb::arg().noconvert());
}

} // namespace frusta::python
