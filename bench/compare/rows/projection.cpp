// The rows that give one screen point for each vertex.
#include "compare/arena.hpp"
#include "compare/oracle.hpp"

#include <frusta/adapters/openmp.hpp>
#include <frusta/instances.hpp>

#include <algorithm>

namespace bench {
namespace {

using Sizes = std::initializer_list<std::size_t>;

Contender subject(const Trial& trial, Arena& arena, Layout in = Layout::planar,
                  Layout out = Layout::planar, bool with_flags = false) {
    return arena.project("frusta", Role::subject, make_projector(trial.options()), arena.input(in),
                         out, with_flags);
}

/// Every peer, but not on the 32-byte vertices that none would choose.
std::vector<LoadedPeer> on_own_layouts(const Trial& trial) {
    std::vector<LoadedPeer> peers = trial.peers().tuned.all<Peer>();
    std::erase_if(peers, [](const LoadedPeer& p) { return p.peer.in == Layout::vertex32; });
    for (LoadedPeer& p : peers) {
        p.name += p.peer.in == Layout::packed && p.peer.work == Work::project ? ", vec3" : "";
    }
    return peers;
}

std::vector<LoadedPeer> stock_glm(const Trial& trial) {
    std::vector<LoadedPeer> peers = trial.peers().stock.all<Peer>();
    std::erase_if(peers, [](const LoadedPeer& p) { return p.peer.in != Layout::packed; });
    return peers;
}

void add_floor_loops(const Trial& trial, Arena& arena, std::vector<Contender>& all, Role role) {
    arena.add_peers(
        all, trial.peers().tuned.all<Peer>(), Work::copy, role,
        [&](Layout layout, std::size_t) { check_copy(arena.points(), arena.output(layout)); });
}

void against(Trial& trial, const std::vector<LoadedPeer>& peers, Sizes sizes,
             Layout in = Layout::planar, Layout out = Layout::planar) {
    for (const std::size_t count : sizes) {
        Arena arena(make_cloud(trial.size(count)));
        std::vector<Contender> all = {subject(trial, arena, in, out)};
        arena.add_peers(all, peers, Work::project, Role::rival, arena.projection());
        if (count >= mebi && in == Layout::planar) {
            arena.add_peers(all, peers, Work::project_streaming, Role::aside, arena.projection());
        }
        trial.run(count, all);
    }
}

void on_layout(Trial& trial, Sizes sizes, Layout in, Layout out) {
    std::vector<LoadedPeer> peers = trial.peers().tuned.all<Peer>();
    std::erase_if(peers, [&](const LoadedPeer& p) { return p.peer.in != in || p.peer.out != out; });
    against(trial, peers, sizes, in, out);
}

void planar_cache(Trial& trial) {
    against(trial, on_own_layouts(trial), {kibi, 16 * kibi, 256 * kibi});
}

void planar_memory(Trial& trial) {
    against(trial, on_own_layouts(trial), {16 * mebi});
}

template <std::size_t Count>
void against_stock(Trial& trial) {
    against(trial, stock_glm(trial), {Count});
}

void planar_floor(Trial& trial) {
    Arena arena(make_cloud(trial.size(16 * mebi)));
    std::vector<Contender> all = {subject(trial, arena)};
    add_floor_loops(trial, arena, all, Role::rival);
    trial.run(16 * mebi, all);
}

void flags(Trial& trial) {
    Arena arena(make_cloud(trial.size(16 * kibi)));
    std::vector<Contender> all = {subject(trial, arena, Layout::planar, Layout::planar, true)};
    arena.add_peers(all, trial.peers().tuned.all<Peer>(), Work::flags, Role::rival,
                    arena.projection(true));
    trial.run(16 * kibi, all);
}

void packed(Trial& trial) {
    on_layout(trial, {16 * kibi, 16 * mebi}, Layout::packed, Layout::packed);
}

void strided(Trial& trial) {
    on_layout(trial, {16 * kibi}, Layout::vertex32, Layout::planar);
}

void instances_case(Trial& trial, bool with_flags) {
    constexpr std::size_t vertices = 24;
    constexpr std::size_t nominal = 10'000;
    const std::size_t count = trial.size(nominal);
    Arena arena(make_small_mesh(vertices), count * vertices);
    const Buffer<float> models = make_models(count);
    const Buffer<frusta::Summary> summaries(count, Use::output);
    const frusta::Projector projector = make_projector(trial.options());

    const Arena::Judge judge = [&](Layout layout, std::size_t written) {
        const frusta::ScreenPoints out = arena.output(layout, with_flags).slice(0, written);
        for (std::size_t i = 0; i < count; ++i) {
            check_points(projector.matrix() * frusta::Mat4::from_column_major(&models[16 * i]),
                         arena.points(), out.slice(i * vertices, vertices),
                         with_flags ? &summaries[i] : nullptr);
        }
        std::ranges::fill(summaries, frusta::Summary{}); // The next contender must write its own.
    };
    const frusta::Positions mesh = arena.points();
    const auto matrices = frusta::ModelMatrices::column_major_4x4(models.data(), count);
    const frusta::ScreenPoints out = arena.output(Layout::planar, with_flags);
    using Summaries = frusta::Strided<frusta::Summary>;
    const Summaries wanted = with_flags ? Summaries(summaries.data(), count) : Summaries();
    std::vector<Contender> all = {
        arena.contender("frusta", Role::subject, Layout::planar, judge, [&] {
            frusta::project_instances(projector, mesh, matrices, out, wanted).value();
            return out.size();
        })};
    arena.add_peers(all, trial.peers().tuned.all<Peer>(),
                    with_flags ? Work::instances_with_flags : Work::instances, Role::rival, judge,
                    {.models = models.data(),
                     .instances = count,
                     .summaries = reinterpret_cast<std::uint8_t*>(summaries.data())});
    trial.run(nominal, all, with_flags ? "with flags and summaries" : "x, y, depth");
}

void instances(Trial& trial) {
    instances_case(trial, true);
    instances_case(trial, false);
}

void threads(Trial& trial) {
    omp_set_num_threads(2);
    frusta::Options options = trial.options();
    options.parallel = frusta::openmp_parallel_for();
    Arena arena(make_cloud(256 * kibi)); // Even when only checking: a small job is not split.
    std::vector<Contender> all = {arena.project("frusta", Role::subject, make_projector(options),
                                                arena.points(), Layout::planar),
                                  arena.project("frusta, one thread", Role::rival,
                                                make_projector(trial.options()), arena.points(),
                                                Layout::planar)};
    for (Contender& contender : all) {
        // An idle worker spins, and slows the lone thread if the two share a core. So the workers
        // are stopped, and given time to start again where they are needed.
        contender.settle = [repeat = contender.repeat] {
            omp_pause_resource_all(omp_pause_soft);
            repeat(200);
        };
    }
    trial.run(256 * kibi, all);
}

void sweep(Trial& trial) {
    for (std::size_t count = 16; count <= 16 * mebi; count *= 4) {
        Arena arena(make_cloud(trial.size(count)));
        std::vector<Contender> all = {subject(trial, arena)};
        arena.add_peers(all, on_own_layouts(trial), Work::project, Role::rival, arena.projection());
        arena.add_peers(all, stock_glm(trial), Work::project, Role::rival, arena.projection());
        add_floor_loops(trial, arena, all, Role::aside);
        trial.run(count, all);
    }
}

const RowFamily projection_rows(
    10, {
            {"planar-cache", "x, y, depth from a store", planar_cache, 0.97, 1.15},
            {"planar-stock", "the same, against stock GLM", against_stock<16 * kibi>, 4, 5},
            {"planar-memory", "the same, beyond the cache", planar_memory, 1.3, 1.7},
            {"planar-floor", "the same, against only moving the bytes", planar_floor, 0.9, 1},
            {"flags", "x, y, depth and flags", flags, 1, 1.4},
            {"packed", "packed `vec3` in and out", packed, 1.1, 1.4},
            {"strided", "32-byte vertices in, planar out", strided, 1.25, 1.6},
            {"small-8", "8 vertices a call", against_stock<8>, 1, 1.5},
            {"small-64", "64 vertices a call", against_stock<64>, 2.5, 3.5},
            {"instances", "matrices of 24 vertices each", instances, 1.3, 2.5},
            {"threads", "two threads, on OpenMP", threads, 1.6, 1.9},
            {"sweep", "x, y, depth at every size, for the plot", sweep, 0, 0, Role::rival,
             Runs::when_named},
        });

} // namespace
} // namespace bench
