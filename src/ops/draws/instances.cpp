#include <frusta/instances.hpp>

#include "base/attributes.hpp"
#include "exec/tasks.hpp"
#include "math/mapping.hpp"
#include "ops/draws/draw_job.hpp"
#include "ops/project/project.hpp"

#include <algorithm>

namespace frusta {
namespace {

using namespace detail;

static_assert(RepeatedMesh::most <= block_size, "An instance must fit in a WriteStage's block");

void load_repeated(const LoadStage& loader, RepeatedMesh& mesh) {
    const std::size_t vertices = mesh.vertices = loader.size();
    loader.load({0, vertices}, {mesh.planes[0], mesh.planes[1], mesh.planes[2], nullptr});
    std::fill_n(mesh.repetition, vertices, 0);
    for (std::size_t i = 0; i < widest; ++i) {
        for (float* plane : mesh.planes) {
            plane[vertices + i] = plane[i];
        }
        mesh.repetition[vertices + i] = mesh.repetition[i] + 1;
    }
}

/// Calls `body(run)` for each run of at most `longest` matrices that have one shape.
template <class Body>
void for_each_run(const ComposedMatrices& composed, std::size_t count, std::size_t longest,
                  Body body) {
    const std::span shapes(composed.shapes, count);
    const bool alike = std::equal(shapes.begin() + 1, shapes.end(), shapes.begin());
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        const std::size_t limit = std::min(count, first + longest);
        end = alike ? limit : first + 1;
        while (end < limit && shapes[end] == shapes[first]) {
            ++end;
        }
        body(Range{first, end - first});
    }
}

/// Checked arguments.
struct InstanceJob {
    const Projector& projector;
    const Positions& mesh;
    const ModelMatrices& models;
    const ScreenPoints& out;
    const Strided<Summary>& summaries;

    Summarize summarize() const {
        return summaries.wanted() ? Summarize::always : Summarize::if_flags_wanted;
    }
    ClipConversion conversion() const {
        return conversion_of(projector.viewport(), projector.conventions());
    }
};

/// Many instances of a small mesh of floats, as one stream of vertices in which no lane is idle.
FRUSTA_NOINLINE Summary as_one_stream(const InstanceJob& job, Range instances) {
    const Options& options = job.projector.options();
    const auto& kernels = kernels_for<InstanceKernels>(options);
    RepeatedMesh mesh;
    load_repeated(LoadStage(options, job.mesh), mesh);
    const std::size_t vertices = mesh.vertices;
    const MatrixList models(job.models);
    const ClipConversion conversion = job.conversion();
    Projection projection = job.projector.internal_projection();
    GatheredMatrices gathered;
    ComposedMatrices composed = {};
    ScreenWriteStage writer(options, job.out, job.summarize());
    StagedOutput summaries(job.summaries);
    const std::size_t longest = writer.is_direct() ? ComposedMatrices::most : block_size / vertices;

    Summary total;
    static_assert(ComposedMatrices::most <= GatheredMatrices::most);
    for_each_piece(instances, ComposedMatrices::most, [&](Range group) {
        kernels.compose(job.projector.matrix().data(), conversion, models.from(group, gathered),
                        group.count, composed, nullptr);
        for_each_run(composed, group.count, longest, [&](Range run) {
            projection.shape = static_cast<Shape>(composed.shapes[run.first]);
            const std::size_t first = group.first + run.first;
            const Range written = {first * vertices, run.count * vertices};
            const ScreenArrays out = writer.at(written.first);
            total =
                merge(total, kernels.project_instances(projection, {&mesh, &composed, run.first},
                                                       written.count, out));
            if (job.summaries.wanted()) {
                kernels.summarize(out.flags, vertices, run.count, summaries.at(first));
                summaries.flush({first, run.count});
            }
            writer.flush(written);
        });
    });
    return total;
}

/// A small mesh in any format, decoded once to arrays of floats or of doubles.
class DecodedMesh {
public:
    static constexpr std::size_t most = 128;

    explicit DecodedMesh(const LoadStage& loader) {
        const auto& kernels = kernels_for<LoadKernels>(loader.options());
        const std::size_t count = loader.size();
        if (!loader.is_doubles()) {
            auto& [x, y, z] = planes_.floats;
            kernels.load(loader.vertices_from(0), count, {x, y, z, nullptr});
            mesh_ = {{x, y, z}, sizeof(float), count};
            return;
        }
        auto& [x, y, z] = planes_.doubles;
        kernels.load_doubles(loader.vertices_from(0), count, {x, y, z});
        for (std::size_t i = count; i < widest; ++i) {
            x[i] = x[i - 1];
            y[i] = y[i - 1];
            z[i] = z[i - 1];
        }
        mesh_ = {{x, y, z}, sizeof(double), count};
    }

    const SmallMesh& mesh() const { return mesh_; }

private:
    union alignas(cache_line) {
        float floats[3][most];
        double doubles[3][most];
    } planes_;
    SmallMesh mesh_;
};

FRUSTA_NOINLINE Summary as_draws(const InstanceJob& job) {
    const Options& options = job.projector.options();
    const std::size_t vertices = job.mesh.size();
    const std::size_t total = vertices * job.models.size();
    const std::uint32_t only_mesh = 0;
    const DrawList list({{&job.mesh, 1}, {&only_mesh, job.models.size(), 0}, job.models});
    const ScreenPoints& out = job.out;
    const OutputLayout layout(options, {out.x, out.y, out.depth, out.inv_w}, out.flags,
                              job.summarize());
    DrawJob draws = {.options = options,
                     .list = list,
                     .vertices = total,
                     .matrix = job.projector.matrix(),
                     .conversion = job.conversion(),
                     .viewport = job.projector.internal_projection(),
                     .out = layout,
                     .each = {.summaries = job.summaries},
                     .single = project_range};
    const auto share_of = [&](Range part) {
        return DrawShare{part, part.first / vertices, part.first % vertices, part.end() == total};
    };
    if (vertices == 0 || vertices > DecodedMesh::most || is_run_of_floats(job.mesh)) {
        return draws.run(share_of);
    }
    const DecodedMesh decoded(LoadStage(options, job.mesh));
    draws.every_mesh = &decoded.mesh();
    return draws.run(share_of);
}

} // namespace

Result<Summary> project_instances(const Projector& projector, const Positions& mesh,
                                  const ModelMatrices& models, const ScreenPoints& out,
                                  const Strided<Summary>& summaries) noexcept {
    const Options& options = projector.options();
    const std::size_t vertices = mesh.size();
    const std::size_t count = models.size();
    FRUSTA_CHECK(check_positions(options, mesh));
    FRUSTA_CHECK(check_matrices(options, models));
    FRUSTA_CHECK(unless(count == 0 || vertices <= PTRDIFF_MAX / count, Error::size_overflow));
    FRUSTA_CHECK(check_screen_points(count * vertices, out), check_outputs(count, summaries));

    // A few instances do not repay setting the stream up, unless each would leave lanes idle.
    const bool worth_a_stream = count >= 32 || vertices < widest;
    const InstanceJob job = {projector, mesh, models, out, summaries};
    const Summary total =
        worth_a_stream && vertices != 0 && vertices <= RepeatedMesh::most &&
                !is_doubles(mesh.format())
            ? Tasks(options.parallel, count, vertices).summarize([&](Range instances) {
                  return as_one_stream(job, instances);
              })
            : as_draws(job);
    return out.flags.wanted() || summaries.wanted() ? total : Summary::unknown();
}

} // namespace frusta
