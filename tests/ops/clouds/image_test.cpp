// Making, clearing and reading out an image.
#include "ops/clouds/views.hpp"

namespace frusta::test {
namespace {

TEST_CASE("an image's size has limits") {
    for (const auto& [width, height] : {std::pair<std::size_t, std::size_t>{0, 5},
                                        {5, 0},
                                        {65537, 1},
                                        {1, 65537},
                                        {16385, 16384},
                                        {SIZE_MAX, SIZE_MAX}}) {
        CHECK(PointImage::create(width, height).error() == Error::invalid_image_size);
    }
    CHECK(PointImage::create(65536, 1)->width() == 65536);
    const Allocator refusing = {[](void*, std::size_t, std::size_t) -> void* { return nullptr; },
                                [](void*, void*, std::size_t, std::size_t) {}};
    CHECK(PointImage::create(8, 8, refusing).error() == Error::out_of_memory);
}

TEST_CASE("an image that was moved from has no pixels") {
    PointImage image = PointImage::create(100, 100).value();
    const PointImage taken = std::move(image);
    CHECK(taken.height() == 100);
    // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    image.clear();
    CHECK(Picture(image).index.empty());
    CHECK(draw_points(hundred_pixel_projector(), Positions(), image).error() ==
          Error::image_mismatch);
    // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
}

TEST_CASE("clearing leaves nothing, whether few pixels were drawn or many") {
    Random random(145);
    const Projector projector = hundred_pixel_projector();
    PointImage image = PointImage::create(100, 100).value();
    for (std::size_t round = 0; round < 30; ++round) {
        const Cloud cloud = random_cloud(random, random.pick<std::size_t>({50, 4000, 20000}));
        const DrawOptions options = {.size_in_pixels = random.pick({1.0, 1.0, 2.0})};
        image.clear();
        draw_points(projector, cloud.positions(), image, options).value();
        draw_points(projector, cloud.positions(), image, options).value();
        REQUIRE(Picture(image) == picture_of(projector, cloud.positions(), 100, 100, options));
    }
}

TEST_CASE("rows are read out at any pitch and stride, and nothing between them is written") {
    Random random(146);
    on_every_backend([&](const Options& options) {
        for (const std::size_t points : {300U, 30000U}) {
            PointImage image = PointImage::create(101, 100).value();
            draw_points(hundred_pixel_projector(), random_cloud(random, points).positions(), image)
                .value();
            const Picture packed(image);
            const std::size_t pitch = random.pick<std::size_t>({101, 128});
            const std::size_t step = random.pick<std::size_t>({1, 2});
            const float empty = random.pick({0.0F, -1.0F});
            const std::size_t size = 99 * pitch + 101;
            std::vector<float> depth(size * step, 9);
            std::vector<std::uint32_t> index(size, 9);
            std::vector<float> expected_depth = depth;
            std::vector<std::uint32_t> expected_index = index;
            for (std::size_t i = 0; i < packed.index.size(); ++i) {
                const std::size_t place = i / 101 * pitch + i % 101;
                expected_index[place] = packed.index[i];
                expected_depth[place * step] =
                    packed.index[i] == PointImage::no_point ? empty : packed.depth[i];
            }
            const Strided<float> depths(depth.data(), size, step * sizeof(float));
            CHECK(image.read({depths, {index.data(), size - 1}, pitch}).error() ==
                  Error::output_too_small);
            CHECK(image.read({depths, index, 100}).error() == Error::invalid_image_size);
            CHECK(image.read({depths, index, SIZE_MAX}).error() == Error::output_too_small);
            CHECK(depth[0] == 9);
            image.read({.depth = depths, .row_stride_pixels = pitch, .empty_depth = empty}, options)
                .value();
            image.read({.index = index, .row_stride_pixels = pitch}, options).value();
            CHECK(depth == expected_depth);
            CHECK(index == expected_index);
        }
    });
}

} // namespace
} // namespace frusta::test
