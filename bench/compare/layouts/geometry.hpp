// The geometry of the layout sweep. Every input form holds it exactly, and none of it lies within
// rounding of the view's edge, so each call has one right answer for all layouts.
#pragma once

#include "peers/layouts/job.hpp"
#include "support/scene.hpp"

#include <frusta/frustum.hpp>

#include <array>

namespace bench {

inline constexpr std::size_t vertices_in_instance = 24;

struct Geometry {
    explicit Geometry(std::size_t count);

    std::vector<frusta::Vec3> points; ///< Also the boxes' least corners, and the spheres' centres.
    std::vector<frusta::Vec3> box_max;
    std::vector<float> radii;
    std::vector<std::uint32_t> corners; ///< Of as many triangles as there are points.
    std::vector<float> models;          ///< For as many instances as give that many vertices.
    std::array<frusta::Plane, 6> planes;

    /// How far each kind of volume reaches into a plane's inner side.
    double point_reach(std::size_t i, const frusta::Plane& plane) const;
    double box_reach(std::size_t i, const frusta::Plane& plane) const;
    double sphere_reach(std::size_t i, const frusta::Plane& plane) const;

    /// Twice the triangle's area in pixels, and positive for a front face.
    double facing(std::size_t triangle) const;
};

/// Points in one input form, in arrays that start `offset` bytes past a cache line.
class EncodedPoints {
public:
    EncodedPoints(const std::vector<frusta::Vec3>& points, const InputForm& form,
                  std::size_t offset);

    const frusta::Positions& positions() const { return positions_; }
    const InputArrays& arrays() const { return arrays_; }

private:
    Buffer<std::byte> planes_[3];
    Buffer<std::uint32_t> indices_;
    InputArrays arrays_ = {};
    frusta::Positions positions_;
};

} // namespace bench
