// The curve that a real lens makes of a straight line. It knows the lens only by projecting points.
#pragma once

#include "base/function_ref.hpp"
#include "kernels/calibrated/table.hpp"
#include "ops/calibrated/motion.hpp"

namespace frusta::detail {

/// A point `t` of the way along a line, and its pixel.
struct TracedPoint {
    double t;
    float x, y, depth;
};

/// Of z, or of the distance, as the lens's limits are.
struct RangeLimits {
    double nearest;
    double farthest;
};

/// Nothing farther from the camera is traced, so that squares and floats cannot overflow.
constexpr double farthest_traced = 0x1p100;

/// Borrows the camera. Points are in its frame. Immutable, so the tasks of a job may share one.
class LineTracer {
public:
    using Receiver = FunctionRef<void(const TracedPoint& from, const TracedPoint& to)>;

    /// `lens` is the camera's, perhaps with a wider window or without its limits. `tolerance` is in
    /// pixels, and is raised to what floats can tell.
    LineTracer(const CalibratedCamera& camera, const PreparedLens& lens, double tolerance) noexcept;

    double tolerance() const { return tolerance_; }

    /// The camera's limits, widened by all that its motion does to points this far from it.
    RangeLimits limits_within(double distance) const noexcept;

    /// If not, nothing within `radius` of the point is visible.
    bool may_see(const Vec3& point, double radius) const noexcept;

    /// The flags that at most 9 points share.
    std::uint8_t shared_flags(std::span<const Vec3> points) const noexcept;

    /// Gives `take` the chords of what is visible within `limits`, in order. Returns whether they
    /// are the whole line, in one piece.
    bool trace(const Vec3& from, const Vec3& to, RangeLimits limits, Receiver take) const noexcept;

private:
    struct Samples;
    class Walk;

    void project(Samples& samples, std::size_t count) const;

    const CalibratedCamera& camera_;
    const CalibratedKernels& kernels_;
    PreparedLens lens_;
    MotionBound motion_;
    double tolerance_;
    double sine_; // Of the cone that holds the view.
    double cosine_;
};

/// `lens` with no near or far limit.
PreparedLens without_limits(PreparedLens lens) noexcept;

} // namespace frusta::detail
