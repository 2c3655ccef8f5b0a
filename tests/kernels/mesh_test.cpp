// Triangles and lines, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

struct MeshTrial {
    Projector projector;
    Mesh mesh;
    std::span<float> scratch;

    MeshTrial(Trial& trial, std::size_t corners)
        : projector(trial.camera().projector(trial.options)) {
        const std::size_t vertices = 1 + trial.random.below(70);
        mesh = {trial.positions(vertices), trial.indices(corners * trial.count, vertices)};
        const std::size_t size = scratch_size(mesh);
        scratch = {reinterpret_cast<float*>(trial.input(size, 4, 4, 4)), size};
    }
};

TriangleOptions random_options(Random& random) {
    return {random.pick({Cull::none, Cull::back, Cull::front}),
            random.pick({Winding::counter_clockwise, Winding::clockwise}),
            random.pick({0.0, 500.0})};
}

TEST_CASE("culling triangles") {
    compare_with_reference([](Trial& trial) {
        const auto [projector, mesh, scratch] = MeshTrial(trial, 3);
        const TriangleOptions options = random_options(trial.random);
        const std::size_t exact = count_kept_triangles(projector, mesh, scratch, options).value();
        const auto kept = room_for<std::uint32_t>(trial, exact, trial.count);
        REQUIRE(cull_triangles(projector, mesh, scratch, kept, options).value() == exact);
        trial.keep_only(exact);
    });
}

TEST_CASE("clipping triangles") {
    compare_with_reference([](Trial& trial) {
        const auto [projector, mesh, scratch] = MeshTrial(trial, 3);
        const TriangleOptions options = random_options(trial.random);
        const std::size_t exact =
            count_clipped_triangles(projector, mesh, scratch, options).value();
        // As an input, because a ScreenTriangle has padding that must not be compared.
        constexpr std::size_t size = sizeof(ScreenTriangle);
        const std::span out(reinterpret_cast<ScreenTriangle*>(trial.input(exact, size, size, 4)),
                            exact);
        REQUIRE(clip_triangles(projector, mesh, scratch, out, options).value() == exact);
        for (const ScreenTriangle& triangle : out) {
            trial.record(triangle.source * 2 + (triangle.front_facing ? 1U : 0U));
            for (const ScreenVertex& v : triangle.vertices) {
                for (const float value : {v.x, v.y, v.depth, v.inv_w, v.weights[0], v.weights[2]}) {
                    trial.record(canonical_bits(value));
                }
            }
        }
    });
}

TEST_CASE("clipping lines") {
    compare_with_reference([](Trial& trial) {
        const auto [projector, mesh, scratch] = MeshTrial(trial, 2);
        const std::size_t exact = count_clipped_lines(projector, mesh, scratch).value();
        const auto out = room_for<ScreenLine>(trial, exact, trial.count);
        REQUIRE(clip_lines(projector, mesh, scratch, out).value() == exact);
        trial.keep_only(exact);
    });
}

} // namespace
} // namespace frusta::test
