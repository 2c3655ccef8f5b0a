// The rows of a software rasteriser's front end. Each sets frusta against frusta.
#include "compare/family.hpp"
#include "support/scene.hpp"

#include <frusta/triangle_setup.hpp>

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace bench {
namespace {

using frusta::ScreenTriangle;

/// For a rasteriser that scissors, and culls back faces.
constexpr frusta::TriangleOptions scissoring = {.cull = frusta::Cull::back, .guard_band = 4096};

void require_triangles(bool holds, const char* fault) {
    if (!holds) {
        throw std::runtime_error(fault);
    }
}

/// Front-facing triangles with corners of their own, each 4 wide and 19 from the eye, about `x`.
frusta::VertexStore column_of_triangles(std::size_t count, float x) {
    model::Model column;
    column.half_size = {10, 10, 10}; // So that `place_in_view` does not scale it.
    for (std::size_t i = 0; i < count; ++i) {
        const float y = -5 + 9 * static_cast<float>(i) / static_cast<float>(count);
        column.positions.insert(column.positions.end(),
                                {{x - 2, y, 0}, {x + 2, y, 0}, {x, y + 1, 0}});
    }
    return place_in_view(column);
}

void guard_band(Trial& trial) {
    const std::size_t count = trial.size(4 * kibi);
    const frusta::Projector projector = make_projector(trial.options());
    const Buffer<ScreenTriangle> out(count * frusta::max_pieces_per_triangle, Use::output);
    const Buffer<float> scratch(5 * (3 * count), Use::output);
    const auto clipping = [&](const char* name, Role role, const frusta::VertexStore& points,
                              bool crossing) {
        const auto judge = [&, crossing](std::size_t written) {
            const auto is_right = [&](const ScreenTriangle& triangle) {
                const auto& [left, right, top] = triangle.vertices;
                return left.x < viewport.width && (right.x > viewport.width) == crossing;
            };
            require_triangles(written == count && std::ranges::all_of(out.first(count), is_right),
                              "not every triangle is whole, and where it was put");
        };
        const auto spoil = [&] { std::ranges::fill(out.first(count), ScreenTriangle{}); };
        return contender(
            name, role, {count, spoil, judge}, [&, mesh = frusta::Mesh::unindexed(points)] {
                return clip_triangles(projector, mesh, scratch, out, scissoring).value();
            });
    };
    const frusta::VertexStore at_the_side = column_of_triangles(count, 19.5F);
    const frusta::VertexStore in_view = column_of_triangles(count, 0);
    trial.run(4 * kibi, {clipping("frusta", Role::subject, at_the_side, true),
                         clipping("frusta, wholly in view", Role::baseline, in_view, false)});
}

/// x, y and 1 / w of each corner, and the source.
struct LeanTriangles {
    explicit LeanTriangles(std::size_t room)
        : floats(9 * room, Use::output), sources(room, Use::output) {
        for (std::size_t c = 0; c < 3; ++c) {
            const auto array = [&](std::size_t i) {
                return frusta::Strided<float>(floats.data() + (3 * c + i) * room, room);
            };
            arrays.corners[c] = {.x = array(0), .y = array(1), .inv_w = array(2)};
        }
        arrays.source = {sources.data(), room};
    }

    bool has_corners(std::size_t i, const ScreenTriangle& triangle) const {
        const auto same = [&](const frusta::CornerArrays& a, const frusta::ScreenVertex& b) {
            return a.x.data()[i] == b.x && a.y.data()[i] == b.y && a.inv_w.data()[i] == b.inv_w;
        };
        return std::equal(arrays.corners, arrays.corners + 3, triangle.vertices, same);
    }

    Buffer<float> floats;
    Buffer<std::uint32_t> sources;
    frusta::TriangleArrays arrays;
};

/// Both sides have room for the worst case of one draw, and each draw overwrites the last.
void set_up_draws(Trial& trial, const std::vector<frusta::Mesh>& draws,
                  const std::string& variant) {
    const frusta::Projector projector = make_projector(trial.options());
    std::size_t count = 0;
    std::size_t most = 0;
    std::size_t scratch_floats = 0;
    for (const frusta::Mesh& draw : draws) {
        count += draw.triangle_count();
        most = std::max(most, draw.triangle_count());
        scratch_floats = std::max(scratch_floats, scratch_size(draw));
    }
    const Buffer<float> scratch(scratch_floats, Use::output);
    const Buffer<ScreenTriangle> full(most * frusta::max_pieces_per_triangle, Use::output);
    const LeanTriangles lean(full.size());
    const auto clip = [&](const frusta::Mesh& draw) {
        return clip_triangles(projector, draw, scratch, full, scissoring).value();
    };
    const auto set_up = [&](const frusta::Mesh& draw) {
        return setup_triangles(projector, draw, scratch, lean.arrays, scissoring).value();
    };
    const auto every_draw = [&](auto call) {
        return [&draws, call] {
            std::size_t total = 0;
            for (const frusta::Mesh& draw : draws) {
                total += call(draw);
            }
            return total;
        };
    };
    const auto judge = [&](std::size_t written) {
        std::size_t total = 0;
        for (const frusta::Mesh& draw : draws) {
            const std::size_t pieces = clip(draw);
            require_triangles(set_up(draw) == pieces, "the two calls count otherwise");
            for (std::size_t i = 0; i < pieces; ++i) {
                require_triangles(lean.has_corners(i, full[i]) && lean.sources[i] == full[i].source,
                                  "the two calls give other bits");
            }
            total += pieces;
        }
        require_triangles(total == written && total > count / 8, "too few triangles");
    };
    const Outputs outputs = {count, [&] { std::ranges::fill(lean.floats, -1.0F); }, judge};
    trial.run(count,
              {contender("frusta", Role::subject, outputs, every_draw(set_up)),
               contender("`clip_triangles`", Role::baseline, outputs, every_draw(clip))},
              variant);
}

/// In the order of its file, where 64 triangles in a row have their vertices far apart.
struct Bunny {
    std::optional<std::string> path = model::bunny_path();
    model::Model source = path ? model::read(*path) : model::generate();
    std::string name = path ? "the bunny" : "a generated ball";
    frusta::VertexStore points = place_in_view(source);

    frusta::Mesh whole() const { return {points, source.indices}; }

    std::vector<frusta::Mesh> in_draws_of_64() const {
        constexpr std::size_t each = std::size_t{3} * 64;
        const frusta::Indices all = source.indices;
        std::vector<frusta::Mesh> draws;
        for (std::size_t first = 0; first < all.size(); first += each) {
            draws.push_back({points, all.slice(first, std::min(each, all.size() - first))});
        }
        return draws;
    }
};

void setup(Trial& trial) {
    const Bunny bunny;
    set_up_draws(trial, {bunny.whole()}, bunny.name);
    set_up_draws(trial, bunny.in_draws_of_64(), bunny.name + ", 64 a call");
}

/// Other ways to set up the bunny, against one call with room for the worst case.
struct AgainstOneCall {
    explicit AgainstOneCall(Trial& of) : trial(of), projector(make_projector(of.options())) {}

    /// `way(take)` calls `take(arrays, count)` for each part of its results.
    template <class Way>
    void run(const std::string& variant, Way way) {
        const frusta::Mesh mesh = bunny.whole();
        std::vector<ScreenTriangle> due(
            count_clipped_triangles(projector, mesh, scratch, scissoring).value());
        clip_triangles(projector, mesh, scratch, due, scissoring).value();
        const auto checked = [&](const char* name, Role role, auto call) {
            const auto check = [&, call] {
                std::size_t next = 0;
                call([&](const LeanTriangles& arrays, std::size_t count) {
                    for (std::size_t i = 0; i < count; ++i, ++next) {
                        require_triangles(next < due.size() && arrays.has_corners(i, due[next]),
                                          "other triangles than `clip_triangles` gives");
                    }
                });
                require_triangles(next == due.size() && next != 0, "too few triangles");
            };
            const auto timed = [call] { call([](const LeanTriangles&, std::size_t) {}); };
            return Contender{name, role, mesh.triangle_count(), repeated(timed), check};
        };
        const auto one_call = [&](auto take) {
            take(roomy,
                 setup_triangles(projector, mesh, scratch, roomy.arrays, scissoring).value());
        };
        trial.run(mesh.triangle_count(),
                  {checked("frusta", Role::subject, way),
                   checked("frusta, in one call", Role::baseline, one_call)},
                  bunny.name + variant);
    }

    Trial& trial;
    frusta::Projector projector;
    Bunny bunny;
    Buffer<float> scratch{scratch_size(bunny.whole()), Use::output};
    LeanTriangles roomy{bunny.whole().triangle_count() * frusta::max_pieces_per_triangle};
    LeanTriangles piece{512};
};

void pieces(Trial& trial) {
    AgainstOneCall on(trial);
    on.run(", 512 a piece", [&](auto take) {
        const auto receive = [&](std::size_t count) { take(on.piece, count); };
        setup_triangles_in_pieces(on.projector, on.bunny.whole(), on.scratch, on.piece.arrays,
                                  receive, scissoring)
            .value();
    });
}

void setup_small(Trial& trial) {
    AgainstOneCall on(trial);
    const std::vector<frusta::Mesh> meshes = on.bunny.in_draws_of_64();
    on.run(", 64 a call", [&](auto take) {
        for (const frusta::Mesh& mesh : meshes) {
            take(on.piece,
                 setup_triangles(on.projector, mesh, on.scratch, on.piece.arrays, scissoring)
                     .value());
        }
    });

    std::vector<std::uint32_t> mesh_of(meshes.size());
    std::iota(mesh_of.begin(), mesh_of.end(), 0U);
    std::vector<float> identities(12 * meshes.size());
    for (std::size_t i = 0; i < identities.size(); ++i) {
        identities[i] = i % 12 % 5 == 0 ? 1 : 0;
    }
    const frusta::Draws draws = {
        meshes, mesh_of, frusta::ModelMatrices::row_major_3x4(identities.data(), meshes.size())};
    on.run(", a list of draws of 64 under one model", [&](auto take) {
        const auto receive = [&](std::size_t count) { take(on.piece, count); };
        setup_triangles_in_pieces(on.projector, draws, on.scratch, on.piece.arrays, receive,
                                  scissoring)
            .value();
    });
}

/// 100 triangles from a buffer of 200,000 vertices, against the same from one of only their own.
void small_draw(Trial& trial) {
    constexpr std::size_t count = 100;
    const frusta::VertexStore cloud = make_cloud(200'000);
    const frusta::Projector projector = make_projector(trial.options());
    const Buffer<float> scratch(frusta::scratch_size({cloud}), Use::output);
    const Buffer<std::uint32_t> kept(count, Use::output);
    std::vector<std::uint32_t> in_order(3 * count);
    std::iota(in_order.begin(), in_order.end(), 0U);
    const auto culling = [&](const frusta::Mesh& mesh) {
        return [&, mesh] {
            return cull_triangles(projector, mesh, scratch, kept, scissoring).value();
        };
    };

    for (const std::uint32_t spacing : {1U, 601U}) {
        frusta::VertexStore points = frusta::VertexStore::create(cloud).value();
        const frusta::VertexStore own = column_of_triangles(count, 0);
        std::vector<std::uint32_t> indices;
        for (const std::uint32_t i : in_order) {
            indices.push_back(10'000 + i * spacing);
            points.update(indices.back(), frusta::Positions(own).slice(i, 1)).value();
        }
        const auto judge = [&](std::size_t written) {
            require_triangles(
                std::ranges::equal(kept.first(written), std::span(in_order).first(count)),
                "not every triangle is kept");
        };
        const Outputs outputs = {count, [&] { std::ranges::fill(kept, ~0U); }, judge};
        trial.run(count,
                  {contender("frusta", Role::subject, outputs, culling({points, indices})),
                   contender("frusta, a buffer of their own", Role::baseline, outputs,
                             culling({own, in_order}))},
                  spacing == 1 ? "adjacent" : "scattered");
    }
}

const RowFamily rasteriser_rows(
    65, {{"guard-band", "`clip_triangles`, each across a side, against wholly in view", guard_band,
          0.6, 0.9, Role::baseline},
         {"setup", "x, y and 1/w for a rasteriser, against `clip_triangles`", setup, 0, 0,
          Role::baseline},
         {"pieces", "`setup_triangles_in_pieces` with room for 512, against one pass", pieces, 0.8,
          1.1, Role::baseline},
         {"setup-small", "x, y and 1/w, 64 triangles a draw, against the whole mesh in one call",
          setup_small, 0.55, 0.9, Role::baseline},
         {"small-draw", "100 triangles among 200,000 vertices, against a buffer of their own",
          small_draw, 0, 0, Role::baseline}});

} // namespace
} // namespace bench
