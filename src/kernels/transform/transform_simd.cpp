// Multiplying without the divide, and normalising.
#include "kernels/common/simd_any_writer.hpp"
#include "kernels/common/simd_ends.hpp"
#include "kernels/common/simd_vertex.hpp"
#include "kernels/transform/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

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
    // Only a zero vector is shorter. Clang would move a select after the division, which then
    // traps.
    Ints length = as_ints(xsimd::abs(Isa::sqrt(squared(scaled))));
    return times(scaled,
                 Isa::divide(one, as_floats(xsimd::max(length, as_ints(Floats(smallest_w))))));
}

template <class Math>
FRUSTA_KERNEL void normalize(const OutputArrays& vectors, std::size_t count) {
    PlanarReader reader{Arrays{vectors.x, vectors.y, vectors.z, nullptr}};
    OutputArrays out = {vectors.x, vectors.y, vectors.z, nullptr};
    for_each_batch(
        count, [&](auto batch) { write_arrays(batch, out, normalized<Math>(reader.read(batch))); });
}

// The next three take the whole batches, and return how many vertices that was.

template <class Math, class Reader>
FRUSTA_KERNEL std::size_t transform_any(const Projection& projection, const Vertices& in,
                                        std::size_t count, const AnyOutputs& out,
                                        Normalize normalize) {
    Reader reader(in);
    const std::size_t whole = whole_batches_of(count, reader.slack());
    AnyWriter writer(out, whole);
    Projecting<Math> projecting(projection, projection.shape);
    for_each_batch_of_any_layout(whole, [&](Whole batch) {
        Quad product = reader.clip(batch, projecting);
        writer.write(batch, normalize == Normalize::yes ? normalized<Math>(product) : product);
    });
    return whole;
}

template <class Math>
FRUSTA_KERNEL std::size_t transform_arrays(const Projection& projection, const Vertices& in,
                                           std::size_t count, const AnyOutputs& out) {
    PlanarReader reader(in);
    Projecting<Math> projecting(projection, projection.shape);
    const std::size_t whole = whole_batches_of(count, 0);
    StreamableWriter writer(as_arrays(out), whole);
    const bool streaming = out.streaming;
    for (Whole batch{0}; batch.first < whole; batch.first += width) {
        if (streaming) {
            reader.prefetch_after(batch.first);
        }
        writer.write(batch, reader.clip(batch, projecting));
    }
    return whole;
}

/// From packed triples to packed triples.
template <class Math>
FRUSTA_KERNEL std::size_t transform_triples(const Projection& projection, const Vertices& in,
                                            std::size_t count, const AnyOutputs& output) {
    InterleavedReader<packed_stride> reader(in);
    Projecting<Math> projecting(projection, Shape::parallel);
    std::byte* const out = output.floats[0].first;
    const bool prefetched = output.prefetched;
    const std::size_t whole = whole_batches_of(count, 0);
    for (Whole batch{0}; batch.first < whole; batch.first += width) {
        if (prefetched) {
            prefetch_rows(out + batch.first * packed_stride, packed_stride);
        }
        write_packed<3>(batch, reinterpret_cast<float*>(out), reader.clip(batch, projecting),
                        false);
    }
    return whole;
}

template <class Math>
FRUSTA_KERNEL void transform_end(const Projection& projection, const Vertices& in,
                                 std::size_t first, std::size_t count, const AnyOutputs& out,
                                 Normalize normalize) {
    for_each_partial(first, count, [&](Partial batch) {
        Quad product = clip_of_last(in, batch, Projecting<Math>(projection, projection.shape));
        write_last(out, batch, normalize == Normalize::yes ? normalized<Math>(product) : product);
    });
}

/// From rows to rows, transposing there and back would be most of the work. So each vertex keeps
/// four lanes to itself, and each of its coordinates in turn scales a column of the matrix.
template <class Math>
class RowMultiplier {
public:
    static constexpr std::size_t at_once = width / 4;

    FRUSTA_INLINE explicit RowMultiplier(const Projection& projection)
        : columns_{column(projection, 0), column(projection, 1), column(projection, 2),
                   column(projection, 3)} {}

    FRUSTA_INLINE Floats times(Floats x, Floats y, Floats z) const {
        return Math::mul_add(
            columns_.z, z, Math::mul_add(columns_.y, y, Math::mul_add(columns_.x, x, columns_.w)));
    }
    FRUSTA_INLINE Floats times(Floats rows) const {
        return times(Isa::spread<0>(rows), Isa::spread<1>(rows), Isa::spread<2>(rows));
    }

