// The steps of math/standard_clip.hpp, with one instance in each lane.
#pragma once

#include "kernels/common/simd_readers.hpp"
#include "kernels/instances/table.hpp"
#include "simd/doubles.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// The columns of each lane's model matrix.
template <class Batch>
FRUSTA_INLINE Four<Quad> load_columns(const Matrices& models, Batch batch) {
    auto four_floats = [&](std::size_t i) {
        return Isa::load_rows<16>([&](std::size_t lane) {
            return models.first + batch.element(lane) * models.stride + 16 * i;
        });
    };
    Floats zero(0.0f);
    Quad a = four_floats(0);
    Quad b = four_floats(1);
    Quad c = four_floats(2);
    Quad d = models.rows == 4 ? four_floats(3) : Quad{zero, zero, zero, Floats(1.0f)};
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
FRUSTA_INLINE void find_shapes(const Doubles (&z)[4], const Doubles (&w)[4], bool unit_depth,
                               Whole lanes, ComposedMatrices& out) {
    Doubles zw = z[0] * w[0] + z[1] * w[1] + z[2] * w[2];
    Doubles ww = w[0] * w[0] + w[1] * w[1] + w[2] * w[2];
    Floats z_per_w = (zw / ww.max(Doubles::spread(0x1p-1022))).narrow() + Floats(0.0f);
    lanes.store(out.z_per_w, z_per_w);

    // If one excess is NaN the others are NaN or infinite, so max may answer either way.
    Doubles slope = Doubles::widen(z_per_w);
    const auto excess = [&](std::size_t i) {
        return (slope * w[i] - z[i]).abs() - z[i].abs() * shape_tolerance;
    };
    Mask proportional = excess(0).max(excess(1)).max(excess(2)).narrow() <= Floats(0.0f);
    const auto w_is = [&](std::size_t i, float value) {
        return lanes.load(out.rows[3][i]) == Floats(value);
    };
    Mask unit_w = w_is(0, 0) & w_is(1, 0) & w_is(2, 0) & w_is(3, 1);

    const auto code = [&](Shape shape) {
        return Ints(static_cast<std::int32_t>(unit_depth ? shape : Shape::general));
    };
    Ints if_not_unit = select_ints(proportional, code(Shape::perspective), code(Shape::general));
    store_ints(lanes, out.shapes, select_ints(unit_w, code(Shape::parallel), if_not_unit));
}

/// An affine model's last row is not multiplied by: it could change only the sign of a zero.
template <bool affine>
FRUSTA_INLINE void compose_lanes(const double* matrix, const ClipConversion& conversion,
                                 const Quad (&model)[4], Whole lanes, ComposedMatrices& out,
                                 ComposedDoubles* doubles) {
    Doubles z[4];
    Doubles w[4];
    FRUSTA_UNROLL
    for (std::size_t column = 0; column < 4; ++column) {
        Four<Doubles> right = {Doubles::widen(model[column].x), Doubles::widen(model[column].y),
                               Doubles::widen(model[column].z), Doubles::widen(model[column].w)};
        const auto times = [&](const double* row) {
            Doubles sum = right.x * row[0] + right.y * row[4] + right.z * row[8];
            if constexpr (affine) {
                return column == 3 ? sum + Doubles::spread(row[12]) : sum;
            } else {
                return sum + right.w * row[12];
            }
        };
        const auto put = [&](std::size_t row, const Doubles& value) {
            lanes.store(out.rows[row][column], value.narrow() + Floats(0.0f));
            if (!affine && doubles != nullptr) {
                double* const to = doubles->rows[row][column] + lanes.first;
                value.low.store_unaligned(to);
                value.high.store_unaligned(to + width / 2);
            }
        };
        put(0, times(matrix));
        put(1, times(matrix + 1));
        w[column] = times(matrix + 3);
        z[column] = times(matrix + 2);
        if (conversion.halve_depth) {
            z[column] = (z[column] + w[column]) * 0.5;
        }
        put(2, z[column]);
        put(3, w[column]);
    }
    find_shapes(z, w, conversion.unit_depth, lanes, out);
}

FRUSTA_KERNEL inline void compose(const double* callers, const ClipConversion& conversion,
                                  const Matrices& models, std::size_t count, ComposedMatrices& out,
                                  ComposedDoubles* doubles) {
    // Negating the row before the product or after it differs only in the sign of a zero, which
    // the viewport's offset then hides.
    double matrix[16];
    for (std::size_t i = 0; i < 16; ++i) {
        matrix[i] = i % 4 == 1 ? callers[i] * conversion.y_sign : callers[i];
    }
    Matrices in = models;
    for (std::size_t first = 0; first < count; first += width) {
        prefetch_rows(in.first + first * in.stride, in.stride, ComposedMatrices::most);
        Four<Quad> loaded = count - first >= width
                                ? load_columns(in, Whole{first})
                                : load_columns(in, Partial{first, count - first});
        Quad model[] = {loaded.x, loaded.y, loaded.z, loaded.w};
        Mask affine =
            ((loaded.x.w | loaded.y.w | loaded.z.w) == Floats(0.0f)) & (loaded.w.w == Floats(1.0f));
        // A group's arrays hold whole registers, whatever its count.
        if (doubles == nullptr && xsimd::all(affine)) {
            compose_lanes<true>(matrix, conversion, model, Whole{first}, out, nullptr);
        } else {
            compose_lanes<false>(matrix, conversion, model, Whole{first}, out, doubles);
        }
    }
}

} // namespace frusta::detail::FRUSTA_ISA
