// Points on their way through a CalibratedCamera, a block at a time.
//
// The image's size, pixel centre and focal lengths are in `camera.lens()`, and its first edge is
// `image_edge(camera.lens())`.
#pragma once

#include "camera/distortion.hpp"
#include "exec/load_stage.hpp"
#include "kernels/calibrated/table.hpp"

#include <frusta/calibrated_camera.hpp>

namespace frusta::detail {

/// Immutable, so the tasks of a job may share one.
class CalibratedInput {
public:
    /// `margin` is a checked `VisibleOptions::margin`.
    CalibratedInput(const CalibratedCamera& camera, const LoadStage& loader,
                    double margin = 0) noexcept;

    const LoadStage& loader() const { return loader_; }

    /// At most one block, unless the loader is direct.
    Summary project(Range range, const ScreenArrays& out) const;

    /// Writes the visible points of at most one block, with `project_visible`'s bits, and returns
    /// how many. An index is a place in the loader. A depth is above 0, except for a fisheye's z.
    std::size_t keep_visible(Range block, const SeenArrays& out) const;

private:
    Arrays fetch(Range range, Block& block) const;

    LoadStage loader_;
    const CalibratedKernels& kernels_;
    PreparedLens lens_;
    CameraFrame frame_;
    Vec3 position_;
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
    double sine_;
    double cosine_;
    double nearest_;
    double farthest_;
    bool limits_distance_;
};

} // namespace frusta::detail
