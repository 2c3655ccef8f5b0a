// The kernels that take points, against the reference.
#include "kernels/harness.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

ScreenPoints screen_outputs(Trial& trial, std::size_t size) {
    const ClipPoints floats = trial.float_outputs(size, trial.random.one_in(2));
    const bool flags = !trial.random.one_in(3);
    return {floats.x, floats.y, floats.z, floats.w,
            flags ? trial.output<std::uint8_t>(size, 0) : Strided<std::uint8_t>{}};
}

Points point_outputs(Trial& trial, std::size_t size) {
    const ClipPoints floats = trial.float_outputs(size, false);
    return {floats.x, floats.y, floats.z};
}

Mat4 random_model(Random& random) {
    Mat4 model = Mat4::identity();
    for (std::size_t i = 0; i < 12; ++i) {
        model(i % 3, i / 3) += random.between(-0.4, 0.4);
    }
    return model;
}

void project_to(Trial& trial, const Positions& positions, const ScreenPoints& out) {
    trial.record(trial.camera().projector(trial.options).project(positions, out).value());
}

ModelMatrices random_models(Trial& trial, std::size_t count) {
    const std::size_t rows = 3 + trial.random.below(2);
    const bool row_major = trial.random.one_in(2);
    const std::size_t stride = 16 * rows + trial.random.pick<std::size_t>({0, 0, 4, 32});
    auto* const first = reinterpret_cast<float*>(trial.input(count, 16 * rows, stride, 4));
    for (std::size_t i = 0; i < count; ++i) {
        Mat4 model = trial.random.one_in(8) ? Mat4{} : random_model(trial.random);
        model(3, 0) = trial.random.one_in(4) ? 0.01 : 0;
        for (std::size_t k = 0; k < 4 * rows; ++k) {
            const double value = row_major ? model(k / 4, k % 4) : model(k % rows, k / rows);
            first[i * stride / 4 + k] = static_cast<float>(value);
        }
    }
    if (rows == 3) {
        return row_major ? ModelMatrices::row_major_3x4(first, count, stride)
                         : ModelMatrices::column_major_3x4(first, count, stride);
    }
    return row_major ? ModelMatrices::row_major_4x4(first, count, stride)
                     : ModelMatrices::column_major_4x4(first, count, stride);
}

TEST_CASE("project: arrays to arrays") {
    compare_with_reference([](Trial& trial) {
        const std::size_t n = trial.count;
        const Positions positions = trial.planar(n);
        ScreenPoints out = {trial.output<float>(n), trial.output<float>(n), trial.output<float>(n)};
        out.inv_w = trial.random.one_in(2) ? trial.output<float>(n) : out.inv_w;
        out.flags = trial.random.one_in(3) ? out.flags : trial.output<std::uint8_t>(n);
        project_to(trial, positions, out);
    });
}

TEST_CASE("project: interleaved floats to anything") {
    compare_with_reference([](Trial& trial) {
        const auto stride = trial.random.pick<std::size_t>({12, 12, 16, 20, 32});
        const Positions positions = trial.interleaved(trial.count, stride);
        project_to(trial, positions, screen_outputs(trial, trial.count));
    });
}

TEST_CASE("project: any format to anything") {
    compare_with_reference([](Trial& trial) {
        const Positions positions = trial.positions(trial.count);
        project_to(trial, positions, screen_outputs(trial, trial.count));
    });
}

TEST_CASE("transform to clip space") {
    compare_with_reference([](Trial& trial) {
        const Positions positions = trial.positions(trial.count);
        const ClipPoints out = trial.float_outputs(trial.count, true);
        transform_to_clip(trial.camera().matrix, positions, out, trial.options).value();
    });
}

TEST_CASE("transform positions, directions and normals") {
    compare_with_reference([](Trial& trial) {
        const Positions in = trial.positions(trial.count);
        const Points out = point_outputs(trial, trial.count);
        const Mat4 model = random_model(trial.random);
        const Normalize normalize = trial.random.pick({Normalize::no, Normalize::yes});
        const auto vectors = trial.random.pick({transform_directions, transform_normals});
        (trial.random.one_in(3) ? transform(model, in, out, trial.options)
                                : vectors(model, in, out, normalize, trial.options))
            .value();
    });
}

