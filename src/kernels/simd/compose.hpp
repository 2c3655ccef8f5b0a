// The steps of reference/compose.hpp, with one instance in each lane.
#pragma once

#include "kernels/simd/doubles.hpp"

namespace frusta::kernels::simd {

/// The columns of each lane's model matrix.
template <class V, class Batch>
FRUSTA_INLINE Quad<Quad<Floats<V>>> load_columns(const Matrices& models, Batch batch) {
    using F = Floats<V>;
    const auto four_floats = [&](std::size_t i) {
        return V::template load_rows<16>([&](std::size_t lane) {
            return models.first + batch.element(lane) * models.stride + 16 * i;
        });
    };
    const F zero(0.0f);
    const Quad<F> a = four_floats(0);
    const Quad<F> b = four_floats(1);
    const Quad<F> c = four_floats(2);
    const Quad<F> d = models.rows == 4 ? four_floats(3) : Quad<F>{zero, zero, zero, F(1.0f)};
    if (models.row_major) {
        return {
            {a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}, {a.w, b.w, c.w, d.w}};
    }
    if (models.rows == 3) {
        return {
            {a.x, a.y, a.z, d.x}, {a.w, b.x, b.y, d.y}, {b.z, b.w, c.x, d.z}, {c.y, c.z, c.w, d.w}};
    }
    return {a, b, c, d};
}

template <class V, class Batch>
FRUSTA_INLINE void compose_batch(const double* matrix, const Adaptation& adaptation,
                                 const Matrices& models, Batch batch, Projection* out) {
    using F = Floats<V>;
    using D = Doubles<V>;
    const Quad<Quad<F>> loaded = load_columns<V>(models, batch);
    const Quad<F> model[] = {loaded.x, loaded.y, loaded.z, loaded.w};

    F rows[4][4];
    D z[4];
    D w[4];
    for (std::size_t column = 0; column < 4; ++column) {
        const Quad<D> right = {D::widen(model[column].x), D::widen(model[column].y),
                               D::widen(model[column].z), D::widen(model[column].w)};
        const auto times = [&](const double* row) {
            return right.x * row[0] + right.y * row[4] + right.z * row[8] + right.w * row[12];
        };
        w[column] = times(matrix + 3);
        z[column] = times(matrix + 2);
        if (adaptation.halve_depth) {
            z[column] = (z[column] + w[column]) * 0.5;
        }
        rows[0][column] = times(matrix).narrow();
        rows[1][column] = times(matrix + 1).narrow() * F(static_cast<float>(adaptation.y_sign));
        rows[2][column] = z[column].narrow();
        rows[3][column] = w[column].narrow();
    }

    const D zw = z[0] * w[0] + z[1] * w[1] + z[2] * w[2];
    const D ww = w[0] * w[0] + w[1] * w[1] + w[2] * w[2];
    const F z_per_w = (zw / ww).narrow();
    const auto in_proportion = [&](std::size_t column) {
        const D miss = (D::widen(z_per_w) * D::widen(rows[3][column]) - z[column]).abs();
        return (miss - z[column].abs() * shape_tolerance).narrow() <= F(0.0f);
    };
    const auto w_is = [&](std::size_t column, float value) { return rows[3][column] == F(value); };
    const Mask<V> proportional = in_proportion(0) & in_proportion(1) & in_proportion(2);
    const Mask<V> unit_w = w_is(0, 0) & w_is(1, 0) & w_is(2, 0) & w_is(3, 1);

    const auto code = [&](Shape shape) {
        return Ints<V>(static_cast<std::int32_t>(adaptation.unit_depth ? shape : Shape::general));
    };
    const Ints<V> shape = select_ints<V>(
        unit_w, code(Shape::parallel),
        select_ints<V>(proportional, code(Shape::perspective), code(Shape::general)));

    for (std::size_t row = 0; row < 4; ++row) {
        write_rows<V, 16>(batch, reinterpret_cast<std::byte*>(out->rows[row]), sizeof(Projection),
                          {rows[row][0], rows[row][1], rows[row][2], rows[row][3]});
    }
    float slopes[V::width];
    std::int32_t shapes[V::width];
    z_per_w.store_unaligned(slopes);
    shape.store_unaligned(shapes);
    for (std::size_t lane = 0; lane < batch.count; ++lane) {
        out[batch.first + lane].z_per_w = slopes[lane];
        out[batch.first + lane].shape = static_cast<Shape>(shapes[lane]);
    }
}

template <class V>
FRUSTA_KERNEL void compose(const double* matrix, const Adaptation& adaptation,
                           const Matrices& models, std::size_t count, Projection* out) {
    const Matrices in = models;
    for_each_batch<V>(count,
                      [&](auto batch) { compose_batch<V>(matrix, adaptation, in, batch, out); });
}

} // namespace frusta::kernels::simd
