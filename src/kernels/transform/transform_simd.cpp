// Multiplying without the divide, and normalising.
#include "base/attributes.hpp"
#include "kernels/common/simd_rows.hpp"
#include "kernels/common/simd_stages.hpp"
#include "kernels/common/simd_vertex.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/transform/simd_normalize.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// In place, and for at least `width`.
template <class Math>
FRUSTA_KERNEL void normalize_arrays(const OutputArrays& vectors, std::size_t count) {
    PlanarReader reader{Arrays{vectors.x, vectors.y, vectors.z, nullptr}};
    OutputArrays out = {vectors.x, vectors.y, vectors.z, nullptr};
    for_each_in_turn(
        count, [&](Whole batch) { return reader.read(batch); },
        [&](Whole batch, const Quad& p) { write_arrays(batch, out, normalized<Math>(p)); });
}

enum class Product { affine, clip, unit_length };

/// At least `width` vertices.
template <class Math, Product product, class Reader, class Writer>
FRUSTA_KERNEL void transform_run(const Projection& projection, const Vertices& in,
                                 std::size_t count, const ScreenArrays& arrays) {
    if (count < width) { // First, so that GCC spreads each constant straight from memory.
        return;
    }
    Reader reader(in);
    Projecting<Math> matrix(projection,
                            product == Product::clip ? Shape::general : Shape::parallel);
    Writer writer({arrays.x, arrays.y, arrays.depth,
                   product == Product::clip ? arrays.inv_w : nullptr, nullptr, false,
                   arrays.prefetched},
                  count);
    const bool prefetched = in.prefetched;
    const auto start = [&](Whole batch) {
        if (prefetched) {
            reader.prefetch_after(batch.first);
        }
        return reader.clip(batch, matrix);
    };
    for_each_in_turn(count, start, [&](Whole batch, const Quad& p) {
        writer.write(batch, product == Product::unit_length ? normalized<Math>(p) : p);
    });
}

template <class Math, class Reader>
FRUSTA_INLINE void to_arrays(const Projection& projection, const Vertices& in, std::size_t count,
                             const ScreenArrays& out, Normalize normalize) {
    if (normalize == Normalize::yes) {
        transform_run<Math, Product::unit_length, Reader, PlanarWriter>(projection, in, count, out);
    } else if (projection.shape == Shape::general) {
        transform_run<Math, Product::clip, Reader, PlanarWriter>(projection, in, count, out);
    } else {
        transform_run<Math, Product::affine, Reader, PlanarWriter>(projection, in, count, out);
    }
}

/// Any layouts, and at most a block.
template <class Math>
void transform_block(const Projection& projection, const Vertices& in, std::size_t count,
                     const AnyOutputs& out, Normalize normalize) {
    StageBlock block;
    auto& [x, y, z, w] = block.floats;
    const std::size_t padded = count > width ? count : width;
    const bool direct = out.form == OutputForm::arrays && !out.streaming && count >= width;
    const ScreenArrays to = direct ? as_arrays(out) : ScreenArrays{x, y, z, w, nullptr, false};
    const bool run = in.format == Format::float32 && in.indices.first == nullptr && count >= width;
    if (holds_doubles(in.format)) {
        const bool needs_z = normalize == Normalize::yes || out.floats[2].first != nullptr;
        const OutputArrays product = {to.x, to.y, needs_z ? to.depth : nullptr,
                                      projection.shape == Shape::general ? to.inv_w : nullptr};
        load_block(in, count, product);
        if (normalize == Normalize::yes) {
            normalize_arrays<Math>(product, padded);
        }
    } else if (run && in.stride == sizeof(float)) {
        to_arrays<Math, PlanarReader>(projection, in, count, to, normalize);
    } else if (run && in.stride == packed_stride && in.layout == Layout::interleaved) {
        to_arrays<Math, InterleavedReader<packed_stride>>(projection, in, count, to, normalize);
    } else {
        load_block(in, count, {x, y, z, nullptr});
        to_arrays<Math, PlanarReader>(projection, block.vertices(), padded, to, normalize);
    }
    if (!direct) {
        write_block(block.arrays(), nullptr, count, out);
    }
}

