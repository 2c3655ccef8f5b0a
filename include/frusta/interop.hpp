// Other libraries' vectors, quaternions and matrices, in and out. Types are recognised by their
// members, so none of their headers is needed here.
#pragma once

#include <frusta/mat4.hpp>
#include <frusta/model.hpp>
#include <frusta/vec3.hpp>

#include <cstdint>
#include <limits>
#include <span>
#include <type_traits>

namespace frusta {

/// How a plain array holds a matrix, which its type does not tell.
enum class MatrixOrder : std::uint8_t {
    column_major = 0, ///< The translation is in `m[3][0..2]`: OpenGL, cglm, Direct3D.
    row_major = 1,    ///< The translation is in `m[0..2][3]`, as a textbook prints it.
};

namespace detail {

// clang-format off
template <class T>
concept Number = std::is_arithmetic_v<std::remove_cvref_t<T>>;

template <class T>
concept NamedXyz = requires(const T& v) { {v.x} -> Number; {v.y} -> Number; {v.z} -> Number; };

template <class T>
concept NamedXyzw = NamedXyz<T> && requires(const T& v) { {v.w} -> Number; };

template <class T>
concept CalledXyzw = requires(const T& q) { {q.x()} -> Number; {q.w()} -> Number; };

template <class T>
concept QuaternionLike = NamedXyzw<T> || CalledXyzw<T>;

template <class T, std::size_t Size>
concept ArrayOf = decltype(std::span(std::declval<T&>()))::extent == Size;

template <class T, std::size_t Size>
concept NumberArray = ArrayOf<T, Size> && requires(T& v) { {v[0]} -> Number; };

template <class T>
concept Vector3 = (NamedXyz<T> && !NamedXyzw<T>) || NumberArray<T, 3> || T::SizeAtCompileTime == 3;

template <class T>
concept EigenMatrix = T::RowsAtCompileTime == 4 && T::ColsAtCompileTime == 4;

template <class T>
concept EigenTransform = !EigenMatrix<T> && EigenMatrix<typename T::MatrixType> &&
                         requires(T& m) { m.matrix(); };

template <class T>
concept GlmMatrix = std::is_same_v<typename T::col_type, typename T::row_type> &&
                    sizeof(T) == 16 * sizeof(typename T::value_type);

template <class T>
concept Direct3dMatrix = requires(T& m) {
    {m._41} -> Number;
    {m.m[0][0]} -> Number;
    requires sizeof(m.m[0]) == 4 * sizeof(m.m[0][0]) && sizeof(m.m) == 16 * sizeof(m.m[0][0]);
};

template <class T>
concept KnownMatrix = EigenMatrix<T> || EigenTransform<T> || GlmMatrix<T> || Direct3dMatrix<T>;

template <class T>
concept MatrixArray = NumberArray<T, 16> ||
    (ArrayOf<T, 4> && NumberArray<std::remove_reference_t<decltype(std::declval<T&>()[0])>, 4>);
// clang-format on

/// The element that a matrix for column vectors has at (row, column).
template <class T>
constexpr decltype(auto) element(T& matrix, int row, int column) {
    if constexpr (Direct3dMatrix<T>) {
        return (matrix.m[column][row]); // Row vectors: its own (row, column) is the transpose.
    } else if constexpr (GlmMatrix<T>) {
        return matrix[column][row];
    } else {
        return matrix(row, column);
    }
}

template <class T>
constexpr auto& element(T& array, int row, int column, MatrixOrder order) {
    const bool by_rows = order == MatrixOrder::row_major;
    const auto outer = static_cast<std::size_t>(by_rows ? row : column);
    const auto inner = static_cast<std::size_t>(by_rows ? column : row);
    if constexpr (NumberArray<T, 16>) {
        return array[4 * outer + inner];
    } else {
        return array[outer][inner];
    }
}

template <class T>
constexpr void assign(T& to, double value) {
    to = static_cast<T>(value);
}

template <class T, class... Order>
constexpr Mat4 read_matrix(const T& from, Order... order) {
    Mat4 matrix;
    for (int i = 0; i < 16; ++i) {
        const auto at = static_cast<std::size_t>(i);
        matrix(at % 4, at / 4) = static_cast<double>(detail::element(from, i % 4, i / 4, order...));
    }
    return matrix;
}

template <class T, class... Order>
constexpr void write_matrix(const Mat4& matrix, T& to, Order... order) {
    for (int i = 0; i < 16; ++i) {
        detail::assign(detail::element(to, i % 4, i / 4, order...), matrix.data()[i]);
    }
}

} // namespace detail

/// From anything with members x, y and z (and no w), an Eigen vector, or an array of three.
template <detail::Vector3 T>
constexpr Vec3 to_vec3(const T& v) {
    if constexpr (detail::NamedXyz<T>) {
        return {static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)};
    } else if constexpr (detail::NumberArray<T, 3>) {
        return {static_cast<double>(v[0]), static_cast<double>(v[1]), static_cast<double>(v[2])};
    } else {
        const auto& values = v.eval();
        return to_vec3(std::span<const typename T::Scalar, 3>(values.data(), 3));
    }
}

/// `from_vec3<glm::vec3>(v)`
template <detail::Vector3 T>
constexpr T from_vec3(const Vec3& v) {
    T out{};
    if constexpr (detail::NamedXyz<T>) {
        detail::assign(out.x, v.x);
        detail::assign(out.y, v.y);
        detail::assign(out.z, v.z);
    } else {
        detail::assign(out[0], v.x);
        detail::assign(out[1], v.y);
        detail::assign(out[2], v.z);
    }
    return out;
}

/// Reads x, y, z and w by name, so the order in which a library stores them does not matter.
/// A vector of fewer than four elements gives a NaN, which `rotation` refuses.
template <detail::QuaternionLike T>
constexpr Quaternion to_quaternion(const T& q) {
    if constexpr (detail::NamedXyzw<T>) {
        return {q.x, q.y, q.z, q.w};
    } else {
        if constexpr (requires { q.size(); }) {
            if (q.size() < 4) {
                return {.w = std::numeric_limits<double>::quiet_NaN()};
            }
        }
        return {q.x(), q.y(), q.z(), q.w()};
    }
}

/// The same transformation as a GLM matrix, an Eigen matrix (in either storage order) or
/// transform, or a row-vector matrix shaped like DirectXMath's XMFLOAT4X4 (`_11` to `_44`, and
/// `m`). For any other 4x4 type, pass its array and name the order. Other shapes do not compile.
template <detail::KnownMatrix T>
constexpr Mat4 to_mat4(const T& matrix) {
    if constexpr (detail::EigenMatrix<T>) {
        return detail::read_matrix(matrix.eval());
    } else {
        return detail::read_matrix(matrix);
    }
}

/// From `float[4][4]` or `float[16]`, the same of doubles, or their `std::array`s.
template <detail::MatrixArray T>
constexpr Mat4 to_mat4(const T& array, MatrixOrder order) {
    return detail::read_matrix(array, order);
}

/// `from_mat4<glm::mat4>(matrix)`
template <detail::KnownMatrix T>
constexpr T from_mat4(const Mat4& matrix) {
    T out{};
    detail::write_matrix(matrix, out);
    return out;
}

/// Into any of the arrays that `to_mat4` reads.
template <detail::MatrixArray T>
constexpr void from_mat4(const Mat4& matrix, T& array, MatrixOrder order) {
    detail::write_matrix(matrix, array, order);
}

} // namespace frusta
