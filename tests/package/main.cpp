// A user's program: the main job, and then the same bits as everyone else gets.
#include "../support/pinned_hash.hpp"

#include <frusta/frusta.hpp>

#include <cfenv>
#include <cstdio>

namespace {

// The target lands in the middle of the window, and a point behind the camera is flagged.
bool projects() {
    using namespace frusta;
    const Conventions conventions = Conventions::direct3d();
    const Mat4 view = look_at({0, 0, -5}, {0, 0, 0}, {0, 1, 0}, conventions).value();
    const Mat4 lens =
        perspective({.fov_y = radians(60), .aspect = 2, .z_near = 0.1, .z_far = 100}, conventions)
            .value();
    const Projector projector =
        Projector::create(lens * view, Viewport::sized(800, 400), conventions).value();

    const float vertices[] = {0, 0, 0, 0, 0, -9};
    const VertexStore mesh = VertexStore::create(Positions::packed(vertices, 2)).value();
    ScreenStore screen = ScreenStore::create(mesh.size()).value();
    return projector.project(mesh, screen) && screen.flags()[0] == 0 && screen.x()[0] == 400 &&
           screen.y()[0] == 200 && (screen.flags()[1] & flag::behind) != 0;
}

} // namespace

int main() {
    // Linking with -ffast-math turns flush-to-zero on, and the guarantees assume that it is off.
    std::fesetenv(FE_DFL_ENV);

    bool passed = projects();
    std::printf("projection: %s\n", passed ? "right" : "WRONG");
    for (const frusta::Backend backend : frusta::available_backends()) {
        const bool pinned = frusta::test::hash_of_results(backend, frusta::Arithmetic::unfused) ==
                            frusta::test::pinned_unfused_hash;
        std::printf("hash on %s: %s\n", frusta::name(backend), pinned ? "right" : "WRONG");
        passed = passed && pinned;
    }
    return passed ? 0 : 1;
}