    /// For the last vertices, past which nothing may be read.
    template <std::size_t bytes>
    FRUSTA_INLINE void one_by_one(Interleaved in, std::size_t count, AnyOutput out) const {
        for (; count != 0; --count, in.first += in.stride, out.first += out.stride) {
            Floats rows = Isa::join([&](std::size_t) { return Isa::load_row<12>(in.first); });
            Isa::store_row<bytes>(out.first, Isa::row(times(rows), 0));
        }
    }

private:
    FRUSTA_INLINE static Floats column(const Projection& projection, std::size_t i) {
        const auto& m = projection.rows;
        const float values[] = {m[0][i], m[1][i], m[2][i], m[3][i]};
        return Isa::join([&](std::size_t) {
            return Isa::load_row<16>(reinterpret_cast<const std::byte*>(values));
        });
    }

    Quad columns_;
};

/// From packed triples to packed quadruples.
template <class Math>
FRUSTA_KERNEL void transform_to_quads(const Projection& projection, const Interleaved& in,
                                      std::size_t count, const AnyOutputs& output) {
    constexpr std::size_t at_once = RowMultiplier<Math>::at_once;
    RowMultiplier<Math> matrix(projection);
    TripleSpreader spread;
    const std::byte* from = in.first;
    std::byte* to = output.floats[0].first;
    const bool prefetched = output.prefetched;
    for (; count >= width + TripleSpreader::slack; count -= width) {
        if (prefetched) {
            prefetch_rows(to, 16);
        }
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < 4; ++i, from += at_once * packed_stride, to += at_once * 16) {
            Quad p = spread(reinterpret_cast<const float*>(from));
            matrix.times(p.x, p.y, p.z).store_unaligned(reinterpret_cast<float*>(to));
        }
    }
    matrix.template one_by_one<16>({from, packed_stride}, count, {to, 16});
}

template <class Math, std::size_t bytes>
FRUSTA_KERNEL void transform_rows(const Projection& projection, const Interleaved& rows,
                                  std::size_t count, const AnyOutputs& output) {
    constexpr std::size_t at_once = RowMultiplier<Math>::at_once;
    RowMultiplier<Math> matrix(projection);
    Interleaved in = rows;
    AnyOutput out = output.floats[0];
    const bool prefetched = output.prefetched;
    for (; count > 4; count -= 4) { // Each load reaches past its vertex.
        for (std::size_t line = 0; prefetched && line < 2; ++line) {
            prefetch(in.first + 2 * line * in.stride, vertices_ahead * in.stride);
            prefetch(out.first + 2 * line * out.stride, vertices_ahead * out.stride);
        }
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < 4; i += at_once) {
            Floats product = matrix.times(Isa::join(
                [&](std::size_t k) { return Isa::load_row<16>(in.first + k * in.stride); }));
            FRUSTA_UNROLL
            for (std::size_t k = 0; k < at_once; ++k) {
                Isa::store_row<bytes>(out.first + k * out.stride, Isa::row(product, k));
            }
            in.first += at_once * in.stride;
            out.first += at_once * out.stride;
        }
    }
    matrix.template one_by_one<bytes>(in, count, out);
}

template <class Math>
void transform(const Projection& projection, const Vertices& in, std::size_t count,
               const AnyOutputs& out, Normalize normalize) {
    const bool plain =
        in.format == Format::float32 && in.indices.first == nullptr && normalize == Normalize::no;
    const bool from_rows = plain && in.layout == Layout::interleaved && !out.streaming;
    const Interleaved rows = {in.components[0], in.stride};
    const bool triples = out.adjacent == 3 && out.floats[3].first == nullptr;
    const bool packed = out.form == OutputForm::packed && in.stride == packed_stride;
    if (from_rows && out.adjacent == 4) {
        return (packed ? transform_to_quads<Math> : transform_rows<Math, 16>)(projection, rows,
                                                                              count, out);
    }
    if (from_rows && triples && out.form == OutputForm::rows) {
        return transform_rows<Math, 12>(projection, rows, count, out);
    }
    std::size_t done = 0;
    if (from_rows && triples && packed) {
        done = transform_triples<Math>(projection, in, count, out);
    } else if (plain && in.stride == sizeof(float) && out.form == OutputForm::arrays) {
        done = transform_arrays<Math>(projection, in, count, out);
    } else {
        done = with_reader_for(in.format, [&]<class Reader>() {
            return transform_any<Math, Reader>(projection, in, count, out, normalize);
        });
    }
    transform_end<Math>(projection, in, done, count, out, normalize);
}

template <class Math>
constexpr TransformKernels table = {.transform = transform<Math>, .normalize = normalize<Math>};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(TransformKernels)
