// Lists of draws.
#include "arrays.hpp"
#include "calls.hpp"
#include "values.hpp"

#include <frusta/draws.hpp>

#include <nanobind/stl/vector.h>

namespace frusta::python {
namespace {

/// Made once, so that a frame need not read thousands of arrays again. Python keeps those alive.
struct MeshList {
    std::vector<Positions> views;

    static MeshList create(const std::vector<PointsIn>& meshes) {
        MeshList list;
        list.views.reserve(meshes.size());
        for (const PointsIn& array : meshes) {
            list.views.push_back(positions(array));
        }
        return list;
    }
};

using MeshNumbers = Dense<const std::uint32_t>;

Draws draws_of(const MeshList& meshes, const MeshNumbers& mesh_of, const MatricesIn& models) {
    return {meshes.views, span(mesh_of), matrices(models)};
}

void project_listed(const MeshList& meshes, const MeshNumbers& mesh_of, const MatricesIn& models,
                    const Projector& projector, const Column<float>& x, const Column<float>& y,
                    const Column<float>& depth, const Column<std::uint8_t>& flags) {
    checked(project_draws(projector, draws_of(meshes, mesh_of, models),
                          {strided(x), strided(y), strided(depth), {}, strided(flags)}));
}

void move_listed_to_clip(const MeshList& meshes, const MeshNumbers& mesh_of,
                         const MatricesIn& models, const Numbers<16>& matrix, const PointsOut& out,
                         std::size_t threads) {
    checked(transform_draws_to_clip(mat4(matrix), draws_of(meshes, mesh_of, models),
                                    clip_points(out), {}, on_threads(threads)));
}

void turn_listed_normals(const MeshList& meshes, const MeshNumbers& mesh_of,
                         const MatricesIn& models, const Numbers<16>& matrix, const PointsOut& out,
                         bool normalize, std::size_t threads) {
    checked(transform_draw_normals(mat4(matrix), draws_of(meshes, mesh_of, models), points(out),
                                   normalize ? Normalize::yes : Normalize::no,
                                   on_threads(threads)));
}

} // namespace

void bind_draws(nb::module_& core) {
    nb::class_<MeshList>(core, "MeshList")
        .def_static("create", MeshList::create, nb::keep_alive<0, 1>())
        .def("project", project_listed, without_gil)
        .def("to_clip", move_listed_to_clip, without_gil)
        .def("turn_normals", turn_listed_normals, without_gil);
}

} // namespace frusta::python
