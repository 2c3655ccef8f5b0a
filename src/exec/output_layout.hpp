// How a caller's outputs lie in memory, for the kernels that write there themselves.
#pragma once

#include "base/range.hpp"
#include "kernels/write/table.hpp"

#include <frusta/options.hpp>
#include <frusta/points.hpp>

namespace frusta::detail {

/// Up to four floats and the flags for each element. They have been checked.
class OutputLayout {
public:
    OutputLayout(const Options& options, const ClipPoints& floats,
                 const Strided<std::uint8_t>& flags = {}) noexcept;

    /// x, y and z are arrays. So are w and the flags, unless they are skipped.
    bool is_arrays() const {
        return has_arrays_from(0) && is_wanted(0) && is_wanted(1) && is_wanted(2);
    }
    /// The same, but x, y and z are packed triples.
    bool is_packed() const {
        return all_.adjacent == 3 && all_.floats[0].stride == 12 && has_arrays_from(3);
    }

    AnyOutputs from(std::size_t first, bool streaming = false) const;
    /// Only if one of the two above holds.
    ScreenArrays arrays_from(std::size_t first, bool streaming) const;

    /// Copies `range.count` elements of each array to `range` of the output.
    void write(const Arrays& in, Range range, bool streaming = false) const {
        kernels_.write(in, range.count, from(range.first, streaming));
    }

    /// Calls `body(part, streaming)` on the parts of `range`. A long one is split where the output
    /// reaches a cache line, so that stores do not straddle two, and can stream if `stream` asks.
    template <class Body>
    void for_each_part(Range range, bool stream, Body body) const {
        const bool worth_aligning = stream || range.count >= 1024;
        const std::size_t head = worth_aligning ? count_unaligned(range) : 0;
        if (head != 0) {
            body(Range{range.first, head}, false);
        }
        if (head != range.count) {
            const bool streaming = stream && can_stream_from(range.first + head);
            body(Range{range.first + head, range.count - head}, streaming);
            if (streaming) {
                kernels_.finish_streaming();
            }
        }
    }

private:
    bool is_wanted(std::size_t component) const { return all_.floats[component].first != nullptr; }
    bool has_arrays_from(std::size_t component) const;
    bool is_aligned(std::size_t component, std::size_t element) const;
    std::size_t count_unaligned(Range range) const;
    bool can_stream_from(std::size_t element) const;

    const WriteKernels& kernels_;
    AnyOutputs all_;
};

} // namespace frusta::detail
