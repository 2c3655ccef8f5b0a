// The steps of reference/compose.hpp, with one instance in each lane.
#pragma once

#include "kernels/simd/doubles.hpp"

namespace frusta::kernels::simd {

/// The columns of each lane's model matrix.
template <class V, class Batch>
FRUSTA_INLINE Quad<Quad<Floats<V>>> load_columns(const Matrices& models, Batch batch) {
    using F = Floats<V>;
    auto four_floats = [&](std::size_t i) {
        return V::template load_rows<16>([&](std::size_t lane) {
            return models.first + batch.element(lane) * models.stride + 16 * i;
        });
    };
    F zero(0.0f);
    Quad<F> a = four_floats(0);
    Quad<F> b = four_floats(1);
    Quad<F> c = four_floats(2);
    Quad<F> d = models.rows == 4 ? four_floats(3) : Quad<F>{zero, zero, zero, F(1.0f)};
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

/// The z and w rows' first three columns decide the shape.
template <class V>
FRUSTA_INLINE void find_shapes(const Doubles<V> (&z)[4], const Doubles<V> (&w)[4], bool unit_depth,
                               Whole<V> lanes, Composed& out) {
    using F = Floats<V>;
    using D = Doubles<V>;
    D zw = z[0] * w[0] + z[1] * w[1] + z[2] * w[2];
    D ww = w[0] * w[0] + w[1] * w[1] + w[2] * w[2];
    F z_per_w = (zw / ww).narrow() + F(0.0f);
    lanes.store(out.z_per_w, z_per_w);

    // If one excess is NaN the others are NaN or infinite, so max may answer either way.
    D slope = D::widen(z_per_w);
    const auto excess = [&](std::size_t i) {
        return (slope * w[i] - z[i]).abs() - z[i].abs() * shape_tolerance;
    };
    Mask<V> proportional = excess(0).max(excess(1)).max(excess(2)).narrow() <= F(0.0f);
    const auto w_is = [&](std::size_t i, float value) {
        return lanes.load(out.rows[3][i]) == F(value);
    };
    Mask<V> unit_w = w_is(0, 0) & w_is(1, 0) & w_is(2, 0) & w_is(3, 1);

    const auto code = [&](Shape shape) {
        return Ints<V>(static_cast<std::int32_t>(unit_depth ? shape : Shape::general));
    };
    Ints<V> if_not_unit =
        select_ints<V>(proportional, code(Shape::perspective), code(Shape::general));
    store_ints<V>(lanes, out.shapes, select_ints<V>(unit_w, code(Shape::parallel), if_not_unit));
}

/// An affine model's last row is not multiplied by: it could change only the sign of a zero.
template <class V, bool affine>
FRUSTA_INLINE void compose_lanes(const double* matrix, const Adaptation& adaptation,
                                 const Quad<Floats<V>> (&model)[4], Whole<V> lanes, Composed& out) {
    using D = Doubles<V>;
    D z[4];
    D w[4];
    FRUSTA_UNROLL
    for (std::size_t column = 0; column < 4; ++column) {
        Quad<D> right = {D::widen(model[column].x), D::widen(model[column].y),
                         D::widen(model[column].z), D::widen(model[column].w)};
        const auto times = [&](const double* row) {
            D sum = right.x * row[0] + right.y * row[4] + right.z * row[8];
            if constexpr (affine) {
                return column == 3 ? sum + D::spread(row[12]) : sum;
            } else {
                return sum + right.w * row[12];
            }
        };
        const auto put = [&](std::size_t row, const D& value) {
            lanes.store(out.rows[row][column], value.narrow() + Floats<V>(0.0f));
        };
        put(0, times(matrix));
        put(1, times(matrix + 1));
        w[column] = times(matrix + 3);
        z[column] = times(matrix + 2);
        if (adaptation.halve_depth) {
            z[column] = (z[column] + w[column]) * 0.5;
        }
        put(2, z[column]);
        put(3, w[column]);
    }
    find_shapes<V>(z, w, adaptation.unit_depth, lanes, out);
}

template <class V>
FRUSTA_KERNEL void compose(const double* callers, const Adaptation& adaptation,
                           const Matrices& models, std::size_t count, Composed& out) {
    using F = Floats<V>;
    // Negating the row before the product or after it is the same.
    double matrix[16];
    for (std::size_t i = 0; i < 16; ++i) {
        matrix[i] = i % 4 == 1 ? callers[i] * adaptation.y_sign : callers[i];
    }
    Matrices in = models;
    for (std::size_t first = 0; first < count; first += V::width) {
        prefetch_rows<V>(in.first + first * in.stride, in.stride, Composed::most);
        Quad<Quad<F>> loaded = count - first >= V::width
                                   ? load_columns<V>(in, Whole<V>{first})
                                   : load_columns<V>(in, Partial<V>{first, count - first});
        Quad<F> model[] = {loaded.x, loaded.y, loaded.z, loaded.w};
        Mask<V> affine =
            ((loaded.x.w | loaded.y.w | loaded.z.w) == F(0.0f)) & (loaded.w.w == F(1.0f));
        // A group's arrays hold whole registers, whatever its count.
        if (xsimd::all(affine)) {
            compose_lanes<V, true>(matrix, adaptation, model, Whole<V>{first}, out);
        } else {
            compose_lanes<V, false>(matrix, adaptation, model, Whole<V>{first}, out);
        }
    }
}

} // namespace frusta::kernels::simd
