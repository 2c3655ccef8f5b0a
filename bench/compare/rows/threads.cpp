// The rows that lend frusta a parallel-for, against the same calls without one.
#include "compare/arena.hpp"
#include "compare/oracle.hpp"

#include <frusta/adapters/openmp.hpp>
#include <frusta/frustum.hpp>
#include <frusta/triangles.hpp>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <stdexcept>

namespace bench {
namespace {

constexpr std::size_t shared_count = 256 * kibi;

frusta::ParallelFor two_threads() {
    omp_set_num_threads(2);
    return frusta::openmp_parallel_for();
}

/// A pool of two whose other worker is busy, so the caller runs every task.
frusta::ParallelFor busy_pool() {
    const auto in_turn = [](void*, std::size_t count, frusta::ParallelFor::Task task, void* job) {
        for (std::size_t i = 0; i < count; ++i) {
            task(job, i);
        }
    };
    return {.run = in_turn, .workers = 2};
}

/// An idle worker spins, and slows the lone thread if the two share a core. So the workers are
/// stopped before each sample, and given time to start again where they are needed.
void restart_workers_before_samples(Contender& contender, Effort effort) {
    const std::chrono::milliseconds time(effort == Effort::full ? 25 : 8);
    contender.settle = [time, repeat = contender.repeat] {
        omp_pause_resource_all(omp_pause_soft);
        const auto end = std::chrono::steady_clock::now() + time;
        while (std::chrono::steady_clock::now() < end) {
            repeat(1);
        }
    };
}

/// `call_with(options)` makes the call that is timed.
template <class CallWith>
void against_one_thread(Trial& trial, const frusta::ParallelFor& pool, const Outputs& outputs,
                        const std::string& variant, CallWith call_with) {
    frusta::Options lent = trial.options();
    lent.parallel = pool;
    std::vector all = {
        contender("frusta", Role::subject, outputs, call_with(lent)),
        contender("frusta, one thread", Role::baseline, outputs, call_with(trial.options()))};
    for (Contender& each : all) {
        restart_workers_before_samples(each, trial.effort());
    }
    trial.run(shared_count, all, variant);
}

void threads(Trial& trial) {
    Arena arena(make_cloud(shared_count)); // Even when only checking: a small job is not split.
    const frusta::Positions in = arena.points();
    const frusta::ScreenPoints out = arena.output(Layout::planar);
    against_one_thread(trial, two_threads(), arena.outputs(Layout::planar, arena.projection()), "",
                       [&](const frusta::Options& options) {
                           return [&, projector = make_projector(options)] {
                               projector.project(in, out).value();
                               return in.size();
                           };
                       });
}

void share_points(Trial& trial, const frusta::ParallelFor& pool) {
    Arena arena(make_cloud(trial.size(shared_count)));
    const frusta::Positions in = arena.points();
    const frusta::VisiblePoints out = arena.visible(Layout::planar);
    against_one_thread(trial, pool, arena.outputs(Layout::planar, arena.visibility()),
                       "`project_visible`", [&](const frusta::Options& options) {
                           return [&, projector = make_projector(options)] {
                               return frusta::project_visible(projector, in, out).value();
                           };
                       });
}

void share_boxes(Trial& trial, const frusta::ParallelFor& pool) {
    const BoxCorners corners = make_boxes(make_cloud(trial.size(shared_count)));
    const frusta::Boxes view = {corners.min, corners.max};
    const Buffer<std::uint32_t> kept(view.size(), Use::output);
    const Outputs outputs = {
        view.size(), [&] { std::ranges::fill(kept, ~0U); },
        [&](std::size_t written) { check_boxes(camera_matrix(), corners, kept.first(written)); }};
    against_one_thread(
        trial, pool, outputs, "`Frustum::cull`", [&](const frusta::Options& options) {
            return [&, frustum = frusta::Frustum::of(make_projector(options)).value()] {
                return frustum.cull(view, kept).value();
            };
        });
}

bool is_same_piece(const frusta::ScreenTriangle& a, const frusta::ScreenTriangle& b) {
    const auto same = [](const frusta::ScreenVertex& p, const frusta::ScreenVertex& q) {
        return p.x == q.x && p.y == q.y && p.depth == q.depth && p.inv_w == q.inv_w &&
               std::ranges::equal(p.weights, q.weights);
    };
    return a.source == b.source && std::ranges::equal(a.vertices, b.vertices, same);
}

/// With room for the worst case, which lets one thread take a single pass.
void share_triangles(Trial& trial, const frusta::ParallelFor& pool) {
    const model::Model ball = model::generate(trial.effort() == Effort::check ? 24 : 256);
    const frusta::VertexStore points = place_in_view(ball);
    const frusta::Mesh mesh = {points, ball.indices};
    const std::size_t count = ball.indices.size() / 3;
    const Buffer<float> scratch(frusta::scratch_size(mesh), Use::output);
    const Buffer<frusta::ScreenTriangle> out(count * frusta::max_pieces_per_triangle, Use::output);
    const auto call_with = [&](const frusta::Options& options) {
        return [&, projector = make_projector(options)] {
            return clip_triangles(projector, mesh, scratch, out, {frusta::Cull::back}).value();
        };
    };
    const auto first = out.first(call_with(trial.options())());
    const std::vector<frusta::ScreenTriangle> expected(first.begin(), first.end());
    const auto judge = [&](std::size_t written) {
        if (written == 0 || !std::ranges::equal(out.first(written), expected, is_same_piece)) {
            throw std::runtime_error("other pieces than one thread gives");
        }
    };
    const auto spoil = [&] { std::ranges::fill(first, frusta::ScreenTriangle{}); };
    against_one_thread(trial, pool, {count, spoil, judge}, "`clip_triangles`", call_with);
}

template <frusta::ParallelFor (*Pool)()>
void share_compaction(Trial& trial) {
    share_points(trial, Pool());
    share_boxes(trial, Pool());
    share_triangles(trial, Pool());
}

const RowFamily
    thread_rows(30, {{"threads", "two threads, on OpenMP", threads, 1.6, 1.9, Role::baseline},
                     {"threads-visible", "the same, for calls that compact",
                      share_compaction<two_threads>, 1.4, 1.9, Role::baseline},
                     {"threads-busy", "the same, when the tasks run in turn",
                      share_compaction<busy_pool>, 0.8, 1, Role::baseline}});

} // namespace
} // namespace bench
