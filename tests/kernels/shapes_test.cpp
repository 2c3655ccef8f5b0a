// The kernels that take boxes, spheres, triangles and lines, against the reference.
#include "kernels/harness.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

/// Mostly proper boxes. Otherwise any two sets of positions, which the kernels must survive.
Boxes random_boxes(Trial& trial, bool with_doubles) {
    const std::size_t n = trial.count;
    if (trial.random.one_in(3)) {
        return {trial.positions(n, with_doubles), trial.positions(n, with_doubles)};
    }
    auto* const floats = reinterpret_cast<float*>(trial.input(n, 24, 24, 4));
    for (std::size_t i = 0; i < 6 * n; ++i) {
        floats[i] = i % 6 < 3 ? trial.coordinate() : floats[i - 3] + 1 + trial.random.signed_unit();
    }
    return Boxes::interleaved(floats, n);
}

/// An output with exactly the room needed, or with room for the worst case.
template <class T>
std::span<T> room_for(Trial& trial, std::size_t exact, std::size_t worst_case) {
    const std::size_t room = trial.random.pick({exact, worst_case});
    trial.record(exact);
    return {trial.output<T>(room).data(), room};
}

template <class Bounds>
void classify_and_cull(Trial& trial, const Bounds& bounds) {
    const Frustum frustum = trial.camera().frustum(trial.options);
    if (trial.random.one_in(2)) {
        frustum.classify(bounds, trial.output<Containment>(trial.count, 0)).value();
        return;
    }
    const std::size_t exact = frustum.count_kept(bounds).value();
    REQUIRE(frustum.cull(bounds, room_for<std::uint32_t>(trial, exact, trial.count)).value() ==
            exact);
    trial.keep_only(exact);
}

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

TEST_CASE("boxes against a frustum") {
    compare_with_reference(
        [](Trial& trial) { classify_and_cull(trial, random_boxes(trial, true)); });
}

TEST_CASE("spheres against a frustum") {
    compare_with_reference([](Trial& trial) {
        classify_and_cull(trial, Spheres{trial.positions(trial.count), trial.floats(trial.count)});
    });
}

TEST_CASE("screen rectangles") {
    compare_with_reference([](Trial& trial) {
        const std::size_t n = trial.count;
        const Boxes boxes = random_boxes(trial, false);
        const auto floats = [&] { return trial.any_output<float>(n); };
        const ScreenRects out = {floats(), floats(), floats(),
                                 floats(), floats(), trial.any_output<std::uint8_t>(n)};
        project_boxes(trial.camera().projector(trial.options), boxes, out).value();
    });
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
