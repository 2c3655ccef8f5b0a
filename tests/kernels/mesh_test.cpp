// Triangles and lines, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"
#include "support/pinned_hash.hpp"

#include <frusta/triangle_setup.hpp>

namespace frusta::test {
namespace {

template <class Index>
Indices guarded_indices(Trial& trial, std::size_t length, std::size_t reach, bool restart) {
    constexpr std::size_t size = sizeof(Index);
    auto* first = reinterpret_cast<Index*>(trial.input(length, size, size, size));
    for (Index& index : std::span(first, length)) {
        const bool restarts = restart && trial.random.one_in(7);
        index = static_cast<Index>(restarts ? SIZE_MAX : trial.random.below(reach));
    }
    return {first, length};
}

struct MeshTrial {
    Projector projector;
    Mesh mesh;
    std::span<float> scratch;

    MeshTrial(Trial& trial, std::size_t corners)
        : projector(trial.camera().projector(trial.options)) {
        Random& random = trial.random;
        // Many vertices make the indices scattered.
        const std::size_t vertices = 1 + random.below(random.pick<std::size_t>({70, 70, 600}));
        mesh.topology = random.pick(
            {Topology::list, Topology::strip, corners == 3 ? Topology::fan : Topology::loop});
        const std::size_t length = trial.count * (mesh.topology == Topology::list ? corners : 1);
        mesh.indexed = !random.one_in(6);
        mesh.positions = trial.positions(mesh.indexed ? vertices : length);
        mesh.primitive_restart = random.one_in(3);
        mesh.base_vertex = static_cast<std::int64_t>(random.one_in(2) ? random.below(vertices) : 0);
        const std::size_t reach = vertices - static_cast<std::size_t>(mesh.base_vertex);
        constexpr std::array makers = {guarded_indices<std::uint8_t>,
                                       guarded_indices<std::uint16_t>,
                                       guarded_indices<std::uint32_t>};
        mesh.indices = makers[random.below(3)](trial, length, reach, mesh.primitive_restart);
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

TEST_CASE("setting up triangles") {
    compare_with_reference([](Trial& trial) {
        const auto [projector, mesh, scratch] = MeshTrial(trial, 3);
        const TriangleOptions options = random_options(trial.random);
        const std::size_t exact =
            count_clipped_triangles(projector, mesh, scratch, options).value();
        const std::size_t room = trial.random.pick({exact, trial.count * max_pieces_per_triangle});
        const auto some = [&]<class T>(Strided<T>& view, std::size_t one_in) {
            view = trial.random.one_in(one_in) ? trial.output<T>(room) : Strided<T>();
        };
        TriangleArrays out;
        for (CornerArrays& corner : out.corners) {
            some(corner.x, 2);
            some(corner.y, 2);
            some(corner.depth, 3);
            some(corner.inv_w, 2);
        }
        some(out.corners[1].weights[trial.random.below(3)], 3);
        some(out.source_vertices[trial.random.below(3)], 3);
        some(out.front_facing, 2);
        out.source = trial.any_output<std::uint32_t>(room);
        REQUIRE(setup_triangles(projector, mesh, scratch, out, options).value() == exact);
        trial.record(exact);
        trial.keep_only(exact);
    });
}

/// A strip with restarts, most of whose triangles are cut, as lean triangles and as a loop.
std::uint64_t hash_of_meshes(const Options& options) {
    constexpr std::size_t length = 600;
    Random random(2027);
    std::vector<float> floats(3 * length);
    std::vector<std::uint16_t> indices(length);
    for (float& value : floats) {
        value = random.signed_unit() * 8;
    }
    for (std::uint16_t& index : indices) {
        index = static_cast<std::uint16_t>(random.one_in(9) ? 0xFFFF : random.below(length - 7));
    }
    const double rows[] = {0.9, 0, 0.1, 0.3, 0, 1.6, 0, 0, 0.05, 0.02, -1.02, 5, 0, 0, -1, 6.1};
    const Projector projector =
        Projector::create(Mat4::from_row_major(rows), Viewport::sized(1920, 1080),
                          Conventions::opengl(), options)
            .value();
    Mesh mesh = {Positions::packed(floats.data(), length), indices, Topology::strip, true, 7};
    std::vector<float> scratch(scratch_size(mesh));

    const std::size_t room = length * max_pieces_per_triangle;
    std::vector<std::vector<float>> fields(5, std::vector<float>(room));
    std::vector<std::uint32_t> sources(room);
    const TriangleArrays out = {{{.x = fields[0], .depth = fields[1]},
                                 {.y = fields[2]},
                                 {.inv_w = fields[3], .weights = {fields[4]}}},
                                sources};
    const std::size_t count =
        setup_triangles(projector, mesh, scratch, out, {Cull::back, {}, 900}).value();
    pinned::Hash hash;
    for (std::size_t i = 0; i < count; ++i) {
        hash.add(sources[i]);
        for (const std::vector<float>& field : fields) {
            hash.add_float(field[i]);
        }
    }
    mesh.topology = Topology::loop;
    std::vector<ScreenLine> lines(length);
    lines.resize(clip_lines(projector, mesh, scratch, lines).value());
    for (const ScreenLine& line : lines) {
        hash.add(line.source);
        hash.add_float(line.vertices[0].x);
        hash.add_float(line.vertices[1].depth);
    }
    return hash.value();
}

TEST_CASE("strips, loops and lean triangles have the same bits on every platform") {
    on_every_backend([](const Options& options) {
        CHECK(hash_of_meshes(options) == (options.arithmetic == Arithmetic::fused
                                              ? 0x2C64DD05E29CADBFULL
                                              : 0x47324ACD1AB11001ULL));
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
