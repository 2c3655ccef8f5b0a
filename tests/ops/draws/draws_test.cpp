#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace frusta::test {
namespace {

/// Meshes of many sizes in every kind of layout, and a list that draws them.
struct Frame {
    Cloud cloud;
    VertexStore store;
    std::vector<double> doubles;
    std::vector<std::uint16_t> chosen = {9, 2, 2, 30, 7};
    std::vector<Positions> meshes;
    std::vector<std::uint32_t> mesh_of;
    std::vector<float> matrices;

    Frame(Random& random, std::size_t draws, std::size_t largest = 600)
        : cloud(random_cloud(random, largest)), store(*VertexStore::create(cloud.positions())),
          doubles(cloud.floats.begin(), cloud.floats.end()) {
        for (const std::size_t count : {0U, 1U, 3U, 8U, 15U, 16U, 17U, 33U, 64U}) {
            meshes.push_back(cloud.positions().slice(count, count));
            meshes.push_back(Positions(store).slice(1, count));
            meshes.push_back(Positions::interleaved(cloud.floats.data(), count, 32));
        }
        meshes.push_back(cloud.positions());
        meshes.push_back(cloud.positions().subset(chosen));
        meshes.push_back(Positions::packed_doubles(doubles.data(), 21));
        meshes.push_back(Positions::quantized(chosen.data(), 1, 6, Format::unorm16));
        for (std::size_t i = 0; i < draws; ++i) {
            mesh_of.push_back(static_cast<std::uint32_t>(random.below(meshes.size())));
            const Mat4 model = translation({random.between(-9, 9), random.between(-9, 9), 0}) *
                               *rotation({1, 2, 3}, random.between(0, 6)) *
                               scaling({0.1, -0.1, 0.2});
            for (std::size_t k = 0; k < 16; ++k) {
                matrices.push_back(static_cast<float>(model.data()[k]));
            }
        }
    }

    ModelMatrices models() const {
        return ModelMatrices::column_major_4x4(matrices.data(), mesh_of.size());
    }
    Mat4 model(std::size_t i) const { return Mat4::from_column_major(&matrices[16 * i]); }
    const Positions& mesh(std::size_t i) const { return meshes[mesh_of[i]]; }
    Draws draws() const { return {meshes, mesh_of, models()}; }