template <class Math>
FRUSTA_NOINLINE void transform_blocks(const Projection& projection, const Vertices& in,
                                      std::size_t count, const AnyOutputs& out,
                                      Normalize normalize) {
    for_each_stage_block(in, count, out,
                         [&](const Vertices& from, std::size_t taken, const AnyOutputs& to) {
                             transform_block<Math>(projection, from, taken, to, normalize);
                         });
}

FRUSTA_INLINE Quad columns_of(const Projection& projection) {
    const auto& rows = projection.rows;
    return FRUSTA_ISA::columns_of(rows[0], rows[1], rows[2], rows[3]);
}

/// From packed triples to packed quadruples.
template <class Math>
FRUSTA_KERNEL void transform_to_quads(const Projection& projection, const Vertices& in,
                                      std::size_t count, const AnyOutputs& output) {
    Quad columns = columns_of(projection);
    TripleSpreader spread;
    const std::byte* from = in.components[0];
    std::byte* to = output.floats[0].first;
    const bool prefetched = output.prefetched;
    for (; count >= width + TripleSpreader::slack; count -= width) {
        if (prefetched) {
            prefetch_rows(to, 16);
        }
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < 4; ++i) {
            Quad p = spread(reinterpret_cast<const float*>(from));
            times_columns<Math>(columns, p.x, p.y, p.z)
                .store_unaligned(reinterpret_cast<float*>(to));
            from += rows_at_once * packed_stride;
            to += rows_at_once * 16;
        }
    }
    for_each_row<16>({from, packed_stride}, count, {to, 16},
                     [&](Floats rows) { return times_columns<Math>(columns, rows); });
}

template <class Math, std::size_t bytes>
FRUSTA_KERNEL void transform_rows(const Projection& projection, const Vertices& rows,
                                  std::size_t count, const AnyOutputs& output) {
    Quad columns = columns_of(projection);
    const auto multiply = [&](Floats vertices) { return times_columns<Math>(columns, vertices); };
    Interleaved in = {rows.components[0], rows.stride};
    AnyOutput out = output.floats[0];
    const bool prefetched = output.prefetched;
    for (; count > 4; count -= 4) {
        for (std::size_t line = 0; prefetched && line < 2; ++line) {
            prefetch(in.first + 2 * line * in.stride, vertices_ahead * in.stride);
            prefetch(out.first + 2 * line * out.stride, vertices_ahead * out.stride);
        }
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < 4; i += rows_at_once) {
            take_rows<bytes>(in, out, multiply);
        }
    }
    for_each_row<bytes>(in, count, out, multiply);
}

template <class Math>
void transform(const Projection& projection, const Vertices& in, std::size_t count,
               const AnyOutputs& out, Normalize normalize) {
    const bool run = in.format == Format::float32 && in.indices.first == nullptr && !out.streaming;
    if (run && in.layout == Layout::interleaved && normalize == Normalize::no) {
        const bool packed = out.form == OutputForm::packed && in.stride == packed_stride;
        if (out.adjacent == 4) {
            return (packed ? transform_to_quads<Math> : transform_rows<Math, 16>)(projection, in,
                                                                                  count, out);
        }
        if (out.adjacent == 3 && out.floats[3].first == nullptr) {
            if (packed && count >= width) {
                return transform_run<Math, Product::affine, InterleavedReader<packed_stride>,
                                     PackedWriter<3>>(projection, in, count, as_arrays(out));
            }
            if (out.form == OutputForm::rows || count < 4 * width) {
                return transform_rows<Math, 12>(projection, in, count, out);
            }
        }
    }
    if (run && in.stride == sizeof(float) && out.form == OutputForm::arrays && count >= width) {
        return to_arrays<Math, PlanarReader>(projection, in, count, as_arrays(out), normalize);
    }
    (count <= StageBlock::size ? transform_block<Math>
                               : transform_blocks<Math>)(projection, in, count, out, normalize);
}

template <class Math>
constexpr TransformKernels table = {.transform = transform<Math>};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(TransformKernels)
