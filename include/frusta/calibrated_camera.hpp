// A real camera: a calibration with its distortion, from positions to pixels and depths.
#pragma once

#include <frusta/detail/prepared_lens.hpp>
#include <frusta/distortion.hpp>
#include <frusta/pinhole.hpp>
#include <frusta/rolling_shutter.hpp>
#include <frusta/spherical_image.hpp>
#include <frusta/visible.hpp>

#include <optional>

namespace frusta {

/// Immutable, cheap to copy, and safe to share between threads.
///
/// Pixels are the calibration's own: with `PixelCenter::integer` a visible x lies strictly between
/// -0.5 and width - 0.5, so it rounds to a pixel of the image. With `half` it is at least 0 and
/// below the width. The camera knows the field in which its lens is one-to-one, and sees nothing
/// outside it.
///
/// `create` and the `with_` calls rebuild a camera from what its accessors give. Neither the
/// `with_` calls nor `resized`, `cropped` and `warped` search for the field again, and their
/// camera's depth images go on holding what this one's do, however wide it becomes. Under the last
/// three the pose stays, and each pixel keeps its time.
class CalibratedCamera {
public:
    /// A `z_near` or `z_far` of 0 means no limit. They limit the distance, but z for a lens with
    /// no distortion or with `Distortion::opencv`.
    FRUSTA_API static Result<CalibratedCamera> create(const PinholeLens& lens,
                                                      const Distortion& distortion = {},
                                                      const OpenCvPose& pose = {},
                                                      const Options& options = {}) noexcept;

    /// Splits the matrix into a lens and a pose. If the matrix mirrors, so does the pose.
    FRUSTA_API static Result<CalibratedCamera>
    from_projection(const ProjectionMatrix& matrix, const Options& options = {}) noexcept;

    /// From a line of COLMAP's `cameras.txt`, whose model is a name such as "SIMPLE_RADIAL". As
    /// there, the first pixel's centre is at (0.5, 0.5).
    FRUSTA_API static Result<CalibratedCamera>
    from_colmap(const char* model, double width, double height, std::span<const double> parameters,
                const OpenCvPose& pose = {}, const Options& options = {}) noexcept;
    static Result<CalibratedCamera> from_colmap(const char* model, double width, double height,
                                                std::initializer_list<double> parameters,
                                                const OpenCvPose& pose = {},
                                                const Options& options = {}) noexcept {
        return from_colmap(model, width, height, std::span(parameters.begin(), parameters.size()),
                           pose, options);
    }

    /// An equirectangular picture. Its frame is any camera's: z is ahead, and y is down.
    FRUSTA_API static Result<CalibratedCamera> panorama(const SphericalImage& image,
                                                        const OpenCvPose& pose = {},
                                                        const Options& options = {}) noexcept;
    /// The same in a LiDAR's frame, for its pose and its motion too: x is ahead, and z is up.
    FRUSTA_API static Result<CalibratedCamera> range_image(const SphericalImage& image,
                                                           const OpenCvPose& pose = {},
                                                           const Options& options = {}) noexcept;

    /// A copy in another place, or one that runs with other options.
    FRUSTA_API Result<CalibratedCamera> with_pose(const OpenCvPose& pose) const noexcept;
    FRUSTA_API Result<CalibratedCamera> with_options(const Options& options) const noexcept;
    /// A new camera measures `DepthMeasure::z`, or if it is spherical the distance.
    FRUSTA_API Result<CalibratedCamera> with_depth_measure(DepthMeasure measure) const noexcept;
    /// Fixes what the camera's depth images hold, whatever it measures.
    FRUSTA_API Result<CalibratedCamera> with_image_measure(DepthMeasure measure) const noexcept;
    /// A camera that moves while this image is exposed. It turns by at most a radian between its
    /// pose and any pixel. A depth is measured from where the camera is at its pixel's time.
    FRUSTA_API Result<CalibratedCamera>
    with_rolling_shutter(const RollingShutter& shutter) const noexcept;
    /// Replaces the turn, and changes nothing else. To flip or rotate an image, use `warped`.
    FRUSTA_API Result<CalibratedCamera> with_image_turn(const ImageTurn& turn) const noexcept;

    /// The camera of the image after `cv::warpAffine` with this 2x3 or 3x3 matrix, row by row, and
    /// this size. As there, the matrix takes old pixels to new ones, and has their centres at
    /// integers, whatever the lens's `pixel_center`. A mirror leaves the same faces in front.
    FRUSTA_API Result<CalibratedCamera> warped(std::span<const double> matrix, double width,
                                               double height) const noexcept;
    /// The same, with the matrix in braces.
    Result<CalibratedCamera> warped(std::initializer_list<double> matrix, double width,
                                    double height) const noexcept {
        return warped(std::span(matrix.begin(), matrix.size()), width, height);
    }
    /// The camera of the image after `cv::resize` to this size, with any interpolation but
    /// `INTER_NEAREST`, which shifts the picture.
    FRUSTA_API Result<CalibratedCamera> resized(double width, double height) const noexcept;
    /// The camera of a part of the image, which starts `left` and `top` pixels in. It may reach
    /// beyond the image, as padding does.
    FRUSTA_API Result<CalibratedCamera> cropped(double left, double top, double width,
                                                double height) const noexcept;

