// Projection: one loop, joined to a reader and a writer.
#pragma once

#include "kernels/common/simd_vertex.hpp"
#include "kernels/common/simd_writers.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// The OR and AND of flags, kept in lanes until the end.
class FlagTally {
public:
    template <class Batch>
    FRUSTA_INLINE void add(Batch batch, Ints flags) {
        if constexpr (Batch::whole) {
            any_ = any_ | flags;
            all_ = all_ & flags;
        } else {
            Mask live = as_mask(lane_numbers() < Ints(static_cast<std::int32_t>(batch.count)));
            any_ = select_ints(live, any_ | flags, any_);
            all_ = select_ints(live, all_ & flags, all_);
        }
    }

    /// One reduction serves both: an AND is the complement of an OR of complements.
    FRUSTA_INLINE Summary summary() const {
        const std::uint32_t both = Isa::or_lanes((any_ & Ints(0xFF)) | (~all_ << 8));
        return {static_cast<std::uint8_t>(both), static_cast<std::uint8_t>(~both >> 8)};
    }

private:
    Ints any_ = Ints(0);
    Ints all_ = Ints(-1);
};

/// How a loop learns the shape: fixed for those that are bound by arithmetic, else as it runs.
template <Shape shape>
struct FixedShape {
    FRUSTA_INLINE static Shape of(const Projection&) { return shape; }
};

struct AnyShape {
    FRUSTA_INLINE static Shape of(const Projection& projection) { return projection.shape; }
};

/// The reader is made here, from `in`, and not by the caller: copying a struct that was just
/// written stalls the load, which doubles the time of a small call.
template <class Math, class Reader, class Writer, class ShapeOf, bool with_flags, class In>
FRUSTA_KERNEL Summary project_loop(const Projection& projection, const In& in, std::size_t count,
                                   const ScreenArrays& arrays) {
    if (count == 0) { // First, so that GCC spreads each constant straight from memory.
        return with_flags ? Summary{} : Summary{0xFF, 0};
    }
    // Copies, because the compiler must assume that the stores change the originals.
    Reader reader(in);
    ScreenArrays out = arrays;
    Projecting<Math> projecting(projection, ShapeOf::of(projection));
    FlagTally tally;
    const std::size_t whole = whole_batches_of(count, Reader::slack);
    Writer writer(out, whole);

    const auto start = [&](auto batch) {
        if constexpr (Writer::streams) {
            if (out.streaming || Reader::always_prefetches) {
                reader.prefetch_after(batch.first);
            }
        }
        return reader.clip(batch, projecting);
    };
    const auto finish = [&](auto batch, const Quad& clip) {
        writer.write(batch, projecting.to_screen(clip));
        if constexpr (with_flags) {
            Ints flags = projecting.flags_of(clip);
            batch.store_bytes(out.flags, flags);
            tally.add(batch, flags);
        }
    };
    if constexpr (std::is_same_v<ShapeOf, FixedShape<Shape::perspective>> ||
                  std::is_same_v<Reader, AnyArraysReader>) {
        for_each_staggered_unrolled(whole, start, finish);
    } else if constexpr (std::is_same_v<ShapeOf, AnyShape>) {
        for_each_staggered(whole, start, finish);
    } else { // One has no division to wait for, and the other no registers for a second batch.
        for (Whole batch{0}; batch.first < whole; batch.first += width) {
            finish(batch, start(batch));
        }
    }
    static_assert(Reader::slack <= 1, "What is left is one batch");
    if (whole < count) {
        Partial rest{whole, count - whole};
        finish(rest, start(rest));
    }
    return with_flags ? tally.summary() : Summary{0xFF, 0};
}

template <class Math, class Reader, class Writer, class ShapeOf = AnyShape, class In>
FRUSTA_INLINE Summary project_with(const Projection& projection, const In& in, std::size_t count,
                                   const ScreenArrays& out) {
    return out.flags != nullptr
               ? project_loop<Math, Reader, Writer, ShapeOf, true>(projection, in, count, out)
               : project_loop<Math, Reader, Writer, ShapeOf, false>(projection, in, count, out);
}

} // namespace frusta::detail::FRUSTA_ISA
