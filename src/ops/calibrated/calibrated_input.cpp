#include "ops/calibrated/calibrated_input.hpp"

#include "camera/poses.hpp"
#include "math/vec3_math.hpp"

namespace frusta::detail {
namespace {

static_assert(block_size <= LensCandidates::most);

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
    : loader_(loader), kernels_(kernels_for<CalibratedKernels>(loader.options())),
      lens_(lens_with_margin(camera, margin)), frame_(camera.internal_frame()),
      position_(camera.position()) {
    if (loader.is_doubles()) { // They lose the camera's position as they are loaded, in double.
        for (std::size_t axis = 0; axis < 3; ++axis) {
            frame_.origin[axis] = 0;
            frame_.rows[axis][3] = 0;
        }
    }
}

Arrays CalibratedInput::fetch(Range range, Block& block) const {
    if (!loader_.is_doubles()) {
        return loader_.floats(range, block);
    }
    loader_.load(range, block.arrays(), position_);
    return {block.columns[0], block.columns[1], block.columns[2], nullptr};
}

Summary CalibratedInput::project(Range range, const ScreenArrays& out) const {
    Block loaded;
    return kernels_.project(frame_, lens_, fetch(range, loaded), range.count, out);
}

std::size_t CalibratedInput::keep_visible(Range block, const SeenArrays& out) const {
    const LensBlock points = {block.count, static_cast<std::uint32_t>(block.first)};
    const float slope = lens_.window.slope;
    Block loaded;
    LensCandidates candidates;
    const std::size_t count =
        loader_.is_interleaved_floats()
            ? kernels_.find_interleaved_candidates(
                  frame_, slope, {loader_.address_of(block.first), loader_.stride()}, points,
                  candidates)
            : kernels_.find_candidates(frame_, slope, fetch(block, loaded), points, candidates);
    const Interleaved upcoming = {loader_.address_of(block.end()), loader_.stride()};
    return count != 0 ? kernels_.keep_visible(lens_, candidates, count, upcoming, out) : 0;
}

CalibratedCone::CalibratedCone(const CalibratedCamera& camera, double margin) noexcept
    : rotation_(matrix_of_pose(camera.pose())), position_(camera.position()) {
    const PreparedLens lens = lens_with_margin(camera, margin);
    const double angle = angle_of_reach(lens);
    sine_ = std::sin(angle);
    cosine_ = std::cos(angle);
    nearest_ = lens.nearest;
    farthest_ = lens.farthest;
    limits_distance_ = lens.fisheye;
}

bool CalibratedCone::may_see(const Box& box) const {
    if (!is_finite(box.min) || !is_finite(box.max)) {
        return true;
    }
    const Vec3 half = 0.5 * (box.max - box.min);
    const Vec3 center = rotated_by(rotation_, box.min + half - position_);
    const double aside = std::sqrt(center.x * center.x + center.y * center.y);
    const double distance = std::sqrt(dot(center, center));
    // A rounded pose stretches the box a little, and the kernels round each point.
    const double radius = std::sqrt(dot(half, half)) * (1 + 0x1p-6) + 0x1p-18 * distance +
                          0x1p-44 * largest_magnitude(position_);
    const double range = limits_distance_ ? distance : center.z;
    // The sphere's centre is at least this far from the cone, whether that is narrow or wide.
    const double outside = aside * cosine_ - center.z * sine_;
    return !(outside > radius || range + radius < nearest_ || range - radius > farthest_);
}

} // namespace frusta::detail
