// Poses as files and float arithmetic leave them.
#include "camera/support.hpp"

#include <frusta/transform.hpp>

using namespace frusta;
using namespace frusta::camera_tests;

namespace {

Mat4 random_pose(Dice& dice, double reach) {
    return translation(dice.point(reach)) * rotation(dice.point(1), dice.within(pi)).value();
}

/// Gauss-Jordan elimination in float, on the transpose, as a library for row vectors would do it.
/// Its pivots mix the translation with the rest, so the zeros do not stay exact.
Mat4 inverted_in_float(const Mat4& matrix) {
    float rows[4][8] = {};
    for (std::size_t i = 0; i < 16; ++i) {
        rows[i / 4][i % 4] = static_cast<float>(matrix.data()[i]);
        rows[i / 4][4 + i / 4] = 1;
    }
    for (std::size_t step = 0; step < 4; ++step) {
        std::swap(rows[step], *std::max_element(rows + step, rows + 4, [&](auto& a, auto& b) {
                      return std::abs(a[step]) < std::abs(b[step]);
                  }));
        for (std::size_t row = 0; row < 4; ++row) {
            const float factor = row == step ? 0 : rows[row][step] / rows[step][step];
            for (std::size_t column = 0; column < 8; ++column) {
                rows[row][column] -= factor * rows[step][column];
            }
        }
    }
    Mat4 result;
    for (std::size_t i = 0; i < 16; ++i) {
        result(i % 4, i / 4) = rows[i / 4][4 + i % 4] / rows[i / 4][i / 4];
    }
    return result;
}

} // namespace

TEST_CASE("a pose saved with three decimals is accepted") {
    Dice dice(50);
    int refused = 0;
    for (int round = 0; round < 5000; ++round) {
        Mat4 pose = random_pose(dice, 10);
        for (std::size_t i = 0; i < 16; ++i) {
            pose(i % 4, i / 4) = std::round(1000 * pose(i % 4, i / 4)) / 1000;
        }
        const auto row = [&](std::size_t i) { return Vec3{pose(i, 0), pose(i, 1), pose(i, 2)}; };
        const bool accepted = opencv_view(pose, opengl) && BasisCamera::from_view(pose, opengl) &&
                              BasisCamera::create({{}, row(0), row(1), row(2)}, direct3d);
        refused += accepted ? 0 : 1;
    }
    CHECK_EQ(refused, 0);
}

TEST_CASE("rounding in a last row counts as zero") {
    const Mat4 exact = translation({1, 2, 3e4});
    for (const double rounding : {1e-17, 5e-8, -5e-8}) {
        for (std::size_t column = 0; column < 3; ++column) {
            Mat4 rounded = exact;
            rounded(3, column) = rounding;
            const Result<Mat4> view = opencv_view(rounded, opengl);
            REQUIRE(view.has_value());
            CHECK(*view == *opencv_view(exact, opengl));
            CHECK(BasisCamera::from_view(rounded, opengl)->view() == exact);

            float point[] = {0, 1e6, 0};
            const Positions in = Positions::packed(point, 1);
            const Points out = Points::packed(point, 1);
            transform(rounded, in, out).value();
            transform_directions(rounded, in, out).value();
            transform_normals(rounded, in, out, Normalize::no).value();
            CHECK_EQ(gap({point[0], point[1], point[2]}, {1, 1e6 + 2, 3e4}), 0);
        }
    }
}

TEST_CASE("an affine matrix inverted in float is affine, and its transpose is not") {
    Dice dice(51);
    int rounded = 0;
    for (const double scale : {0.01, 1.0, 100.0}) {
        for (const double reach : {1.0, 100.0, 1e4}) {
            CAPTURE(scale);
            CAPTURE(reach);
            int refused = 0;
            int transposes_accepted = 0;
            for (int round = 0; round < 200; ++round) {
                const Mat4 matrix =
                    inverted_in_float(random_pose(dice, reach) * scaling({scale, scale, scale}));
                rounded += matrix(3, 0) != 0 ? 1 : 0;
                refused += transform(matrix, {}, {}) ? 0 : 1;
                transposes_accepted += transform(transpose(matrix), {}, {}) ? 1 : 0;
            }
            CHECK_EQ(refused, 0);
            CHECK_EQ(transposes_accepted, 0);
        }
    }
    CHECK_GT(rounded, 100);
}

TEST_CASE("a small translation in the last row is not taken for rounding") {
    for (const double scale : {1.0, 1e6}) {
        const Mat4 matrix = translation({0, 1e-5, 0}) * scaling({scale, scale, scale});
        CHECK_EQ(transform(transpose(matrix), {}, {}).error(), Error::matrix_not_affine);
    }
}
