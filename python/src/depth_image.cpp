// The usual depth image, drawn straight into the caller's array. It has the bits that a PointImage
// gives, but keeps no indices, and so touches a third of the memory. That is where the time goes
// for a sparse sweep in a large image.
#include "arrays.hpp"
#include "calls.hpp"

#include <frusta/calibrated_camera.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <vector>

namespace frusta::python {
namespace {

/// Added to a pixel's coordinate, this measures it from the image's edge.
double pixel_to_edge(const CalibratedCamera& camera) {
    return camera.lens().pixel_center == PixelCenter::integer ? 0.5 : 0;
}

/// `from_edge` is from 0 to `side`, and the far edge belongs to the last pixel.
std::size_t pixel_at(double from_edge, std::size_t side) {
    return std::min(static_cast<std::size_t>(static_cast<std::int32_t>(from_edge)), side - 1);
}

/// Positive floats are ordered as their bits are. Taking 1 away puts the empty pixel's 0 last.
float nearer(float held, float depth) {
    const auto rank = [](float value) { return std::bit_cast<std::uint32_t>(value) - 1; };
    return std::bit_cast<float>(std::min(rank(held), rank(depth)) + 1);
}

/// Not for a fisheye, nor for any camera whose images hold another measure than its depths.
void draw_depths(const CalibratedCamera& camera, const PointsIn& source, const Dense<float>& out) {
    const std::size_t height = out.shape(0);
    const std::size_t width = out.shape(1);
    const PinholeLens& lens = camera.lens();
    if (static_cast<double>(width) != lens.width || static_cast<double>(height) != lens.height) {
        throw Failure{Error::image_mismatch};
    }
    const Positions all = positions(source);
    float* const pixels = out.data();
    std::memset(pixels, 0, out.size() * sizeof(float));

    // Not on the stack, of which a Python thread may have very little.
    constexpr std::size_t slice = 4096;
    std::vector<float> room(3 * slice);
    const std::span x(room.data(), slice);
    const std::span y(room.data() + slice, slice);
    const std::span depth(room.data() + 2 * slice, slice);
    const double to_edge = pixel_to_edge(camera);
    for (std::size_t first = 0; first < all.size(); first += slice) {
        const Positions some = all.slice(first, std::min(slice, all.size() - first));
        const std::size_t seen = checked(project_visible(camera, some, {x, y, depth}));
        for (std::size_t i = 0; i < seen; ++i) {
            const std::size_t row = pixel_at(y[i] + to_edge, height);
            float& pixel = pixels[row * width + pixel_at(x[i] + to_edge, width)];
            pixel = nearer(pixel, depth[i]);
        }
    }
}

} // namespace

void bind_depth_image(nb::module_& core) {
    bound_class<CalibratedCamera>().def("to_edge", pixel_to_edge);
    core.def("draw_depths", draw_depths, without_gil);
}

} // namespace frusta::python
