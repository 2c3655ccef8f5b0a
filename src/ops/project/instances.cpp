#include <frusta/instances.hpp>

#include "base/checks.hpp"
#include "exec/streaming.hpp"
#include "exec/tasks.hpp"
#include "kernels/common/reference_memory.hpp"
#include "kernels/dispatch.hpp"
#include "kernels/instances/table.hpp"
#include "math/mapping.hpp"
#include "math/standard_clip.hpp"
#include "ops/project/project.hpp"

#include <algorithm>

namespace frusta {
namespace {

using namespace detail;
using reference::model_at;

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

class Job {
public:
    Job(const Projector& projector, const Positions& mesh, const Matrices& models,
        const ScreenPoints& out, const Strided<Summary>& summaries)
        : projector_(projector), options_(projector.options()),
          kernels_(kernels_for<InstanceKernels>(options_)), mesh_(mesh), models_(models), out_(out),
          summaries_(summaries),
          conversion_(conversion_of(projector.viewport(), projector.conventions())),
          summarize_(summaries.wanted() ? Summarize::always : Summarize::if_flags_wanted) {}

    /// Small meshes: the mesh is loaded once, and matrices are composed a register at a time.
    Summary in_groups(Range instances) const {
        RepeatedMesh mesh;
        load_repeated(LoadStage(options_, mesh_), mesh);
        const std::size_t vertices = mesh.vertices;
        Projection projection = projector_.internal_projection();
        ComposedMatrices composed = {};
        ScreenWriteStage writer(options_, out_, summarize_);
        StagedOutput summaries(summaries_);
        const std::size_t longest =
            writer.is_direct() ? ComposedMatrices::most : block_size / vertices;

        Summary total;
        for_each_piece(instances, ComposedMatrices::most, [&](Range group) {
            Matrices models = models_;
            models.first += group.first * models.stride;
            kernels_.compose(projector_.matrix().data(), conversion_, models, group.count,
                             composed);
            for_each_run(composed, group.count, longest, [&](Range run) {
                projection.shape = static_cast<Shape>(composed.shapes[run.first]);
                const std::size_t first = group.first + run.first;
                const Range written = {first * vertices, run.count * vertices};
                const ScreenArrays out = writer.at(written.first);
                total = merge(total,
                              kernels_.project_instances(projection, {&mesh, &composed, run.first},
                                                         written.count, out));
                if (summaries_.wanted()) {
                    kernels_.summarize(out.flags, vertices, run.count, summaries.at(first));
                    summaries.flush({first, run.count});
                }
                writer.flush(written);
            });
        });
        return total;
    }

    /// Large meshes and doubles: each instance is an ordinary projection.
    Summary one_by_one(Range instances, const Options& options) const {
        const LoadStage loader(options, mesh_);
        Projection projection = projector_.internal_projection();
        Summary total;
        for (std::size_t i = instances.first; i < instances.end(); ++i) {
            const Mat4 matrix = projector_.matrix() * model_at(models_, i);
            set_matrix(matrix, conversion_, projection); // If not finite, it makes all invalid.
            const ScreenPoints part = out_.slice(i * mesh_.size(), mesh_.size());
            total = merge(total,
                          record(i, project_all({loader, projection, matrix}, part, summarize_)));
        }
        return total;
    }

private:
    Summary record(std::size_t instance, Summary summary) const {
        if (summaries_.wanted()) {
            *element(summaries_, instance) = summary;
        }
        return summary;
    }

    const Projector& projector_;
    const Options& options_;
    const InstanceKernels& kernels_;
    const Positions& mesh_;
    Matrices models_;
    const ScreenPoints& out_;
    Strided<Summary> summaries_;
    ClipConversion conversion_;
    Summarize summarize_;
};

} // namespace

Result<Summary> project_instances(const Projector& projector, const Positions& mesh,
                                  const ModelMatrices& models, const ScreenPoints& out,
                                  const Strided<Summary>& summaries) noexcept {
    const Options& options = projector.options();
    const std::size_t vertices = mesh.size();
    const std::size_t count = models.size();
    FRUSTA_CHECK(check_positions(options, mesh));
    FRUSTA_CHECK(check_matrices(models));
    FRUSTA_CHECK(unless(count == 0 || vertices <= PTRDIFF_MAX / count, Error::size_overflow));
    FRUSTA_CHECK(check_screen_points(count * vertices, out), check_outputs(count, summaries));

    const Job job(projector, mesh, array_of(models), out, summaries);
    const Tasks tasks(options.parallel, count, vertices);
    Summary total;
    if (vertices != 0 && vertices <= RepeatedMesh::most && !is_doubles(mesh.format())) {
        total = tasks.summarize([&](Range instances) { return job.in_groups(instances); });
    } else {
        // Streaming depends on the size of the whole job, and threads go to the longer loop.
        Options each = options;
        const bool stream = should_stream(options, count * vertices, 3 * sizeof(float));
        each.streaming = stream ? Streaming::always : Streaming::never;
        if (Tasks(options.parallel, vertices).count() >= tasks.count()) {
            total = job.one_by_one({0, count}, each);
        } else {
            each.parallel = {};
            total =
                tasks.summarize([&](Range instances) { return job.one_by_one(instances, each); });
        }
    }
    return out.flags.wanted() || summaries.wanted() ? total : Summary::unknown();
}

} // namespace frusta
