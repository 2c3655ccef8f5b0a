// The visible points of any cloud through any camera, a batch at a time. Drawing, finding hidden
// points and selecting on the screen all start here, so all have `project_visible`'s bits.
#pragma once

#include "base/function_ref.hpp"
#include "ops/calibrated/calibrated_input.hpp"
#include "ops/clouds/baked_culling.hpp"
#include "ops/clouds/cloud_camera.hpp"

#include <frusta/selection.hpp>

#include <variant>

namespace frusta::detail {

/// No batch has more points. It is a block of new ones, after up to half a block that waited.
constexpr std::size_t largest_point_batch = block_size + block_size / 2;

class UnhiddenBlocks;

struct ViewRequest {
    /// What is wanted besides nearness. A calibrated camera's `inv_w` is what sizes shrink with:
    /// one over z, or for a fisheye over the distance.
    enum class Extra : std::uint8_t { none, inv_w, depth };

    double margin = 0; ///< As in `VisibleOptions`.
    Extra extra = Extra::none;
    const DepthScale* scale = nullptr; ///< For the nearness, in place of the camera's own.
    bool keeps_far_edges = true;       ///< As `project` does, and `project_visible` does not.
};

/// Borrows its arguments. Once it is set up, the tasks of a job may share it.
class CloudView {
public:
    using Receiver = FunctionRef<void(const ProjectedPoints& points, std::size_t count)>;

    CloudView(const CloudCamera& viewpoint, const StoredCloud& cloud,
              const ViewRequest& request = {}) noexcept;
    CloudView(const CloudView&) = delete;
    CloudView& operator=(const CloudView&) = delete;

    /// Says that points beyond `area`, whose corners are in order, are of no use. Some may still
    /// be given.
    void narrow_to(const ScreenArea& area) noexcept;

    /// Calls `take(points, count)` with the visible ones among the stored points of `range`.
    void for_each_batch(Range range, Receiver take) const;

    /// The same for a baked cloud that `take` draws, at a level of detail.
    void for_each_batch(const UnhiddenBlocks& blocks, double points_per_pixel, Receiver take) const;

private:
    struct Linear {
        const Projector& projector;
        ProjectionInput input;
        SideLimits sides;
        std::optional<BakedFrustum> frustum;
    };
    struct Calibrated {
        CalibratedInput input;
        std::optional<CalibratedInput> for_extra; ///< If that needs another measure.
        std::optional<CalibratedCone> cone;
    };
    /// `extra` is null unless it is wanted.
    struct PointArrays {
        float* x;
        float* y;
        float* nearness;
        float* extra;
        std::uint32_t* index;
        std::size_t room;
    };
    class Batcher;
    class Sampler;

    void classify(const BoundsArrays& boxes, std::size_t count, Containment* out) const;
    std::size_t keep_visible(Range block, const PointArrays& out) const;
    std::size_t keep_linear(Range block, const Numbering& numbering, const PointArrays& out) const;
    std::size_t keep_calibrated(Range block, const PointArrays& out) const;
    void measure_exactly(Range block, std::size_t kept, const PointArrays& out) const;

    const CloudCamera& viewpoint_;
    const StoredCloud& cloud_;
    ViewRequest request_;
    bool changes_scale_;
    std::variant<std::monostate, Linear, Calibrated> either_; // They share their stack.
    Linear* linear_ = nullptr;                                // One of these two points into it.
    Calibrated* calibrated_ = nullptr;
};

} // namespace frusta::detail
