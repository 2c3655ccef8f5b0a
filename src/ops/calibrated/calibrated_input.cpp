#include "ops/calibrated/calibrated_input.hpp"

#include "base/attributes.hpp"
#include "camera/poses.hpp"
#include "math/vec3_math.hpp"

namespace frusta::detail {
namespace {

static_assert(block_size <= LensCandidates::most);

/// In radians off the axis. A wider cone is taken to hold everything.
constexpr double widest_cone = 3;

PreparedLens lens_with_margin(const CalibratedCamera& camera, double margin) {
    PreparedLens lens = camera.internal_lens();
    if (margin != 0) {
        lens.window = lens_window(camera.lens(), lens, margin);
    }
    return lens;
}

} // namespace

CalibratedInput::CalibratedInput(const CalibratedCamera& camera, const LoadStage& loader,
                                 double margin) noexcept
    : camera_(camera), loader_(loader), kernels_(kernels_for<CalibratedKernels>(loader.options())),
      lens_(lens_with_margin(camera, margin)), frame_(camera.internal_frame()) {
    if (loader.is_doubles()) { // They lose the camera's position as they are loaded, in double.
        for (std::size_t axis = 0; axis < 3; ++axis) {
            frame_.origin[axis] = 0;
            frame_.rows[axis][3] = 0;
        }
    }
    if (camera.moves()) {
        const MotionBound motion = motion_bound(camera);
        const double angle = angle_of_reach(lens_) + motion.angle;
        if (angle < widest_cone) {
            const double cotangent = 1 / std::tan(angle);
            moving_slope_ = static_cast<float>(cotangent * (cotangent > 0 ? 1 : std::sqrt(2.0)));
            moving_lead_ = static_cast<float>(motion.distance / std::sin(angle) * (1 + 0x1p-10));
        } else {
            moving_lead_ = clip_limit;
        }
    }
}

CalibratedInput CalibratedInput::measuring(DepthMeasure measure) const noexcept {
    CalibratedInput other = *this;
    if (measure != camera_.depth_measure()) {
        other.lens_ = camera_.with_depth_measure(measure)->internal_lens();
        other.lens_.window = lens_.window;
    }
    return other;
}

Arrays CalibratedInput::fetch(Range range, Block& block) const {
    if (!loader_.is_doubles()) {
        return loader_.floats(range, block);
    }
    loader_.load(range, block.arrays(), camera_.position());
    return {block.columns[0], block.columns[1], block.columns[2], nullptr};
}

Summary CalibratedInput::project(Range range, const ScreenArrays& out) const {
    Block loaded;
    if (!camera_.moves()) {
        return kernels_.project(frame_, lens_, fetch(range, loaded), range.count, out);
    }
    const OutputArrays moved = loaded.arrays();
    move_to_exposure(camera_, Moved::points, frame_, fetch(range, loaded), range.count, moved);
    return kernels_.project(own_frame, lens_, {moved.x, moved.y, moved.z, nullptr}, range.count,
                            out);
}

// Apart, so that its block is off the stack during the search for the points' times.
FRUSTA_NOINLINE std::size_t CalibratedInput::find_candidates(Range block,
                                                             LensCandidates& out) const {
    const LensBlock points = {block.count, static_cast<std::uint32_t>(block.first)};
    const float slope = lens_.window.slope;
    Block loaded;
    if (!camera_.moves()) {
        return loader_.is_interleaved_floats()
                   ? kernels_.find_interleaved_candidates(
                         frame_, slope, {loader_.address_of(block.first), loader_.stride()}, points,
                         out)
                   : kernels_.find_candidates(frame_, slope, fetch(block, loaded), points, out);
    }
    // These stay as they were loaded, so that they go on to have the bits that `project` gives.
    CameraFrame behind = frame_;
    behind.rows[2][3] += moving_lead_;
    const Arrays in = fetch(block, loaded);
    const std::size_t count = kernels_.find_candidates(behind, moving_slope_, in, points, out);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t place = out.index[i] - points.first;
        out.x[i] = in.x[place];
        out.y[i] = in.y[place];
        out.z[i] = in.z[place];
    }
    return count;
}

std::size_t CalibratedInput::keep_visible(Range block, const SeenArrays& out) const {
    LensCandidates candidates;
    const std::size_t count = find_candidates(block, candidates);
    if (camera_.moves()) {
        move_to_exposure(camera_, Moved::points, frame_,
                         {candidates.x, candidates.y, candidates.z, nullptr}, count,
                         {candidates.x, candidates.y, candidates.z, nullptr});
    }
    const Interleaved upcoming = {loader_.address_of(block.end()), loader_.stride()};
    return count != 0 ? kernels_.keep_visible(lens_, candidates, count, upcoming, out) : 0;
}

CalibratedCone::CalibratedCone(const CalibratedCamera& camera, double margin) noexcept
    : rotation_(matrix_of_pose(camera.pose())), position_(camera.position()),
      motion_(motion_bound(camera)) {
    const PreparedLens lens = lens_with_margin(camera, margin);
    const double angle = angle_of_reach(lens);
    sine_ = std::sin(angle);
    cosine_ = std::cos(angle);
    nearest_ = lens.nearest;
    farthest_ = lens.farthest;
    limits_distance_ = lens.wide;
}

bool CalibratedCone::may_see(const Box& box) const {
    if (!is_finite(box.min) || !is_finite(box.max)) {
        return true;
    }
    const Vec3 half = 0.5 * (box.max - box.min);
    const Vec3 center = rotated_by(rotation_, box.min + half - position_);
    const double aside = std::sqrt(center.x * center.x + center.y * center.y);
    const double distance = portable_length(center);
    // A rounded pose stretches the box a little, and the kernels round each point.
    const double radius = portable_length(half) * (1 + 0x1p-6) + 0x1p-18 * distance +
                          0x1p-44 * largest_magnitude(position_) + motion_.shift_at(distance);
    const double range = limits_distance_ ? distance : center.z;
    // The sphere's centre is at least this far from the cone, whether that is narrow or wide.
    const double outside = aside * cosine_ - center.z * sine_;
    return !(outside > radius || range + radius < nearest_ || range - radius > farthest_);
}

} // namespace frusta::detail
