// From a point cloud to an image of depths and point indices, with no list of points in between.
#pragma once

#include <frusta/calibrated_camera.hpp>
#include <frusta/cloud_ref.hpp>

#include <limits>

namespace frusta {

namespace detail {
/// Which way the depths in an image run.
enum class DepthOrder : std::uint8_t { none_drawn, nearer_is_less, nearer_is_greater };

/// An image holds each point's nearness, which is sharper than its depth. At window x and y, the
/// depth is `offset + slope * nearness + per_x * x + per_y * y`.
struct DepthScale {
    double offset = 0;
    double slope = 1;
    double per_x = 0;
    double per_y = 0;
    bool greater_is_nearer = false;
};

/// No square that was drawn has a side above `per_inv_w / w` pixels, taken within these limits.
struct DrawnSquares {
    float per_inv_w = 0;
    float least = 1;
    float most = 1;
};

struct ImageState {
    explicit ImageState(const Allocator& allocator = {}) noexcept
        : pixels(1, 0, allocator), journal(1, 0, allocator), rays(1, 0, allocator) {}

    Columns pixels;  ///< A 64-bit word for each, which takes two elements.
    Columns journal; ///< The pixels drawn to since the last clear, while they fit.
    Columns rays;    ///< A lens's, for `draw_triangles`, which allocates them when it needs them.
    std::size_t journal_size = 0;
    bool journal_is_whole = false;
    DepthOrder order = DepthOrder::none_drawn;
    DepthScale scale;      ///< That of the first draw since the last clear.
    float least_depth = 0; ///< The ends of the depth ranges of all those draws.
    float greatest_depth = 0;
    bool has_points = false; ///< Otherwise each pixel holds what lies exactly at its centre.
    DrawnSquares squares;
    DepthMeasure measure = DepthMeasure::z; ///< Of the pixels, if a calibrated camera drew them.
    /// Set if the pixels hold distances from this camera, which are to be read out as its z.
    std::optional<CalibratedCamera> z_camera;
    std::size_t width = 0;
    std::size_t height = 0;
};
} // namespace detail

/// Borrowed room for an image, row by row. A default-constructed member is skipped. The others have
/// at least `(height - 1) * row_stride_pixels + width` elements, and do not overlap. What lies
/// between the rows is not written.
struct ImageRows {
    Strided<float> depth = {};
    Strided<std::uint32_t> index = {}; ///< `PointImage::no_point` where no point was drawn.
    std::size_t row_stride_pixels = 0; ///< From one row to the next; 0 means the width.
    float empty_depth = std::numeric_limits<float>::infinity(); ///< Where no point was drawn.
};

/// For each pixel, the nearest point, triangle or depth patch drawn there; of equally near ones,
/// that with the lowest index. Nearer means at a smaller distance, even where depths would tie.
/// Row r holds window y from r to r + 1, whichever way y runs.
///
/// Movable. Any number of threads may read it at once, but none while it is drawn to or cleared.
class PointImage {
public:
    /// The index of a pixel where nothing was drawn.
    static constexpr std::uint32_t no_point = 0xFFFFFFFF;
    /// A larger image is `Error::invalid_image_size`.
    static constexpr std::size_t max_side = std::size_t{1} << 16;
    static constexpr std::size_t max_pixels = std::size_t{1} << 28;

    /// Has no pixels, so nothing can be drawn to it.
    PointImage() noexcept = default;

    /// A clear image, which takes 8.5 bytes a pixel.
    FRUSTA_API static Result<PointImage> create(std::size_t width, std::size_t height,
                                                const Allocator& allocator = {}) noexcept;

    /// Leaves `other` with no pixels.
    PointImage(PointImage&& other) noexcept { *this = std::move(other); }
    PointImage& operator=(PointImage&& other) noexcept {
        state_ = std::exchange(other.state_, detail::ImageState());
        return *this;
    }

    /// In pixels.
    std::size_t width() const noexcept { return state_.width; }
    std::size_t height() const noexcept { return state_.height; }

    /// Empties every pixel, and forgets which way the depths ran.
    FRUSTA_API void clear() noexcept;

    /// Copies out each pixel's depth and index. The image stays as it is.
    FRUSTA_API Result<void> read(const ImageRows& out, const Options& options = {}) const noexcept;

    /// Not part of the API.
    detail::ImageState& internal_state() noexcept { return state_; }
    const detail::ImageState& internal_state() const noexcept { return state_; }

private:
    detail::ImageState state_;
};

/// By default every point is drawn, and covers one pixel.
struct DrawOptions {
    /// In pixels. A larger size is `Error::invalid_size`.
    static constexpr double max_point_size = 256;

    /// Level of detail, for a `BakedStore`: each block gives about this many points for each pixel
    /// that it covers. Above zero; 5 leaves no holes. Other clouds are drawn whole.
    double points_per_pixel = std::numeric_limits<double>::infinity();

    /// Added to each point's index, to tell apart the clouds in one image. With the cloud's size,
    /// at most 2^32 - 1.
    std::size_t first_index = 0;

    /// A point is a square at one distance, and covers the pixels whose centres it holds. This is
    /// its side, from 0 to `max_point_size`. It always covers its own pixel.
    double size_in_pixels = 1;

    /// The side in the units of the positions, for points that grow as they come nearer. The larger
    /// of the two sizes applies. A lens's distortion moves a square, but stretches it only
    /// toward a spherical camera's poles.
    double size_in_world = 0;

    /// As far as `size_in_world` may grow a point, from 0 to `max_point_size`.
    double max_size_in_pixels = 64;
};

/// Adds the points that `project` leaves unflagged to the image. One on the viewport's far edge
/// goes in its last row or column. A larger point is drawn as far as it overlaps the viewport, even
/// if its centre is beyond a side.
///
/// A projector's depths are read out to within rounding, and a calibrated camera's exactly, by its
/// `image_measure()`.
///
/// A projector's viewport must lie within the image, and a calibrated camera must have the image's
/// size, or it is `Error::image_mismatch`.
FRUSTA_API Result<void> draw_points(const CameraRef& camera, const CloudRef& cloud,
                                    PointImage& image, const DrawOptions& options = {}) noexcept;

} // namespace frusta
