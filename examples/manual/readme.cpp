// The README's example.
#include "expect.hpp"

#include <frusta/frusta.hpp>

int main() {
    // [first]
    using namespace frusta;
    const Conventions api = Conventions::direct3d(); // or opengl(), vulkan(), metal(), webgpu()
    const Mat4 view = look_at({0, 0, -5}, {0, 0, 0}, {0, 1, 0}, api).value(); // eye, target, up
    const Mat4 lens =
        perspective({.fov_y = radians(90), .aspect = 2, .z_near = 0.1, .z_far = 100}, api).value();
    const auto projector = Projector::create(lens * view, Viewport::sized(1600, 800), api).value();

    const float vertices[] = {0, 0, 0, /**/ 1, 2, 0, /**/ 0, 0, -9}; // The last is behind the eye.
    ScreenStore screen = ScreenStore::create(3).value();
    projector.project(Positions::packed(vertices, 3), screen).value();

    for (std::size_t i = 0; i < screen.size(); ++i) {
        if (screen.flags()[i] == 0) { // Visible. Prints "800, 400" and "880, 240".
            std::printf("%.0f, %.0f\n", screen.x()[i], screen.y()[i]);
        }
    }
    // [/first]
    expect(screen.flags()[0] == 0 && about(screen.x()[0], 800) && about(screen.y()[0], 400),
           "the target is in the middle");
    expect(screen.flags()[1] == 0 && about(screen.x()[1], 880) && about(screen.y()[1], 240),
           "the second vertex is up and to the right");
    expect((screen.flags()[2] & flag::behind) != 0, "the third is behind");
}
