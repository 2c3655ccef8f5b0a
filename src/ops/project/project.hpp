// One-to-one projection for any input and output layout. Unprojection and instancing use it too.
#pragma once

#include "exec/load_stage.hpp"
#include "exec/write_stage.hpp"
#include "kernels/project/table.hpp"

#include <frusta/projector.hpp>

namespace frusta::detail {

/// `positions` have passed `check_positions`.
ProjectionInput input_of(const Projector& projector, const Positions& positions) noexcept;
/// The same, to be run with other threads or streaming than the projector's.
ProjectionInput input_of(const Projector& projector, const Positions& positions,
                         const Options& options) noexcept;

Error check_screen_points(std::size_t count, const ScreenPoints& out) noexcept;

/// A WriteStage with flags. Each thread makes its own.
class ScreenWriteStage {
public:
    ScreenWriteStage(const Options& options, const ScreenPoints& out,
                     Summarize summarize = Summarize::if_flags_wanted) noexcept
        : floats_(options, {out.x, out.y, out.depth, out.inv_w}), flags_(out.flags),
          with_flags_(out.flags.wanted() || summarize == Summarize::always) {}

    bool is_direct() const { return floats_.is_direct() && flags_are_direct(); }

    ScreenArrays at(std::size_t first, bool streaming = false) {
        return with_flags(floats_.at(first), first, streaming && floats_.is_direct());
    }

    void flush(Range range, bool streaming = false) {
        floats_.flush(range, streaming);
        flags_.flush(range);
    }

private:
    bool flags_are_direct() const { return !with_flags_ || flags_.is_direct(); }

    ScreenArrays with_flags(const OutputArrays& floats, std::size_t first, bool streaming) {
        std::uint8_t* const flags = with_flags_ ? flags_.at(first) : nullptr;
        return {floats.x, floats.y, floats.z, floats.w, flags, streaming};
    }

    WriteStage floats_;
    StagedOutput<std::uint8_t> flags_;
    bool with_flags_;
};

/// Projects `range` of the input to the elements from `to` on, on this thread.
Summary project_range(const ProjectionInput& input, Range range, const OutputLayout& out,
                      std::size_t to, bool stream) noexcept;

/// Projects the whole input, over its options' threads. `out` has been checked.
Summary project_all(const ProjectionInput& input, const ScreenPoints& out,
                    Summarize summarize = Summarize::if_flags_wanted) noexcept;

/// Checks its arguments, and projects by the short way or the long one. `matrix` is what the
/// projection's rows were narrowed from, and is read only for doubles. `Views` is ScreenPoints or
/// Points.
template <class Views>
Result<Summary> check_and_project(const Options& options, const Projection& projection,
                                  const Mat4& matrix, const Positions& positions,
                                  const Views& out) noexcept;

} // namespace frusta::detail
