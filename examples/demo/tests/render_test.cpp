#include "draw.hpp"
#include "shade.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <random>

namespace {

using namespace demo;
using frusta::Conventions;

const Conventions presets[] = {Conventions::opengl(), Conventions::direct3d(),
                               Conventions::vulkan(), Conventions::metal().reversed(),
                               Conventions::opengl().reversed()};

Scene load(const std::string& name) {
    return prepare_scene(model::read(MODELS + name));
}

Settings small() {
    Settings settings;
    settings.width = 64;
    settings.height = 48;
    settings.supersample = 1;
    return settings;
}

struct Frame {
    Stages stages;
    Picture picture;
};

Frame render(const Scene& scene, const Settings& settings) {
    Frame frame;
    const View view = make_view(settings);
    frame.picture = shade(draw(scene, view.projector, settings, frame.stages), view, settings);
    return frame;
}

/// How many bytes differ by more than rounding.
std::size_t difference(const Picture& a, const Picture& b) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.rgb.size(); ++i) {
        count += std::abs(a.rgb[i] - b.rgb[i]) > 2 ? 1U : 0U;
    }
    return count;
}

int red(const Picture& picture, int x, int y) {
    return picture.rgb[3 * static_cast<std::size_t>(y * picture.width + x)];
}

} // namespace

TEST_CASE("from inside a closed mesh there is no hole") {
    std::mt19937 random(2);
    const auto between = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(random() % 1001) / 1000;
    };
    // The ball has many clusters to cull; the pyramid's faces reach far behind the camera.
    for (const auto& [scene, room] : {std::pair{prepare_scene(model::generate(32)), 0.3},
                                      std::pair{load("pyramid.obj"), 0.04}}) {
        std::size_t culled = 0;
        for (const frusta::Backend backend : frusta::available_backends()) {
            for (const Conventions& conventions : presets) {
                Settings settings = small();
                settings.backend = backend;
                settings.conventions = conventions;
                settings.cull = frusta::Cull::front;
                settings.target = {between(-room, room), between(-room, room), 0};
                settings.distance = between(0.001, room);
                settings.azimuth = between(-180, 180);
                settings.elevation = between(-90, 90);
                settings.fov = between(20, 170);
                const Stages stages = render(scene, settings).stages;
                CHECK(stages.draw.out == 64 * 48);
                culled += stages.cull.in - stages.cull.out;
            }
        }
        CHECK((culled > 0) == (scene.clusters.size() > 1));
    }
}

TEST_CASE("every camera, convention and perspective lens shows the same picture") {
    const Scene scene = load("far_mirrored_pair.gltf");
    Settings settings = small();
    const Picture expected = render(scene, settings).picture;
    for (const CameraKind camera : {CameraKind::orbit, CameraKind::basis, CameraKind::view_plane}) {
        for (const LensKind lens : {LensKind::perspective, LensKind::infinite, LensKind::pinhole}) {
            for (const Conventions& conventions : presets) {
                settings.camera = camera;
                settings.lens = lens;
                settings.conventions = conventions;
                CHECK(difference(render(scene, settings).picture, expected) <= 6);
            }
        }
    }
    settings.azimuth = -settings.azimuth;
    CHECK(difference(render(scene, settings).picture, expected) > 100);
}

TEST_CASE("the picture is neither mirrored nor upside down, and nearer points are brighter") {
    model::Model axes;
    axes.positions = {{1, 0, 0}, {0, 0.5F, 0.5F}};
    Settings settings = small();
    settings.style = Style::points;
    settings.lens = LensKind::orthographic;
    settings.azimuth = settings.elevation = 0;
    settings.fov = 90;
    settings.distance = 2; // So the picture is 4 units high, at 12 pixels each.
    for (const Conventions& conventions : presets) {
        settings.conventions = conventions;
        const Picture picture = render(prepare_scene(axes), settings).picture;
        CHECK(red(picture, 32 + 12, 24) > red(picture, 32 - 12, 24));
        CHECK(red(picture, 32, 24 - 6) > red(picture, 32 + 12, 24));
    }
}

TEST_CASE("a model is framed whatever its size and place") {
    const Frame expected = render(load("pyramid.obj"), small());
    CHECK(expected.stages.project.out == 6);
    CHECK(expected.stages.draw.out > 200);
    CHECK(difference(render(load("tiny.obj"), small()).picture, expected.picture) <= 6);
    CHECK(difference(render(load("far.obj"), small()).picture, expected.picture) == 0);
}

TEST_CASE("every vertex of a framed model is in view, in a picture of any shape") {
    const Scene ball = prepare_scene(model::generate(16));
    for (const LensKind lens : {LensKind::perspective, LensKind::orthographic}) {
        for (const int width : {12, 200}) {
            Settings settings = small();
            settings.style = Style::points;
            settings.point_size = 0;
            settings.lens = lens;
            settings.width = width;
            CHECK(render(ball, settings).stages.project.out == ball.vertices.size());
        }
    }
}

TEST_CASE("back faces can be dropped unseen, and a wireframe draws each edge once") {
    const Scene scene = load("pyramid.obj");
    Settings settings = small();
    const Frame both_sides = render(scene, settings);
    settings.cull = frusta::Cull::back;
    const Frame fronts = render(scene, settings);
    CHECK(fronts.stages.project.out < both_sides.stages.project.out);
    CHECK(difference(fronts.picture, both_sides.picture) <= 6);

    settings.style = Style::wireframe;
    const Stages wires = render(scene, settings).stages;
    CHECK(wires.project.out == 9);
    CHECK(wires.draw.out > 100);
}
