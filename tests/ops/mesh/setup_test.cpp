// The lean output against clip_triangles.
#include "ops/mesh/draws.hpp"

#include <frusta/triangle_setup.hpp>

namespace frusta::test {
namespace {

/// Memory for a random choice of fields.
class Fields {
public:
    TriangleArrays arrays;

    Fields(Random& random, std::size_t room)
        : step_(random.one_in(4) ? 2 : 1), floats_(21 * step_ * room), words_(4 * step_ * room),
          bytes_(step_ * room) {
        const auto some = [&]<class T>(std::vector<T>& memory, std::size_t array) {
            return random.one_in(3)
                       ? Strided<T>()
                       : Strided<T>(memory.data() + array * step_ * room, room, step_ * sizeof(T));
        };
        for (std::size_t c = 0; c < 3; ++c) {
            const auto field = [&](std::size_t i) { return some(floats_, 7 * c + i); };
            arrays.corners[c] = {
                field(0), field(1), field(2), field(3), {field(4), field(5), field(6)}};
            arrays.source_vertices[c] = some(words_, c);
        }
        arrays.source = some(words_, 3);
        arrays.front_facing = some(bytes_, 0);
    }

    /// Whether the arrays start with these triangles.
    bool hold(const Mesh& mesh, std::span<const ScreenTriangle> triangles) const {
        bool same = true;
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            const auto compare = [&]<class T>(const Strided<T>& view, T value) {
                same = same && (!view.wanted() || view.data()[i * step_] == value);
            };
            const auto vertices = mesh.triangle_vertices(triangles[i].source).value();
            for (std::size_t c = 0; c < 3; ++c) {
                const ScreenVertex& vertex = triangles[i].vertices[c];
                compare(arrays.corners[c].x, vertex.x);
                compare(arrays.corners[c].y, vertex.y);
                compare(arrays.corners[c].depth, vertex.depth);
                compare(arrays.corners[c].inv_w, vertex.inv_w);
                for (std::size_t w = 0; w < 3; ++w) {
                    compare(arrays.corners[c].weights[w], vertex.weights[w]);
                }
                compare(arrays.source_vertices[c], vertices[c]);
            }
            compare(arrays.source, triangles[i].source);
            compare(arrays.front_facing, static_cast<std::uint8_t>(triangles[i].front_facing));
        }
        return same;
    }

private:
    std::size_t step_;
    std::vector<float> floats_;
    std::vector<std::uint32_t> words_;
    std::vector<std::uint8_t> bytes_;
};

/// Under an orthographic lens with a wide guard band few triangles are cut, and otherwise most.
Projector projector_for(Random& random, const Options& options) {
    const Mat4 whole_cube = orthographic({20, 20, -9, 9}, Conventions::metal()).value();
    const Camera uncut = {whole_cube, Viewport::sized(640, 480), Conventions::metal()};
    return (random.one_in(3) ? uncut : random_camera(random)).projector(options);
}

TEST_CASE("setup_triangles gives the fields of clip_triangles") {
    on_every_backend([](const Options& options) {
        Random random(60);
        std::size_t drawn = 0;
        for (std::size_t round = 0; round < repetitions(64); ++round) {
            const Draw draw(random, 3, random.pick<std::size_t>({5, 70, 900}));
            const Mesh& mesh = draw.mesh();
            const Projector projector = projector_for(random, options);
            const TriangleOptions how = random_triangle_options(random);
            const std::vector<ScreenTriangle> whole = clipped(projector, mesh, how);
            std::vector<float> scratch(scratch_size(mesh));

            const Fields all(random, random.pick({whole.size(), mesh.triangle_count() * 7}));
            REQUIRE(setup_triangles(projector, mesh, scratch, all.arrays, how).value() ==
                    whole.size());
            CHECK(all.hold(mesh, whole));
            drawn += whole.size();
        }
        CHECK(drawn > (is_quick() ? 0 : 100));
    });
}

TEST_CASE("a triangle within the guard band is not cut, and one beyond it is") {
    on_every_backend([](const Options& options) {
        const Cloud cloud = cloud_of({{0, 0, 2}, {3, 0, 2}, {0, 1, 2}}); // To x = 1000, of 800.
        const Projector projector = simple_camera().projector(options);
        const Mesh mesh = Mesh::unindexed(cloud.positions());
        const auto whole = clipped(projector, mesh, {.guard_band = 201});
        REQUIRE(whole.size() == 1);
        CHECK(whole[0].vertices[1].x == projected(projector, mesh.positions).x()[1]);
        CHECK(clipped(projector, mesh, {.guard_band = 199}).size() == 2);
    });
}

TEST_CASE("setup_triangles refuses bad arrays, and writes nothing") {
    const Cloud cloud = cloud_of({{-9, -9, 2}, {9, -9, 2}, {0, 30, 2}}); // It makes two pieces.
    const Projector projector = simple_camera().projector();
    const Mesh mesh = Mesh::unindexed(cloud.positions());
    std::vector<float> scratch(scratch_size(mesh));
    float x[2] = {77, 77};
    const auto setting_up = [&](const Strided<float>& first, const Strided<float>& second = {}) {
        return setup_triangles(projector, mesh, scratch, {.corners = {{.x = first}, {.y = second}}})
            .error();
    };
    CHECK(setting_up({x, 1}) == Error::output_too_small);
    CHECK(setting_up({x, 0}) == Error::output_too_small);
    CHECK(setting_up(x, {x, 1}) == Error::count_mismatch);
    CHECK(setting_up(x, {nullptr, 2}) == Error::null_pointer);
    CHECK(setting_up(x, {x, 2, 3}) == Error::stride_too_small);
    CHECK(setting_up({x, SIZE_MAX}) == Error::size_overflow);
    CHECK(setting_up(Strided<float>(x).slice(1, 2)) == Error::slice_out_of_range);
    CHECK(x[0] == 77);
    CHECK(setup_triangles(projector, mesh, scratch, {}).value() == 2);
    CHECK(setup_triangles_in_pieces(projector, mesh, scratch, {.corners = {{.x = x}}},
                                    [](std::size_t) {})
              .error() == Error::output_too_small);
}

} // namespace
} // namespace frusta::test
