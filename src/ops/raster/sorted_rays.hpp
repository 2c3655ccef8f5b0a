// The rays of a lens's pixels, sorted so that those which a triangle meets are quickly found.
//
// A real lens bends edges, and may have a seam, a pole or a blind ring. But on a face of a cube
// around the camera every edge is straight. So each face that some rays meet is a canvas, and they
// are its samples. Nothing is needed of the lens but the rays of its pixels.
#pragma once

#include "kernels/raster/table.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/point_image.hpp>

#include <array>

namespace frusta::detail {

/// The same camera, with rays that have the same bits on every CPU.
CalibratedCamera with_portable_rays(const CalibratedCamera& camera) noexcept;

/// The rays that meet one face.
struct CubeFace {
    static constexpr std::size_t count = 6;

    /// The directions of u, v and w on a face, in the camera's frame. None is mirrored.
    static std::array<Vec3, 3> axes(std::size_t face) noexcept;

    std::uint32_t columns; ///< 0 if no ray meets it.
    std::uint32_t rows;
    std::uint32_t first_cell;
    /// A ray lies at `(u / w - start[0]) * cells_per_unit[0]` across the cells, and likewise down.
    double start[2];
    double cells_per_unit[2];
};

/// Borrows an image's rays.
struct SortedRays {
    /// Sorts them, unless the image has those of this lens already. Only memory can run out.
    static Result<SortedRays> of(const CalibratedCamera& camera, ImageState& image) noexcept;

    CubeFace faces[CubeFace::count];
    const std::uint32_t* starts; ///< These four are as in `CanvasSamples`, for face after face.
    const float* x;
    const float* y;
    const std::uint32_t* pixel;
};

} // namespace frusta::detail
