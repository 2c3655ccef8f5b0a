// Points moved by one matrix, or by a skin.
#include "arrays.hpp"
#include "calls.hpp"
#include "values.hpp"

#include <frusta/skin.hpp>
#include <frusta/transform.hpp>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>

namespace frusta::python {
namespace {

void move_points(const Numbers<16>& matrix, const PointsIn& source, const WorldOut& out,
                 std::size_t threads) {
    write_world(out, [&](const auto& to) {
        return transform(mat4(matrix), positions(source), to, on_threads(threads));
    });
}

void move_to_clip(const Numbers<16>& matrix, const PointsIn& source, const PointsOut& out,
                  std::size_t threads) {
    checked(
        transform_to_clip(mat4(matrix), positions(source), clip_points(out), on_threads(threads)));
}

template <auto Turn>
void turn(const Numbers<16>& matrix, const PointsIn& source, const PointsOut& out, bool normalize,
          std::size_t threads) {
    checked(Turn(mat4(matrix), positions(source), points(out),
                 normalize ? Normalize::yes : Normalize::no, on_threads(threads)));
}

/// Rest vectors, and room for the posed ones.
using Attribute = std::optional<std::tuple<PointsIn, PointsOut>>;

SkinnedAttribute skinned(const Attribute& attribute) {
    return attribute ? SkinnedAttribute{positions(std::get<0>(*attribute)),
                                        points(std::get<1>(*attribute))}
                     : SkinnedAttribute{};
}

/// `signs` are the tangents' fourth parts, which change in place.
void skin(const MatricesIn& poses, const Dense<const std::uint16_t>& joints,
          const Dense<const float>& weights,
          const std::tuple<Attribute, Attribute, Attribute>& attributes,
          const std::optional<Column<float>>& signs, bool normals_as_directions,
          std::size_t threads) {
    if (joints.size() != weights.size()) {
        throw Failure{Error::count_mismatch};
    }
    const auto influences =
        Influences::packed(joints.data(), weights.data(), joints.shape(0), joints.shape(1));
    const auto& [places, normals, tangents] = attributes;
    const TangentSigns w = signs ? TangentSigns{strided(*signs), strided(*signs)} : TangentSigns{};
    checked(skin_vertices(
        {matrices(poses), influences},
        {skinned(places), skinned(normals), skinned(tangents), w, normals_as_directions},
        on_threads(threads)));
}

} // namespace

void bind_transforms(nb::module_& core) {
    core.def("transform", move_points, without_gil);
    core.def("transform_to_clip", move_to_clip, without_gil);
    core.def("transform_directions", turn<transform_directions>, without_gil);
    core.def("transform_normals", turn<transform_normals>, without_gil);
    core.def("skin", skin, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg(), without_gil);
}

} // namespace frusta::python
