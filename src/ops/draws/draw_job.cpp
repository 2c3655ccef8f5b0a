#include "ops/draws/draw_job.hpp"

#include "base/attributes.hpp"
#include "exec/streaming.hpp"
#include "exec/tasks.hpp"
#include "kernels/instances/reference_composed.hpp"
#include "math/standard_clip.hpp"

namespace frusta::detail {
namespace {

constexpr std::size_t draws_in_group = ComposedDoubles::most;

/// From here on, a draw repays a loop that is made for its layout, and that may stream.
constexpr std::size_t least_large_draw = 2048;

/// Whether the kernel for small draws reads these, as `mesh`.
bool is_small_mesh(const Positions& positions, SmallMesh& mesh) {
    const Buffer& in = positions.internal_buffer();
    mesh = {{in.first[0], in.first[1], in.first[2]}, in.stride, in.count};
    return is_run_of_floats(positions) && in.count < least_large_draw;
}

/// One task's walk through its share of a list.
class DrawWalk {
public:
    DrawWalk(const DrawJob& job, const DrawShare& share)
        : job_(job), kernels_(kernels_for<InstanceKernels>(job.options)), share_(share),
          out_(job.out.from(0)), at_(share.vertices.first) {}

    Summary run() {
        for (Range left = {share_.draw, job_.list.size() - share_.draw};
             left.count != 0 && share_.owns(at_);) {
            run_group(left.take(draws_in_group));
        }
        return total_;
    }

    /// Of this task's vertices of a draw that an earlier task started.
    Summary continued() const { return continued_; }

private:
    void run_group(Range draws) {
        const SmallMesh* const shared = job_.every_mesh;
        ComposedDoubles* const doubles =
            shared != nullptr && shared->stride == sizeof(double) ? &doubles_ : nullptr;
        kernels_.compose(job_.matrix.data(), job_.conversion,
                         job_.list.models().from(draws, gathered_), draws.count, composed_,
                         doubles);
        const std::size_t end = share_.vertices.end();
        const bool continues = draws.first == share_.draw && share_.skipped != 0;
        std::size_t i = 0;
        if (continues) {
            continued_ = run_single(draws.first, i++, share_.skipped);
        }
        while (i < draws.count && share_.owns(at_)) {
            const std::size_t first = i;
            std::size_t at = at_;
            for (; i < draws.count; ++i) {
                SmallMesh& mesh = meshes_[i];
                if (shared != nullptr) {
                    mesh = *shared;
                } else if (!is_small_mesh(job_.list.positions(draws.first + i, spare_), mesh)) {
                    break;
                }
                if (std::max(mesh.count, widest) > end - at) {
                    break;
                }
                starts_[i] = at;
                at += mesh.count;
            }
            if (i == first) {
                starts_[i] = at;
                summaries_[i] = run_single(draws.first + i, i, 0);
                ++i;
            } else {
                kernels_.project_draws(
                    job_.viewport,
                    {meshes_, &composed_, doubles, summaries_, job_.stays_in_clip_space}, first, i,
                    out_, at_);
                at_ = at;
            }
        }
        record(draws.first, continues ? 1 : 0, i);
    }

    /// Draw i of the group, from vertex `skipped` on and as far as the share goes.
    FRUSTA_NOINLINE Summary run_single(std::size_t draw, std::size_t i, std::size_t skipped) {
        const LoadStage loader(job_.options, job_.list.positions(draw, spare_));
        const std::size_t count =
            std::min(loader.size() - std::min(skipped, loader.size()), share_.vertices.end() - at_);
        if (count == 0) {
            return {};
        }
        const Mat4 matrix =
            loader.is_doubles()
                ? in_standard_clip(job_.matrix * job_.list.models()[draw], job_.conversion)
                : job_.matrix;
        const bool stream = count >= least_large_draw &&
                            should_stream(job_.options, job_.vertices, 3 * sizeof(float));
        const Summary summary =
            job_.single({loader, reference::with_composed(job_.viewport, composed_, i), matrix},
                        {skipped, count}, job_.out, at_, stream);
        at_ += count;
        return summary;
    }

    void record(std::size_t group, std::size_t first, std::size_t end) {
        const auto& [starts, summaries] = job_.each;
        for (std::size_t i = first; starts.wanted() && i < end; ++i) {
            put(starts, group + i, static_cast<std::uint32_t>(starts_[i]));
        }
        for (std::size_t i = first; out_.with_flags && i < end; ++i) {
            total_ = merge(total_, summaries_[i]);
            if (summaries.wanted()) {
                put(summaries, group + i, summaries_[i]);
            }
        }
    }

    template <class T>
    static void put(const Strided<T>& out, std::size_t i, T value) {
        reference::write(reinterpret_cast<std::byte*>(element(out, i)), 0, value);
    }

    const DrawJob& job_;
    const InstanceKernels& kernels_;
    const DrawShare& share_;
    AnyOutputs out_;
    std::size_t at_;
    Summary total_;
    Summary continued_;
    Mesh spare_;
    SmallMesh meshes_[draws_in_group];
    std::size_t starts_[draws_in_group];
    Summary summaries_[draws_in_group];
    GatheredMatrices gathered_;
    ComposedMatrices composed_;
    ComposedDoubles doubles_;
};

struct ShareSummaries {
    Summary owned;
    Summary continued;
};

/// Apart, so that only one walk is ever on a thread's stack.
FRUSTA_NOINLINE ShareSummaries walk_through(const DrawJob& job, const DrawShare& share) {
    DrawWalk walk(job, share);
    const Summary owned = walk.run();
    return {owned, walk.continued()};
}

/// Apart, so that a job of one task does not set up its arrays.
FRUSTA_NOINLINE Summary run_shared(const DrawJob& job, const Tasks& tasks,
                                   FunctionRef<DrawShare(Range)> share_of) {
    ShareSummaries parts[Tasks::most];
    tasks.run([&](std::size_t task, Range vertices) {
        parts[task] = walk_through(job, share_of(vertices));
    });
    Summary total;
    for (std::size_t task = 0; task < tasks.count(); ++task) {
        total = merge(total, merge(parts[task].owned, parts[task].continued));
        if (!job.each.summaries.wanted()) {
            continue;
        }
        if (const std::size_t draw = share_of(tasks.range_of(task)).draw; draw < job.list.size()) {
            Summary& of_draw = *element(job.each.summaries, draw);
            of_draw = merge(of_draw, parts[task].continued);
        }
    }
    return total;
}

} // namespace

Summary DrawJob::run(FunctionRef<DrawShare(Range)> share_of) const noexcept {
    const Tasks tasks(options.parallel, vertices);
    if (tasks.count() > 1) {
        return run_shared(*this, tasks, share_of);
    }
    return walk_through(*this, {{0, vertices}, 0, 0, true}).owned;
}

} // namespace frusta::detail
