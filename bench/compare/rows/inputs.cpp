// The rows whose vertices are not simply an array of floats.
#include "compare/arena.hpp"
#include "peers/inputs/job.hpp"

#include <algorithm>

namespace bench {
namespace {

/// `in` holds the arena's points, and `job` lacks only its camera and outputs.
template <class InputJob>
void project_input(Trial& trial, Arena& arena, const frusta::Positions& in, InputJob& job,
                   const std::string& variant = "") {
    const frusta::ScreenPoints out = arena.output(Layout::planar);
    job.camera = peer_camera();
    job.out[0] = out.x.data();
    job.out[1] = out.y.data();
    job.out[2] = out.depth.data();
    job.count = in.size();
    std::vector all = {arena.project("frusta", Role::subject, make_projector(trial.options()), in,
                                     Layout::planar)};
    trial.add_peers(all, arena.outputs(Layout::planar, arena.projection()), job);
    trial.run(16 * kibi, all, variant);
}

void doubles(Trial& trial) {
    Arena arena(make_cloud(trial.size(16 * kibi)));
    const Buffer<float> floats = interleave(arena.points(), 3);
    const Buffer<double> wide(floats.size(), Use::input);
    std::copy(floats.begin(), floats.end(), wide.begin());
    DoublesJob job = {};
    const frusta::Mat4 matrix = camera_matrix();
    const frusta::Mat4 to_window = viewport_matrix() * matrix;
    std::copy_n(matrix.data(), 16, job.to_clip);
    std::copy_n(to_window.data(), 16, job.to_window);
    job.in = wide.data();
    project_input(trial, arena, frusta::Positions::packed_doubles(job.in, arena.points().size()),
                  job);
}

void subset(Trial& trial) {
    for (const std::size_t stored : {16 * kibi, 256 * kibi}) {
        const frusta::VertexStore store = make_cloud(trial.size(stored));
        const Buffer<std::uint32_t> indices = make_indices(trial.size(16 * kibi), store.size());
        const frusta::Positions chosen = store.subset({indices.data(), indices.size()});
        Arena arena(frusta::VertexStore::create(chosen).value());
        SubsetJob job = {
            {}, {store.x().data(), store.y().data(), store.z().data()}, indices.data(), {}, 0};
        project_input(trial, arena, chosen, job, "of " + spell(stored));
    }
}

void formats(Trial& trial) {
    using frusta::Format;
    Arena arena(make_cloud(trial.size(16 * mebi)));
    const std::pair<const char*, Quantized> encodings[] = {
        {"float16, 8 bytes", quantize(arena.points(), Format::float16, 4)},
        {"snorm16, 8 bytes", quantize(arena.points(), Format::snorm16, 4)},
        {"int16, 6 bytes", quantize(arena.points(), Format::int16, 3)}};
    const frusta::Projector projector = make_projector(trial.options());
    std::vector all = {
        arena.project("planar floats", Role::baseline, projector, arena.points(), Layout::planar)};
    for (const auto& [name, encoded] : encodings) {
        all.push_back(
            arena.project(name, Role::subject, projector, encoded.positions, Layout::planar));
    }
    trial.run(16 * mebi, all);
}

const RowFamily input_rows(22, {{"doubles", "packed doubles in", doubles, 0.7, 1.3},
                                {"subset", "random indices into a store", subset, 0.85, 1.2},
                                {"formats", "16-bit vertices, against planar floats", formats, 0.78,
                                 1.2, Role::baseline}});

} // namespace
} // namespace bench
