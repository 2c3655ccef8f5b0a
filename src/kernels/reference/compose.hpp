// From a caller's matrix to the rows and shape of a Projection. Projector uses this for single
// matrices; the instancing kernels must give the same bits.
#pragma once

#include "kernels/reference/memory.hpp"

#include <frusta/mat4.hpp>

#include <cmath>

namespace frusta::kernels::reference {

inline Mat4 adapted(Mat4 matrix, const Adaptation& adaptation) {
    for (std::size_t column = 0; column < 4; ++column) {
        matrix(1, column) *= adaptation.y_sign;
        if (adaptation.halve_depth) {
            matrix(2, column) = (matrix(2, column) + matrix(3, column)) * 0.5;
        }
    }
    return matrix;
}

inline void set_rows(const Mat4& matrix, Projection& out) {
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            out.rows[row][column] = static_cast<float>(matrix(row, column));
        }
    }
}

inline void set_matrix(const Mat4& callers, const Adaptation& adaptation, Projection& out) {
    const Mat4 m = adapted(callers, adaptation);
    set_rows(m, out);

    const double zw = m(2, 0) * m(3, 0) + m(2, 1) * m(3, 1) + m(2, 2) * m(3, 2);
    const double ww = m(3, 0) * m(3, 0) + m(3, 1) * m(3, 1) + m(3, 2) * m(3, 2);
    out.z_per_w = static_cast<float>(zw / ww);

    const float* w_row = out.rows[3];
    bool proportional = true;
    for (std::size_t column = 0; column < 3; ++column) {
        const double z = m(2, column);
        const double miss = std::abs(double{out.z_per_w} * double{w_row[column]} - z);
        proportional &= static_cast<float>(miss - shape_tolerance * std::abs(z)) <= 0;
    }
    const bool unit_w = w_row[0] == 0 && w_row[1] == 0 && w_row[2] == 0 && w_row[3] == 1;

    out.shape = Shape::general;
    if (adaptation.unit_depth && (unit_w || proportional)) {
        out.shape = unit_w ? Shape::parallel : Shape::perspective;
    }
}

inline Mat4 model_at(const Matrices& models, std::size_t i) {
    Mat4 model = Mat4::identity();
    for (std::size_t row = 0; row < models.rows; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            const std::size_t place =
                models.row_major ? 4 * row + column : models.rows * column + row;
            model(row, column) = read<float>(models.first + i * models.stride, place);
        }
    }
    return model;
}

inline void compose(const double* matrix, const Adaptation& adaptation, const Matrices& models,
                    std::size_t count, Projection* out) {
    const Mat4 left = Mat4::from_column_major(matrix);
    for (std::size_t i = 0; i < count; ++i) {
        set_matrix(left * model_at(models, i), adaptation, out[i]);
    }
}

} // namespace frusta::kernels::reference
