#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <cmath>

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

TEST_CASE("one bad matrix stops the call before anything is written") {
    on_every_backend([](const Options& options) {
        Random random(13);
        Camera camera = simple_camera();
        camera.matrix = camera.matrix * scaling({10, 10, 10});
        const Projector projector = camera.projector(options);
        const Cloud mesh = cloud_of({{1, 2, 3}});
        std::vector<float> x(5, 77);
        for (const float bad : {std::nanf(""), -HUGE_VALF, 1e38f}) {
            for (std::size_t k = 0; k < 12; ++k) {
                Instances instances(random, 5);
                instances.by_row[std::size_t{4} * 16 + k] = bad;
                for (const std::size_t layout : {1U, 3U}) {
                    CHECK(project_instances(projector, mesh.positions(),
                                            instances.layouts()[layout], {x})
                              .error() == Error::non_finite_matrix);
                }
            }
        }
        CHECK(std::ranges::count(x, 77.0f) == 5);

        Instances large(random, 5);
        large.by_row[3] = 2e37f; // Too large for the quick bound, but its products are finite.
        CHECK(project_instances(projector, mesh.positions(), large.layouts()[1], {x}).has_value());
        CHECK(project_instances(projector, mesh.positions(), large.layouts()[1].slice(0, 4), {x})
                  .error() == Error::count_mismatch);
        CHECK(project_instances(projector, mesh.positions(),
                                ModelMatrices::column_major_4x4(large.by_row.data(), 5, 48), {x})
                  .error() == Error::stride_too_small);
    });
}

} // namespace
} // namespace frusta::test
