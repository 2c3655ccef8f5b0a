// Culling and clipping of triangles and lines.
#include "ops/mesh/support.hpp"

#include <set>

namespace frusta::test {
namespace {

/// Somewhere inside a shell, looking any way.
Camera camera_inside(Random& random, const Conventions& conventions, double z_far) {
    const auto near_origin = [&] {
        return Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    };
    const Vec3 eye = near_origin();
    const Mat4 view = look_at(eye, near_origin(), {0, 1, 0}, conventions).value();
    const double fov = radians(random.between(30, 150));
    const Mat4 lens = perspective({fov, 1.5, 0.01, z_far}, conventions).value();
    return {lens * view, Viewport::sized(24, 16), conventions};
}

/// In the viewport of `camera_inside`.
std::size_t count_holes(const std::vector<ScreenTriangle>& triangles) {
    std::size_t holes = 0;
    for (int row = 0; row < 16; ++row) {
        for (int column = 0; column < 24; ++column) {
            const auto hit = [&](const ScreenTriangle& t) {
                return covers(t, column + 0.5, row + 0.5);
            };
            holes += std::ranges::any_of(triangles, hit) ? 0U : 1U;
        }
    }
    return holes;
}

TEST_CASE("from inside a closed mesh, every pixel is covered") {
    on_every_backend([](const Options& options) {
        Random random(20);
        for (std::size_t round = 0; round < repetitions(100); ++round) {
            const Shell shell = random_shell(random, random.pick({4U, 9U}));
            const double z_far = random.pick({50.0, infinity});
            const Camera camera = camera_inside(random, random_conventions(random), z_far);
            // A left-handed camera sees the right-handed shell mirrored.
            const bool mirrored = camera.conventions.handedness == Handedness::left;
            const TriangleOptions inner_faces = {
                Cull::front, mirrored ? Winding::clockwise : Winding::counter_clockwise,
                random.pick({0.0, 30.0})};
            const auto triangles = clipped(camera.projector(options), shell.mesh(), inner_faces);
            CHECK(count_holes(triangles) == 0);
        }
    });
}

TEST_CASE("a sky box has no holes, however much larger it is than the near distance") {
    on_every_backend([](const Options& options) {
        Random random(24);
        for (std::size_t round = 0; round < repetitions(200); ++round) {
            Shell shell = random_shell(random, 4);
            const float size = random.pick({1e5f, 1e6f, 1e9f, 1e20f});
            for (float& coordinate : shell.vertices.floats) {
                coordinate *= size;
            }
            const Camera camera = camera_inside(random, random_conventions(random), infinity);
            CHECK(count_holes(clipped(camera.projector(options), shell.mesh())) == 0);
        }
    });
}

TEST_CASE("pieces keep their winding, stay in the guard band, and know where they came from") {
    on_every_backend([](const Options& options) {
        Random random(21);
        std::size_t new_vertices = 0;
        for (std::size_t round = 0; round < repetitions(48); ++round) {
            const Shell shell = random_shell(random, 5);
            Camera camera = random_camera(random);
            camera.viewport = Viewport::sized(640, 480);
            const Projector projector = camera.projector(options);
            const ScreenStore screen = projected(projector, shell.vertices.positions());
            const double band = random.pick({0.0, 100.0});
            const double slack = band == 0 ? 0 : band + 1e-3;
            const double upward = camera.conventions.window_y == YDirection::up ? 1 : -1;

            for (const ScreenTriangle& piece :
                 clipped(projector, shell.mesh(), {Cull::none, {}, band})) {
                CHECK((area(piece) * upward > 0) == piece.front_facing);
                const std::uint32_t* source = &shell.indices[3 * std::size_t{piece.source}];
                for (const ScreenVertex& v : piece.vertices) {
                    CHECK(
                        (std::abs(v.x - 320) <= 320 + slack && std::abs(v.y - 240) <= 240 + slack));
                    CHECK((0 <= v.depth && v.depth <= 1));
                    std::array<double, 4> clip = {};
                    for (std::size_t k = 0; k < 12; ++k) {
                        clip[k % 4] +=
                            v.weights[k / 4] *
                            exact_clip(camera.matrix, shell.vertices[source[k / 4]])[k % 4];
                    }
                    CHECK(std::abs(320 + 320 * clip[0] / clip[3] - v.x) < 0.02);
                    CHECK(clip[3] * v.inv_w == close_to(1, 1e-4));

                    const auto whole =
                        static_cast<std::size_t>(std::ranges::find(v.weights, 1.0f) - v.weights);
                    if (whole == 3) {
                        ++new_vertices;
                        continue;
                    }
                    const std::size_t i = source[whole];
                    CHECK(place_of(v) == std::array{screen.x()[i], screen.y()[i], screen.depth()[i],
                                                    screen.inv_w()[i]});
                }
            }
        }
        CHECK(new_vertices > 20);
    });
}

TEST_CASE("culling agrees with brute force in double") {
    on_every_backend([](const Options& options) {
        Random random(22);
        for (std::size_t round = 0; round < repetitions(48); ++round) {
            const Shell shell = random_shell(random, 8);
            Camera camera = random_camera(random);
            const Projector projector = camera.projector(options);
            const ScreenStore screen = projected(projector, shell.vertices.positions());
            const auto front = kept(projector, shell.mesh(), {Cull::back});
            const auto back = kept(projector, shell.mesh(), {Cull::front});
            CHECK(back == kept(projector, shell.mesh(), {Cull::back, Winding::clockwise}));
            const bool upright =
                (camera.conventions.clip_y == YDirection::up) == (camera.viewport.height > 0);

            for (std::uint32_t t = 0; t < shell.indices.size() / 3; ++t) {
                const std::uint32_t* i = &shell.indices[3 * std::size_t{t}];
                const auto a = exact_clip(camera.matrix, shell.vertices[i[0]]);
                const auto b = exact_clip(camera.matrix, shell.vertices[i[1]]);
                const auto c = exact_clip(camera.matrix, shell.vertices[i[2]]);
                const double turn = (upright ? 1 : -1) * (a[0] * (b[1] * c[3] - c[1] * b[3]) -
                                                          b[0] * (a[1] * c[3] - c[1] * a[3]) +
                                                          c[0] * (a[1] * b[3] - b[1] * a[3]));
                const bool hidden =
                    (screen.flags()[i[0]] & screen.flags()[i[1]] & screen.flags()[i[2]]) != 0;
                if (std::abs(turn) > 1e-2) {
                    CHECK(std::ranges::binary_search(front, t) == (!hidden && turn > 0));
                    CHECK(std::ranges::binary_search(back, t) == (!hidden && turn < 0));
                }
            }
        }
    });
}

TEST_CASE("a shared edge that crosses the near plane is cut at the same bits, also as a line") {
    on_every_backend([](const Options& options) {
        const Cloud cloud =
            cloud_of({{0.13, 0.21, 3.7}, {-0.31, 0.07, -1.3}, {0.9, 0.1, 2}, {-0.8, -0.3, 2}});
        const Projector projector = simple_camera().projector(options);
        const std::uint16_t indices[] = {0, 1, 2, 1, 0, 3};
        std::set<std::array<float, 4>> cuts[2];
        for (const ScreenTriangle& piece : clipped(projector, {cloud.positions(), indices})) {
            for (const ScreenVertex& v : piece.vertices) {
                if (v.depth == 0 && v.weights[2] == 0) {
                    cuts[piece.source].insert(place_of(v));
                }
            }
        }
        REQUIRE(cuts[0].size() == 1);
        CHECK(cuts[0] == cuts[1]);

        const Mesh edge = {cloud.positions(), Indices(indices).slice(3, 2)};
        std::vector<float> scratch(scratch_size(edge));
        ScreenLine line[1];
        REQUIRE(*clip_lines(projector, edge, scratch, line) == 1);
        CHECK(place_of(line[0].vertices[0]) == *cuts[0].begin());
        CHECK(line[0].vertices[0].weights[0] == close_to(0.54));
        CHECK(line[0].vertices[1].weights[1] == 1);
    });
}

TEST_CASE("lines are kept, cut or dropped") {
    on_every_backend([](const Options& options) {
        const Cloud cloud =
            cloud_of({{0, 0, 2}, {1, 1, 2}, {-4, 0, 2}, {4, 0, 2}, {0, 5, 2}, {0, 0, HUGE_VAL}});
        // Inside; through both sides; past a corner; not finite; wholly to the right.
        const std::uint32_t indices[] = {0, 1, 3, 2, 3, 4, 0, 5, 3, 3};
        const Mesh mesh = {cloud.positions(), indices};
        const Projector projector = simple_camera().projector(options);
        std::vector<float> scratch(scratch_size(mesh));
        ScreenLine lines[2];
        REQUIRE(*clip_lines(projector, mesh, scratch, lines) == 2);
        CHECK(lines[0].vertices[1].x == close_to(600));
        CHECK(lines[1].source == 1);
        CHECK(lines[1].vertices[0].x == 800);
        CHECK(lines[1].vertices[1].x == 0);
        CHECK(clip_lines(projector, mesh, scratch, lines, {100}).error() ==
              Error::output_too_small);
        CHECK(*count_clipped_lines(projector, mesh, scratch, {100}) == 3);
    });
}

TEST_CASE("triangles with two equal vertices, or an invalid one, are dropped") {
    on_every_backend([](const Options& options) {
        Random random(23);
        Cloud cloud = random_cloud(random, 200);
        cloud.add({std::nan(""), 0, 0});
        std::vector<std::uint32_t> indices;
        for (std::uint32_t a = 0; a < 198; ++a) {
            indices.insert(indices.end(), {a, a, a + 1, a, a + 1, a, a + 1, a, a, a, a + 1, 200});
        }
        const Projector projector = random_camera(random).projector(options);
        CHECK(kept(projector, {cloud.positions(), indices}, {Cull::none}).empty());
    });
}

static_assert(std::is_convertible_v<const std::vector<std::uint16_t>&, Indices>);
static_assert(std::is_convertible_v<std::span<std::uint32_t>, Indices>);
static_assert(!std::is_convertible_v<std::vector<std::uint16_t>, Indices>, "It would dangle");

TEST_CASE("by default, triangles of either winding are kept") {
    const Cloud cloud = cloud_of({{0, 1, 2}, {1, -1, 2}, {-1, -1, 2}});
    const std::uint16_t indices[] = {0, 1, 2, 2, 1, 0};
    CHECK(kept(simple_camera().projector(), {cloud.positions(), indices}, {}).size() == 2);
}

TEST_CASE("bad meshes and too little room are refused, and nothing is written") {
    const Cloud cloud = cloud_of({{-9, -9, 2}, {9, -9, 2}, {0, 30, 2}});
    const Projector projector = simple_camera().projector();
    const std::uint16_t indices[] = {0, 1, 2, 0, 1, 3};
    std::vector<float> scratch(15);
    ScreenTriangle out[1] = {{.source = 77}};
    const auto clipping = [&](std::size_t count, std::size_t floats,
                              const TriangleOptions& options = {}) {
        const Mesh mesh = {cloud.positions(), Indices(indices, count)};
        return clip_triangles(projector, mesh, std::span(scratch).first(floats), out, options)
            .error();
    };
    CHECK(clipping(3, 15) == Error::output_too_small);
    CHECK(clipping(6, 15) == Error::index_out_of_range);
    CHECK(clipping(4, 15) == Error::incomplete_primitive);
    CHECK(clipping(3, 14) == Error::scratch_too_small);
    CHECK(clipping(3, 15, {.guard_band = -1}) == Error::invalid_margin);
    CHECK(clipping(3, 15, {static_cast<Cull>(3)}) == Error::unknown_enum_value);
    CHECK(clip_triangles(projector, {cloud.positions()}, scratch, out).error() ==
          Error::missing_indices);
    CHECK(out[0].source == 77);
    CHECK(cull_triangles(projector, {cloud.positions(), {indices, 3}}, scratch, {}).error() ==
          Error::output_too_small);
}

} // namespace
} // namespace frusta::test
