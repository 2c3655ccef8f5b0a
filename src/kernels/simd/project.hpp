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
            Mask<V> live =
                as_mask<V>(lane_numbers<V>() < Ints<V>(static_cast<std::int32_t>(batch.count)));
            any_ = select_ints<V>(live, any_ | flags, any_);
            all_ = select_ints<V>(live, all_ & flags, all_);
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

/// The reader is made here, from `in`, and not by the caller: copying a struct that was just
/// written stalls the load, which doubles the time of a small call.
template <class V, class Reader, class Writer, class ShapeOf, bool with_flags, class In>
FRUSTA_KERNEL Summary project_loop(const Projection& projection, const In& in, std::size_t count,
                                   const ScreenArrays& arrays) {
    if (count == 0) { // First, so that GCC spreads each constant straight from memory.
        return with_flags ? Summary{} : Summary{0xFF, 0};
    }
    // Copies, because the compiler must assume that the stores change the originals.
    Reader reader(in);
    ScreenArrays out = arrays;
    Projecting<V> projecting(projection, ShapeOf::template of<V>(projection));
    Tally<V> tally;
    Writer writer;
    const std::size_t whole = whole_batches_of<V>(count, Reader::slack);

    const auto start = [&](auto batch) {
        if constexpr (Writer::streams) {
            if (out.streaming || Reader::always_prefetches) {
                reader.prefetch_after(batch.first);
            }
        }
        return reader.clip(batch, projecting);
    };
    const auto finish = [&](auto batch, const Quad<Floats<V>>& clip) {
        writer.write(batch, out, whole, projecting.to_screen(clip));
        if constexpr (with_flags) {
            Ints<V> flags = projecting.flags_of(clip);
            batch.store_bytes(out.flags, flags);
            tally.add(batch, flags);
        }
    };
    for_each_batch_staggered<V>(count, Reader::slack, start, finish);
    return with_flags ? tally.summary() : Summary{0xFF, 0};
}

template <class V, class Reader, class Writer, class ShapeOf = AnyShape, class In>
FRUSTA_INLINE Summary project_with(const Projection& projection, const In& in, std::size_t count,
                                   const ScreenArrays& out) {
    return out.flags != nullptr
               ? project_loop<V, Reader, Writer, ShapeOf, true>(projection, in, count, out)
               : project_loop<V, Reader, Writer, ShapeOf, false>(projection, in, count, out);
}

template <class V, Shape shape>
FRUSTA_INLINE Summary project_in_cache(const Projection& projection, const Arrays& in,
                                       std::size_t count, const ScreenArrays& out) {
    return project_with<V, PlanarReader<V>, PlanarWriter<V>, FixedShape<shape>>(projection, in,
                                                                                count, out);
}

template <class V>
Summary project(const Projection& projection, const Arrays& in, std::size_t count,
                const ScreenArrays& out) {
    if (out.streaming || in.w != nullptr) [[unlikely]] {
        return project_with<V, AnyArraysReader<V>, StreamableWriter<V>>(projection, in, count, out);
    }
    if (projection.shape == Shape::perspective) [[likely]] {
        return project_in_cache<V, Shape::perspective>(projection, in, count, out);
    }
    return projection.shape == Shape::parallel
               ? project_in_cache<V, Shape::parallel>(projection, in, count, out)
               : project_in_cache<V, Shape::general>(projection, in, count, out);
}

template <class V>
Summary project_interleaved(const Projection& projection, const Interleaved& in, std::size_t count,
                            const ScreenArrays& out) {
    return with_interleaved_reader<V>(in, [&]<class Reader>(const Reader&) {
        return project_with<V, Reader, StreamableWriter<V>>(projection, in, count, out);
    });
}

template <class V>
Summary project_packed(const Projection& projection, const Interleaved& in, std::size_t count,
                       const ScreenArrays& out) {
    using Reader = InterleavedReader<V, packed_stride>;
    return project_with<V, Reader, PackedWriter<V>>(projection, in, count, out);
}

} // namespace frusta::kernels::simd