    std::vector<std::uint32_t> every_draw() const {
        std::vector<std::uint32_t> all(mesh_of.size());
        std::iota(all.begin(), all.end(), 0U);
        return all;
    }
};

bool same_floats(const std::vector<float>& a, const std::vector<float>& b) {
    return std::ranges::equal(a, b, [](float x, float y) {
        return std::bit_cast<std::uint32_t>(x) == std::bit_cast<std::uint32_t>(y);
    });
}

/// Holds `draws`, which are the frame's `listed` ones, to a call for each.
void check_against_single_calls(const Projector& projector, const Frame& frame, const Draws& draws,
                                std::span<const std::uint32_t> listed) {
    const std::size_t total = project_draws(projector, draws, {}).value();
    constexpr std::size_t spare = 20;
    ScreenStore expected = ScreenStore::create(total + spare).value();
    ScreenStore screen = ScreenStore::create(total + spare).value();
    std::vector<std::uint32_t> expected_starts;
    std::vector<Summary> expected_summaries;
    std::size_t at = 0;
    for (const std::uint32_t i : listed) {
        expected_starts.push_back(static_cast<std::uint32_t>(at));
        expected_summaries.push_back(
            *projector.with_model(frame.models(), i)
                 ->project(frame.mesh(i), expected.slice(at, frame.mesh(i).size())));
        at += frame.mesh(i).size();
    }
    REQUIRE(at == total);

    std::vector<std::uint32_t> starts(listed.size());
    std::vector<Summary> summaries(listed.size(), Summary::unknown());
    CHECK(project_draws(projector, draws, screen, {starts, summaries}).value() == total);
    CHECK(same_points(screen, expected)); // And the spare room is as it was.
    CHECK(starts == expected_starts);
    CHECK(summaries == expected_summaries);

    // Without flags, arrays and triples have loops of their own.
    ScreenStore bare = ScreenStore::create(total + spare).value();
    std::vector<float> triples(3 * (total + spare) + 1);
    project_draws(projector, draws, {bare.x(), bare.y(), bare.depth()}).value();
    project_draws(projector, draws, ScreenPoints::packed(&triples[1], total + spare)).value();
    std::vector<float> from_arrays = {0};
    std::vector<float> wanted = {0};
    for (std::size_t i = 0; i < total + spare; ++i) {
        from_arrays.insert(from_arrays.end(), {bare.x()[i], bare.y()[i], bare.depth()[i]});
        wanted.insert(wanted.end(), {expected.x()[i], expected.y()[i], expected.depth()[i]});
    }
    CHECK(same_floats(from_arrays, wanted));
    CHECK(same_floats(triples, wanted));

    std::ranges::fill(starts, 7U);
    std::ranges::fill(summaries, Summary::unknown());
    project_draws(projector, draws, {}, {.starts = starts}).value();
    project_draws(projector, draws, {}, {.summaries = summaries}).value();
    CHECK(starts == expected_starts);
    CHECK(summaries == expected_summaries);
}

TEST_CASE("each draw has the bits, the start and the summary of with_model and project") {
    on_every_backend([](const Options& options) {
        Random random(21);
        for (std::size_t round = 0; round < repetitions(16); ++round) {
            const Projector projector = random_camera(random).projector(options);
            const Frame frame(random, random.pick<std::size_t>({0, 1, 33, 70}));
            std::vector<std::uint32_t> listed = frame.every_draw();
            check_against_single_calls(projector, frame, frame.draws(), listed);

            std::erase_if(listed, [&](std::uint32_t) { return random.one_in(3); });
            std::ranges::reverse(listed);
            const Draws kept = frame.draws().subset(listed);
            check_against_single_calls(projector, frame, kept, listed);
            const std::size_t half = listed.size() / 2;
            check_against_single_calls(projector, frame, kept.slice(half, half),
                                       std::span(listed).subspan(half, half));
        }
    });
}

TEST_CASE("a list may be of meshes, and its matrices may be a subset themselves") {
    Random random(22);
    const Frame frame(random, 40);
    std::vector<Mesh> meshes;
    meshes.reserve(frame.meshes.size());
    for (const Positions& positions : frame.meshes) {
        meshes.push_back({positions});
    }
    const std::vector<std::uint32_t> nodes = {39, 4, 17, 4, 0};
    std::vector<std::uint32_t> mesh_of;
    mesh_of.reserve(nodes.size());
    for (const std::uint32_t node : nodes) {
        mesh_of.push_back(frame.mesh_of[node]);
    }
    const std::uint8_t kept[] = {2, 0, 3};
    const Draws draws = {meshes, mesh_of, frame.models().subset(nodes)};
    const std::uint32_t listed[] = {17, 39, 4};
    check_against_single_calls(simple_camera().projector(), frame, draws.subset(kept), listed);
}

TEST_CASE("tasks share a list by its vertices, whatever the sizes of its draws") {
    std::size_t tasks = 0;
    Options options;
    options.parallel = {[](void* seen, std::size_t count, auto task, void* job) {
                            *static_cast<std::size_t*>(seen) = count;
                            while (count != 0) {
                                task(job, --count);
                            }
                        },
                        &tasks, 2};
    const Projector projector = simple_camera().projector(options);
    Random random(23);
    Frame frame(random, 300, 32768);
    const std::uint32_t largest = 27;
    // Empty draws at both ends and where two tasks meet, and one draw that spans three tasks.
    for (const std::size_t length : {32768U, 20000U}) {
        frame.meshes[largest] = frame.cloud.positions().slice(0, length);
        frame.mesh_of.assign(300, 0);
        std::fill_n(frame.mesh_of.begin() + 150, 4, largest);
        frame.mesh_of[152] = 0;
        frame.mesh_of[298] = largest;
        check_against_single_calls(projector, frame, frame.draws(), frame.every_draw());
        CHECK(tasks == 4 * length / 32768);
    }
    const Frame mixed(random, 200, 100'000);
    check_against_single_calls(projector, mixed, mixed.draws(), mixed.every_draw());
    CHECK(tasks == 8);
}

TEST_CASE("draws in clip space and their normals have the bits of the single calls") {
    on_every_backend([](const Options& options) {
        Random random(24);
        const Frame frame(random, 90);
        const Mat4 camera = random_camera(random).matrix;
        const Mat4 view = *look_at({1, 2, 3}, {0, 0, 0}, {0, 1, 0}, Conventions::opengl());
        std::vector<Positions> normals = frame.meshes;
        normals[3] = frame.cloud.positions().slice(77, 1);
        const std::size_t total = transform_draws_to_clip(camera, frame.draws(), {}).value();

        std::vector<float> expected(7 * total);
        std::vector<float> found(7 * total);
        const auto clip = [&](std::vector<float>& in) {
            return ClipPoints::packed(in.data(), total);
        };
        const auto turned = [&](std::vector<float>& in) {
            return Points::packed(in.data() + 4 * total, total);
        };
        std::vector<std::uint32_t> starts(90);
        transform_draws_to_clip(camera, frame.draws(), clip(found), starts, options).value();
        transform_draw_normals(view, frame.draws().with_meshes(normals), turned(found),
                               Normalize::yes, options)
            .value();
        for (std::size_t i = 0; i < starts.size(); ++i) {
            const std::size_t count = frame.mesh(i).size();
            transform_to_clip(camera * frame.model(i), frame.mesh(i),
                              clip(expected).slice(starts[i], count), options)
                .value();
            transform_normals(view * frame.model(i), normals[frame.mesh_of[i]],
                              turned(expected).slice(starts[i], count), Normalize::yes, options)
                .value();
        }
        CHECK(same_floats(found, expected));
    });
}

TEST_CASE("a draw whose matrix is not finite is invalid, and the others go on") {
    on_every_backend([](const Options& options) {
        Random random(25);
        const Projector projector = simple_camera().projector(options);
        Frame frame(random, 3);
        for (std::uint32_t mesh = 3; mesh < frame.meshes.size(); ++mesh) {
            frame.mesh_of = {21, mesh, 21};
            const std::size_t count = frame.meshes[mesh].size();
            ScreenStore clean = ScreenStore::create(66 + count).value();
            ScreenStore screen = ScreenStore::create(66 + count).value();
            std::vector<float> normal_x(66 + count);
            project_draws(projector, frame.draws(), clean).value();
            float& element = frame.matrices[16 + mesh % 16];
            const float good = std::exchange(element, mesh % 3 == 0 ? NAN : -HUGE_VALF);
            Summary summaries[3];
            project_draws(projector, frame.draws(), screen, {.summaries = summaries}).value();
            transform_draw_normals(Mat4::identity(), frame.draws(), {normal_x}).value();
            element = good;
            CHECK(summaries[1] == Summary{flag::invalid, flag::invalid});
            std::size_t wrong = 0;
            for (std::size_t i = 0; i < screen.size(); ++i) {
                const bool spoilt = i >= 33 && i < 33 + count;
                const bool right =
                    spoilt ? screen.flags()[i] == flag::invalid : same_point(screen, i, clean, i);
                wrong += right && std::isnan(normal_x[i]) == spoilt ? 0U : 1U;
            }
            CHECK(wrong == 0);
        }
    });
}

TEST_CASE("a bad list of draws is refused by name, before anything is written") {
    Random random(26);
    const Projector projector = simple_camera().projector();
    Frame frame(random, 3);
    frame.mesh_of = {9, 9, 9};
    std::vector<float> x(24);
    std::vector<std::uint32_t> starts(3);
    const auto error = [&](const Draws& draws, std::size_t room = 24, std::size_t records = 3) {
        const Strided<float> out(x.data(), room);
        const Strided<std::uint32_t> each(starts.data(), records);
        const Error found = project_draws(projector, draws, {out}, {each}).error();
        CHECK(transform_draws_to_clip(Mat4::identity(), draws, {out}, each).error() == found);
        CHECK(std::ranges::count(x, 0.0F) + std::ranges::count(starts, 0U) == 27);
        return found;
    };
    const std::uint32_t first[] = {0};
    const std::uint32_t fourth[] = {3};
    CHECK(error(frame.draws(), 23) == Error::output_too_small);
    CHECK(error(frame.draws(), 24, 2) == Error::output_too_small);
    CHECK(error(frame.draws().subset(fourth)) == Error::index_out_of_range);
    CHECK(error(frame.draws().subset(first).subset(first)) == Error::unsupported_format);
    CHECK(error(frame.draws().slice(2, 2)) == Error::slice_out_of_range);
    CHECK(error({frame.meshes, first, frame.models()}) == Error::count_mismatch);
    CHECK(error({frame.meshes, first, frame.models().subset(fourth)}) == Error::index_out_of_range);
    frame.mesh_of[2] = static_cast<std::uint32_t>(frame.meshes.size());
    CHECK(error(frame.draws()) == Error::index_out_of_range);
    frame.mesh_of[2] = 0;
    frame.meshes[0] = Positions::packed(nullptr, 1);
    CHECK(error(frame.draws()) == Error::null_pointer);
    CHECK(project_draws(projector, frame.draws().subset(first), {x}).value() == 8);

    if constexpr (sizeof(std::size_t) == 8) {
        frame.meshes[9] = Positions::packed(x.data(), std::size_t{1} << 31);
        const Draws huge = frame.draws().slice(0, 2);
        CHECK(project_draws(projector, huge, {}, {starts}).error() == Error::too_many_elements);
    }
}

TEST_CASE("with_model takes one of a buffer of floats") {
    Random random(27);
    const Frame frame(random, 3);
    const Projector projector = simple_camera().projector();
    const std::uint32_t nodes[] = {2, 3};
    const ModelMatrices chosen = frame.models().subset(nodes);
    CHECK(projector.with_model(chosen, 0)->matrix() == projector.matrix() * frame.model(2));
    CHECK(projector.with_model(chosen, 1).error() == Error::index_out_of_range);
    CHECK(projector.with_model(frame.models(), 3).error() == Error::index_out_of_range);
    CHECK(projector.with_model(ModelMatrices::row_major_3x4(nullptr, 1), 0).error() ==
          Error::null_pointer);
}

} // namespace
} // namespace frusta::test
