// The write stage: from the arrays that kernels fill to a caller's x, y, z and w in any layout.
#pragma once

#include "exec/blocks.hpp"
#include "exec/output_layout.hpp"

namespace frusta::detail {

/// Holds a block for each output, so each thread makes its own.
class WriteStage {
public:
    WriteStage(const Options& options, const ClipPoints& out) noexcept
        : x_(out.x), y_(out.y), z_(out.z), w_(out.w),
          staged_(options, {if_staged(x_), if_staged(y_), if_staged(z_), if_staged(w_)}),
          all_(options, out) {}

    /// Kernels write straight to the caller's arrays, at any length.
    bool is_direct() const { return all_direct(x_, y_, z_) && w_.is_direct_or_skipped(); }
    bool is_direct_or_skipped() const {
        return x_.is_direct_or_skipped() && y_.is_direct_or_skipped() &&
               z_.is_direct_or_skipped() && w_.is_direct_or_skipped();
    }

    /// Where a kernel writes the block that starts at `first`. w is null if it is skipped.
    OutputArrays at(std::size_t first) {
        return {x_.at(first), y_.at(first), z_.at(first), w_.if_wanted(first)};
    }

    /// The same, for a kernel that can skip any of them.
    OutputArrays if_wanted(std::size_t first) {
        return {x_.if_wanted(first), y_.if_wanted(first), z_.if_wanted(first), w_.if_wanted(first)};
    }

    /// Copies out what was written to the blocks.
    void flush(Range range, bool streaming = false) {
        if (!is_direct_or_skipped()) {
            const OutputArrays block = at(range.first);
            staged_.write({block.x, block.y, block.z, block.w}, range, streaming);
        }
    }

    /// See `OutputLayout::for_each_part`.
    template <class Body>
    void write(Range range, bool stream, Body body) {
        all_.for_each_part(range, stream, body);
    }

private:
    static Strided<float> if_staged(const StagedOutput<float>& output) {
        return output.is_direct() ? Strided<float>{} : output.view();
    }

    StagedOutput<float> x_, y_, z_, w_;
    OutputLayout staged_;
    OutputLayout all_;
};

} // namespace frusta::detail
