#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <cmath>
#include <utility>

namespace frusta::test {
namespace {

/// The same matrices in each of the four layouts.
struct Instances {
    std::vector<Mat4> models;
    std::vector<float> by_column, by_row, by_column_3x4;

    Instances(Random& random, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            const Mat4 model = translation({random.between(-9, 9), random.between(-9, 9), 0}) *
                               *rotation({1, 2, 3}, random.between(0, 6)) *
                               scaling({0.1, 0.1, 0.2});
            for (std::size_t k = 0; k < 16; ++k) {
                by_column.push_back(static_cast<float>(model(k % 4, k / 4)));
                by_row.push_back(static_cast<float>(model(k / 4, k % 4)));
                if (k % 4 != 3) {
                    by_column_3x4.push_back(by_column.back());
                }
            }
            models.push_back(Mat4::from_column_major(&by_column[16 * i]));
        }
    }

    std::array<ModelMatrices, 4> layouts() const {
        const std::size_t count = models.size();
        return {ModelMatrices::column_major_4x4(by_column.data(), count),
                ModelMatrices::row_major_4x4(by_row.data(), count),
                ModelMatrices::column_major_3x4(by_column_3x4.data(), count),
                ModelMatrices::row_major_3x4(by_row.data(), count, 64)};
    }
};

TEST_CASE("each instance has the bits and the summary of with_model") {
    on_every_backend([](const Options& options) {
        Random random(12);
        for (std::size_t round = 0; round < repetitions(96); ++round) {
            Camera camera = random_camera(random);
            // Instances under a matrix of floats differ in shape, one from the next.
            camera.matrix = random.one_in(2) ? rounded_to_float(camera.matrix) : camera.matrix;
            const Projector projector = camera.projector(options);
            const auto vertices = random.pick<std::size_t>({1, 3, 8, 15, 24, 37, 256, 257});
            const Cloud mesh = random_cloud(random, vertices);
            const Instances instances(random, vertices > 100 ? 3 : 67);
            const std::size_t count = instances.models.size();

            ScreenStore expected = ScreenStore::create(count * vertices).value();
            std::vector<Summary> expected_summaries;
            Summary total;
            for (std::size_t i = 0; i < count; ++i) {
                expected_summaries.push_back(
                    *projector.with_model(instances.models[i])
                         ->project(mesh.positions(), expected.slice(i * vertices, vertices)));
                total = merge(total, expected_summaries.back());
            }

            for (const ModelMatrices& models : instances.layouts()) {
                ScreenStore screen = ScreenStore::create(count * vertices).value();
                CHECK(*project_instances(projector, mesh.positions(), models, screen) == total);
                CHECK(same_points(screen, expected));
                std::vector<Summary> summaries(count);
                CHECK(*project_instances(projector, mesh.positions(), models, {}, summaries) ==
                      total);
                CHECK(summaries == expected_summaries);
                CHECK(*project_instances(projector, mesh.positions(), models, {screen.x()}) ==
                      Summary::unknown());
            }
        }
    });
}

TEST_CASE("an instance whose matrix is not finite is invalid, and the others go on") {
    on_every_backend([](const Options& options) {
        Random random(13);
        Camera camera = simple_camera();
        camera.matrix = camera.matrix * scaling({10, 10, 10});
        const Projector projector = camera.projector(options);
        const Cloud cloud = random_cloud(random, 257);
        const std::vector<double> doubles(cloud.floats.begin(), cloud.floats.end());
        const Cloud origin = cloud_of({{0, 0, 0}});
        for (const Positions& mesh :
             {origin.positions(), cloud.positions().slice(0, 5), cloud.positions(),
              Positions::packed_doubles(doubles.data(), 5)}) {
            const std::size_t n = mesh.size();
            Instances instances(random, 3);
            const ModelMatrices models = instances.layouts()[1];
            ScreenStore clean = ScreenStore::create(3 * n).value();
            ScreenStore screen = ScreenStore::create(3 * n).value();
            project_instances(projector, mesh, models, clean).value();
            for (std::size_t k = 0; k < 32; ++k) {
                float& element = instances.by_row[16 + k % 16];
                const float good = std::exchange(element, k < 16 ? NAN : -HUGE_VALF);
                Summary summaries[3];
                project_instances(projector, mesh, models, screen, summaries).value();
                element = good;
                CHECK(summaries[1] == Summary{flag::invalid, flag::invalid});
                std::size_t wrong = 0;
                for (std::size_t i = 0; i < 3 * n; ++i) {
                    const bool right =
                        i / n == 1 ? screen.flags()[i] == flag::invalid && std::isnan(screen.x()[i])
                                   : screen.flags()[i] == clean.flags()[i] &&
                                         screen.x()[i] == clean.x()[i];
                    wrong += right ? 0U : 1U;
                }
                CHECK(wrong == 0);
            }
        }

        Instances large(random, 1);
        large.by_row[3] = 1e38f; // Finite itself, but not its product.
        Summary summary[1];
        project_instances(projector, origin.positions(), large.layouts()[1], {}, summary).value();
        CHECK(summary[0].all == flag::invalid);
    });
}

TEST_CASE("instances that do not fit their output or their stride are refused") {
    const Projector projector = simple_camera().projector();
    const Cloud mesh = cloud_of({{1, 2, 3}});
    const float floats[32] = {};
    float x[2];
    const auto error = [&](const ModelMatrices& models) {
        return project_instances(projector, mesh.positions(), models, {x}).error();
    };
    CHECK(error(ModelMatrices::column_major_4x4(floats, 1)) == Error::count_mismatch);
    CHECK(error(ModelMatrices::column_major_4x4(floats, 2, 48)) == Error::stride_too_small);
}

} // namespace
} // namespace frusta::test
