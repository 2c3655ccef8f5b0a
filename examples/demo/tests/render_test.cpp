#include "checked.hpp"
#include "draw.hpp"
#include "shade.hpp"

#include <frusta/visible.hpp>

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
    frame.picture = shade(draw(scene, view, settings, frame.stages), view, settings);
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

TEST_CASE("a fisheye places points by their angle, also behind itself") {
    // The eye is at z = 0.5. One point is 90 degrees to its right, and one 135 degrees above.
    model::Model points;
    points.positions = {{0.75F, 0, 0.5F}, {0, 0.25F, 0.75F}, {0, 0, -1}};
    const Scene scene = prepare_scene(points);
    Settings settings = small();
    settings.style = Style::points;
    settings.lens = LensKind::fisheye;
    settings.azimuth = settings.elevation = 0;
    settings.fov = 360; // 12 pixels for each 90 degrees.
    settings.distance = 0.5;
    for (const CameraKind camera : {CameraKind::orbit, CameraKind::basis, CameraKind::view_plane}) {
        for (const Conventions& conventions : presets) {
            settings.camera = camera;
            settings.conventions = conventions;
            const auto [stages, picture] = render(scene, settings);
            CHECK(stages.draw.out <= 3 * 4 * 4);
            CHECK(red(picture, 32, 24) > red(picture, 0, 0));
            CHECK(red(picture, 32 + 12, 24) > red(picture, 32, 24));
            CHECK(red(picture, 32, 24 - 18) > red(picture, 32 + 12, 24));
        }
    }
}

TEST_CASE("level of detail fills a dense cloud's picture, and less of it leaves gaps") {
    model::Model dense = model::generate(256);
    dense.indices.clear();
    const Scene scene = prepare_scene(dense);
    Settings settings = small();
    settings.style = Style::points;
    settings.point_size = 1;
    for (const LensKind lens : {LensKind::perspective, LensKind::fisheye}) {
        for (const int supersample : {1, 3}) {
            settings.lens = lens;
            settings.supersample = supersample;
            const auto covered = [&](std::optional<double> points_per_pixel) {
                settings.points_per_pixel = points_per_pixel;
                return static_cast<double>(render(scene, settings).stages.draw.out);
            };
            const double all = covered(std::nullopt);
            CHECK(covered(5) > 0.98 * all);
            CHECK(covered(0.01) < 0.5 * all);
        }
    }
}

TEST_CASE("a fisheye inside a closed mesh has no hole, and a narrow one is like any lens") {
    const Scene ball = prepare_scene(model::generate(32));
    Settings settings = small();
    settings.fov = 2;
    const Picture expected = render(ball, settings).picture;
    settings.lens = LensKind::fisheye;
    for (const Conventions& conventions : presets) {
        settings.conventions = conventions;
        CHECK(difference(render(ball, settings).picture, expected) <= 60);
    }
    settings.fov = 200;
    settings.distance = 0.3;
    settings.cull = frusta::Cull::front;
    CHECK(render(ball, settings).stages.draw.out == 64 * 48);
    settings.fov = 60;
    const Stages narrow = render(prepare_scene(model::generate(64)), settings).stages;
    CHECK(narrow.draw.out == 64 * 48);
    CHECK(narrow.cull.out < narrow.cull.in);
}

TEST_CASE("a model is framed whatever its size and place") {
    const Frame expected = render(load("pyramid.obj"), small());
    CHECK(expected.stages.draw.in == 6);
    CHECK(expected.stages.draw.out > 200);
    CHECK(difference(render(load("tiny.obj"), small()).picture, expected.picture) <= 6);
    CHECK(difference(render(load("far.obj"), small()).picture, expected.picture) == 0);
}

TEST_CASE("every vertex of a framed model is in view, in a picture of any shape") {
    const Scene ball = prepare_scene(model::generate(16));
    for (const LensKind lens : {LensKind::perspective, LensKind::orthographic, LensKind::fisheye}) {
        for (const int width : {12, 200}) {
            Settings settings = small();
            settings.lens = lens;
            settings.width = width;
            const auto count = [&](const auto& camera) {
                return checked(count_visible(camera, ball.vertices));
            };
            CHECK(std::visit(count, make_view(settings).camera) == ball.vertices.size());
        }
    }
}

TEST_CASE("back faces can be dropped unseen, and a wireframe keeps only the edges") {
    const Scene scene = load("pyramid.obj");
    Settings settings = small();
    const Frame both_sides = render(scene, settings);
    settings.cull = frusta::Cull::back;
    const Frame fronts = render(scene, settings);
    CHECK(difference(fronts.picture, both_sides.picture) <= 6);

    settings.style = Style::wireframe;
    const Stages wires = render(scene, settings).stages;
    CHECK(wires.draw.out > 50);
    CHECK(wires.draw.out < fronts.stages.draw.out / 2);
}
