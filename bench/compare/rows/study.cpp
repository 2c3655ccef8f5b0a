// Rows that compare frusta with itself.
#include "compare/arena.hpp"
#include "compare/oracle.hpp"

#include <frusta/baked_store.hpp>

namespace bench {
namespace {

Contender planar(Arena& arena, const std::string& name, Role role, const frusta::Options& options,
                 Shape shape = Shape::perspective) {
    return arena.project(name, role, make_projector(options, camera_matrix(shape)), arena.points(),
                         Layout::planar);
}

void huge(Trial& trial) {
    Arena large(make_cloud(trial.size(160 * mebi)));
    Arena usual(make_cloud(trial.size(16 * mebi)));
    trial.run(160 * mebi, {planar(large, "frusta", Role::subject, trial.options()),
                           planar(usual, "frusta, 16 Mi", Role::baseline, trial.options())});
}

void bake_against_copy(Trial& trial) {
    Arena arena(make_cloud(trial.size(16 * mebi), InView::tenth));
    const frusta::Projector projector = make_projector(trial.options());
    const frusta::VisiblePoints out = arena.visible(Layout::planar);
    const auto judge_copy = [&](const auto& copy) {
        const std::size_t kept = frusta::project_visible(projector, copy, out).value();
        check_visible(projector.matrix(), arena.points(), out.slice(0, kept));
    };
    const auto making = [&](const char* name, Role role, auto make) {
        return Contender{name, role, arena.points().size(), repeated(make),
                         [=] { judge_copy(make()); }};
    };
    const frusta::Positions points = arena.points();
    trial.run(16 * mebi, {making("BakedStore::create", Role::subject,
                                 [&] { return frusta::BakedStore::create(points).value(); }),
                          making("VertexStore::create", Role::baseline,
                                 [&] { return frusta::VertexStore::create(points).value(); })});
}

void shapes(Trial& trial) {
    for (const std::size_t count : {kibi, 16 * kibi}) {
        Arena arena(make_cloud(trial.size(count)));
        const frusta::Options& options = trial.options();
        trial.run(count,
                  {planar(arena, "general", Role::baseline, options, Shape::general),
                   planar(arena, "perspective", Role::subject, options),
                   planar(arena, "orthographic", Role::subject, options, Shape::orthographic)});
    }
}

void streaming(Trial& trial) {
    using frusta::Streaming;
    for (std::size_t count = 64 * kibi; count <= 16 * mebi; count *= 2) {
        Arena arena(make_cloud(trial.size(count)));
        const auto with = [&](const char* name, Role role, Streaming mode) {
            frusta::Options options = trial.options();
            options.streaming = mode;
            return planar(arena, name, role, options);
        };
        trial.run(count, {with("automatic", Role::subject, Streaming::automatic),
                          with("never", Role::baseline, Streaming::never),
                          with("always", Role::baseline, Streaming::always)});
    }
}

void with_model(Trial& trial) {
    Arena arena(make_small_mesh(8));
    const frusta::Projector world = make_projector(trial.options());
    const frusta::Mat4 placement = frusta::Mat4::from_column_major(make_models(1).data());
    const frusta::ScreenPoints out = arena.output(Layout::planar);
    const auto making = [&](const char* name, Role role, auto make) {
        return Contender{name, role, 1, repeated(make), [&, make] {
                             make().value().project(arena.points(), out).value();
                             check_points(world.matrix() * placement, arena.points(), out);
                         }};
    };
    trial.run(1, {making("with_model", Role::subject, [&] { return world.with_model(placement); }),
                  making("create", Role::baseline, [&] {
                      return frusta::Projector::create(world.matrix() * placement, viewport,
                                                       conventions, trial.options());
                  })});
}

const RowFamily study_rows(100, {
                                    {"huge", "160 Mi against 16 Mi, in 6 GiB", huge, 1 / 1.2, 1,
                                     Role::baseline, Runs::when_named},
                                    {"bake-copy", "baking a cloud against copying it",
                                     bake_against_copy, 0, 0, Role::baseline, Runs::when_named},
                                    {"shapes", "lenses against a general matrix", shapes, 0, 0,
                                     Role::baseline, Runs::when_named},
                                    {"streaming", "the automatic choice against the better one",
                                     streaming, 0, 0, Role::baseline, Runs::when_named},
                                    {"with-model", "one `with_model` against one `create`",
                                     with_model, 0, 0, Role::baseline, Runs::when_named},
                                });

} // namespace
} // namespace bench
