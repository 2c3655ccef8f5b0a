#pragma once

#include "mesh.hpp"

#include <model/model.hpp>

#include <unordered_map>

namespace model {

/// Gathers meshes into one. Assimp's own steps for this refuse point clouds, work in float, and
/// join vertices by a tolerance that a tiny model falls within.
class Flattener {
public:
    void add(const Mesh& mesh, const Matrix& transform = {});

    /// Throws unless there is at least one finite vertex.
    Model finish() &&;

private:
    struct PointHash {
        std::size_t operator()(const Point& point) const;
    };

    std::uint32_t number_of(const Point& point);

    std::vector<Point> points_;
    std::unordered_map<Point, std::uint32_t, PointHash> numbers_;
    Model model_;
};

} // namespace model
