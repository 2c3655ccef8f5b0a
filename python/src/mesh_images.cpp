// Meshes into a PointImage, and each pixel's weights in its triangle.
#include "arrays.hpp"
#include "calls.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/draw_triangles.hpp>

#include <memory>

namespace frusta::python {
namespace {

using CameraIn = std::variant<const Projector*, const CalibratedCamera*>;
using FacesIn = Dense<const std::uint32_t>;

CameraRef either_camera(const CameraIn& camera) {
    return std::visit([](const auto* held) { return CameraRef(*held); }, camera);
}

Mesh mesh_of_faces(const PointsIn& vertices, const FacesIn& faces) {
    return {positions(vertices), Indices(faces.data(), faces.size())};
}

void draw_faces(const CameraIn& camera, const PointsIn& vertices, const FacesIn& faces,
                PointImage& image, std::uint8_t cull, std::uint8_t front, std::size_t first_index) {
    const Mesh mesh = mesh_of_faces(vertices, faces);
    const std::size_t floats = scratch_size(mesh);
    const std::unique_ptr<float[]> scratch(new float[floats]); // A vector would write to all of it.
    checked(draw_triangles(either_camera(camera), mesh, {scratch.get(), floats}, image,
                           {Cull{cull}, Winding{front}, first_index}));
}

/// `weights` has three floats for each pixel. Either output may be empty, which skips it.
void weigh_faces(const CameraIn& camera, const PointsIn& vertices, const FacesIn& faces,
                 const PointImage& image, std::size_t first_index, const Dense<float>& weights,
                 const Dense<std::uint32_t>& triangles) {
    WeightRows rows;
    if (weights.size() != 0) {
        const auto [first, second, third] = Points::packed(weights.data(), weights.size() / 3);
        rows = {.weights = {first, second, third}};
    }
    if (triangles.size() != 0) {
        rows.triangle = span(triangles);
    }
    checked(triangle_weights(either_camera(camera), mesh_of_faces(vertices, faces), image, rows,
                             first_index));
}

} // namespace

void bind_mesh_images(nb::module_& core) {
    core.def("draw_triangles", draw_faces, without_gil);
    core.def("triangle_weights", weigh_faces, without_gil);
}

} // namespace frusta::python