    /// Writes one pixel and depth for each position; `inv_w` is 1 / depth. Without `out.flags` the
    /// summary is `Summary::unknown()`.
    ///
    /// A point outside the field has `flag::behind` alone, and its x and y are NaN. The side flags
    /// compare the pixel with the image. They are not half-spaces, so a primitive whose vertices
    /// share one may still be seen.
    FRUSTA_API Result<Summary> project(const Positions& positions,
                                       const ScreenPoints& out) const noexcept;

    /// The projector that shows the same picture, or `Error::camera_not_linear` for a camera that
    /// distorts or moves. Its window coordinates have the first pixel's centre at (0.5, 0.5). A
    /// limit of 0 is the lens's own, and one of them must give a near limit above 0. As any
    /// projector, it tells front faces by their winding in the picture, so after a warp that
    /// mirrors it needs the opposite `front` to cull as this camera does.
    FRUSTA_API Result<Projector> projector(const Conventions& conventions = {}, double z_near = 0,
                                           double z_far = 0) const noexcept;

    /// Of this camera's own image, after any resizing, cropping or warp.
    const PinholeLens& lens() const noexcept { return lens_; }
    /// As it was given.
    const Distortion& distortion() const noexcept { return distortion_; }
    /// From the world to the camera. If the camera moves, that is at time 0.
    const OpenCvPose& pose() const noexcept { return pose_; }
    /// What `project` gives and `unproject` takes as a depth.
    DepthMeasure depth_measure() const noexcept { return measure_; }
    /// What the depth images that it draws and unprojects hold. That is `depth_measure()`, but
    /// distances if it was created with a picture that reaches 90 degrees off the axis.
    DepthMeasure image_measure() const noexcept { return image_measure_.value_or(measure_); }
    /// How `warped` has rotated or mirrored the image. The rest of a warp is in `lens()`.
    const ImageTurn& image_turn() const noexcept { return turn_; }
    /// Its times are those of this image, after any warp. All is 0 in a new camera.
    const RollingShutter& rolling_shutter() const noexcept { return shutter_; }
    /// What was chosen: never `automatic` or `fastest`.
    const Options& options() const noexcept { return options_; }

    /// Where the camera is in the world.
    const Vec3& position() const noexcept { return position_; }
    /// Whether some pixel is exposed from another pose than `pose()`.
    bool moves() const noexcept { return moves_; }
    /// The pose at the time of this pixel, whose position is where the pixel's ray starts.
    FRUSTA_API Result<OpenCvPose> pose_at(double x, double y) const noexcept;

    /// Not part of the API.
    const detail::PreparedLens& internal_lens() const noexcept { return prepared_; }
    const detail::CameraFrame& internal_frame() const noexcept { return frame_; }

private:
    CalibratedCamera() noexcept = default;

    Error set_pose(const OpenCvPose& pose) noexcept;
    Result<CalibratedCamera> with_lens(const PinholeLens& lens,
                                       DepthMeasure measure) const noexcept;
    Result<CalibratedCamera> followed(const double* matrix, double pivot, double width,
                                      double height) const noexcept;

    detail::PreparedLens prepared_ = {};
    detail::CameraFrame frame_ = {};
    Options options_;
    PinholeLens lens_;
    Distortion distortion_;
    OpenCvPose pose_;
    Vec3 position_;
    ImageTurn turn_;
    RollingShutter shutter_;
    bool moves_ = false;
    DepthMeasure measure_ = DepthMeasure::z;
    std::optional<DepthMeasure> image_measure_;
};

/// How many parameters `from_colmap` wants for this model.
FRUSTA_API Result<std::size_t> colmap_parameter_count(const char* model) noexcept;

/// As in visible.hpp: the points that `camera.project` would leave unflagged.
FRUSTA_API Result<std::size_t> project_visible(const CalibratedCamera& camera,
                                               const Positions& positions, const VisiblePoints& out,
                                               const VisibleOptions& options = {}) noexcept;

/// The same points, in pieces of the size of `out`.
FRUSTA_API Result<std::size_t>
project_visible_in_pieces(const CalibratedCamera& camera, const Positions& positions,
                          const VisiblePoints& out, const PieceReceiver& receiver,
                          const VisibleOptions& options = {}) noexcept;

/// The exact room that `project_visible` needs.
FRUSTA_API Result<std::size_t> count_visible(const CalibratedCamera& camera,
                                             const Positions& positions,
                                             const VisibleOptions& options = {}) noexcept;

} // namespace frusta
