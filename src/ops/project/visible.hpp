// Compaction of visible points, for plain and baked clouds.
#pragma once

#include "exec/load_stage.hpp"
#include "exec/write_stage.hpp"
#include "kernels/visible/table.hpp"

#include <frusta/visible.hpp>

namespace frusta::detail {

/// How many points `out` can take.
Result<std::size_t> room_of(const VisiblePoints& out) noexcept;

std::size_t count_visible(const ProjectionInput& input, SideLimits sides, Range range) noexcept;

/// Appends points within one task's `place` in the output.
class VisibleWriteStage {
public:
    VisibleWriteStage(const Options& options, const VisiblePoints& out, Range place) noexcept
        : floats_(options, {out.x, out.y, out.depth, out.inv_w}), index_(out.index), out_(out),
          place_(place) {}

    /// The visible points of `range`. `numbers` gives each input's index; null means its place.
    void keep_visible(const ProjectionInput& input, SideLimits sides, Range range,
                      const std::uint32_t* numbers = nullptr);

    /// Every point of `range`, with no tests.
    void keep_all(const ProjectionInput& input, Range range, const std::uint32_t* numbers,
                  bool stream);

    std::size_t kept() const { return kept_; }

private:
    WriteStage floats_;
    StagedOutput<std::uint32_t> index_;
    const VisiblePoints& out_;
    Range place_;
    std::size_t kept_ = 0;
};

} // namespace frusta::detail
