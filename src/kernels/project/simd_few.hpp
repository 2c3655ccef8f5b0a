// Projection for so few vertices that a loop would spend most of its time setting up.
#pragma once

#include "kernels/common/simd_project_loop.hpp"
#include "kernels/common/simd_rows.hpp"

namespace frusta::detail::FRUSTA_ISA {

// Each takes a perspective shape and a run of floats, and gives no flags.

/// To arrays, for at most `width` vertices.
template <class Math, class Reader>
FRUSTA_KERNEL Summary project_one_batch(const Projection& projection, const Vertices& in,
                                        std::size_t count, const AnyOutputs& out) {
    const auto project = [&](auto batch) {
        Projecting<Math> projecting(projection, Shape::perspective);
        Quad screen = projecting.to_screen(Reader(in).clip(batch, projecting));
        const ScreenArrays to = as_arrays(out);
        write_arrays(batch, {to.x, to.y, to.depth, to.inv_w}, screen);
    };
    if (std::is_same_v<Reader, PlanarReader> && count == width) {
        project(Whole{0});
    } else {
        project(QuickPartial{{0, count}});
    }
    return without_flags;
}

/// From interleaved vertices to `bytes` of x, y and depth side by side.
///
/// The lanes of a row need different steps. So all take every step, with a factor of 1 and a term
/// of -0 where they have no use for it, which change no bit.
template <class Math, std::size_t bytes>
FRUSTA_KERNEL Summary project_rows(const Projection& projection, const Vertices& in,
                                   std::size_t count, const AnyOutputs& out) {
    const auto& rows = projection.rows;
    Mask is_z = as_mask((lane_numbers() & Ints(3)) == Ints(2));
    Mask is_z_or_w = as_mask((lane_numbers() & Ints(2)) == Ints(2));
    Floats nothing(-0.0f);

    Quad columns = columns_of(rows[0], rows[1], rows[3], rows[3]);
    Floats factor = xsimd::select(is_z, Floats(projection.z_per_w), Floats(1.0f));
    Floats term =
        xsimd::select(is_z, Floats(rows[2][3]), xsimd::select(is_z_or_w, columns.w, nothing));
    columns.w = xsimd::select(is_z_or_w, nothing, columns.w);
    Floats scale = xsimd::select(is_z_or_w, Floats(1.0f), in_every_row<8>(projection.scale));
    Floats offset = xsimd::select(is_z_or_w, nothing, in_every_row<8>(projection.offset));

    for_each_row<bytes>({in.components[0], in.stride}, count, out.floats[0], [&](Floats vertices) {
        Floats clip = Math::mul_add(factor, times_columns<Math>(columns, vertices), term);
        return Math::mul_add(clip * Isa::divide(Floats(1.0f), Isa::spread<3>(clip)), scale, offset);
    });
    return without_flags;
}

} // namespace frusta::detail::FRUSTA_ISA
