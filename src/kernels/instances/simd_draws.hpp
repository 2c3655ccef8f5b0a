// Small draws, one after another, whatever the layout of each.
//
// A draw's last batch overlaps the one before it. One that is shorter than a register repeats its
// last vertex and is written whole, and the next draw writes over the spare lanes.
#pragma once

#include "kernels/common/simd_project_loop.hpp"
#include "kernels/instances/simd_any_writer.hpp"
#include "kernels/instances/table.hpp"
#include "simd/doubles.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// A mesh of floats that is shorter than a register, as arrays that fill one.
FRUSTA_KERNEL inline void pad_to_arrays(const SmallMesh& mesh, float (&arrays)[3][width]) {
    Partial batch{0, mesh.count};
    Quad p;
    if (mesh.stride == sizeof(float)) {
        const auto array = [&](std::size_t axis) {
            return batch.load(static_cast<const float*>(mesh.first[axis]));
        };
        p = {array(0), array(1), array(2), {}};
    } else {
        const auto* first = static_cast<const std::byte*>(mesh.first[0]);
        p = InterleavedReader<any_stride>(Interleaved{first, mesh.stride}).read(batch);
    }
    write_arrays(Whole{0}, {arrays[0], arrays[1], arrays[2], nullptr}, p);
}

FRUSTA_INLINE Quad read_floats(const SmallMesh& mesh, const void* first, std::size_t stride,
                               Whole batch) {
    const Interleaved rows = {static_cast<const std::byte*>(first), stride};
    if (stride == packed_stride) [[likely]] {
        return InterleavedReader<packed_stride>(rows).read(batch);
    }
    if (stride != sizeof(float)) {
        return InterleavedReader<any_stride>(rows).read(batch);
    }
    return {batch.load(static_cast<const float*>(first)),
            batch.load(static_cast<const float*>(mesh.first[1])),
            batch.load(static_cast<const float*>(mesh.first[2])), Floats(1.0f)};
}

FRUSTA_INLINE Quad clip_of_doubles(const SmallMesh& mesh, Whole batch,
                                   const ComposedDoubles& matrices, std::size_t draw) {
    const auto array = [&](std::size_t axis) {
        return Doubles::load(batch, static_cast<const double*>(mesh.first[axis]));
    };
    Four<Doubles> p = {array(0), array(1), array(2), {}};
    const auto times = [&](std::size_t row) {
        const auto& m = matrices.rows[row];
        return (p.x * m[0][draw] + p.y * m[1][draw] + p.z * m[2][draw] +
                Doubles::spread(m[3][draw]))
            .narrow();
    };
    return {times(0), times(1), times(2), times(3)};
}

/// A draw is too short for the CPU to learn where its vertices lie, so ask for a later one's.
FRUSTA_INLINE void prefetch_start_of(const SmallMesh& mesh) {
    FRUSTA_UNROLL
    for (std::size_t line = 0; line < 4; ++line) {
        prefetch(mesh.first[0], line * cache_line);
    }
}

/// Element i of arrays or of triples starts a line if `i + phase` is a multiple of a line's floats.
FRUSTA_INLINE std::size_t phase_of(const AnyOutputs& out) {
    constexpr std::size_t inverse_of_three = 11;
    return reinterpret_cast<std::uintptr_t>(out.floats[0].first) / sizeof(float) *
           (out.adjacent == 3 ? inverse_of_three : 1);
}

