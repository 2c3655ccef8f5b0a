// Points on their way through a CalibratedCamera, a block at a time.
#pragma once

#include "camera/distortion.hpp"
#include "exec/load_stage.hpp"
#include "kernels/calibrated/table.hpp"
#include "ops/calibrated/motion.hpp"

#include <frusta/calibrated_camera.hpp>

namespace frusta::detail {

/// Immutable, so the tasks of a job may share one.
class CalibratedInput {
public:
    /// `margin` is a checked `VisibleOptions::margin`. The camera is borrowed.
    CalibratedInput(const CalibratedCamera& camera, const LoadStage& loader,
                    double margin = 0) noexcept;
    CalibratedInput(const CalibratedCamera&&, const LoadStage&, double = 0) = delete;

    /// The same, with depths by another measure than the camera's.
    CalibratedInput measuring(DepthMeasure measure) const noexcept;

    const LoadStage& loader() const { return loader_; }

    /// Whether `project` takes any number of points at once. Otherwise it takes one block at most.
    bool is_direct() const { return loader_.is_direct() && !camera_.moves(); }

    Summary project(Range range, const ScreenArrays& out) const;

    /// Writes the visible points of at most one block, with `project_visible`'s bits, and returns
    /// how many. An index is a place in the loader. A depth is above 0, except for a fisheye's z.
    std::size_t keep_visible(Range block, const SeenArrays& out) const;

private:
    Arrays fetch(Range range, Block& block) const;
    std::size_t find_candidates(Range block, LensCandidates& out) const;

    const CalibratedCamera& camera_;
    LoadStage loader_;
    const CalibratedKernels& kernels_;
    PreparedLens lens_;
    CameraFrame frame_;
    float moving_slope_ = 0; // Of a cone that holds whatever the motion can bring into view,
    float moving_lead_ = 0;  // and how far behind the camera that starts.
};

/// A cone that holds everything which a camera sees, for passing over whole boxes of points.
class CalibratedCone {
public:
    explicit CalibratedCone(const CalibratedCamera& camera, double margin = 0) noexcept;

    /// If this is false, no point in the box is visible. It tests the sphere around the box.
    bool may_see(const Box& box) const;

private:
    Mat4 rotation_;
    Vec3 position_;
    MotionBound motion_;
    double sine_;
    double cosine_;
    double nearest_;
    double farthest_;
    bool limits_distance_;
};

} // namespace frusta::detail
