// Triangles and lines. Clipped ones are written as bytes, which _clipping.py reads as records.
#include "meshes.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/depth_order.hpp>
#include <frusta/lines.hpp>
#include <frusta/triangles.hpp>

#include <nanobind/stl/tuple.h>

#include <cstddef>
#include <memory>
#include <vector>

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
        : mesh_(mesh_of_faces(vertices, corners)), scratch_(new float[scratch_size(mesh_)]) {}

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
    return sort_scratch_size(mesh_of_faces(vertices, corners));
}

std::size_t sort_triangles(const Projector& projector, const PointsIn& vertices,
                           const Corners& corners, bool back_to_front, const TriangleCodes& codes,
                           const Dense<std::uint32_t>& scratch, const Dense<std::uint32_t>& order) {
    const Mesh mesh = mesh_of_faces(vertices, corners);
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

/// Their number is not known beforehand, so this gathers them in one pass, or on threads in two.
nb::bytes trace_lines(const CalibratedCamera& camera, const PointsIn& vertices, const Corners& ends,
                      double guard_band, double tolerance, bool on_one_thread) {
    const Mesh mesh = mesh_of_faces(vertices, ends);
    const LineOptions options = {.guard_band = guard_band, .tolerance = tolerance};
    std::vector<ScreenLine> lines;
    if (const ReleasedGil released; on_one_thread) {
        std::vector<ScreenLine> piece(256);
        bool out_of_memory = false;
        const auto gather = [&](std::size_t count) {
            try {
                lines.insert(lines.end(), piece.data(), piece.data() + count);
            } catch (const std::bad_alloc&) {
                out_of_memory = true;
            }
            return !out_of_memory;
        };
        checked(clip_lines_in_pieces(camera, mesh, {}, piece, gather, options));
        if (out_of_memory) {
            throw Failure{Error::out_of_memory};
        }
    } else {
        lines.resize(checked(count_clipped_lines(camera, mesh, {}, options)));
        lines.resize(checked(clip_lines(camera, mesh, {}, lines, options)));
    }
    return nb::bytes(lines.data(), lines.size() * sizeof(ScreenLine));
}

} // namespace

void bind_clipping(nb::module_& core) {
    core.def("cull_triangles", keep_triangles, without_gil);
    core.def("triangle_sort_scratch_size", words_to_sort);
    core.def("sort_triangles", sort_triangles, without_gil);
    core.def("count_clipped_triangles", count_triangles, without_gil);
    core.def("clip_triangles", write_triangles, without_gil);
    core.def("clip_lines", write_lines, without_gil);
    core.def("trace_lines", trace_lines);
}

} // namespace frusta::python
