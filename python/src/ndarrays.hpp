// NumPy's arrays as arguments and results. They are read through NumPy's C API, which takes a few
// nanoseconds: DLPack or the buffer protocol would cost more than projecting a hundred points.
#pragma once

#include "module.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace frusta::python {

/// Once, before anything else here.
void import_numpy();

/// An element's type: NumPy's letter for its kind, and its bytes. `void` has neither.
struct Scalar {
    char kind = 0;
    std::size_t size = 0;
    bool operator==(const Scalar&) const = default;
};

template <class T>
constexpr Scalar scalar_of() {
    if constexpr (std::is_void_v<T>) {
        return {};
    } else {
        return {std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u', sizeof(T)};
    }
}

enum class Form : std::uint8_t { dense, column, rows };

/// A copy of an array's description, so that it can be read without the GIL.
struct ArrayLayout {
    void* first = nullptr;
    Scalar scalar;
    int axes = 0; ///< Before any are taken as one.
    std::size_t size = 0;
    std::array<std::size_t, 3> shape = {};
    std::size_t row_stride = 0; ///< In bytes, like the next.
    std::ptrdiff_t column_stride = 0;
    bool aligned = false;
    bool writable = false;
};

/// False unless `source` is an array of that form, in the machine's byte order.
bool read_layout(nb::handle source, Form form, ArrayLayout& layout) noexcept;

/// Whether `source` is an array of no subclass.
bool is_plain_array(nb::handle source) noexcept;

// The next two clear the usual `out` in a moment. False is no verdict: Python then looks closer.

/// Whether each of a tuple is a plain array that is contiguous, aligned and writable, and has its
/// scalar type in `types`. They have `shape`, or if that is None one axis and one length.
bool are_plain_outputs(nb::handle arrays, nb::handle shape, const nb::tuple& types);

/// Whether these are all arrays, or tuples of them, in ranges of memory that do not meet.
bool are_apart(nb::handle some, nb::handle others);

/// Borrows an argument. `T` is const for an input, and `void` for any type.
template <class T, Form Kind>
struct ArrayView {
    ArrayLayout layout;

    T* data() const { return static_cast<T*>(layout.first); }
    std::size_t size() const { return layout.size; }
    std::size_t shape(std::size_t axis) const { return layout.shape.at(axis); }

    template <class Element>
    bool holds() const {
        return layout.scalar == scalar_of<Element>();
    }
};

/// Any shape, row by row with no gaps.
template <class T>
using Dense = ArrayView<T, Form::dense>;

/// Any shape whose elements are evenly spaced, taken as one dimension.
template <class T>
using Column = ArrayView<T, Form::column>;

/// Any shape whose last axis starts at even spaces, taken as two dimensions.
template <class T>
using Rows = ArrayView<T, Form::rows>;

nb::object new_array(Scalar scalar, std::span<const std::size_t> shape, void*& first);

/// An uninitialised result. Making one needs the GIL.
template <class T>
class NewArray {
public:
    explicit NewArray(std::span<const std::size_t> shape)
        : array_(new_array(scalar_of<T>(), shape, first_)) {}

    T* data() const { return static_cast<T*>(first_); }
    const nb::object& array() const { return array_; }

private:
    void* first_ = nullptr;
    nb::object array_;
};

template <class T>
constexpr auto array_name() {
    using nb::detail::const_name;
    if constexpr (std::is_void_v<T>) {
        return const_name("numpy.typing.NDArray");
    } else {
        constexpr auto kind = const_name<std::is_floating_point_v<T>>(
            const_name("float"), const_name<std::is_signed_v<T>>("int", "uint"));
        return const_name("numpy.typing.NDArray[numpy.") + kind + const_name<8 * sizeof(T)>() +
               const_name("]");
    }
}

} // namespace frusta::python

template <class T, frusta::python::Form Kind>
struct nanobind::detail::type_caster<frusta::python::ArrayView<T, Kind>> {
    using View = frusta::python::ArrayView<T, Kind>;
    NB_TYPE_CASTER(View, frusta::python::array_name<T>())

    bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
        return read_layout(source, Kind, value.layout) &&
               (std::is_void_v<T> || value.template holds<T>()) &&
               (std::is_const_v<T> || value.layout.writable);
    }
};
