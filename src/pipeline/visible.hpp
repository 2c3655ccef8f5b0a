// Compaction of visible points, for plain and baked clouds.
#pragma once

#include "pipeline/sink.hpp"
#include "pipeline/source.hpp"

#include <frusta/visible.hpp>

namespace frusta::detail {

/// How many points `out` can take.
Result<std::size_t> room_of(const VisiblePoints& out) noexcept;

std::size_t count_visible(const Feed& feed, kernels::Reach reach, Range range) noexcept;

/// Appends points within one task's `place` in the output.
class VisibleSink {
public:
    VisibleSink(const kernels::Table& table, const VisiblePoints& out, Range place) noexcept
        : floats_(table, {out.x, out.y, out.depth, out.inv_w}), index_(out.index), out_(out),
          place_(place) {}

    /// The visible points of `range`. `numbers` gives each input's index; null means its place.
    void keep_visible(const Feed& feed, kernels::Reach reach, Range range,
                      const std::uint32_t* numbers = nullptr);

    /// Every point of `range`, with no tests.
    void keep_all(const Feed& feed, Range range, const std::uint32_t* numbers, bool stream);

    std::size_t kept() const { return kept_; }

private:
    Sink floats_;
    StagedOutput<std::uint32_t> index_;
    const VisiblePoints& out_;
    Range place_;
    std::size_t kept_ = 0;
};

} // namespace frusta::detail
