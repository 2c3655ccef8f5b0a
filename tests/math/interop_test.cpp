#include "camera/support.hpp"

#include <array>
#include <vector>

using namespace frusta;
using namespace frusta::camera_tests;

namespace {

/// Shaped like DirectXMath's XMFLOAT4X4, down to a call operator that is for row vectors. There,
/// `_41` shares the memory of `m[3][0]`.
struct RowVectorMatrix {
    float m[4][4];
    float _41; // NOLINT(readability-identifier-naming)

    float operator()(std::size_t row, std::size_t column) const { return m[row][column]; }
};

/// Like XMFLOAT4X3, for 4 and 3.
template <std::size_t Rows, std::size_t Columns>
struct OtherShape {
    float m[Rows][Columns];
    float _41; // NOLINT(readability-identifier-naming)
};

/// Like Eigen's VectorXf, which has a w() whatever its size.
struct AnyLength {
    std::vector<float> values;

    std::size_t size() const { return values.size(); }
    float x() const { return values.at(0); }
    float y() const { return values.at(1); }
    float z() const { return values.at(2); }
    float w() const { return values.at(3); }
};

struct UnknownMatrix {
    float m[4][4];

    float operator()(std::size_t row, std::size_t column) const { return m[row][column]; }
};

struct Float3 {
    float x, y, z;
};

struct ScalarFirst {
    float w, x, y, z;
};

template <class T>
constexpr bool is_matrix = requires(const T& value) {
    to_mat4(value);
};

template <class T>
constexpr bool is_vector = requires(const T& value) {
    to_vec3(value);
};

// An order that would be a guess, or a component that would be dropped, does not compile.
static_assert(is_matrix<RowVectorMatrix> && is_vector<Float3>);
static_assert(!is_matrix<float[4][4]> && !is_matrix<std::array<float, 16>>);
static_assert(!is_matrix<UnknownMatrix>);
static_assert(!is_vector<ScalarFirst> && !is_vector<float[4]> && !is_vector<std::vector<float>>);

constexpr double counting[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};

} // namespace

TEST_CASE("vectors and quaternions go in and come back out") {
    const float plain[] = {1, 2, 3};
    CHECK_EQ(gap(to_vec3(plain), {1, 2, 3}), 0);
    CHECK_EQ(gap(to_vec3(std::array{1, 2, 3}), {1, 2, 3}), 0);
    CHECK_EQ(gap(to_vec3(Float3{1, 2, 3}), {1, 2, 3}), 0);
    CHECK_EQ(gap(to_vec3(from_vec3<Float3>({1, 2, 3})), {1, 2, 3}), 0);
    CHECK(from_vec3<std::array<float, 3>>({1, 2, 3}) == std::array<float, 3>{1, 2, 3});
    CHECK(rotation(to_quaternion(ScalarFirst{4, 1, 2, 3})).value() ==
          rotation({1, 2, 3, 4}).value());
}

TEST_CASE("arrays go in and come back out in the order named") {
    const Mat4 matrix = Mat4::from_row_major(counting);
    CHECK(to_mat4(counting, MatrixOrder::row_major) == matrix);
    CHECK(to_mat4(counting, MatrixOrder::column_major) == Mat4::from_column_major(counting));

    float square[4][4] = {};
    from_mat4(matrix, square, MatrixOrder::row_major);
    CHECK_EQ(square[0][3], 4);
    CHECK(to_mat4(square, MatrixOrder::row_major) == matrix);

    std::array<std::array<double, 4>, 4> nested = {};
    from_mat4(matrix, nested, MatrixOrder::column_major);
    CHECK_EQ(nested[3][0], 4);
    CHECK(to_mat4(nested, MatrixOrder::column_major) == matrix);
}

TEST_CASE("a Direct3D matrix keeps its translation in its last row") {
    const Mat4 matrix = Mat4::from_row_major(counting);
    const auto theirs = from_mat4<RowVectorMatrix>(matrix);
    CHECK_EQ(theirs(3, 0), matrix(0, 3));
    CHECK(to_mat4(theirs) == matrix);

    const UnknownMatrix other = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {7, 8, 9, 1}}};
    CHECK_EQ(to_mat4(other.m, MatrixOrder::column_major)(0, 3), other(3, 0));
}

TEST_CASE("no other shape is read or written past its end") {
    CHECK(is_matrix<OtherShape<4, 4>>);
    CHECK(!is_matrix<OtherShape<4, 3>>);
    CHECK(!is_matrix<OtherShape<3, 4>>);
    CHECK(!is_matrix<OtherShape<8, 2>>);
    CHECK(rotation(to_quaternion(AnyLength{{0, 0, 0, 1}})).value() == Mat4::identity());
    CHECK_EQ(rotation(to_quaternion(AnyLength{{1, 2, 3}})).error(), Error::non_finite_value);
}
