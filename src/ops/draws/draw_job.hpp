// Taking a list of draws to the screen or to clip space. Instances are such a list too.
#pragma once

#include "exec/load_stage.hpp"
#include "exec/output_layout.hpp"
#include "kernels/instances/table.hpp"
#include "ops/draws/draw_shares.hpp"

namespace frusta::detail {

/// Whether the kernel for small draws can read these where they lie.
inline bool is_run_of_floats(const Positions& positions) {
    return positions.format() == Format::float32 && !positions.internal_buffer().is_subset;
}

/// Everything in it has been checked.
struct DrawJob {
    /// As `project_range`.
    using Single = Summary (*)(const ProjectionInput& input, Range range, const OutputLayout& out,
                               std::size_t to, bool stream) noexcept;

    const Options& options;
    const DrawList& list;
    std::size_t vertices;
    const Mat4& matrix;
    ClipConversion conversion;
    const Projection& viewport;
    const OutputLayout& out;
    DrawRecords each;
    Single single; ///< For the draws that are large, or in a rare layout.
    bool stays_in_clip_space = false;
    const SmallMesh* every_mesh = nullptr; ///< A copy of the one mesh that all draws have.

    /// Runs on the options' threads, and returns the summary of all, if `out` has flags.
    Summary run(FunctionRef<DrawShare(Range vertices)> share_of) const noexcept;
};

} // namespace frusta::detail
