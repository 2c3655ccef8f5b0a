// Lists of draws.
#include "meshes.hpp"
#include "values.hpp"

#include <nanobind/stl/vector.h>

namespace frusta::python {
namespace {

using VertexLists = MeshList<Positions>;

VertexLists list_vertices(const std::vector<PointsIn>& arrays) {
    VertexLists list;
    list.meshes.reserve(arrays.size());
    for (const PointsIn& array : arrays) {
        list.meshes.push_back(positions(array));
    }
    return list;
}

void project_listed(const VertexLists& meshes, const MeshNumbers& mesh_of, const MatricesIn& models,
                    const Projector& projector, const Column<float>& x, const Column<float>& y,
                    const Column<float>& depth, const Column<std::uint8_t>& flags) {
    checked(project_draws(projector, meshes.draws(mesh_of, models),
                          {strided(x), strided(y), strided(depth), {}, strided(flags)}));
}

void move_listed_to_clip(const VertexLists& meshes, const MeshNumbers& mesh_of,
                         const MatricesIn& models, const Numbers<16>& matrix, const PointsOut& out,
                         std::size_t threads) {
    checked(transform_draws_to_clip(mat4(matrix), meshes.draws(mesh_of, models), clip_points(out),
                                    {}, on_threads(threads)));
}

void turn_listed_normals(const VertexLists& meshes, const MeshNumbers& mesh_of,
                         const MatricesIn& models, const Numbers<16>& matrix, const PointsOut& out,
                         bool normalize, std::size_t threads) {
    checked(transform_draw_normals(mat4(matrix), meshes.draws(mesh_of, models), points(out),
                                   normalize ? Normalize::yes : Normalize::no,
                                   on_threads(threads)));
}

} // namespace

void bind_draws(nb::module_& core) {
    nb::class_<VertexLists>(core, "MeshList")
        .def_static("create", list_vertices, nb::keep_alive<0, 1>())
        .def("project", project_listed, without_gil)
        .def("to_clip", move_listed_to_clip, without_gil)
        .def("turn_normals", turn_listed_normals, without_gil);
}

} // namespace frusta::python
