// Depth clamping, against the ray through each of many pixels.
#include "ops/mesh/draws.hpp"

namespace frusta::test {
namespace {

constexpr TriangleOptions clamping = {.depth_clamp = true};

struct RayHit {
    double depth;  ///< Not clamped.
    double margin; ///< The least of its shares of the three corners: negative for a miss.
};

/// For `simple_camera`, whose pixel (x, y) looks along ((x - 400) / 400, (400 - y) / 400, 1).
RayHit hit_of(const Camera& camera, const Cloud& corners, double x, double y) {
    const auto volume = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
        return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
               a.z * (b.x * c.y - b.y * c.x);
    };
    const Vec3 ray = {(x - 400) / 400, (400 - y) / 400, 1};
    const double whole = volume(corners[0], corners[1], corners[2]);
    double shares[3];
    for (std::size_t i = 0; i < 3; ++i) {
        shares[i] = volume(ray, corners[(i + 1) % 3], corners[(i + 2) % 3]) / whole;
    }
    const double z = 1 / (shares[0] + shares[1] + shares[2]);
    const auto clip = exact_clip(camera.matrix, {ray.x * z, ray.y * z, z});
    return {clip[2] / clip[3], std::ranges::min(shares) * std::abs(z)};
}

double depth_at(const ScreenTriangle& piece, double x, double y) {
    const auto& [a, b, c] = piece.vertices;
    return (area(b, c, x, y) * a.depth + area(c, a, x, y) * b.depth + area(a, b, x, y) * c.depth) /
           area(piece);
}

TEST_CASE("with depth clamped, each pixel gets its triangle once, at the clamped depth") {
    on_every_backend([](const Options& options) {
        Random random(71);
        std::size_t seen[3] = {};
        std::size_t wrong = 0;
        for (std::size_t round = 0; round < 100 + repetitions(300); ++round) {
            const Conventions upright = Conventions::direct3d();
            const Camera camera = simple_camera(round % 2 == 0 ? upright : upright.reversed(), 2);
            Cloud corners;
            for (int i = 0; i < 3; ++i) {
                corners.add({random.between(-3, 3), random.between(-3, 3), random.between(-1, 4)});
            }
            TriangleOptions how = clamping;
            how.guard_band = random.pick({0.0, 2000.0});
            const Mesh mesh = Mesh::unindexed(corners.positions());
            const auto pieces = clipped(camera.projector(options), mesh, how);
            CHECK(kept(camera.projector(options), mesh, how).size() >= (pieces.empty() ? 0 : 1));
            for (int sample = 0; sample < 20; ++sample) {
                const double x = random.between(0, 800);
                const double y = random.between(0, 800);
                const RayHit hit = hit_of(camera, corners, x, y);
                std::size_t covering = 0;
                for (const ScreenTriangle& piece : pieces) {
                    if (covers(piece, x, y)) {
                        ++covering;
                        const double miss = depth_at(piece, x, y) - std::clamp(hit.depth, 0.0, 1.0);
                        wrong += std::abs(miss) < 1e-3 ? 0U : 1U;
                        ++seen[hit.depth < 0 ? 0 : (hit.depth > 1 ? 2 : 1)];
                    }
                }
                const std::size_t due = hit.margin > 0 ? 1 : 0;
                wrong += covering == due || std::abs(hit.margin) < 1e-4 ? 0U : 1U;
            }
        }
        CHECK(wrong == 0);
        CHECK(std::ranges::min(seen) > 20);
    });
}

TEST_CASE("with depth clamped, a closed mesh has no crack, and no depth leaves the viewport") {
    on_every_backend([](const Options& options) {
        Random random(72);
        for (std::size_t round = 0; round < repetitions(8); ++round) {
            const Shell shell = random_shell(random, 12);
            const Conventions conventions = random_conventions(random);
            const Mat4 lens = perspective({radians(100), 1, 3, 4}, conventions).value();
            const Camera camera = {lens * *rotation({1, 2, 3}, random.between(0, 6)),
                                   {0, 0, 500, 500, 0.25, 0.75},
                                   conventions};
            // An edge that has no twin, with the same bits and the other way, is on the border.
            std::vector<std::array<float, 4>> edges;
            std::size_t outside = 0;
            for (const auto& piece : clipped(camera.projector(options), shell.mesh(), clamping)) {
                for (std::size_t i = 0; i < 3; ++i) {
                    const ScreenVertex& from = piece.vertices[i];
                    const ScreenVertex& to = piece.vertices[(i + 1) % 3];
                    edges.push_back({from.x, from.y, to.x, to.y});
                    outside += from.depth >= 0.25f && from.depth <= 0.75f ? 0U : 1U;
                }
            }
            std::ranges::sort(edges);
            const auto is_crack = [&](const std::array<float, 4>& e) {
                const auto on_border = [](float a, float b) {
                    return a == b && std::abs(a - 250) == 250;
                };
                return !on_border(e[0], e[2]) && !on_border(e[1], e[3]) &&
                       !std::ranges::binary_search(edges, std::array{e[2], e[3], e[0], e[1]});
            };
            CHECK(edges.size() > 100);
            CHECK(std::ranges::count_if(edges, is_crack) == 0);
            CHECK(outside == 0);
        }
    });
}

TEST_CASE("a caster between the light and its near plane is drawn whole, at the near depth") {
    on_every_backend([](const Options& options) {
        const Conventions conventions = Conventions::direct3d();
        const Camera light = {orthographic({8, 8, 10, 20}, conventions).value(),
                              Viewport::sized(512, 512), conventions};
        const Projector projector = light.projector(options);
        const Cloud caster = cloud_of({{0, 0, -50}, {1, 0, -40}, {0, 1, 3}});
        const Mesh mesh = Mesh::unindexed(caster.positions());
        CHECK(clipped(projector, mesh).empty());
        CHECK(kept(projector, mesh, clamping).size() == 1);
        const auto pieces = clipped(projector, mesh, clamping);
        REQUIRE(pieces.size() == 1);
        const ScreenStore screen = projected(projector, mesh.positions);
        for (std::size_t i = 0; i < 3; ++i) {
            CHECK(place_of(pieces[0].vertices[i]) ==
                  std::array<float, 4>{screen.x()[i], screen.y()[i], 0, 1});
        }
    });
}

TEST_CASE("a triangle across every plane leaves the most pieces that clamping can make") {
    const Conventions conventions = Conventions::direct3d();
    const Projector projector =
        Camera{Mat4::identity(), Viewport::sized(512, 512), conventions}.projector();
    const Cloud corners = cloud_of({{0, 0.9, 9}, {-3, -0.9, -9}, {2.5, -2, -9}});
    Random random(73);
    std::size_t most = 0;
    for (int round = 0; round < 2000; ++round) {
        Cloud moved;
        for (std::size_t i = 0; i < 3; ++i) {
            moved.add({corners[i].x * random.between(0.3, 1) + random.between(-1, 1),
                       corners[i].y + random.between(-1, 1), corners[i].z});
        }
        most =
            std::max(most, clipped(projector, Mesh::unindexed(moved.positions()), clamping).size());
    }
    CHECK(most == max_pieces_per_clamped_triangle);
}

TEST_CASE("a clamped line is split at both planes, and its parts follow one another") {
    on_every_backend([](const Options& options) {
        const Projector projector = simple_camera(Conventions::direct3d(), 2).projector(options);
        const Cloud ends = cloud_of({{0.25, 0, 0.5}, {0.25, 0, 4}, {0.25, 0, 0.5}, {0.25, 0, -1}});
        const auto lines = clipped_lines(
            projector, Mesh::unindexed(ends.positions(), Topology::strip), {.depth_clamp = true});
        REQUIRE(lines.size() == 7);
        const double x[] = {600, 500, 450, 425, 450, 500, 600, 800};
        const double depth[] = {0, 0, 1, 1, 1, 0, 0, 0};
        for (std::size_t i = 0; i < 14; ++i) {
            const ScreenVertex& end = lines[i / 2].vertices[i % 2];
            CHECK(end.x == close_to(x[(i + 1) / 2]));
            CHECK(end.depth == depth[(i + 1) / 2]);
            CHECK(lines[i / 2].source == i / 6);
        }
    });
}

} // namespace
} // namespace frusta::test
