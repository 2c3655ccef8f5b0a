// Registers a depth sensor's image to the colour camera beside it: one depth for each colour pixel.
#include "expect.hpp"

#include <frusta/hidden_points.hpp>
#include <frusta/register_depth.hpp>
#include <frusta/vertex_store.hpp>

#include <algorithm>
#include <vector>

using namespace frusta;

namespace {

constexpr std::size_t sensor_width = 320;
constexpr std::size_t sensor_height = 240;
constexpr std::size_t color_width = 640;
constexpr std::size_t color_height = 360;

/// A wall at 4 m, and a post at 1 m that fills columns 140 to 179.
std::vector<std::uint16_t> measure_millimetres() {
    std::vector<std::uint16_t> millimetres(sensor_width * sensor_height, 4000);
    for (std::size_t row = 0; row < sensor_height; ++row) {
        std::fill_n(&millimetres[row * sensor_width + 140], 40, std::uint16_t{1000});
    }
    return millimetres;
}

} // namespace

int main() {
    // The world is the sensor's frame. The colour camera is 10 cm to the right.
    const CalibratedCamera sensor =
        CalibratedCamera::create({250, 250, 159.5, 119.5, 0, sensor_width, sensor_height}).value();
    const CalibratedCamera color =
        CalibratedCamera::create({600, 600, 319.5, 179.5, 0, color_width, color_height},
                                 Distortion::opencv({0.05, -0.02, 0, 0}),
                                 {.translation = {-0.1, 0, 0}})
            .value();
    const std::vector<std::uint16_t> millimetres = measure_millimetres();

    // [register]
    const DepthUnprojector unprojector = DepthUnprojector::create(sensor).value();
    PointImage image = PointImage::create(color_width, color_height).value();
    std::vector<float> registered(color_width * color_height);

    // For each frame:
    const auto depth =
        SensorDepth::of_uint16(millimetres.data(), sensor_width, sensor_height, 0.001);
    image.clear();
    register_depth(unprojector, depth, color, image).value();
    image.read({.depth = registered, .empty_depth = 0}).value();
    // [/register]

    // The post spans columns 212 to 307. The sensor cannot see the wall from there to column 352.
    const std::span row = std::span(registered).subspan(180 * color_width, color_width);
    const auto all_at = [&](std::size_t first, std::size_t end, double metres) {
        return std::ranges::all_of(row.subspan(first, end - first),
                                   [&](float value) { return about(value, metres); });
    };
    expect(all_at(212, 308, 1), "the post moves by its parallax, and hides the wall");
    expect(all_at(0, 212, 4) && all_at(353, color_width, 4), "the wall has no seams");
    expect(all_at(308, 353, 0), "what the sensor could not see stays empty");

    // To colour the cloud, leave out the points of the wall that would get the post's colour.
    VertexStore cloud = VertexStore::create(sensor_width * sensor_height).value();
    unprojector.unproject(depth, cloud).value();
    std::vector<Sight> sights(cloud.size());
    find_hidden(color, cloud, image, sights).value();
    const std::span sensor_row = std::span(sights).subspan(120 * sensor_width, sensor_width);
    expect(sensor_row[130] == Sight::hidden && sensor_row[190] == Sight::seen,
           "the post hides the wall to its left");
}
