// The lean output against clip_triangles.
#include "ops/mesh/draws.hpp"

#include <frusta/triangle_setup.hpp>

#include <deque>

namespace frusta::test {
namespace {

/// Memory for a random choice of fields.
class Fields {
public:
    TriangleArrays arrays;

    Fields(Random& random, std::size_t room)
        : step_(random.one_in(4) ? 2 : 1), floats_(21 * step_ * room), words_(5 * step_ * room),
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
        arrays.draw = some(words_, 4);
        arrays.front_facing = some(bytes_, 0);
    }

    /// Whether the arrays hold these triangles of draw number `draw`, from element `first` on.
    bool hold(const Mesh& mesh, std::span<const ScreenTriangle> triangles, std::size_t first = 0,
              std::uint32_t draw = 0) const {
        bool same = true;
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            const auto compare = [&]<class T>(const Strided<T>& view, T value) {
                same = same && (!view.wanted() || view.data()[(first + i) * step_] == value);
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
            compare(arrays.draw, draw);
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

/// Random meshes under models of which some mirror, and one is not finite.
struct DrawnList {
    std::deque<Draw> owners;
    std::vector<Mesh> meshes;
    std::vector<std::uint32_t> mesh_of;
    std::vector<float> floats;
    std::vector<Mat4> models;
    std::vector<bool> mirrored;

    DrawnList(Random& random, std::size_t longest) {
        for (const std::size_t length :
             {std::size_t{0}, std::size_t{5}, std::size_t{70}, longest}) {
            meshes.push_back(owners.emplace_back(random, 3, length).mesh());
        }
        for (std::size_t i = 0; i < 9; ++i) {
            mesh_of.push_back(i % 4 == 1 ? 3 : static_cast<std::uint32_t>(random.below(4)));
            mirrored.push_back(random.one_in(2));
            models.push_back(rounded_to_float(
                translation({i == 4 ? not_a_number : random.between(-1, 1), 0, 0}) *
                *rotation({1, 2, 3}, random.between(0, 6)) *
                scaling({mirrored[i] ? -1. : 1., 1, 0.5})));
            std::transform(models[i].data(), models[i].data() + 16, std::back_inserter(floats),
                           [](double value) { return static_cast<float>(value); });
        }
    }

    Draws draws() const {
        return {meshes, mesh_of, ModelMatrices::column_major_4x4(floats.data(), models.size())};
    }

    std::vector<ScreenTriangle> alone(const Projector& projector, std::size_t draw,
                                      TriangleOptions how) const {
        if (mirrored[draw]) {
            how.front =
                how.front == Winding::clockwise ? Winding::counter_clockwise : Winding::clockwise;
        }
        const Result<Projector> moved = projector.with_model(models[draw]);
        return moved ? clipped(*moved, meshes[mesh_of[draw]], how) : std::vector<ScreenTriangle>();
    }
};

TEST_CASE("a list of draws gives what each gives alone, however tasks divide it") {
    std::size_t loops = 0;
    auto in_reverse = [&](std::size_t count, auto body) {
        for (++loops; count != 0;) {
            body(--count);
        }
    };
    on_every_backend([&](Options options) {
        Random random(61);
        options.parallel = ParallelFor::from(in_reverse, 3);
        for (std::size_t round = 0; round < repetitions(16); ++round) {
            const DrawnList list(random, round % 4 == 0 ? 18000 : 900);
            const Projector projector = projector_for(random, options);
            const TriangleOptions how = random_triangle_options(random);
            const std::uint8_t chosen[] = {8, 1, 2, 3, 4, 5, 5, 0, 1};
            const Draws draws = list.draws().subset(chosen);
            std::vector<float> scratch(scratch_size(draws));

            const std::size_t count =
                count_clipped_triangles(projector, draws, scratch, how).value();
            const Fields all(random, count);
            REQUIRE(setup_triangles(projector, draws, scratch, all.arrays, how).value() == count);
            std::size_t first = 0;
            for (std::uint32_t i = 0; i < draws.size(); ++i) {
                const std::vector<ScreenTriangle> due = list.alone(projector, chosen[i], how);
                REQUIRE(first + due.size() <= count);
                CHECK(all.hold(list.meshes[list.mesh_of[chosen[i]]], due, first, i));
                first += due.size();
            }
            CHECK(first == count);
        }
    });
    CHECK(loops != 0);
}

TEST_CASE("draws that share their positions and model give what each gives alone") {
    on_every_backend([](const Options& options) {
        Random random(62);
        for (std::size_t round = 0; round < repetitions(16); ++round) {
            DrawnList list(random, 900);
            const Mesh whole = list.meshes[3];
            for (std::size_t i = 0; i < 3 && whole.indexed; ++i) {
                list.meshes[i] = whole;
                list.meshes[i].indices = whole.indices.slice(300 * i, 150);
            }
            const std::uint32_t mesh_of[] = {2, 0, 1, 3, 3};
            const std::uint8_t model_of[] = {0, 0, 0, 0, 1};
            const auto models = ModelMatrices::column_major_4x4(list.floats.data(), 2);
            const Draws draws = {list.meshes, mesh_of, models.subset(model_of)};
            const Projector projector = projector_for(random, options);
            std::vector<float> scratch(scratch_size(draws));
            const Fields all(random, count_clipped_triangles(projector, draws, scratch).value());
            const std::size_t count =
                setup_triangles(projector, draws, scratch, all.arrays).value();
            std::size_t first = 0;
            for (std::uint32_t i = 0; i < draws.size(); ++i) {
                list.mesh_of[model_of[i]] = mesh_of[i];
                const std::vector<ScreenTriangle> due = list.alone(projector, model_of[i], {});
                REQUIRE(first + due.size() <= count);
                CHECK(all.hold(list.meshes[mesh_of[i]], due, first, i));
                first += due.size();
            }
            CHECK(first == count);
        }
    });
}

TEST_CASE("a mirrored model keeps its front faces") {
    const Cloud cloud =
        cloud_of({{0, 0, 2}, {1, 0, 2}, {0, 1, 2}, {0, 0, 2}, {0, 1, 2}, {1, 0, 2}});
    const Mesh meshes[] = {Mesh::unindexed(cloud.positions())};
    const float models[] = {1,  0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0,
                            -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const std::uint32_t mesh_of[] = {0, 0};
    const Draws draws = {meshes, mesh_of, ModelMatrices::row_major_3x4(models, 2)};
    std::vector<float> scratch(scratch_size(draws));
    std::vector<std::uint32_t> source(2, 77);
    std::vector<std::uint32_t> draw(2, 77);
    CHECK(setup_triangles(simple_camera().projector(), draws, scratch,
                          {.source = source, .draw = draw}, {.cull = Cull::back})
              .value() == 2);
    CHECK(source == std::vector<std::uint32_t>{0, 0});
    CHECK(draw == std::vector<std::uint32_t>{0, 1});
}

TEST_CASE("a fault in the last draw of a list is found before anything is written") {
    const Cloud cloud = cloud_of({{0, 0, 2}, {1, 0, 2}, {0, 1, 2}});
    const std::uint8_t beyond[] = {0, 1, 3};
    const Mesh meshes[] = {Mesh::unindexed(cloud.positions()), {cloud.positions(), beyond}};
    const float identity[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0,
                              1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const auto models = ModelMatrices::row_major_3x4(identity, 2);
    std::vector<std::uint32_t> source(14, 77);
    const auto error_of = [&](auto table, std::uint32_t last, std::size_t floats,
                              std::size_t room) {
        const std::uint32_t mesh_of[] = {0, last};
        std::vector<float> scratch(floats);
        return setup_triangles(simple_camera().projector(), {table, mesh_of, models}, scratch,
                               {.source = {source.data(), room}})
            .error();
    };
    const std::span<const Mesh> table = meshes;
    CHECK(error_of(table, 1, 15, 14) == Error::index_out_of_range);
    CHECK(error_of(table, 2, 15, 14) == Error::index_out_of_range);
    CHECK(error_of(table, 0, 14, 14) == Error::scratch_too_small);
    CHECK(error_of(table, 0, 15, 1) == Error::output_too_small);
    CHECK(error_of(std::span(&meshes[0].positions, 1), 0, 15, 14) == Error::missing_indices);
    CHECK(std::ranges::count(source, 77U) == 14);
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
