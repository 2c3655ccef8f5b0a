// Projection: one loop, joined to a reader and a writer.
#pragma once

#include "kernels/simd/vertex.hpp"
#include "kernels/simd/writers.hpp"

namespace frusta::kernels::simd {

/// The OR and AND of flags, kept in lanes until the end.
template <class V>
class Tally {
public:
    template <class Batch>
    FRUSTA_INLINE void add(Batch batch, Ints<V> flags) {
        if constexpr (Batch::whole) {
            any_ = any_ | flags;
            all_ = all_ & flags;
        } else {
            const auto live = lane_numbers<V>() < Ints<V>(static_cast<std::int32_t>(batch.count));
            any_ = xsimd::select(live, any_ | flags, any_);
            all_ = xsimd::select(live, all_ & flags, all_);
        }
    }

    /// One reduction serves both: an AND is the complement of an OR of complements.
    FRUSTA_INLINE Summary summary() const {
        const std::uint32_t both = V::or_lanes((any_ & Ints<V>(0xFF)) | (~all_ << 8));
        return {static_cast<std::uint8_t>(both), static_cast<std::uint8_t>(~both >> 8)};
    }

private:
    Ints<V> any_ = Ints<V>(0);
    Ints<V> all_ = Ints<V>(-1);
};

/// How a loop learns the shape: fixed for those that are bound by arithmetic, else as it runs.
template <Shape shape>
struct FixedShape {
    template <class V>
    FRUSTA_INLINE static Shape of(const Projection&) {
        return shape;
    }
};

struct AnyShape {
    template <class V>
    FRUSTA_INLINE static Shape of(const Projection& projection) {
        return projection.shape;
    }
};

template <class V, class Writer, bool with_flags, class Reader, class Batch>
FRUSTA_INLINE void project_batch(const Projecting<V>& projecting, const Reader& reader, Batch batch,
                                 const ScreenArrays& out, Tally<V>& tally) {
    const Quad<Floats<V>> clip = reader.clip(batch, projecting);
    Writer::write(batch, out, projecting.to_screen(clip));
    if constexpr (with_flags) {
        const Ints<V> flags = projecting.flags_of(clip);
        batch.store_bytes(out.flags, flags);
        tally.add(batch, flags);
    }
}

template <class V, class Writer, class ShapeOf, bool with_flags, class Reader>
FRUSTA_KERNEL Summary project_loop(const Projection& projection, const Reader& source,
                                   std::size_t count, const ScreenArrays& arrays) {
    // Copies, because the compiler must assume that the stores change the originals.
    const Reader reader = source;
    const ScreenArrays out = arrays;
    const Projecting<V> projecting(projection, ShapeOf::template of<V>(projection));
    Tally<V> tally;

    const std::size_t whole = whole_batches_of<V>(count, Reader::slack);
    for (std::size_t first = 0; first < whole; first += V::width) {
        project_batch<V, Writer, with_flags>(projecting, reader, Whole<V>{first}, out, tally);
    }
    if (whole < count) {
        const Partial<V> rest{whole, count - whole};
        project_batch<V, Writer, with_flags>(projecting, reader, rest, out, tally);
    }
    return with_flags ? tally.summary() : Summary{0xFF, 0};
}

template <class V, class Writer, class ShapeOf, class Reader>
FRUSTA_INLINE Summary project_with(const Projection& projection, const Reader& reader,
                                   std::size_t count, const ScreenArrays& out) {
    return out.flags != nullptr
               ? project_loop<V, Writer, ShapeOf, true>(projection, reader, count, out)
               : project_loop<V, Writer, ShapeOf, false>(projection, reader, count, out);
}

template <class V>
FRUSTA_INLINE Summary project_in_cache(const Projection& projection, const Arrays& in,
                                       std::size_t count, const ScreenArrays& out) {
    using Writer = PlanarWriter<V>;
    const PlanarReader<V> reader{in};
    if (projection.shape == Shape::perspective) {
        return project_with<V, Writer, FixedShape<Shape::perspective>>(projection, reader, count,
                                                                       out);
    }
    if (projection.shape == Shape::parallel) {
        return project_with<V, Writer, FixedShape<Shape::parallel>>(projection, reader, count, out);
    }
    return project_with<V, Writer, FixedShape<Shape::general>>(projection, reader, count, out);
}

template <class V>
Summary project(const Projection& projection, const Arrays& in, std::size_t count,
                const ScreenArrays& out) {
    if (out.streaming || in.w != nullptr) {
        const AnyArraysReader<V> reader{{in}};
        return project_with<V, StreamableWriter<V>, AnyShape>(projection, reader, count, out);
    }
    return project_in_cache<V>(projection, in, count, out);
}

template <class V>
Summary project_interleaved(const Projection& projection, const std::byte* in, std::size_t stride,
                            std::size_t count, const ScreenArrays& out) {
    return with_interleaved_reader<V>(in, stride, [&](const auto& reader) {
        return project_with<V, StreamableWriter<V>, AnyShape>(projection, reader, count, out);
    });
}

template <class V>
Summary project_packed(const Projection& projection, const std::byte* in, std::size_t count,
                       const ScreenArrays& out) {
    const InterleavedReader<V, packed_stride> reader{in, packed_stride};
    return project_with<V, PackedWriter<V>, AnyShape>(projection, reader, count, out);
}

template <class V>
void project_each(const Projection* projections, std::size_t count, const Arrays& mesh,
                  std::size_t vertices, const ScreenArrays& arrays, Summary* summaries) {
    ScreenArrays out = arrays;
    for (std::size_t i = 0; i < count; ++i) {
        summaries[i] = project_in_cache<V>(projections[i], mesh, vertices, out);
        out.x += vertices;
        out.y += vertices;
        out.depth += vertices;
        out.inv_w += out.inv_w != nullptr ? vertices : 0;
        out.flags += out.flags != nullptr ? vertices : 0;
    }
}

} // namespace frusta::kernels::simd
