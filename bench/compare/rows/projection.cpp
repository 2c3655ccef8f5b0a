// The rows that give one screen point for each vertex.
#include "compare/arena.hpp"
#include "compare/oracle.hpp"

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

/// Against a store, each peer reads the layout that suits it.
constexpr std::initializer_list<Layout> own_layouts = {Layout::planar, Layout::packed,
                                                       Layout::vec4};

void add_floor_loops(const Trial& trial, Arena& arena, std::vector<Contender>& all, Role role) {
    arena.add_peers(
        all, trial.peers().tuned.all<Peer>(), Work::copy, role,
        [&](Layout layout, std::size_t) { check_copy(arena.points(), arena.output(layout)); });
}

void from_a_store(Trial& trial, Sizes sizes, Shape shape = Shape::perspective) {
    const frusta::Mat4 matrix = camera_matrix(shape);
    for (const std::size_t count : sizes) {
        Arena arena(make_cloud(trial.size(count)));
        const Arena::Judge judge = arena.projection(false, matrix);
        std::vector all = {arena.project("frusta", Role::subject,
                                         make_projector(trial.options(), matrix), arena.points(),
                                         Layout::planar)};
        arena.add_rivals(all, trial.peers(), Work::project, own_layouts, judge, {}, matrix);
        if (count >= mebi) {
            arena.add_rivals(all, trial.peers(), Work::project_streaming, own_layouts, judge, {},
                             matrix);
        }
        trial.run(count, all);
    }
}

void on_layout(Trial& trial, Sizes sizes, Layout in, Layout out) {
    for (const std::size_t count : sizes) {
        Arena arena(make_cloud(trial.size(count)));
        std::vector all = {subject(trial, arena, in, out)};
        arena.add_rivals(all, trial.peers(), Work::project, {in}, arena.projection());
        trial.run(count, all);
    }
}

template <std::size_t... Counts>
void planar_at(Trial& trial) {
    from_a_store(trial, {Counts...});
}

void general(Trial& trial) {
    from_a_store(trial, {16 * kibi}, Shape::general);
}

void planar_floor(Trial& trial) {
    Arena arena(make_cloud(trial.size(16 * mebi)));
    std::vector<Contender> all = {subject(trial, arena)};
    add_floor_loops(trial, arena, all, Role::baseline);
    trial.run(16 * mebi, all);
}

void flags(Trial& trial) {
    Arena arena(make_cloud(trial.size(16 * kibi)));
    std::vector<Contender> all = {subject(trial, arena, Layout::planar, Layout::planar, true)};
    arena.add_rivals(all, trial.peers(), Work::flags, own_layouts, arena.projection(true));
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
    arena.add_rivals(all, trial.peers(), with_flags ? Work::instances_with_flags : Work::instances,
                     own_layouts, judge,
                     {.models = models.data(),
                      .instances = count,
                      .summaries = reinterpret_cast<std::uint8_t*>(summaries.data())});
    trial.run(nominal, all, with_flags ? "with flags and summaries" : "x, y, depth");
}

void instances(Trial& trial) {
    instances_case(trial, true);
    instances_case(trial, false);
}

void sweep(Trial& trial) {
    for (std::size_t count = 16; count <= 16 * mebi; count *= 4) {
        Arena arena(make_cloud(trial.size(count)));
        std::vector<Contender> all = {subject(trial, arena)};
        arena.add_rivals(all, trial.peers(), Work::project, own_layouts, arena.projection());
        add_floor_loops(trial, arena, all, Role::aside);
        trial.run(count, all);
    }
}

const RowFamily planar_rows(
    10, {{"planar-cache", "x, y, depth from a store", planar_at<kibi, 16 * kibi, 256 * kibi>, 0.92,
          1.2},
         {"general", "the same, under a matrix with no shape", general, 0.78, 1.15},
         {"planar-stock", "the same, against stock GLM", planar_at<16 * kibi>, 4, 6, Role::usual},
         {"planar-memory", "the same, beyond the cache", planar_at<16 * mebi>, 1, 1.7},
         {"planar-floor", "the same, against only moving the bytes", planar_floor, 0.8, 1,
          Role::baseline}});

const RowFamily layout_rows(14, {{"flags", "x, y, depth and flags", flags, 1, 2},
                                 {"packed", "packed `vec3` in and out", packed, 1.05, 2},
                                 {"strided", "32-byte vertices in, planar out", strided, 1, 2}});

const RowFamily
    small_rows(24, {{"small-8", "8 vertices a call", planar_at<8>, 1, 2, Role::usual},
                    {"small-64", "64 vertices a call", planar_at<64>, 2.5, 6, Role::usual}});

const RowFamily instance_rows(26,
                              {{"instances", "matrices of 24 vertices each", instances, 0.8, 1.5}});

const RowFamily plot_rows(90, {{"sweep", "x, y, depth at every size, for the plot", sweep, 0, 0,
                                Role::rival, Runs::when_named}});

} // namespace
} // namespace bench
