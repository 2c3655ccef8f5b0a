// The points of a depth image, a run of pixels at a time.
#pragma once

#include "ops/calibrated/motion.hpp"
#include "ops/calibrated/way_back.hpp"

#include <frusta/depth_unprojector.hpp>

namespace frusta::detail {

Error check_sensor_depth(const DepthUnprojector& unprojector, const SensorDepth& image) noexcept;

/// One checked image, on its way to points.
class DepthLift {
public:
    /// `posed` is the unprojector's camera, at the pose that the points are wanted for.
    DepthLift(const DepthUnprojector& unprojector, const SensorDepth& image,
              const CalibratedCamera& posed, const AnyPoints& out) noexcept;

    const CalibratedCamera& camera() const { return camera_; }
    const Options& options() const { return camera_.options(); }
    const RayKernels& kernels() const { return kernels_; }
    PixelRows pixels() const { return {image_.width, image_.height}; }

    /// For an image of z. Then only the z of a point has a meaning, but a pixel needs no ray.
    void leave_out_the_lens() { columns_ = 0; }

    /// `run` starts at `column` of `row`, and ends in that row, unless it is whole rows.
    void lift(Range run, std::size_t column, std::size_t row, const OutputArrays& out,
              LiftedLayout layout = LiftedLayout::planar) const {
        const auto rays = [&](std::size_t axis) {
            return axis < columns_ ? rays_.column<const float>(axis).data() + run.first : nullptr;
        };
        const std::byte* const depths =
            static_cast<const std::byte*>(image_.first) + row * row_stride_ + column * value_size_;
        PixelRun pixels = first_run_;
        pixels.x += static_cast<float>(static_cast<std::int32_t>(column));
        pixels.y += static_cast<float>(static_cast<std::int32_t>(row));
        const std::size_t rows = run.count > image_.width ? run.count / image_.width : 1;
        kernels_.lift(frame_,
                      {{rays(0), rays(1), rays(2), nullptr},
                       pixels,
                       depths,
                       image_.format,
                       rows,
                       row_stride_},
                      std::min(run.count, image_.width), out, layout);
    }

    /// For a camera that moves, takes at most one block of lifted points to the frame of its pose.
    void follow_motion(Range run, std::size_t column, std::size_t row,
                       const OutputArrays& lifted) const {
        if (camera_.moves()) {
            const PixelRun first = pixel_run_of(camera_, column, row);
            move_from_exposure(camera_, Moved::points, first.x, first.y, run.count, lifted);
        }
    }

private:
    const CalibratedCamera& camera_;
    const Columns& rays_;
    const SensorDepth& image_;
    const RayKernels& kernels_;
    LiftFrame frame_;
    std::size_t columns_;
    std::size_t row_stride_;
    std::size_t value_size_;
    PixelRun first_run_;
};

} // namespace frusta::detail
