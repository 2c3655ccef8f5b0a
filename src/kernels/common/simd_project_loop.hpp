// Projection: one loop, joined to a reader and a writer.
#pragma once

#include "kernels/common/simd_vertex.hpp"
#include "kernels/common/simd_writers.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// The OR and AND of flags, kept in lanes until the end.
class FlagTally {
public:
    FRUSTA_INLINE explicit FlagTally(Summary so_far = {}) : any_(so_far.any), all_(so_far.all) {}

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
    Ints any_;
    Ints all_;
};

/// How a loop learns the shape: fixed for those that are bound by arithmetic, else as it runs.
template <Shape shape>
struct FixedShape {
    FRUSTA_INLINE static Shape of(const Projection&) { return shape; }
};

struct AnyShape {
    FRUSTA_INLINE static Shape of(const Projection& projection) { return projection.shape; }
};

/// The same for whether flags are wanted.
enum class Flags { no, yes, either };

constexpr Summary without_flags = {0xFF, 0};

/// How a run ends whose length is no multiple of `width`.
enum class Ending { overlap, partial };

/// To overlap, `count` is at least `width`.
///
/// The reader is made here, from `in`, and not by the caller: copying a struct that was just
/// written stalls the load, which doubles the time of a small call.
template <class Math, class Reader, class Writer, class ShapeOf, Flags wanted, Ending ending,
          class In, class Out>
FRUSTA_KERNEL Summary project_loop(const Projection& projection, const In& in, std::size_t count,
                                   const Out& outputs) {
    const std::size_t whole = ending == Ending::overlap ? count : whole_batches_of(count);
    if (count == 0) { // First, so that GCC spreads each constant straight from memory.
        return {};
    }
    // Copies, because the compiler must assume that the stores change the originals.
    Reader reader = [&] {
        if constexpr (std::is_constructible_v<Reader, const In&>) {
            return Reader(in);
        } else {
            return Reader(in, count);
        }
    }();
    ScreenArrays out = as_arrays(outputs);
    Projecting<Math> projecting(projection, ShapeOf::of(projection));
    Writer writer(out, whole);
    FlagTally tally;
    const bool with_flags = wanted == Flags::either ? out.flags != nullptr : wanted == Flags::yes;

    bool prefetched = false;
    if constexpr (Writer::streams) { // The others are for jobs that fit the cache.
        prefetched = in.prefetched;
    }

    const auto start = [&](auto batch) {
        if constexpr (Writer::streams) {
            if (prefetched) {
                reader.prefetch_after(batch.first);
            }
        }
        return reader.clip(batch, projecting);
    };
    const auto add_flags = [&](auto batch, const Quad& clip) {
        Ints flags = projecting.flags_of(clip);
        batch.store_bytes(out.flags, flags);
        tally.add(batch, flags);
    };
    const auto finish = [&](auto batch, const Quad& clip) {
        writer.write(batch, projecting.to_screen(clip));
        if constexpr (wanted == Flags::yes) { // NOLINT(bugprone-branch-clone): the hints differ
            add_flags(batch, clip);
        } else if (with_flags) [[unlikely]] { // So that the rest keeps the registers.
            add_flags(batch, clip);
        }
    };
    // Between arrays, a second batch would push constants out of sixteen registers, and loading
    // them again would then bound the plainest loop.
    constexpr bool is_cramped = width < 16 && wanted == Flags::no && ending == Ending::overlap;
    if constexpr ((std::is_same_v<ShapeOf, FixedShape<Shape::perspective>> && !is_cramped) ||
                  (std::is_same_v<Reader, PlanarReader> &&
                   std::is_same_v<Writer, StreamableWriter>)) {
        for_each_staggered_unrolled(whole, start, finish);
    } else if constexpr (std::is_same_v<ShapeOf, AnyShape>) {
        for_each_staggered(whole, start, finish);
    } else {
        for_each_in_turn(whole, start, finish);
    }
    if constexpr (ending == Ending::partial) {
        if (whole != count) {
            QuickPartial rest{{whole, count - whole}};
            finish(rest, start(rest));
        }
    }
    return with_flags ? tally.summary() : without_flags;
}

} // namespace frusta::detail::FRUSTA_ISA
