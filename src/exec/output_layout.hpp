// How a caller's outputs lie in memory, for the kernels that write there themselves.
#pragma once

#include "base/attributes.hpp"
#include "base/range.hpp"
#include "kernels/cpu.hpp"
#include "kernels/dispatch.hpp"
#include "kernels/write/table.hpp"

#include <frusta/options.hpp>
#include <frusta/points.hpp>

namespace frusta::detail {

/// Whether flags are worked out only for their own output, or for the summary in any case.
enum class Summarize : bool { if_flags_wanted, always };

template <class T>
AnyOutput output_of(const Strided<T>& view) {
    return {reinterpret_cast<std::byte*>(view.data()), view.stride_bytes()};
}

/// Sets all but the outputs themselves. Nothing is streamed or prefetched.
FRUSTA_ALWAYS_INLINE void find_form(AnyOutputs& out) {
    const AnyOutput& x = out.floats[0];
    const auto follows = [&](std::size_t place) {
        const AnyOutput& other = out.floats[place];
        return other.first == x.first + place * sizeof(float) && other.stride == x.stride &&
               x.stride >= (place + 1) * sizeof(float);
    };
    out.with_flags = out.flags.first != nullptr;
    out.streaming = out.prefetched = false;
    out.adjacent = 0;
    if (x.stride == sizeof(float)) [[likely]] {
        const bool arrays = out.floats[1].stride == sizeof(float) &&
                            out.floats[2].stride == sizeof(float) &&
                            out.floats[3].stride <= sizeof(float);
        out.form = FRUSTA_LIKELY(arrays) ? OutputForm::arrays : OutputForm::apart;
    } else if (x.first != nullptr && follows(1)) {
        out.adjacent = follows(2) ? (follows(3) ? 4 : 3) : 2;
        out.form = x.stride == out.adjacent * sizeof(float) ? OutputForm::packed : OutputForm::rows;
    } else {
        out.form = OutputForm::apart;
    }
}

inline AnyOutputs outputs_of(AnyOutput x, AnyOutput y, AnyOutput z, AnyOutput w, AnyOutput flags) {
    AnyOutputs out = {{x, y, z, w}, flags, {}, {}, {}, {}, {}};
    find_form(out);
    return out;
}

/// Up to four floats and the flags for each element. They have been checked.
class OutputLayout {
public:
    /// From here on, a job leaves the first-level cache.
    static constexpr std::size_t long_run = 2048;

    OutputLayout(const Options& options, const ClipPoints& floats,
                 const Strided<std::uint8_t>& flags = {},
                 Summarize summarize = Summarize::if_flags_wanted) noexcept;

    /// x, y and z are packed triples.
    bool is_packed() const { return all_.form == OutputForm::packed && all_.adjacent == 3; }

    AnyOutputs from(std::size_t first, bool streaming = false) const;

    /// Copies `range.count` elements of each array to `range` of the output. It is inline so that
    /// only its callers link the write kernels.
    void write(const Arrays& in, Range range, bool streaming = false) const {
        kernels_of<WriteKernels>(backend_, arithmetic_)
            .write(in, range.count, from(range.first, streaming));
    }

    /// Calls `body(part, streaming)` on the parts of `range`. A long one is split where the output
    /// reaches a cache line, so that stores do not straddle two, and can stream if `stream` asks.
    template <class Body>
    void for_each_part(Range range, bool stream, Body body) const {
        const bool worth_aligning = stream || range.count >= long_run;
        const std::size_t head = worth_aligning ? count_unaligned(range) : 0;
        if (head != 0) {
            body(Range{range.first, head}, false);
        }
        if (head != range.count) {
            const bool streaming = stream && can_stream_from(range.first + head);
            body(Range{range.first + head, range.count - head}, streaming);
            if (streaming) {
                finish_streaming();
            }
        }
    }

private:
    bool is_aligned(std::size_t component, std::size_t element) const;
    std::size_t count_unaligned(Range range) const;
    bool can_stream_from(std::size_t element) const;

    Backend backend_;
    Arithmetic arithmetic_;
    AnyOutputs all_;
};

} // namespace frusta::detail
