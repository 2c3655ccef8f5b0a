#include "ndarrays.hpp"

#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#include <numpy/arrayobject.h>

#include <algorithm>
#include <utility>

namespace frusta::python {
namespace {

/// Takes the first `axes` as one, if a single stride that is not negative steps through them all.
bool merge_axes(PyArrayObject* array, int axes, ArrayLayout& layout) {
    npy_intp count = 1;
    auto stride = static_cast<npy_intp>(layout.row_stride);
    for (int axis = axes - 1; axis >= 0; --axis) {
        const npy_intp length = PyArray_DIM(array, axis);
        // NumPy leaves a stride arbitrary if no step is ever taken along it.
        if (length > 1 && layout.size != 0) {
            if (count == 1) {
                stride = PyArray_STRIDE(array, axis);
            } else if (PyArray_STRIDE(array, axis) != stride * count) {
                return false;
            }
        }
        count *= length;
    }
    layout.shape[0] = static_cast<std::size_t>(count);
    layout.row_stride = static_cast<std::size_t>(stride);
    return stride >= 0;
}

bool has_shape(PyArrayObject* array, nb::handle shape) {
    if (!PyTuple_Check(shape.ptr()) || PyTuple_GET_SIZE(shape.ptr()) != PyArray_NDIM(array)) {
        return false;
    }
    for (int axis = 0; axis < PyArray_NDIM(array); ++axis) {
        const nb::handle length = PyTuple_GET_ITEM(shape.ptr(), axis);
        if (nb::cast<npy_intp>(length) != PyArray_DIM(array, axis)) {
            return false;
        }
    }
    return true;
}

/// The ranges of memory of a few arrays.
class Extents {
public:
    /// False if `thing` is not an array, or meets an earlier one, or there are too many.
    bool add(PyObject* thing) {
        if (!PyArray_Check(thing) || count_ == ranges_.size()) {
            return false;
        }
        auto* const array = reinterpret_cast<PyArrayObject*>(thing);
        auto low = reinterpret_cast<std::uintptr_t>(PyArray_DATA(array));
        auto high = low + static_cast<std::uintptr_t>(PyArray_ITEMSIZE(array));
        for (int axis = 0; axis < PyArray_NDIM(array); ++axis) {
            const npy_intp reach = (PyArray_DIM(array, axis) - 1) * PyArray_STRIDE(array, axis);
            (reach < 0 ? low : high) += static_cast<std::uintptr_t>(reach);
        }
        const std::span earlier(ranges_.data(), count_);
        ranges_[count_++] = {low, high};
        return std::ranges::none_of(
            earlier, [&](const auto& other) { return low < other.second && other.first < high; });
    }

private:
    std::array<std::pair<std::uintptr_t, std::uintptr_t>, 8> ranges_;
    std::size_t count_ = 0;
};

int type_number(Scalar scalar) {
    if (scalar.kind == 'f') {
        return scalar.size == 4 ? NPY_FLOAT32 : NPY_FLOAT64;
    }
    return scalar.size == 4 ? NPY_UINT32 : NPY_UINT8;
}

} // namespace

void import_numpy() {
    if (_import_array() < 0) {
        throw nb::python_error();
    }
}

bool read_layout(nb::handle source, Form form, ArrayLayout& layout) noexcept {
    auto* const array = reinterpret_cast<PyArrayObject*>(source.ptr());
    if (!PyArray_Check(source.ptr()) || !PyArray_ISNOTSWAPPED(array)) {
        return false;
    }
    const auto item = static_cast<std::size_t>(PyArray_ITEMSIZE(array));
    const int axes = PyArray_NDIM(array);
    layout = {.first = PyArray_DATA(array),
              .scalar = {PyArray_DESCR(array)->kind, item},
              .axes = axes,
              .size = static_cast<std::size_t>(PyArray_SIZE(array)),
              .row_stride = item,
              .aligned = PyArray_ISALIGNED(array) != 0,
              .writable = PyArray_ISWRITEABLE(array) != 0};
    if (form == Form::dense) {
        std::copy_n(PyArray_DIMS(array), std::min(axes, 3), layout.shape.begin());
        return PyArray_IS_C_CONTIGUOUS(array);
    }
    if (form == Form::column) {
        return merge_axes(array, axes, layout);
    }
    if (axes == 0) {
        return false;
    }
    layout.shape[1] = static_cast<std::size_t>(PyArray_DIM(array, axes - 1));
    layout.row_stride = layout.shape[1] * item;
    layout.column_stride = layout.shape[1] > 1 && layout.size != 0
                               ? PyArray_STRIDE(array, axes - 1)
                               : static_cast<std::ptrdiff_t>(item);
    return merge_axes(array, axes - 1, layout);
}

bool is_plain_array(nb::handle source) noexcept {
    return PyArray_CheckExact(source.ptr());
}

bool are_plain_outputs(nb::handle arrays, nb::handle shape, const nb::tuple& types) {
    if (!PyTuple_Check(arrays.ptr()) || nb::len(arrays) != types.size()) {
        return false;
    }
    const auto all = nb::borrow<nb::tuple>(arrays);
    const auto at = [&](std::size_t i) { return reinterpret_cast<PyArrayObject*>(all[i].ptr()); };
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (!is_plain_array(all[i]) || !PyArray_ISCARRAY(at(i)) ||
            !types[i].is(nb::handle(PyArray_DESCR(at(i))->typeobj)) ||
            !(shape.is_none() ? PyArray_NDIM(at(i)) == 1 && PyArray_SAMESHAPE(at(i), at(0))
                              : has_shape(at(i), shape))) {
            return false;
        }
    }
    return true;
}

bool are_apart(nb::handle some, nb::handle others) {
    Extents extents;
    for (const nb::handle thing : {some, others}) {
        const bool several = PyTuple_Check(thing.ptr());
        for (Py_ssize_t i = 0; i < (several ? PyTuple_GET_SIZE(thing.ptr()) : 1); ++i) {
            if (!extents.add(several ? PyTuple_GET_ITEM(thing.ptr(), i) : thing.ptr())) {
                return false;
            }
        }
    }
    return true;
}

nb::object new_array(Scalar scalar, std::span<const std::size_t> shape, void*& first) {
    PyObject* const made =
        PyArray_SimpleNew(static_cast<int>(shape.size()),
                          reinterpret_cast<const npy_intp*>(shape.data()), type_number(scalar));
    if (made == nullptr) {
        throw nb::python_error();
    }
    first = PyArray_DATA(reinterpret_cast<PyArrayObject*>(made));
    return nb::steal(made);
}

} // namespace frusta::python
