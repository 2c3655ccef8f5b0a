// The write stage: from the arrays that kernels fill to a caller's x, y, z and w in any layout.
#pragma once

#include "exec/blocks.hpp"
#include "kernels/write/table.hpp"

#include <frusta/options.hpp>
#include <frusta/points.hpp>

namespace frusta::detail {

/// Holds a block for each output, so each thread makes its own.
class WriteStage {
public:
    WriteStage(const Options& options, const ClipPoints& out) noexcept;

    /// Kernels write straight to the caller's arrays, at any length.
    bool is_direct() const { return all_direct(x_, y_, z_) && w_.is_direct_or_skipped(); }
    bool is_direct_or_skipped() const {
        return x_.is_direct_or_skipped() && y_.is_direct_or_skipped() &&
               z_.is_direct_or_skipped() && w_.is_direct_or_skipped();
    }

    /// x, y and z are packed triples, and w is an array or skipped.
    bool is_packed() const {
        return adjacent_ == 3 && x_.view().stride_bytes() == 12 && w_.is_direct_or_skipped();
    }

    /// Where a kernel writes the block that starts at `first`. w is null if it is skipped.
    OutputArrays at(std::size_t first) {
        return {x_.at(first), y_.at(first), z_.at(first), w_.if_wanted(first)};
    }

    /// The same, for a kernel that can skip any of them.
    OutputArrays if_wanted(std::size_t first) {
        return {x_.if_wanted(first), y_.if_wanted(first), z_.if_wanted(first), w_.if_wanted(first)};
    }

    /// The caller's own first triple, if `is_packed()`.
    OutputArrays packed_at(std::size_t first) {
        float* const x = element(x_.view(), first);
        return {x, x + 1, x + 2, w_.if_wanted(first)};
    }

    void flush(Range range, bool streaming = false);

    /// Calls `body(range, streaming)` on the parts of `range`: with `stream`, the part before the
    /// outputs reach the start of a cache line and the part that streams.
    template <class Body>
    void write(Range range, bool stream, Body body) {
        const std::size_t head = stream ? count_unaligned(range) : range.count;
        if (head != 0) {
            body(Range{range.first, head}, false);
        }
        if (head != range.count) {
            body(Range{range.first + head, range.count - head}, true);
            kernels_.finish_streaming();
        }
    }

private:
    std::size_t count_unaligned(Range range) const;

    const WriteKernels& kernels_;
    std::size_t adjacent_; // How many components lie side by side in each element: 0, 3 or 4.
    StagedOutput<float> x_, y_, z_, w_;
};

} // namespace frusta::detail
