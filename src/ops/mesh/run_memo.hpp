// Spares threads that clip a mesh the second of their two passes of culling.
#pragma once

#include "ops/mesh/projected_mesh.hpp"

namespace frusta::detail {

/// What the culling kernel found while a chunk was counted, so that writing the chunk need not run
/// it again. It holds the first runs, as many as fit.
class RunMemo {
public:
    void record(UncutRun run, const std::uint32_t* kept) {
        full_ = full_ || runs_recorded_ == most_runs || numbers_recorded_ + run.kept > most_numbers;
        if (!full_) {
            runs_[runs_recorded_++] = {static_cast<std::uint16_t>(run.end),
                                       static_cast<std::uint16_t>(run.kept)};
            std::transform(kept, kept + run.kept, numbers_ + numbers_recorded_,
                           [](std::uint32_t number) { return static_cast<std::uint8_t>(number); });
            numbers_recorded_ += run.kept;
        }
    }

    bool has_next() const { return runs_replayed_ != runs_recorded_; }

    UncutRun replay(std::uint32_t* kept) {
        const auto [end, count] = runs_[runs_replayed_++];
        std::copy_n(numbers_ + numbers_replayed_, count, kept);
        numbers_replayed_ += count;
        return {end, count};
    }

private:
    static_assert(MeshPatch::most <= 256, "A number within a patch fits in a byte");
    static constexpr std::size_t most_runs = 192;
    static constexpr std::size_t most_numbers = 5120;

    std::array<std::uint16_t, 2> runs_[most_runs];
    std::uint8_t numbers_[most_numbers];
    std::size_t runs_recorded_ = 0;
    std::size_t numbers_recorded_ = 0;
    std::size_t runs_replayed_ = 0;
    std::size_t numbers_replayed_ = 0;
    bool full_ = false;
};

} // namespace frusta::detail
