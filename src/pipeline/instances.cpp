#include <frusta/instances.hpp>

#include "kernels/reference/compose.hpp"
#include "pipeline/access.hpp"
#include "pipeline/checks.hpp"
#include "pipeline/mapping.hpp"
#include "pipeline/project.hpp"
#include "pipeline/runner.hpp"
#include "pipeline/tasks.hpp"

#include <bit>

namespace frusta {
namespace {

using namespace detail;
using kernels::reference::model_at;

kernels::Matrices matrices_of(const ModelMatrices& models) {
    const Strided<const float>& view = Access::view(models);
    return {reinterpret_cast<const std::byte*>(view.data()), view.stride_bytes(),
            Access::rows(models), Access::row_major(models)};
}

/// Every product must be finite before any is used. One scan bounds them all; only if that bound
/// is too large is each product worked out.
Error check_products(const Projector& projector, const kernels::Matrices& models,
                     std::size_t count) {
    const kernels::Table& table = *Access::runner(projector).table;
    const std::size_t floats = 4 * models.rows;
    const std::size_t run = models.stride == floats * sizeof(float) ? count : 1;
    auto largest = std::bit_cast<std::uint32_t>(1.0f);
    for (std::size_t i = 0; i < count; i += run) {
        largest = std::max(largest,
                           table.largest_magnitude(models.first + i * models.stride, run * floats));
    }
    double sum = 0;
    for (std::size_t i = 0; i < 16; ++i) {
        sum += std::abs(projector.matrix().data()[i]);
    }
    if (sum * std::bit_cast<float>(largest) < 0x1p127) {
        return Error::none;
    }
    for (std::size_t i = 0; i < count; ++i) {
        FRUSTA_CHECK(projector.with_model(model_at(models, i)).error());
    }
    return Error::none;
}

static_assert(kernels::RepeatedMesh::most <= block_size, "An instance must fit in a Sink's block");

void load_repeated(const Source& source, kernels::RepeatedMesh& mesh) {
    const std::size_t vertices = mesh.vertices = source.size();
    source.load({0, vertices}, {mesh.planes[0], mesh.planes[1], mesh.planes[2], nullptr});
    std::fill_n(mesh.repetition, vertices, 0);
    for (std::size_t i = 0; i < kernels::widest; ++i) {
        for (float* plane : mesh.planes) {
            plane[vertices + i] = plane[i];
        }
        mesh.repetition[vertices + i] = mesh.repetition[i] + 1;
    }
}

/// Calls `body(run)` for each run of at most `longest` matrices that have one shape.
template <class Body>
void for_each_run(const kernels::Composed& composed, std::size_t count, std::size_t longest,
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
    Job(const Projector& projector, const Positions& mesh, const kernels::Matrices& models,
        const ScreenPoints& out, const Strided<Summary>& summaries)
        : projector_(projector), table_(*Access::runner(projector).table), mesh_(mesh),
          models_(models), out_(out), summaries_(summaries),
          summarize_(summaries.wanted() ? Summarize::always : Summarize::if_flags_wanted) {}

    /// Small meshes: the mesh is loaded once, and matrices are composed a register at a time.
    Summary in_groups(Range instances) const {
        kernels::RepeatedMesh mesh;
        load_repeated(Source(table_, mesh_), mesh);
        const std::size_t vertices = mesh.vertices;
        const kernels::Adaptation adaptation =
            adaptation_of(projector_.viewport(), projector_.conventions());
        kernels::Projection projection = Access::projection(projector_);
        kernels::Composed composed = {};
        ScreenSink sink(table_, out_, summarize_);
        StagedOutput summaries(summaries_);
        const std::size_t longest =
            sink.is_direct() ? kernels::Composed::most : block_size / vertices;

        Summary total;
        for_each_piece(instances, kernels::Composed::most, [&](Range group) {
            kernels::Matrices models = models_;
            models.first += group.first * models.stride;
            table_.compose(projector_.matrix().data(), adaptation, models, group.count, composed);
            for_each_run(composed, group.count, longest, [&](Range run) {
                projection.shape = static_cast<kernels::Shape>(composed.shapes[run.first]);
                const std::size_t first = group.first + run.first;
                const Range written = {first * vertices, run.count * vertices};
                const kernels::ScreenArrays out = sink.at(written.first);
                total =
                    merge(total, table_.project_instances(projection, {&mesh, &composed, run.first},
                                                          written.count, out));
                if (summaries_.wanted()) {
                    table_.summarize(out.flags, vertices, run.count, summaries.at(first));
                    summaries.flush({first, run.count});
                }
                sink.flush(written);
            });
        });
        return total;
    }

    /// Large meshes and doubles: each instance is an ordinary projection.
    Summary one_by_one(Range instances, const Runner& runner) const {
        Summary total;
        for (std::size_t i = instances.first; i < instances.end(); ++i) {
            const Projector moved = projector_.with_model(model_at(models_, i)).value();
            const ScreenPoints part = out_.slice(i * mesh_.size(), mesh_.size());
            total = merge(total,
                          record(i, project_all(runner, feed_of(moved, mesh_), part, summarize_)));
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
    const kernels::Table& table_;
    const Positions& mesh_;
    kernels::Matrices models_;
    const ScreenPoints& out_;
    Strided<Summary> summaries_;
    Summarize summarize_;
};

} // namespace

Result<Summary> project_instances(const Projector& projector, const Positions& mesh,
                                  const ModelMatrices& models, const ScreenPoints& out,
                                  const Strided<Summary>& summaries) noexcept {
    const Runner& runner = Access::runner(projector);
    const std::size_t vertices = mesh.size();
    const std::size_t count = models.size();
    FRUSTA_CHECK(check_positions(*runner.table, mesh));
    FRUSTA_CHECK(check_input(Access::view(models), 4 * Access::rows(models) * sizeof(float)));
    FRUSTA_CHECK(unless(count == 0 || vertices <= PTRDIFF_MAX / count, Error::size_overflow));
    FRUSTA_CHECK(
        first_error(check_screen_points(count * vertices, out), check_outputs(count, summaries)));
    FRUSTA_CHECK(check_products(projector, matrices_of(models), count));

    const Job job(projector, mesh, matrices_of(models), out, summaries);
    const Tasks tasks(runner.options.parallel, count, vertices);
    Summary total;
    if (vertices != 0 && vertices <= kernels::RepeatedMesh::most &&
        mesh.format() != Format::float64) {
        total = tasks.summarize([&](Range instances) { return job.in_groups(instances); });
    } else {
        // Streaming depends on the size of the whole job, and threads go to the longer loop.
        Runner each = runner;
        const bool stream = should_stream(runner, count * vertices, 3 * sizeof(float));
        each.options.streaming = stream ? Streaming::always : Streaming::never;
        if (Tasks(runner.options.parallel, vertices).count() >= tasks.count()) {
            total = job.one_by_one({0, count}, each);
        } else {
            each.options.parallel = {};
            total =
                tasks.summarize([&](Range instances) { return job.one_by_one(instances, each); });
        }
    }
    return out.flags.wanted() || summaries.wanted() ? total : Summary::unknown();
}

} // namespace frusta