TEST_CASE("unproject points, images and depths") {
    compare_with_reference([](Trial& trial) {
        const Unprojector unprojector = trial.camera().unprojector(trial.options);
        const Positions window = trial.positions(trial.count);
        unprojector.unproject(window, point_outputs(trial, trial.count)).value();

        const Camera camera = simple_camera();
        const Strided<const float> depths = trial.floats(trial.count);
        LinearDepth::create(camera.matrix, camera.viewport, camera.conventions, trial.options)
            ->distances(depths, trial.output<float>(trial.count, 0))
            .value();

        if (trial.count != 0) {
            const bool one_row = depths.stride_bytes() == sizeof(float);
            const DepthImage image = one_row ? DepthImage{depths.data(), trial.count, 1}
                                             : DepthImage{depths.data(), 1, trial.count, 12};
            unprojector.unproject_image(image, point_outputs(trial, trial.count)).value();
        }
    });
}

TEST_CASE("instances") {
    compare_with_reference([](Trial& trial) {
        const std::size_t few = trial.random.below(trial.count > 70 ? 3 : 10);
        const bool many_instances = trial.random.one_in(2);
        const std::size_t instances = many_instances ? trial.count : few;
        const Positions mesh = trial.positions(many_instances ? few : trial.count);
        const ModelMatrices models = random_models(trial, instances);
        const ScreenPoints out = screen_outputs(trial, instances * mesh.size());
        const Strided<Summary> summaries = trial.any_output<Summary>(instances);
        const Projector projector = trial.camera().projector(trial.options);
        trial.record(project_instances(projector, mesh, models, out, summaries).value());
    });
}

TEST_CASE("visible points") {
    compare_with_reference([](Trial& trial) {
        const Projector projector = trial.camera().projector(trial.options);
        const Positions positions = trial.positions(trial.count);
        const VisibleOptions options = {.margin = trial.random.pick({0.0, 0.0, 150.0})};
        const std::size_t exact = count_visible(projector, positions, options).value();
        const std::size_t room = trial.random.pick({exact, trial.count});
        const ClipPoints floats = trial.float_outputs(room, trial.random.one_in(2));
        const VisiblePoints out = {floats.x, floats.y, floats.z, floats.w,
                                   trial.any_output<std::uint32_t>(room)};
        REQUIRE(project_visible(projector, positions, out, options).value() == exact);
        trial.record(exact);
        trial.keep_only(exact);
    });
}

TEST_CASE("pixel indices and snapping") {
    compare_with_reference([](Trial& trial) {
        const std::size_t n = trial.count;
        const Strided<const float> x = trial.floats(n);
        const Strided<const float> y = trial.floats(n);
        const PixelGrid grid = trial.random.pick<PixelGrid>({{5, 7}, {1, 1}, {4, 5, 0x3FFFFFF0}});
        const Pixels pixels = {trial.any_output<std::uint32_t>(n),
                               trial.any_output<std::uint32_t>(n),
                               trial.any_output<std::uint32_t>(n)};
        to_pixels(x, y, grid, pixels, trial.options).value();

        const FixedPoint format = trial.random.pick<FixedPoint>({{}, {0, 2}, {23, 25}, {24, 30}});
        const SnappedPoints snapped = {trial.any_output<std::int32_t>(n),
                                       trial.any_output<std::int32_t>(n),
                                       trial.any_output<std::uint8_t>(n)};
        trial.record(snap(x, y, format, snapped, trial.options).value());
    });
}

TEST_CASE("a bad index is found wherever it lies") {
    compare_with_reference([](Trial& trial) {
        const std::size_t n = trial.count + 1;
        const Positions all = trial.planar(9);
        const Projector projector = simple_camera().projector(trial.options);
        const auto try_with = [&]<class Index>(Index bad) {
            auto* indices =
                reinterpret_cast<Index*>(trial.input(n, sizeof bad, sizeof bad, sizeof bad));
            std::memset(indices, 0, n * sizeof bad);
            indices[trial.random.below(n)] = bad;
            REQUIRE(projector.project(all.subset({indices, n}), {}).error() ==
                    Error::index_out_of_range);
        };
        try_with(trial.random.pick<std::uint16_t>({9, 0x8000, 0xFFFF}));
        try_with(trial.random.pick<std::uint32_t>({9, 0x10000, 0x80000000, 0xFFFFFFFF}));
    });
}

} // namespace
} // namespace frusta::test
