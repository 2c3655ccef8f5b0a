// Lists of draws, to the screen and to clip space.
#include "calls/arguments.hpp"

namespace frusta::test {
namespace {

/// About `t.count` vertices: mostly in small draws, or in a few that span tasks.
struct DrawnMeshes {
    std::vector<Positions> meshes;
    std::size_t draws;

    DrawnMeshes(Trial& t, bool few) {
        const std::size_t usual = few ? t.count / 2 + 1 : 24;
        meshes = {interleaved(t, usual, 12), any_positions(t, usual + t.below(30)),
                  any_positions(t, few ? usual : t.pick<std::size_t>({37, 0, 1, 7})),
                  planar(t, usual + t.below(9))};
        draws = (t.count + usual - 1) / usual * (few ? 1 : 2);
    }
};

/// Enough for `needed` elements, and sometimes more. A trial expects any room to be written to.
std::size_t room_for(Trial& t, std::size_t needed) {
    return needed == 0 ? 0 : t.about(needed + (t.one_in(3) ? t.below(20) : 0));
}

Strided<std::uint32_t> any_starts(Trial& t, const Draws& draws) {
    return t.flip() ? t.output<std::uint32_t>(room_for(t, draws.size())) : Strided<std::uint32_t>{};
}

void draws_to_screen(Trial& t) {
    const Projector projector = any_projector(t);
    const DrawnMeshes scene(t, t.is("few_draws"));
    const Draws draws = any_draws(t, scene.meshes, scene.draws);
    const std::size_t vertices = SERIAL(project_draws(projector, draws, {}));
    if (vertices == 0 && t.hostile()) {
        return;
    }
    const ScreenPoints out = screen_outputs(t, room_for(t, vertices));
    const DrawRecords each = {any_starts(t, draws),
                              t.flip() ? t.output<Summary>(draws.size()) : Strided<Summary>{}};
    t.require(SHARED(project_draws(projector, draws, out, each)) == vertices,
              "a call with no output gives the room");
    for (std::size_t i = 0; each.starts.wanted() && i < t.to_check(draws.size()); ++i) {
        const std::size_t end = i + 1 < draws.size() ? at(each.starts, i + 1) : vertices;
        Summary seen;
        for (std::size_t k = at(each.starts, i); out.flags.wanted() && k < end; ++k) {
            seen = merge(seen, {at(out.flags, k), at(out.flags, k)});
        }
        t.require(!out.flags.wanted() || !each.summaries.wanted() || seen == at(each.summaries, i),
                  "a draw's summary is that of its flags");
    }
}

void transformed_draws(Trial& t) {
    const bool normals = t.is("draw_normals");
    const Mat4 matrix = normals ? any_matrix(t, scaling({1, -2, 3})) : any_camera(t).matrix;
    const DrawnMeshes scene(t, t.one_in(4));
    const Draws draws = any_draws(t, scene.meshes, scene.draws);
    const std::size_t room =
        room_for(t, SERIAL(transform_draws_to_clip(matrix, draws, {}, {}, t.options)));
    if (room == 0 && t.hostile()) {
        return;
    }
    if (normals) {
        const Normalize normalize = t.pick({Normalize::yes, Normalize::no});
        const Points out = point_outputs(t, room);
        SHARED(transform_draw_normals(matrix, draws, out, normalize, t.options));
        return;
    }
    const ClipPoints out = float_outputs(t, room, !t.one_in(4));
    const Strided<std::uint32_t> starts = any_starts(t, draws);
    SHARED(transform_draws_to_clip(matrix, draws, out, starts, t.options));
}

const Descriptions draw_descriptions({
    {"draws few_draws", draws_to_screen, fewer},
    {"draws_to_clip draw_normals", transformed_draws, fewer},
});

} // namespace
} // namespace frusta::test
