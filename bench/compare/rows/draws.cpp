// The rows that project a frame's list of draws.
#include "compare/arena.hpp"
#include "compare/oracle.hpp"
#include "peers/draws/job.hpp"

#include <frusta/draws.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace bench {
namespace {

/// Every draw has a mesh of its own, in memory from `malloc`.
struct DrawnFrame {
    /// Sizes are spread evenly, or with `mostly_small` their logarithms are.
    DrawnFrame(std::size_t draws, std::size_t least, std::size_t most, bool mostly_small)
        : shape(make_small_mesh(most)), models(make_models(draws)), mesh_of(draws) {
        const Buffer<float> packed = interleave(shape, 3);
        for (const std::uint32_t dice : make_indices(draws, most - least + 1)) {
            const double share = dice / static_cast<double>(most - least);
            const double range = static_cast<double>(most) / static_cast<double>(least);
            const std::size_t count =
                mostly_small
                    ? static_cast<std::size_t>(static_cast<double>(least) * std::pow(range, share))
                    : least + dice;
            const float* const first =
                buffers.emplace_back(packed.data(), packed.data() + 3 * count).data();
            meshes.push_back({first, count});
            positions.push_back(frusta::Positions::packed(first, count));
            vertices += count;
        }
        std::iota(mesh_of.begin(), mesh_of.end(), 0U);
    }

    void check(const frusta::ScreenPoints& out, std::size_t written) {
        if (written != vertices) {
            throw std::runtime_error("wrong count of vertices");
        }
        for (std::size_t i = 0, first = 0; i < meshes.size(); first += meshes[i++].count) {
            check_points(camera_matrix() * frusta::Mat4::from_column_major(&models[16 * i]),
                         frusta::VertexStore::create(positions[i]).value(),
                         out.slice(first, meshes[i].count));
        }
    }

    frusta::VertexStore shape;
    Buffer<float> models;
    std::vector<std::uint32_t> mesh_of;
    std::vector<std::vector<float>> buffers;
    std::vector<PackedMesh> meshes;
    std::vector<frusta::Positions> positions;
    std::size_t vertices = 0;
};

template <Layout Out>
void draws_case(Trial& trial, std::size_t nominal, DrawnFrame& frame) {
    const std::size_t count = frame.meshes.size();
    Arena arena(make_small_mesh(1), frame.vertices);
    const frusta::ScreenPoints out = arena.output(Out);
    const Outputs outputs =
        arena.outputs(Out, [&](Layout, std::size_t written) { frame.check(out, written); });
    const frusta::Projector projector = make_projector(trial.options());
    const frusta::Draws draws = {
        frame.positions, frame.mesh_of,
        frusta::ModelMatrices::column_major_4x4(frame.models.data(), count)};
    std::vector all = {contender("frusta", Role::subject, outputs,
                                 [&] { return project_draws(projector, draws, out).value(); })};
    all.push_back(contender("with_model and project", Role::aside, outputs, [&] {
        std::size_t first = 0;
        for (std::size_t i = 0; i < count; first += frame.meshes[i++].count) {
            projector.with_model(frusta::Mat4::from_column_major(&frame.models[16 * i]))
                ->project(frame.positions[i], out.slice(first, frame.meshes[i].count))
                .value();
        }
        return first;
    }));
    trial.add_peers(all, outputs,
                    DrawsJob<Out>{peer_camera(),
                                  frame.meshes.data(),
                                  frame.mesh_of.data(),
                                  frame.models.data(),
                                  count,
                                  {out.x.data(), out.y.data(), out.depth.data()}});
    trial.run(nominal, all, Out == Layout::planar ? "to arrays" : "to triples");
}

template <std::size_t Draws, std::size_t MostVertices>
void draws_row(Trial& trial) {
    DrawnFrame frame(trial.effort() == Effort::check ? 101 : Draws, 8, MostVertices,
                     MostVertices > 64);
    draws_case<Layout::planar>(trial, Draws, frame);
    draws_case<Layout::packed>(trial, Draws, frame);
}

const RowFamily draw_rows(25, {{"draws-small", "draws of 8 to 64 packed vertices",
                                draws_row<2000, 64>, 1.7, 3, Role::usual},
                               {"draws", "draws of 8 to 2,000, most of them small",
                                draws_row<5000, 2000>, 1, 1.7}});

} // namespace
} // namespace bench
