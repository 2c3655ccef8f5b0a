// A mesh, or a list of draws of many.
#pragma once

#include "arrays.hpp"

#include <frusta/draws.hpp>
#include <frusta/mesh.hpp>

#include <vector>

namespace frusta::python {

using FacesIn = Dense<const std::uint32_t>;
using MeshNumbers = Dense<const std::uint32_t>;

inline Mesh mesh_of_faces(const PointsIn& vertices, const FacesIn& faces) {
    return {positions(vertices), Indices(faces.data(), faces.size())};
}

/// Made once, so that a frame need not read thousands of arrays again.
template <class Element>
struct MeshList {
    std::vector<Element> meshes;

    Draws draws(const MeshNumbers& mesh_of, const MatricesIn& models) const {
        return {meshes, span(mesh_of), matrices(models)};
    }
};

} // namespace frusta::python