/// With any writer but `AnyWriter`, it takes only floats to the screen, and finds no flags.
template <class Math, class Writer>
FRUSTA_KERNEL void draws_loop(const Projection& projection, const DrawGroup& group,
                              std::size_t first, std::size_t end, const AnyOutputs& out,
                              std::size_t at) {
    constexpr bool any = std::is_same_v<Writer, AnyWriter>;
    Writer writer = [&] {
        if constexpr (any) {
            return Writer(out);
        } else {
            return Writer(as_arrays(out), 0);
        }
    }();
    const std::size_t phase = phase_of(out);
    const bool with_flags = any && out.with_flags;
    const bool stays_in_clip_space = any && group.stays_in_clip_space;
    const ComposedMatrices& matrices = *group.matrices;
    alignas(cache_line) float arrays[3][width];
    const SmallMesh padded = {{arrays[0], arrays[1], arrays[2]}, sizeof(float), width};
    for (std::size_t draw = first; draw < end; at += group.meshes[draw++].count) {
        const SmallMesh* mesh = group.meshes + draw;
        prefetch_start_of(group.meshes[draw + 2 < end ? draw + 2 : draw]);
        const bool doubles = any && mesh->stride == sizeof(double);
        if (mesh->count < width && !doubles) [[unlikely]] {
            if (mesh->count == 0) {
                group.summaries[draw] = {0, 0xFF};
                continue;
            }
            pad_to_arrays(*mesh, arrays);
            mesh = &padded;
        }
        const std::size_t last = mesh->count > width ? mesh->count - width : 0;
        const void* const vertices = mesh->first[0];
        const bool is_long = last >= 64;
        // In a long draw, the second batch steps back to where the output's stores are aligned.
        const std::size_t second = width - (!any && is_long ? (at + phase) % width : 0);
        FlagTally tally;
        const auto project_all = [&](std::size_t stride, Shape shape) {
            Projecting<Math> projecting =
                Projecting<Math>(projection, shape)
                    .with_matrix(
                        [&](std::size_t row, std::size_t column) {
                            return Floats(matrices.rows[row][column][draw]);
                        },
                        Floats(matrices.z_per_w[draw]));
            Whole batch{0};
            for (std::size_t next = second;; next += width) {
                if (is_long && stride >= packed_stride) { // A frame's meshes seldom fit the cache.
                    prefetch_rows(static_cast<const std::byte*>(vertices) + batch.first * stride,
                                  stride, InterleavedReader<packed_stride>::rows_ahead);
                }
                Quad clip = doubles
                                ? clip_of_doubles(*mesh, batch, *group.doubles, draw)
                                : projecting.to_clip(read_floats(*mesh, vertices, stride, batch));
                Whole place{at + batch.first};
                if constexpr (any) {
                    if (with_flags) {
                        Ints flags = projecting.flags_of(clip);
                        writer.write_flags(place, flags);
                        tally.add(place, flags);
                    }
                }
                writer.write(place, stays_in_clip_space ? clip : projecting.to_screen(clip));
                if (batch.first == last) {
                    return;
                }
                batch.first = next < last ? next : last;
            }
        };
        const Shape shape = doubles ? Shape::general : static_cast<Shape>(matrices.shapes[draw]);
        if (!any && mesh->stride == packed_stride && shape == Shape::perspective) {
            project_all(packed_stride, Shape::perspective); // A copy with no branches.
        } else {
            project_all(mesh->stride, shape);
        }
        if (with_flags) {
            group.summaries[draw] = tally.summary();
        }
    }
}

template <class Math>
void project_draws(const Projection& projection, const DrawGroup& group, std::size_t first,
                   std::size_t end, const AnyOutputs& out, std::size_t at) {
    auto loop = draws_loop<Math, AnyWriter>;
    // Only the default arithmetic is worth the size of more loops.
    if constexpr (std::is_same_v<Math, Fused>) {
        if (!out.with_flags && !group.stays_in_clip_space && group.doubles == nullptr) {
            if (out.form == OutputForm::arrays) {
                loop = draws_loop<Math, PlanarWriter>;
            } else if (out.form == OutputForm::packed && out.adjacent == 3 &&
                       out.floats[3].stride <= sizeof(float)) {
                loop = draws_loop<Math, PackedWriter<3>>;
            }
        }
    }
    loop(projection, group, first, end, out, at);
}

} // namespace frusta::detail::FRUSTA_ISA
