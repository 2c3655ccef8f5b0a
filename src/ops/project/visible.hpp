// Compaction of visible points, for plain and baked clouds.
#pragma once

#include "exec/delivery.hpp"
#include "exec/load_stage.hpp"
#include "exec/write_stage.hpp"
#include "kernels/visible/table.hpp"

#include <frusta/visible.hpp>

namespace frusta::detail {

/// How many points `out` can take.
Result<std::size_t> room_of(const VisiblePoints& out) noexcept;

/// The sides of `project_visible`. With no margin, what they keep can index an image.
Result<SideLimits> visible_sides_of(const Projector& projector, double margin) noexcept;

std::size_t count_visible(const ProjectionInput& input, SideLimits sides, Range range) noexcept;

/// Appends points within one task's `place` in the output.
class VisibleWriteStage {
public:
    VisibleWriteStage(const Options& options, const VisiblePoints& out, Range place) noexcept
        : floats_(options, {out.x, out.y, out.depth, out.inv_w}), index_(out.index),
          first_(place.first), rest_(place) {}

    /// Whether a kernel may keep more than a block at once.
    bool is_direct() const {
        return floats_.is_direct_or_skipped() && index_.is_direct_or_skipped();
    }

    /// Where a kernel writes next, as `VisibleArrays` or the like.
    template <class Arrays>
    Arrays next() {
        const auto [x, y, depth, inv_w] = floats_.if_wanted(rest_.first);
        const std::size_t room = is_direct() ? rest_.count : std::min(rest_.count, block_size);
        return {x, y, depth, inv_w, index_.if_wanted(rest_.first), room};
    }

    /// Takes what that kernel `kept`, as far as it fits.
    void add(std::size_t kept) noexcept;

    /// The visible points of `range`. `numbers` gives each input's index; null means its place.
    void keep_visible(const ProjectionInput& input, SideLimits sides, Range range,
                      const std::uint32_t* numbers = nullptr) noexcept;

    std::size_t kept() const { return rest_.first - first_; }

private:
    WriteStage floats_;
    StagedOutput<std::uint32_t> index_;
    std::size_t first_;
    Range rest_;
};

/// As `Compaction::write`, to the arrays that it is given.
using PointWriter = FunctionRef<std::size_t(const VisiblePoints& out, Range inputs, Range place)>;

/// As `deliver`, for points. `room` is `room_of(out)`.
Result<std::size_t> deliver_points(const Workload& load, decltype(Compaction::count) count,
                                   PointWriter write, const VisiblePoints& out, std::size_t room,
                                   Delivery to) noexcept;

} // namespace frusta::detail
