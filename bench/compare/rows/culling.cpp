// The rows that keep only what can be seen.
#include "compare/arena.hpp"
#include "compare/oracle.hpp"
#include "peers/boxes/job.hpp"
#include "support/lidar.hpp"

#include <frusta/baked_store.hpp>
#include <frusta/frustum.hpp>
#include <frusta/triangles.hpp>

#include <algorithm>
#include <cstring>

namespace bench {
namespace {

/// `cloud` is what frusta reads: the arena's points, or a baked copy of them.
template <class Cloud>
void visible_points(Trial& trial, std::size_t count, Arena& arena, const Cloud& cloud,
                    std::initializer_list<Layout> peer_layouts) {
    const frusta::Projector projector = make_projector(trial.options());
    const frusta::VisiblePoints out = arena.visible(Layout::planar);
    std::vector all = {
        arena.contender("frusta", Role::subject, Layout::planar, arena.visibility(),
                        [&] { return frusta::project_visible(projector, cloud, out).value(); })};
    arena.add_rivals(all, trial.peers(), Work::visible, peer_layouts, arena.visibility());
    trial.run(count, all);
}

void visible(Trial& trial) {
    Arena arena(make_cloud(trial.size(256 * kibi)));
    visible_points(trial, 256 * kibi, arena, arena.input(Layout::planar),
                   {Layout::planar, Layout::packed});
}

void visible_sweep(Trial& trial) {
    // When only checking, still enough for runs as long as a peer's short block.
    Arena arena(make_lidar_sweep(trial.effort() == Effort::check ? 20'001 : lidar_sweep_points));
    visible_points(trial, lidar_sweep_points, arena, arena.input(Layout::vec4), {Layout::vec4});
}

void baked(Trial& trial) {
    Arena arena(make_cloud(trial.size(16 * mebi), InView::tenth));
    visible_points(trial, 16 * mebi, arena, frusta::BakedStore::create(arena.points()).value(),
                   {Layout::planar, Layout::packed});
}

Buffer<float> pack_boxes(const BoxCorners& corners) {
    const std::span<const float> planes[6] = {corners.min.x(), corners.min.y(), corners.min.z(),
                                              corners.max.x(), corners.max.y(), corners.max.z()};
    Buffer<float> floats(6 * corners.min.size(), Use::input);
    for (std::size_t i = 0; i < floats.size(); ++i) {
        floats[i] = planes[i % 6][i / 6];
    }
    return floats;
}

/// Against planar boxes, peers may read packed ones if that suits them.
template <Layout In>
void boxes(Trial& trial) {
    const BoxCorners corners = make_boxes(make_cloud(trial.size(16 * kibi)));
    const auto& [min, max] = corners;
    const std::size_t count = min.size();
    const Buffer<float> six_floats = pack_boxes(corners);
    const Buffer<std::uint32_t> kept(count, Use::output);
    const Outputs outputs = {
        count, [&] { std::ranges::fill(kept, ~0U); },
        [&](std::size_t written) { check_boxes(camera_matrix(), corners, kept.first(written)); }};

    const auto frustum = frusta::Frustum::of(make_projector(trial.options())).value();
    const frusta::Boxes view = In == Layout::planar
                                   ? frusta::Boxes{min, max}
                                   : frusta::Boxes::interleaved(six_floats.data(), count);
    std::vector all = {contender("frusta", Role::subject, outputs,
                                 [&] { return frustum.cull(view, kept).value(); })};
    BoxCulling culling = {{}, count, kept.data()};
    const Camera camera = peer_camera();
    std::memcpy(culling.planes, camera.planes, sizeof(culling.planes));
    trial.add_peers(all, outputs, PackedBoxesJob{culling, six_floats.data()});
    if (In == Layout::planar) {
        trial.add_peers(all, outputs,
                        PlanarBoxesJob{culling,
                                       {min.x().data(), min.y().data(), min.z().data()},
                                       {max.x().data(), max.y().data(), max.z().data()}});
    }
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
    arena.add_rivals(all, trial.peers(), Work::triangles, {Layout::planar}, judge,
                     {.indices = indices.data(), .triangles = count});
    trial.run(count, all, bunny ? "the bunny" : "a generated ball");
}

const RowFamily culling_rows(
    40,
    {{"visible", "compacted visible points, half in view, shuffled", visible, 1.2, 2},
     {"visible-sweep", "16-byte points in scan order, a quarter in view", visible_sweep, 1.4, 3},
     {"boxes", "frustum culling, half in view, planar", boxes<Layout::planar>, 1.1, 1.6},
     {"boxes-packed", "the same, six floats a box", boxes<Layout::packed>, 1.3, 2},
     {"triangles", "frustum and back-face culling", triangles, 1.1, 2.5},
     {"baked", "visible points after baking, a tenth in view", baked, 4, 12}});

} // namespace
} // namespace bench
