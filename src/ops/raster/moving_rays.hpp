// Triangles through a camera that moves during its exposure.
//
// Each pixel's ray then starts at a place of its own, so there is no plane on which edges are
// straight. A triangle is instead tested against the rays themselves, in double, and a quadtree
// over the image passes over those that cannot meet it.
#pragma once

#include "ops/raster/mesh_list.hpp"

#include <frusta/draw_triangles.hpp>

namespace frusta::detail {

/// In the frame of a camera's pose, a ray starts at its velocity times `time`.
struct MovingRay {
    float direction[3]; ///< Of length 1, or NaN.
    float time;
};

class MovingRays {
public:
    /// Only memory can run out. The camera is borrowed.
    static Result<MovingRays> of(const CalibratedCamera& camera, const ImageState& image) noexcept;

    void draw(const MeshList& meshes, const DrawTriangleOptions& options,
              ImageState& image) const noexcept;

private:
    /// Level 0 has a node for each square of `leaf_side` pixels, and each further one half as many
    /// each way.
    static constexpr std::size_t leaf_side = 4;
    static constexpr std::size_t most_levels = 16;

    struct Level {
        std::size_t first, columns, rows;
    };
    /// The box around some rays. It is inside out if there are none.
    struct Node {
        float low[4];
        float high[4];
    };
    class Caster;

    MovingRays(const CalibratedCamera& camera, const ImageState& image) noexcept;
    void fill() const;

    MovingRay* rays() const { return memory_.column<MovingRay>(0).data(); }
    float* z() const { return reinterpret_cast<float*>(rays() + width_ * height_); }
    Node& node(std::size_t level, std::size_t column, std::size_t row) const {
        const Level& at = levels_[level];
        return reinterpret_cast<Node*>(z() +
                                       width_ * height_)[at.first + row * at.columns + column];
    }

    const CalibratedCamera* camera_;
    std::size_t width_;
    std::size_t height_;
    Level levels_[most_levels] = {};
    std::size_t top_ = 0;
    Columns memory_;
};

} // namespace frusta::detail
