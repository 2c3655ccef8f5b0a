// What the calls that start from a CalibratedCamera's pixels have in common.
#pragma once

#include "camera/distortion.hpp"
#include "exec/in_double.hpp"
#include "kernels/rays/table.hpp"

#include <frusta/calibrated_camera.hpp>

namespace frusta::detail {

/// Finding a ray is about as much work as projecting this many vertices.
constexpr std::size_t work_of_a_ray = 16;

/// Rays in the camera's frame, which a depth multiplies to give a point.
RayForm rays_for_depths(DepthMeasure measure);

/// The limits of the depths from `nearest` to `farthest`, which may be 0 and infinity.
DepthLimits depth_limits(float nearest, float farthest, LimitedRange range);

/// Whether lifted points have a last step to take, which is `write_doubles`.
inline bool ends_in_double(const CalibratedCamera& camera, const AnyPoints& out) {
    return out.in_double || camera.moves();
}

/// The floats that points are lifted straight into, if any.
inline ClipPoints lifted_floats(const CalibratedCamera& camera, const AnyPoints& out) {
    return camera.moves() ? ClipPoints{} : ClipPoints{out.floats.x, out.floats.y, out.floats.z};
}

/// With no limits. For an output of doubles, points are measured from the camera. Those of a camera
/// that moves stay in its frame, for `move_from_exposure`.
LiftFrame lift_frame_of(const CalibratedCamera& camera, DepthMeasure measure, double scale,
                        const AnyPoints& out);

/// Takes a block of such points to the world, in double, and writes them to `range` of `out`.
void write_doubles(const CalibratedCamera& camera, const OutputArrays& lifted, const AnyPoints& out,
                   Range range);

/// The run that starts at this pixel.
PixelRun pixel_run_of(const CalibratedCamera& camera, std::size_t column, std::size_t row);

/// A camera's image as whole pixels, which are numbered row by row.
struct PixelRows {
    static constexpr std::size_t whole_rows = SIZE_MAX;

    std::size_t width;
    std::size_t height;

    static Result<PixelRows> of(const CalibratedCamera& camera);

    std::size_t size() const { return width * height; }

    /// Calls `body(part, column, row)` for parts of `pixels` that lie in one row and hold at most
    /// `longest`. The column is the part's first. With `whole_rows`, a part may be several of
    /// those.
    template <class Body>
    void for_each_run(Range pixels, std::size_t longest, Body body) const {
        std::size_t row = pixels.first / width;
        std::size_t column = pixels.first % width;
        for (std::size_t next = pixels.first; next < pixels.end();) {
            const std::size_t left = pixels.end() - next;
            if (longest == whole_rows && column == 0 && left >= width) {
                body(Range{next, left / width * width}, column, row);
                next += left / width * width;
                row += left / width;
                continue;
            }
            const std::size_t count = std::min({left, width - column, longest});
            body(Range{next, count}, column, row);
            next += count;
            column += count;
            if (column == width) {
                column = 0;
                ++row;
            }
        }
    }
};

/// The rays of at most one block of pixels, along a row.
void find_rays_of_run(const CalibratedCamera& camera, const RayForm& form, const PixelRun& run,
                      std::size_t count, const OutputArrays& out);

} // namespace frusta::detail
