// Multiplying without the divide, and normalising.
#include "kernels/common/simd_any_readers.hpp"
#include "kernels/common/simd_any_writer.hpp"
#include "kernels/common/simd_vertex.hpp"
#include "kernels/transform/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

template <class Math>
FRUSTA_KERNEL void to_clip(const Projection& projection, const Arrays& in, std::size_t count,
                           const OutputArrays& arrays, bool streaming) {
    AnyArraysReader reader(in);
    Projecting<Math> projecting(projection, projection.shape);
    StreamableWriter writer({arrays.x, arrays.y, arrays.z, arrays.w, nullptr, streaming},
                            whole_batches_of(count, 0));
    for_each_batch(count, [&](auto batch) {
        if (streaming) {
            reader.prefetch_after(batch.first);
        }
        writer.write(batch, reader.clip(batch, projecting));
    });
}

template <class Math>
FRUSTA_INLINE Quad normalized(const Quad& vector) {
    auto squared = [](const Quad& v) {
        return Math::mul_add(v.z, v.z, Math::mul_add(v.y, v.y, v.x * v.x));
    };
    auto times = [](const Quad& v, Floats factor) {
        return Quad{v.x * factor, v.y * factor, v.z * factor, v.w};
    };
    Floats one(1.0f);
    Floats rough = squared(vector);
    Mask large = Floats(extreme_square) < rough;
    Mask tiny = rough < Floats(1 / extreme_square);
    if (Isa::bits(large | tiny) == 0) [[likely]] {
        return times(vector, Isa::divide(one, Isa::sqrt(rough)));
    }
    Quad scaled = times(vector, xsimd::select(tiny, Floats(rescale),
                                              xsimd::select(large, Floats(1 / rescale), one)));
    Floats length = Isa::sqrt(squared(scaled));
    return times(scaled, Isa::divide(one, xsimd::select(length == Floats(0.0f), one, length)));
}

template <class Math>
FRUSTA_KERNEL void normalize(const OutputArrays& vectors, std::size_t count) {
    PlanarReader reader{{vectors.x, vectors.y, vectors.z, nullptr}};
    OutputArrays out = {vectors.x, vectors.y, vectors.z, nullptr};
    for_each_batch(
        count, [&](auto batch) { write_arrays(batch, out, normalized<Math>(reader.read(batch))); });
}

template <class Math, class Reader>
FRUSTA_KERNEL void transform_any(const Projection& projection, const Vertices& in,
                                 std::size_t count, const AnyOutputs& out, Normalize normalize) {
    Reader reader(in);
    AnyWriter writer(out, whole_batches_of(count, reader.slack()));
    Projecting<Math> projecting(projection, projection.shape);
    for_each_batch_of_any_layout(count, reader.slack(), [&](auto batch) {
        Quad product = reader.clip(batch, projecting);
        writer.write(batch, normalize == Normalize::yes ? normalized<Math>(product) : product);
    });
}

/// Packed triples to packed triples or quadruples.
template <class Math, std::size_t components>
FRUSTA_KERNEL void transform_packed(const Projection& projection, const Interleaved& in,
                                    std::size_t count, std::byte* out) {
    InterleavedReader<packed_stride> reader(in);
    Projecting<Math> projecting(projection, components == 3 ? Shape::parallel : Shape::general);
    constexpr std::size_t stride = components * sizeof(float);
    for_each_batch(count, [&](auto batch) {
        prefetch_rows(out + batch.first * stride, stride);
        write_packed<components>(batch, reinterpret_cast<float*>(out),
                                 reader.clip(batch, projecting), false);
    });
}

/// From rows to rows, transposing there and back would be most of the work. So each vertex keeps
/// four lanes to itself, and each of its coordinates in turn scales a column of the matrix.
template <class Math, std::size_t bytes>
FRUSTA_KERNEL void transform_rows(const Projection& projection, const Interleaved& rows,
                                  std::size_t count, const AnyOutput& output) {
    constexpr std::size_t at_once = width / 4;
    Interleaved in = rows;
    AnyOutput out = output;
    const auto column = [&](std::size_t i) {
        const auto& m = projection.rows;
        const float values[] = {m[0][i], m[1][i], m[2][i], m[3][i]};
        return Isa::join([&](std::size_t) {
            return Isa::load_row<16>(reinterpret_cast<const std::byte*>(values));
        });
    };
    Quad columns = {column(0), column(1), column(2), column(3)};
    const auto times = [&](Floats p) {
        Floats with_x = Math::mul_add(columns.x, Isa::spread<0>(p), columns.w);
        return Math::mul_add(columns.z, Isa::spread<2>(p),
                             Math::mul_add(columns.y, Isa::spread<1>(p), with_x));
    };

    const std::byte* from = in.first;
    std::byte* to = out.first;
    // Each load reaches past its vertex, so the last is left to the second loop.
    for (; count > 4; count -= 4) {
        for (std::size_t line = 0; line < 2; ++line) {
            prefetch(from + 2 * line * in.stride, vertices_ahead * in.stride);
            prefetch(to + 2 * line * out.stride, vertices_ahead * out.stride);
        }
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < 4; i += at_once) {
            Floats product = times(
                Isa::join([&](std::size_t k) { return Isa::load_row<16>(from + k * in.stride); }));
            FRUSTA_UNROLL
            for (std::size_t k = 0; k < at_once; ++k) {
                Isa::store_row<bytes>(to + k * out.stride, Isa::row(product, k));
            }
            from += at_once * in.stride;
            to += at_once * out.stride;
        }
    }
    for (; count != 0; --count, from += in.stride, to += out.stride) {
        Floats product = times(Isa::join([&](std::size_t) { return Isa::load_row<12>(from); }));
        Isa::store_row<bytes>(to, Isa::row(product, 0));
    }
}

template <class Math>
void transform(const Projection& projection, const Vertices& in, std::size_t count,
               const AnyOutputs& out, Normalize normalize) {
    const bool plain = in.format == Format::float32 && in.layout == Layout::interleaved &&
                       in.indices.first == nullptr && normalize == Normalize::no && !out.streaming;
    const Interleaved rows = {in.components[0], in.stride};
    const AnyOutput& x = out.floats[0];
    const bool gaps = x.stride != out.adjacent * sizeof(float);
    const bool triples = out.adjacent == 3 && out.floats[3].first == nullptr;
    if (plain && (triples || out.adjacent == 4)) {
        if (gaps) {
            return (triples ? transform_rows<Math, 12> : transform_rows<Math, 16>)(projection, rows,
                                                                                   count, x);
        }
        if (in.stride == packed_stride) {
            return (triples ? transform_packed<Math, 3>
                            : transform_packed<Math, 4>)(projection, rows, count, x.first);
        }
    }
    with_reader_for(in.format, [&]<class Reader>() {
        transform_any<Math, Reader>(projection, in, count, out, normalize);
    });
}

template <class Math>
constexpr TransformKernels table = {
    .transform = transform<Math>,
    .to_clip = to_clip<Math>,
    .normalize = normalize<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(TransformKernels)
