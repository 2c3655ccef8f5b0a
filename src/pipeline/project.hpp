// One-to-one projection for any input and output layout. Unprojection and instancing use it too.
#pragma once

#include "pipeline/sink.hpp"
#include "pipeline/source.hpp"

#include <frusta/projector.hpp>

namespace frusta::detail {

/// `positions` have passed `check_positions`.
Feed feed_of(const Projector& projector, const Positions& positions) noexcept;

Error check_screen_points(std::size_t count, const ScreenPoints& out) noexcept;

/// Whether a one-to-one job from `source` to `out` should use streaming stores.
bool should_stream(const Runner& runner, const Source& source, const ClipPoints& out) noexcept;

/// Whether flags are computed only for `ScreenPoints::flags`, or for the summary in any case.
enum class Summarize : bool { if_flags_wanted, always };

/// A Sink with flags. Each thread makes its own.
class ScreenSink {
public:
    ScreenSink(const kernels::Table& table, const ScreenPoints& out,
               Summarize summarize = Summarize::if_flags_wanted) noexcept
        : floats_(table, {out.x, out.y, out.depth, out.inv_w}), flags_(out.flags),
          with_flags_(out.flags.wanted() || summarize == Summarize::always) {}

    bool is_direct() const { return floats_.is_direct() && flags_are_direct(); }

    kernels::ScreenArrays at(std::size_t first, bool streaming = false) {
        return with_flags(floats_.at(first), first, streaming && floats_.is_direct());
    }

    void flush(Range range, bool streaming = false) {
        floats_.flush(range, streaming);
        flags_.flush(range);
    }

    /// Projects `range` of the feed to the elements from `to` on.
    Summary project(const Feed& feed, Range range, std::size_t to, bool stream);

private:
    bool flags_are_direct() const { return !with_flags_ || flags_.is_direct(); }

    kernels::ScreenArrays with_flags(const kernels::OutputArrays& floats, std::size_t first,
                                     bool streaming) {
        std::uint8_t* const flags = with_flags_ ? flags_.at(first) : nullptr;
        return {floats.x, floats.y, floats.z, floats.w, flags, streaming};
    }

    Sink floats_;
    StagedOutput<std::uint8_t> flags_;
    bool with_flags_;
};

/// Projects the whole feed, over the runner's threads. `out` has been checked.
Summary project_all(const Runner& runner, const Feed& feed, const ScreenPoints& out,
                    Summarize summarize = Summarize::if_flags_wanted) noexcept;

} // namespace frusta::detail
