// The rows that lend frusta a parallel-for, against the same calls without one.
#include "compare/arena.hpp"
#include "compare/oracle.hpp"

#include <frusta/adapters/openmp.hpp>
#include <frusta/frustum.hpp>
#include <frusta/triangles.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <thread>

namespace bench {
namespace {

constexpr std::size_t shared_count = 256 * kibi;
constexpr std::size_t large_count = 4 * kibi * kibi;

frusta::ParallelFor openmp_threads(int count) {
    omp_set_num_threads(count);
    return frusta::openmp_parallel_for();
}

/// Keeps every core busy for as long as it lives.
class OtherWork {
public:
    OtherWork() {
        for (int core = 0; core < omp_get_num_procs(); ++core) {
            threads_.emplace_back([this] {
                while (!done_.load(std::memory_order_relaxed)) {
                }
            });
        }
    }
    ~OtherWork() {
        done_ = true;
        std::ranges::for_each(threads_, &std::thread::join);
    }

private:
    std::atomic<bool> done_ = false;
    std::vector<std::thread> threads_;
};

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
void against_one_thread(Trial& trial, const frusta::ParallelFor& pool, std::size_t count,
                        const Outputs& outputs, const std::string& variant, CallWith call_with) {
    frusta::Options lent = trial.options();
    lent.parallel = pool;
    std::vector all = {
        contender("frusta", Role::subject, outputs, call_with(lent)),
        contender("frusta, one thread", Role::baseline, outputs, call_with(trial.options()))};
    for (Contender& each : all) {
        restart_workers_before_samples(each, trial.effort());
    }
    trial.run(count, all, variant);
}

void threads(Trial& trial) {
    Arena arena(make_cloud(shared_count)); // Even when only checking: a small job is not split.
    const frusta::Positions in = arena.points();
    const frusta::ScreenPoints out = arena.output(Layout::planar);
    against_one_thread(trial, openmp_threads(2), shared_count,
                       arena.outputs(Layout::planar, arena.projection()), "",
                       [&](const frusta::Options& options) {
                           return [&, projector = make_projector(options)] {
                               projector.project(in, out).value();
                               return in.size();
                           };
                       });
}

void share_points(Trial& trial, const frusta::ParallelFor& pool, std::size_t size) {
    Arena arena(make_cloud(trial.size(size)));
    const frusta::Positions in = arena.points();
    const frusta::VisiblePoints out = arena.visible(Layout::planar);
    against_one_thread(trial, pool, size, arena.outputs(Layout::planar, arena.visibility()),
                       "`project_visible`", [&](const frusta::Options& options) {
                           return [&, projector = make_projector(options)] {
                               return frusta::project_visible(projector, in, out).value();
                           };
                       });
}

void share_boxes(Trial& trial, const frusta::ParallelFor& pool, std::size_t size) {
    const BoxCorners corners = make_boxes(make_cloud(trial.size(size)));
    const frusta::Boxes view = {corners.min, corners.max};
    const Buffer<std::uint32_t> kept(view.size(), Use::output);
    const Outputs outputs = {
        view.size(), [&] { std::ranges::fill(kept, ~0U); },
        [&](std::size_t written) { check_boxes(camera_matrix(), corners, kept.first(written)); }};
    against_one_thread(
        trial, pool, size, outputs, "`Frustum::cull`", [&](const frusta::Options& options) {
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
void share_triangles(Trial& trial, const frusta::ParallelFor& pool, std::size_t size) {
    const auto rings = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(size) / 4));
    const model::Model ball = model::generate(trial.effort() == Effort::check ? 24 : rings);
    const frusta::VertexStore points = place_in_view(ball);
    const frusta::Mesh mesh = {points, ball.indices};
    const std::size_t count = ball.indices.size() / 3;
    const Buffer<float> scratch(frusta::scratch_size(mesh), Use::output);
    // Not a Buffer, which would touch gigabytes of room that is never used.
    const std::size_t room = count * frusta::max_pieces_per_triangle;
    const std::unique_ptr<std::byte[]> memory(new std::byte[room * sizeof(frusta::ScreenTriangle)]);
    const std::span out(reinterpret_cast<frusta::ScreenTriangle*>(memory.get()), room);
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
    against_one_thread(trial, pool, size, {count, spoil, judge}, "`clip_triangles`", call_with);
}

void share_compaction(Trial& trial, const frusta::ParallelFor& pool, std::size_t size) {
    share_points(trial, pool, size);
    share_boxes(trial, pool, size);
    share_triangles(trial, pool, size);
}

void threads_visible(Trial& trial) {
    share_compaction(trial, openmp_threads(2), large_count);
}

void threads_loaded(Trial& trial) {
    const OtherWork load;
    share_compaction(trial, openmp_threads(4), large_count);
}

void threads_busy(Trial& trial) {
    share_compaction(trial, busy_pool(), shared_count);
}

const RowFamily
    thread_rows(30, {{"threads", "two threads, on OpenMP", threads, 1.6, 1.9, Role::baseline},
                     {"threads-visible", "the same, for calls that compact", threads_visible, 1.4,
                      1.9, Role::baseline},
                     {"threads-loaded", "those on four threads, while every core is busy",
                      threads_loaded, 0.7, 1, Role::baseline},
                     {"threads-busy", "those when the tasks run in turn", threads_busy, 0.8, 1,
                      Role::baseline}});

} // namespace
} // namespace bench
