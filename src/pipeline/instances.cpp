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

class Job {
public:
    Job(const Projector& projector, const Positions& mesh, const kernels::Matrices& models,
        const ScreenPoints& out, const Strided<Summary>& summaries)
        : projector_(projector), table_(*Access::runner(projector).table), mesh_(mesh),
          models_(models), out_(out), summaries_(summaries),
          summarize_(summaries.wanted() ? Summarize::always : Summarize::if_flags_wanted) {}

    /// Small meshes: the mesh is loaded once, and matrices are composed a register at a time.
    Summary in_groups(Range instances) const {
        constexpr std::size_t largest_group = kernels::Composed::most;
        const std::size_t vertices = mesh_.size();
        Block block;
        const kernels::Arrays mesh = Source(table_, mesh_).floats({0, vertices}, block);
        const kernels::Adaptation adaptation =
            adaptation_of(projector_.viewport(), projector_.conventions());

        ScreenSink sink(table_, out_, summarize_);
        const std::size_t group_size =
            sink.is_direct() ? largest_group : std::min(largest_group, block_size / vertices);
        kernels::Composed composed;
        Summary summaries[largest_group];
        Summary total;
        for_each_piece(instances, group_size, [&](Range group) {
            kernels::Matrices models = models_;
            models.first += group.first * models.stride;
            table_.compose(projector_.matrix().data(), adaptation, models, group.count, composed);
            const Range written = {group.first * vertices, group.count * vertices};
            table_.project_each(Access::projection(projector_), composed, group.count, mesh,
                                vertices, sink.at(written.first), summaries);
            sink.flush(written);
            for (std::size_t i = 0; sink.has_flags() && i < group.count; ++i) {
                total = merge(total, record(group.first + i, summaries[i]));
            }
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
    if (vertices != 0 && vertices <= block_size && mesh.format() != Format::float64) {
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
