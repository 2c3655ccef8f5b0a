// The WebAssembly half of index.html: it says where the points of a globe land on a canvas.
#include <frusta/frusta.hpp>

#include <cmath>

namespace {

using namespace frusta;

constexpr std::size_t point_count = 4000;
float pixels[2 * point_count];

/// Points spread evenly over the unit sphere, along a spiral.
VertexStore make_globe() {
    constexpr float golden_angle = 2.399963f;
    VertexStore globe = VertexStore::create(point_count).value();
    for (std::size_t i = 0; i < point_count; ++i) {
        const auto step = static_cast<float>(i);
        const float y = (2 * step + 1) / point_count - 1;
        const float radius = std::sqrt(1 - y * y);
        globe.x()[i] = radius * std::cos(golden_angle * step);
        globe.y()[i] = y;
        globe.z()[i] = radius * std::sin(golden_angle * step);
    }
    return globe;
}

} // namespace

// [exports]
/// x and y of each visible point, which JavaScript reads where they lie.
extern "C" const float* globe_pixels() {
    return pixels;
}

/// Returns how many points are visible.
extern "C" std::size_t turn_globe(double angle, double width, double height) {
    static const VertexStore globe = make_globe();
    const Conventions api = Conventions::webgpu(); // Its y runs downward, like a canvas's.
    const Vec3 eye = {3 * std::sin(angle), 0, 3 * std::cos(angle)};
    const Mat4 view = look_at(eye, {0, 0, 0}, {0, 1, 0}, api).value();
    // The far plane cuts away the back of the globe.
    const Mat4 lens =
        perspective({.fov_y = radians(45), .aspect = width / height, .z_near = 1, .z_far = 2.7},
                    api)
            .value();
    const auto projector =
        Projector::create(lens * view, Viewport::sized(width, height), api).value();
    const VisiblePoints out = {.x = {pixels, point_count, 8}, .y = {pixels + 1, point_count, 8}};
    return project_visible(projector, globe, out).value();
}
// [/exports]
