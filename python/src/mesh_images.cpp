// Meshes and lists of draws into a PointImage, and each pixel's weights in its triangle.
#include "meshes.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/draw_triangles.hpp>
#include <frusta/triangle_setup.hpp>

#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <memory>

namespace frusta::python {
namespace {

using CameraIn = std::variant<const Projector*, const CalibratedCamera*>;
using MeshIn = std::pair<PointsIn, FacesIn>;
using DrawsIn = std::tuple<const MeshList<Mesh>*, MeshNumbers, MatricesIn>;
using SurfaceIn = std::variant<MeshIn, DrawsIn>;

CameraRef either_camera(const CameraIn& camera) {
    return std::visit([](const auto* held) { return CameraRef(*held); }, camera);
}

MeshList<Mesh> list_meshes(const std::vector<MeshIn>& arrays) {
    MeshList<Mesh> list;
    list.meshes.reserve(arrays.size());
    for (const auto& [vertices, faces] : arrays) {
        list.meshes.push_back(mesh_of_faces(vertices, faces));
    }
    return list;
}

/// Calls `use` with the Mesh or the Draws, and checks its result.
template <class Use>
void with_surface(const SurfaceIn& surface, const Use& use) {
    if (const auto* mesh = std::get_if<MeshIn>(&surface)) {
        checked(use(mesh_of_faces(mesh->first, mesh->second)));
    } else {
        const auto& [list, mesh_of, models] = std::get<DrawsIn>(surface);
        checked(use(list->draws(mesh_of, models)));
    }
}

void draw_faces(const CameraIn& camera, const SurfaceIn& surface, PointImage& image,
                std::uint8_t cull, std::uint8_t front, std::size_t first_index) {
    with_surface(surface, [&](const auto& each) {
        const std::size_t floats = scratch_size(each);
        // Not a vector, which would write to all of it.
        const std::unique_ptr<float[]> scratch(new float[floats]);
        return draw_triangles(either_camera(camera), each, {scratch.get(), floats}, image,
                              {Cull{cull}, Winding{front}, first_index});
    });
}

/// `weights` has three floats for each pixel.
void weigh_faces(const CameraIn& camera, const SurfaceIn& surface, const PointImage& image,
                 std::size_t first_index, const PointsOut& weights) {
    const Points parts = points(weights);
    with_surface(surface, [&](const auto& each) {
        return triangle_weights(either_camera(camera), each, image,
                                {.weights = {parts.x, parts.y, parts.z}}, first_index);
    });
}

} // namespace

void bind_mesh_images(nb::module_& core) {
    nb::class_<MeshList<Mesh>>(core, "SurfaceList")
        .def_static("create", list_meshes, nb::keep_alive<0, 1>());
    core.def("draw_triangles", draw_faces, without_gil);
    core.def("triangle_weights", weigh_faces, without_gil);
}

} // namespace frusta::python
