// Projection from any layout to any other, and readers for the layouts that have their own loops.
#pragma once

#include "kernels/common/simd_any_writer.hpp"
#include "kernels/common/simd_ends.hpp"
#include "kernels/common/simd_project_loop.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// The end of a run of interleaved floats, for the writers that small calls use most.
template <class Math, class Writer>
FRUSTA_KERNEL Summary project_rows_end(const Projection& projection, const Vertices& in,
                                       std::size_t count, const AnyOutputs& outputs,
                                       std::size_t first, Summary so_far) {
    QuickPartial batch{{first, count - first}};
    Projecting<Math> projecting(projection, projection.shape);
    Quad clip = InterleavedReader<any_stride>(in).clip(batch, projecting);
    ScreenArrays out = as_arrays(outputs);
    Writer(out, 0).write(batch, projecting.to_screen(clip));
    if (out.flags == nullptr) {
        return without_flags;
    }
    Ints flags = projecting.flags_of(clip);
    batch.store_bytes(out.flags, flags);
    FlagTally tally(so_far);
    tally.add(batch, flags);
    return tally.summary();
}

template <class Math>
FRUSTA_KERNEL Summary project_any_end(const Projection& projection, const Vertices& in,
                                      std::size_t count, const AnyOutputs& out, std::size_t first,
                                      Summary so_far) {
    FlagTally tally(so_far);
    for_each_partial(first, count, [&](Partial batch) {
        Projecting<Math> projecting(projection, projection.shape);
        Quad clip = clip_of_last(in, batch, projecting);
        write_last(out, batch, projecting.to_screen(clip));
        if (out.with_flags) {
            Ints flags = projecting.flags_of(clip);
            write_last_flags(out, batch, flags);
            tally.add(batch, flags);
        }
    });
    return out.with_flags ? tally.summary() : without_flags;
}

template <class Math, class Reader>
FRUSTA_KERNEL Summary project_any(const Projection& projection, const Vertices& in,
                                  std::size_t count, const AnyOutputs& out) {
    Reader reader(in);
    const std::size_t whole = whole_batches_of(count, reader.slack());
    AnyWriter writer(out, whole);
    Projecting<Math> projecting(projection, projection.shape);
    FlagTally tally;
    const bool with_flags = out.with_flags;
    for_each_batch_of_any_layout(whole, [&](Whole batch) {
        Quad clip = reader.clip(batch, projecting);
        writer.write(batch, projecting.to_screen(clip));
        if (with_flags) {
            Ints flags = projecting.flags_of(clip);
            writer.write_flags(batch, flags);
            tally.add(batch, flags);
        }
    });
    return project_any_end<Math>(projection, in, count, out, whole, tally.summary());
}

/// A reader for any layout, told its layout as constants, which strips it of its branches.
template <class Reader, Layout layout, std::size_t stride, std::size_t index_width = 0>
class KnownLayout {
public:
    static constexpr std::size_t slack =
        std::is_same_v<Reader, QuantizedReader> ? QuantizedReader::slack() : 0;
    static constexpr bool always_prefetches = false;

    FRUSTA_INLINE explicit KnownLayout(const Vertices& in)
        : reader_({{in.components[0], in.components[1], in.components[2]},
                   stride,
                   {index_width != 0 ? never_null(in.indices.first) : nullptr, index_width},
                   holds_doubles ? Format::float64 : in.format,
                   layout,
                   in.decoding,
                   nullptr}) {
        if constexpr (holds_doubles) {
            std::memcpy(matrix_, in.matrix, sizeof matrix_);
        }
    }

    FRUSTA_INLINE void prefetch_after(std::size_t) const {} // The reader does.

    template <class Projecting>
    FRUSTA_INLINE Quad clip(Whole batch, const Projecting& projecting) const {
        if constexpr (holds_doubles) {
            return multiplied(matrix_, reader_.read(batch), projecting.shape());
        } else {
            return reader_.clip(batch, projecting);
        }
    }

private:
    static constexpr bool holds_doubles = std::is_same_v<Reader, DoubleReader>;

    FRUSTA_INLINE static const std::byte* never_null(const std::byte* indices) {
#if defined(__GNUC__)
        if (indices == nullptr) {
            __builtin_unreachable();
        }
#endif
        return indices;
    }

    Reader reader_;
    double matrix_[16] = {}; // A copy, which the compiler can see that no store changes.
};

} // namespace frusta::detail::FRUSTA_ISA
