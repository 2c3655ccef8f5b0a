// Meshlets and their bounds from meshoptimizer, against its own rule and against their triangles.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <frusta/meshlets.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>

namespace frusta::test {
namespace {

/// A rippled ball of radius 4, cut into meshlets.
struct ClusteredBall {
    Cloud vertices;
    std::vector<std::vector<std::uint32_t>> triangles; ///< Of each meshlet.
    std::vector<meshopt_Bounds> bounds;

    ClusteredBall() {
        Random random(71);
        const Shell shell = random_shell(random, 48);
        for (std::size_t i = 0; i < shell.vertices.size(); ++i) {
            const auto [x, y, z] = shell.vertices[i];
            const double scale =
                (4 + 0.3 * std::sin(3 * x / std::hypot(x, y, z))) / std::hypot(x, y, z);
            vertices.add({x * scale, y * scale, z * scale});
        }
        constexpr std::size_t most = 32; // Vertices, and triangles.
        std::vector<meshopt_Meshlet> meshlets(
            meshopt_buildMeshletsBound(shell.indices.size(), most, most));
        std::vector<unsigned> used(meshlets.size() * most);
        std::vector<unsigned char> corners(meshlets.size() * most * 3);
        meshlets.resize(meshopt_buildMeshlets(
            meshlets.data(), used.data(), corners.data(), shell.indices.data(),
            shell.indices.size(), vertices.floats.data(), vertices.size(), 12, most, most, 0.5f));
        for (const meshopt_Meshlet& meshlet : meshlets) {
            const unsigned* own = &used[meshlet.vertex_offset];
            const unsigned char* first = &corners[meshlet.triangle_offset];
            bounds.push_back(meshopt_computeMeshletBounds(
                own, first, meshlet.triangle_count, vertices.floats.data(), vertices.size(), 12));
            triangles.emplace_back();
            for (std::size_t i = 0; i < std::size_t{3} * meshlet.triangle_count; ++i) {
                triangles.back().push_back(own[first[i]]);
            }
        }
    }

    std::vector<std::uint32_t> kept_by(const Projector& projector) const {
        std::vector<std::uint32_t> kept(bounds.size());
        kept.resize(
            cull_meshlets(projector, Meshlets::from_meshopt(bounds.data(), bounds.size()), kept)
                .value());
        return kept;
    }
};

Vec3 eye_around_the_ball(Random& random) {
    return {random.between(-9, 9), random.between(-9, 9),
            random.pick({-1, 1}) * random.between(10, 30)};
}

TEST_CASE("with all in view, the meshlets kept are those that meshoptimizer's rule keeps") {
    const ClusteredBall ball;
    on_every_backend([&](const Options& options) {
        Random random(72);
        for (std::size_t round = 0; round < repetitions(16); ++round) {
            const Vec3 eye = eye_around_the_ball(random);
            const Camera camera = {*perspective({2, 1, 0.1, 100}, {}) *
                                       *look_at(eye, {}, {0, 1, 0}, {}),
                                   Viewport::sized(500, 500),
                                   {}};
            const std::vector<std::uint32_t> kept = ball.kept_by(camera.projector(options));
            for (std::uint32_t i = 0; i < ball.bounds.size(); ++i) {
                const meshopt_Bounds& b = ball.bounds[i];
                const Vec3 line = {b.center[0] - eye.x, b.center[1] - eye.y, b.center[2] - eye.z};
                const double away_by =
                    line.x * b.cone_axis[0] + line.y * b.cone_axis[1] + line.z * b.cone_axis[2] -
                    b.cone_cutoff * std::hypot(line.x, line.y, line.z) - b.radius;
                CHECK((std::ranges::binary_search(kept, i) ? away_by < 1e-4 : away_by > 0));
            }
            CHECK(kept.size() < ball.bounds.size() * 4 / 5);
        }
    });
}

TEST_CASE("no culled meshlet has a triangle that can be seen, under any model and lens") {
    const ClusteredBall ball;
    on_every_backend([&](const Options& options) {
        Random random(73);
        std::size_t culled = 0;
        for (std::size_t round = 0; round < repetitions(16); ++round) {
            const Mat4 lens = round % 2 == 0 ? *perspective({0.4, 1, 0.1, 100}, {})
                                             : *orthographic({7, 7, 0, 100}, {});
            const bool mirrored = random.one_in(2);
            Mat4 model = scaling({mirrored ? -1.5 : 1.5, 0.6, 1});
            model(0, 1) = 0.4;
            const Camera camera = {lens * *look_at(eye_around_the_ball(random), {}, {0, 1, 0}, {}) *
                                       model,
                                   Viewport::sized(500, 500),
                                   {}};
            const Projector projector = camera.projector(options);
            const std::vector<std::uint32_t> kept = ball.kept_by(projector);
            std::vector<std::uint32_t> dropped;
            for (std::uint32_t i = 0; i < ball.bounds.size(); ++i) {
                if (!std::ranges::binary_search(kept, i)) {
                    dropped.insert(dropped.end(), ball.triangles[i].begin(),
                                   ball.triangles[i].end());
                    ++culled;
                }
            }
            const Mesh mesh = {ball.vertices.positions(), dropped};
            std::vector<float> scratch(scratch_size(mesh));
            // A mirror turns the winding over, so its engine culls the other side.
            CHECK(count_kept_triangles(projector, mesh, scratch,
                                       {mirrored ? Cull::front : Cull::back})
                      .value() == 0);
        }
        CHECK(culled > repetitions(16) * ball.bounds.size() / 4);
    });
}

} // namespace
} // namespace frusta::test
