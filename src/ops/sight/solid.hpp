// A box under any affine map, or the ellipsoid within it, in the frame of a camera.
#pragma once

#include "base/function_ref.hpp"
#include "ops/sight/line_tracer.hpp"

#include <array>

namespace frusta::detail {

class Solid {
public:
    using Segments = FunctionRef<void(const Vec3& from, const Vec3& to)>;

    /// `axes` lead from the centre to three faces.
    Solid(const Vec3& center, const std::array<Vec3, 3>& axes, bool is_round) noexcept;

    const Vec3& center() const { return center_; }
    /// Of a sphere around it.
    double radius() const { return radius_; }
    std::array<Vec3, 8> corners() const noexcept;

    /// No point of it has a z, or a distance from the camera, outside these.
    RangeLimits span_of_z() const noexcept;
    RangeLimits span_of_distance() const noexcept;

    bool holds_camera() const noexcept;
    /// Whether it has a point `origin + t * direction`, for a t within `limits`.
    bool meets_ray(const Vec3& origin, const Vec3& direction, RangeLimits limits) const noexcept;

    /// From here on it is the whole box.
    void square_off() { is_round_ = false; }

    /// Its outline as the camera sees it, or for a box all twelve edges. A round one's is a polygon
    /// around the true outline, and needs the camera outside its box.
    void for_each_edge(bool outline_only, Segments take) const noexcept;

    /// Where the faces of the box meet a plane of z, or a sphere around the camera. Circles are
    /// polygons: around them for a far limit, and within them for a near one.
    void for_each_cut(double limit, bool of_distance, bool is_far, Segments take) const noexcept;

private:
    Vec3 local_of(const Vec3& offset) const;
    Vec3 offset_of(const Vec3& local) const;
    double reach_along(const Vec3& direction) const;

    Vec3 center_;
    std::array<Vec3, 3> axes_;
    std::array<Vec3, 3> duals_ = {}; // The rows of the inverse of the axes.
    Vec3 eye_ = {};                  // The camera, where the box spans -1 to 1.
    double radius_ = 0;
    bool has_volume_ = false;
    bool is_round_;
};

} // namespace frusta::detail
