// What the tests of `draw_triangles` share.
#pragma once

#include "ops/clouds/views.hpp"
#include "ops/raster/ray_caster.hpp"

namespace frusta::test {

/// A projector, a pinhole, a lens that distorts and a fisheye, all at the origin and looking along
/// z, with images of `image_width` by `image_height`.
template <class Body>
void through_each_camera(const Options& options, Body body) {
    Camera camera = simple_camera();
    camera.viewport = Viewport::sized(image_width, image_height);
    body(CameraRef(camera.projector(options)));
    const PinholeLens lens = {64, 64, 48, 40, 0, image_width, image_height};
    body(CameraRef(Calibration{lens, {}}.camera(options)));
    for (const Calibration& real : {euroc, tum_vi}) {
        body(CameraRef(real.camera(options).resized(image_width, image_height).value()));
    }
}

inline Picture picture_of_mesh(const CameraRef& camera, const Mesh& mesh,
                               const DrawTriangleOptions& options = {}) {
    return Picture(image_of_mesh(camera, mesh, image_width, image_height, options));
}

inline constexpr std::size_t all_pixels = image_width * image_height;

/// Each pixel's vertices, triangle and draw, and its first weight.
struct Shown {
    std::vector<std::uint32_t> numbers = std::vector<std::uint32_t>(5 * all_pixels);
    std::vector<float> weight = std::vector<float>(all_pixels);

    template <class Meshes>
    Shown(const CameraRef& camera, const Meshes& meshes, const PointImage& image,
          std::size_t first_index = 0) {
        const auto every_fifth = [&](std::size_t first) {
            return Strided<std::uint32_t>(&numbers[first], all_pixels, 20);
        };
        const WeightRows rows = {{weight, {}, {}},
                                 {every_fifth(0), every_fifth(1), every_fifth(2)},
                                 every_fifth(3),
                                 every_fifth(4)};
        triangle_weights(camera, meshes, image, rows, first_index).value();
    }

    bool operator==(const Shown&) const = default;
};

} // namespace frusta::test
