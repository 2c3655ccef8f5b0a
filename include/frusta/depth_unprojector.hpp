// From a depth sensor's images to points in the world.
#pragma once

#include <frusta/calibrated_camera.hpp>
#include <frusta/detail/columns.hpp>

namespace frusta {

/// A borrowed image of depths, with its top row first. Each value times `scale` is a depth, in the
/// units of the pose. Zero, NaN, infinity and negative depths are holes, and so are those beyond
/// the camera's near and far limits. Where a fisheye sees behind itself, it is a positive z that is
/// a hole.
struct SensorDepth {
    const void* first = nullptr;
    Format format = Format::float32; ///< Or `uint16`.
    /// In pixels. They must be the camera's.
    std::size_t width = 0;
    std::size_t height = 0;
    double scale = 1;                 ///< Finite, and above zero.
    std::size_t row_stride_bytes = 0; ///< 0 means rows with no gaps.

    /// For millimetres and a pose in metres, `scale` is 0.001.
    static constexpr SensorDepth of_uint16(const std::uint16_t* first, std::size_t width,
                                           std::size_t height, double scale,
                                           std::size_t row_stride_bytes = 0) noexcept {
        return {first, Format::uint16, width, height, scale, row_stride_bytes};
    }
    /// Floats that are in the units of the pose need no `scale`.
    static constexpr SensorDepth of_floats(const float* first, std::size_t width,
                                           std::size_t height, double scale = 1,
                                           std::size_t row_stride_bytes = 0) noexcept {
        return {first, Format::float32, width, height, scale, row_stride_bytes};
    }
};

/// Borrowed room for the points of a depth image. A default-constructed member is skipped; the
/// others have equal sizes.
struct DepthPoints {
    Points points = {};
    Strided<std::uint32_t> index = {}; ///< The point's pixel: `row * width + column`.

    /// The room: the size of the first member that is wanted.
    constexpr std::size_t size() const noexcept {
        return detail::size_of_first(points.x, points.y, points.z, index);
    }
};

/// As `DepthPoints`, in double, for map coordinates.
struct DoubleDepthPoints {
    DoublePoints points;
    Strided<std::uint32_t> index = {};

    /// The room: the size of the first member that is wanted.
    constexpr std::size_t size() const noexcept {
        return detail::size_of_first(points.x, points.y, points.z, index);
    }
};

/// A camera with the ray of each of its pixels, so that a stream of frames pays for inverting the
/// lens only once. That takes up to 12 bytes a pixel, and none for a camera that measures z and has
/// no distortion. Movable, not copyable. Threads may share one while its pose stays the same.
///
/// An image has the camera's size, and no output overlaps it. It holds the camera's
/// `image_measure()`, as those that `draw_points` makes do. Each point has the bits that
/// `unproject` in calibrated_rays.hpp gives under that measure.
class DepthUnprojector {
public:
    /// The camera's image has a whole number of rows and columns, and under 2^32 pixels.
    FRUSTA_API static Result<DepthUnprojector> create(const CalibratedCamera& camera,
                                                      const Allocator& allocator = {}) noexcept;

    /// Moves the camera, and keeps the rays. On failure nothing changes.
    FRUSTA_API Result<void> set_pose(const OpenCvPose& pose) noexcept;
    /// Changes how the camera moves, and keeps the rays.
    FRUSTA_API Result<void> set_rolling_shutter(const RollingShutter& shutter) noexcept;

    /// One point for each pixel, row by row. It is NaNs at a hole, or where the pixel has no ray.
    FRUSTA_API Result<void> unproject(const SensorDepth& image, const Points& out) const noexcept;
    FRUSTA_API Result<void> unproject(const SensorDepth& image,
                                      const DoublePoints& out) const noexcept;

    /// Writes only the other points, in order, and returns how many. Elements of `out` beyond that
    /// count hold nothing of meaning. Too little room is `Error::output_too_small`.
    FRUSTA_API Result<std::size_t> unproject_valid(const SensorDepth& image,
                                                   const DepthPoints& out) const noexcept;
    FRUSTA_API Result<std::size_t> unproject_valid(const SensorDepth& image,
                                                   const DoubleDepthPoints& out) const noexcept;

    /// The same points, in pieces of the size of `out`.
    FRUSTA_API Result<std::size_t>
    unproject_valid_in_pieces(const SensorDepth& image, const DepthPoints& out,
                              const PieceReceiver& receiver) const noexcept;
    FRUSTA_API Result<std::size_t>
    unproject_valid_in_pieces(const SensorDepth& image, const DoubleDepthPoints& out,
                              const PieceReceiver& receiver) const noexcept;

    /// The exact room that `unproject_valid` needs.
    FRUSTA_API Result<std::size_t> count_valid(const SensorDepth& image) const noexcept;

    /// Its own copy, with the latest pose.
    const CalibratedCamera& camera() const noexcept { return camera_; }

    /// Not part of the API.
    const detail::Columns& internal_rays() const noexcept { return rays_; }

private:
    DepthUnprojector(const CalibratedCamera& camera, detail::Columns&& rays) noexcept
        : camera_(camera), rays_(std::move(rays)) {}

    CalibratedCamera camera_;
    detail::Columns rays_;
};

} // namespace frusta
