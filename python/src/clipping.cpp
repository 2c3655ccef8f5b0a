// Triangles and lines. Clipped ones are written as bytes, which _clipping.py reads as records.
#include "arrays.hpp"
#include "calls.hpp"

#include <frusta/depth_order.hpp>
#include <frusta/lines.hpp>
#include <frusta/triangles.hpp>

#include <nanobind/stl/tuple.h>

#include <cstddef>
#include <memory>

namespace frusta::python {
namespace {

// The layouts that _clipping.py describes.
static_assert(sizeof(ScreenVertex) == 28 && offsetof(ScreenVertex, weights) == 16);
static_assert(sizeof(ScreenTriangle) == 92 && offsetof(ScreenTriangle, front_facing) == 88);
static_assert(sizeof(ScreenLine) == 60 && offsetof(ScreenLine, source) == 56);

using Corners = Dense<const std::uint32_t>;
using Bytes = Dense<std::uint8_t>;
/// Cull, Winding, the guard band and depth clamping.
using TriangleCodes = std::tuple<std::uint8_t, std::uint8_t, double, bool>;

TriangleOptions triangle_options(const TriangleCodes& codes) {
    const auto& [cull, front, guard_band, depth_clamp] = codes;
    return {Cull{cull}, Winding{front}, guard_band, depth_clamp};
}

/// A mesh, with the scratch memory that calls on it need.
class MeshAtWork {
public:
    MeshAtWork(const PointsIn& vertices, const Corners& corners)
        : mesh_{positions(vertices), Indices(corners.data(), corners.size())},
          scratch_(new float[scratch_size(mesh_)]) {}

    const Mesh& mesh() const { return mesh_; }
    std::span<float> scratch() const { return {scratch_.get(), scratch_size(mesh_)}; }

private:
    Mesh mesh_;
    std::unique_ptr<float[]> scratch_; // Not a vector, which would write to all of it.
};

template <class Record>
std::span<Record> records(const Bytes& bytes) {
    return {reinterpret_cast<Record*>(bytes.data()), bytes.size() / sizeof(Record)};
}

std::size_t keep_triangles(const Projector& projector, const PointsIn& vertices,
                           const Corners& corners, const TriangleCodes& codes,
                           const Dense<std::uint32_t>& kept) {
    const MeshAtWork work(vertices, corners);
    return checked(cull_triangles(projector, work.mesh(), work.scratch(), span(kept),
                                  triangle_options(codes)));
}

std::size_t words_to_sort(const PointsIn& vertices, const Corners& corners) {
    return sort_scratch_size(Mesh{positions(vertices), Indices(corners.data(), corners.size())});
}

std::size_t sort_triangles(const Projector& projector, const PointsIn& vertices,
                           const Corners& corners, bool back_to_front, const TriangleCodes& codes,
                           const Dense<std::uint32_t>& scratch, const Dense<std::uint32_t>& order) {
    const Mesh mesh = {positions(vertices), Indices(corners.data(), corners.size())};
    const TriangleOptions faces = triangle_options(codes);
    return checked(sort_by_depth(projector, mesh, span(scratch), span(order),
                                 {back_to_front, faces.cull, faces.front}));
}

std::size_t count_triangles(const Projector& projector, const PointsIn& vertices,
                            const Corners& corners, const TriangleCodes& codes) {
    const MeshAtWork work(vertices, corners);
    return checked(
        count_clipped_triangles(projector, work.mesh(), work.scratch(), triangle_options(codes)));
}

std::size_t write_triangles(const Projector& projector, const PointsIn& vertices,
                            const Corners& corners, const TriangleCodes& codes, const Bytes& out) {
    const MeshAtWork work(vertices, corners);
    return checked(clip_triangles(projector, work.mesh(), work.scratch(),
                                  records<ScreenTriangle>(out), triangle_options(codes)));
}

std::size_t write_lines(const Projector& projector, const PointsIn& vertices, const Corners& ends,
                        double guard_band, bool depth_clamp, const Bytes& out) {
    const MeshAtWork work(vertices, ends);
    return checked(clip_lines(projector, work.mesh(), work.scratch(), records<ScreenLine>(out),
                              {guard_band, depth_clamp}));
}

} // namespace

void bind_clipping(nb::module_& core) {
    core.def("cull_triangles", keep_triangles, without_gil);
    core.def("triangle_sort_scratch_size", words_to_sort);
    core.def("sort_triangles", sort_triangles, without_gil);
    core.def("count_clipped_triangles", count_triangles, without_gil);
    core.def("clip_triangles", write_triangles, without_gil);
    core.def("clip_lines", write_lines, without_gil);
}

} // namespace frusta::python
