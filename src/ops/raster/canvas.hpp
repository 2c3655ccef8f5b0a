// From a camera of either kind to the planes that its triangles are drawn on.
#pragma once

#include "ops/clouds/cloud_camera.hpp"
#include "ops/raster/sorted_rays.hpp"

#include <optional>

namespace frusta::detail {

struct Canvas {
    /// The image itself, for a projector. Its values are nearness on the image's `scale`.
    static Canvas of(const Projector& projector, const Nearness& nearness,
                     const DepthScale& scale) noexcept;
    /// The image itself, for a camera that `keeps_planes`.
    static Canvas of(const CalibratedCamera& camera) noexcept;
    /// A face of the cube that some rays meet.
    static Canvas of(const CalibratedCamera& camera, const SortedRays& rays,
                     std::size_t face) noexcept;

    /// The view of positions that `model` takes to this one's.
    CanvasView view_under(const Mat4& model) const noexcept;

    CanvasView view;
    CanvasRect extent; ///< As a `RasterTarget`'s band.
    /// That of the area of a triangle whose corners run counter-clockwise, before any warp.
    float counter_clockwise_sign;
    bool inverts;
    std::optional<CanvasSamples> samples;
};

/// Whether edges are straight in the camera's image, and 1 / depth changes evenly between them.
bool keeps_planes(const CalibratedCamera& camera) noexcept;

} // namespace frusta::detail
