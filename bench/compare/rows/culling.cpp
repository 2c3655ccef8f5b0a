// The rows that keep only what can be seen.
#include "compare/arena.hpp"
#include "compare/oracle.hpp"

#include <frusta/baked_store.hpp>
#include <frusta/frustum.hpp>
#include <frusta/triangles.hpp>

namespace bench {
namespace {

/// `cloud` is what frusta reads: the arena's points, or a baked copy of them.
template <class Cloud>
void visible_points(Trial& trial, std::size_t count, Arena& arena, const Cloud& cloud) {
    const frusta::Projector projector = make_projector(trial.options());
    const Arena::Judge judge = [&](Layout layout, std::size_t kept) {
        check_visible(projector.matrix(), arena.points(), arena.visible(layout).slice(0, kept));
    };
    const frusta::VisiblePoints out = arena.visible(Layout::planar);
    std::vector<Contender> all = {
        arena.contender("frusta", Role::subject, Layout::planar, judge,
                        [&] { return frusta::project_visible(projector, cloud, out).value(); })};
    arena.add_peers(all, trial.peers().tuned.all<Peer>(), Work::visible, Role::rival, judge);
    arena.add_peers(all, trial.peers().tuned.all<Peer>(), Work::visible_two_pass, Role::aside,
                    judge);
    trial.run(count, all);
}

void visible(Trial& trial) {
    Arena arena(make_cloud(trial.size(256 * kibi)));
    visible_points(trial, 256 * kibi, arena, arena.input(Layout::planar));
}

void baked(Trial& trial) {
    Arena arena(make_cloud(trial.size(16 * mebi), InView::tenth));
    visible_points(trial, 16 * mebi, arena, frusta::BakedStore::create(arena.points()).value());
}

void boxes(Trial& trial) {
    Arena arena(make_cloud(trial.size(16 * kibi)));
    const std::size_t count = arena.points().size();
    const BoxCorners corners = make_boxes(arena.points());
    const Buffer<float> pairs(6 * count, Use::input);
    const auto copy_to = [&](const frusta::VertexStore& from, float* first) {
        for (std::size_t i = 0; i < count; ++i) {
            first[6 * i] = from.x()[i];
            first[6 * i + 1] = from.y()[i];
            first[6 * i + 2] = from.z()[i];
        }
    };
    copy_to(corners.min, &pairs[0]);
    copy_to(corners.max, &pairs[3]);

    const auto frustum =
        frusta::Frustum::create(camera_matrix(), conventions, trial.options()).value();
    const std::span<std::uint32_t> kept = arena.kept();
    const Arena::Judge judge = [&](Layout, std::size_t written) {
        check_boxes(camera_matrix(), corners, kept.first(written));
    };
    const auto cull = [&](const char* name, Role role, const frusta::Boxes& view) {
        return arena.contender(name, role, Layout::planar, judge,
                               [&, view] { return frustum.cull(view, kept).value(); });
    };
    std::vector<Contender> all = {cull("frusta", Role::subject, {corners.min, corners.max}),
                                  cull("frusta, on cglm's layout", Role::aside,
                                       frusta::Boxes::interleaved(pairs.data(), count))};
    arena.add_peers(all, trial.peers().tuned.all<Peer>(), Work::boxes, Role::rival, judge,
                    {.in = {pairs.data()}});
    trial.run(16 * kibi, all);
}

void triangles(Trial& trial) {
    const std::optional<std::string> bunny = model::bunny_path();
    const model::Model source = bunny ? model::read(*bunny) : model::generate();
    const std::size_t count = source.indices.size() / 3;
    const Buffer<std::uint32_t> indices(3 * count, Use::input);
    std::copy(source.indices.begin(), source.indices.end(), indices.begin());
    Arena arena(place_in_view(source), count);

    const frusta::Projector projector = make_projector(trial.options());
    const frusta::Mesh mesh = {arena.points(), {indices.data(), indices.size()}};
    const Buffer<float> scratch(frusta::scratch_size(mesh), Use::output);
    const std::span<std::uint32_t> kept = arena.kept();
    const Arena::Judge judge = [&](Layout, std::size_t written) {
        check_triangles(projector.matrix(), arena.points(), indices, kept.first(written));
    };
    std::vector<Contender> all = {
        arena.contender("frusta", Role::subject, Layout::planar, judge, [&] {
            return frusta::cull_triangles(projector, mesh, scratch, kept, {frusta::Cull::back})
                .value();
        })};
    arena.add_peers(all, trial.peers().tuned.all<Peer>(), Work::triangles, Role::rival, judge,
                    {.indices = indices.data(), .triangles = count});
    trial.run(count, all, bunny ? "the bunny" : "a generated ball");
}

const RowFamily
    culling_rows(40, {
                         {"visible", "compacted visible points, half in view", visible, 3.5, 6},
                         {"boxes", "frustum culling, half in view", boxes, 3.5, 6},
                         {"triangles", "frustum and back-face culling", triangles, 1.1, 2.5},
                         {"baked", "visible points after baking, a tenth in view", baked, 15, 35},
                     });

} // namespace
} // namespace bench
