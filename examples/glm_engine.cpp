// An engine that keeps GLM and its own vertex struct, and hands frusta only the batch.
#include "expect.hpp"

#include <frusta/frusta.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_projection.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <vector>

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;
};

struct ShadedVertex {
    glm::vec3 window;
    glm::vec3 world_normal;
    std::uint8_t flags;
};

int main() {
    // A spiral that runs from behind the camera to far in front of it.
    std::vector<Vertex> mesh;
    for (int i = 0; i < 1000; ++i) {
        const float turn = static_cast<float>(i) / 10;
        const glm::vec3 outward(std::cos(turn), std::sin(turn), 0);
        mesh.push_back({outward + glm::vec3(0, 0, 10 - turn / 2), outward, {}});
    }
    const glm::mat4 model = glm::scale(glm::mat4(1), {2, 1, 1});
    const glm::mat4 view = glm::lookAt(glm::vec3(0, 0.5F, 5), glm::vec3(0), {0, 1, 0});
    const glm::mat4 lens = glm::perspective(glm::radians(60.0F), 16.0F / 9, 0.1F, 100.0F);

    // Without its GLM_FORCE_ macros, GLM follows OpenGL. frusta can confirm it.
    const auto conventions = frusta::Conventions::opengl();
    const auto check = frusta::check_lens(frusta::to_mat4(lens), {0.1, 100}, conventions).value();
    expect(check.agrees(), "the lens follows the conventions");

    // One projector for each frame, and a cheap copy of it for each object.
    const auto camera = frusta::Projector::create(frusta::to_mat4(lens) * frusta::to_mat4(view),
                                                  frusta::Viewport::sized(1920, 1080), conventions)
                            .value();
    const auto object = camera.with_model(model).value();

    // Both structs are read and written where they lie.
    const std::size_t count = mesh.size();
    std::vector<ShadedVertex> shaded(count);
    const auto positions =
        frusta::Positions::interleaved(&mesh[0].position.x, count, sizeof(Vertex));
    auto screen =
        frusta::ScreenPoints::interleaved(&shaded[0].window.x, count, sizeof(ShadedVertex));
    screen.flags = {&shaded[0].flags, count, sizeof(ShadedVertex)};
    const frusta::Summary summary = object.project(positions, screen).value();

    frusta::transform_normals(
        frusta::to_mat4(model),
        frusta::Positions::interleaved(&mesh[0].normal.x, count, sizeof(Vertex)),
        frusta::Points::interleaved(&shaded[0].world_normal.x, count, sizeof(ShadedVertex)))
        .value();

    std::size_t visible = 0;
    const glm::mat3 for_normals = glm::transpose(glm::inverse(glm::mat3(model)));
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec3 normal = glm::normalize(for_normals * mesh[i].normal);
        expect(glm::distance(shaded[i].world_normal, normal) < 1e-5F, "normals agree with GLM");
        if (shaded[i].flags == 0) {
            const glm::vec4 viewport(0, 0, 1920, 1080);
            const glm::vec3 window = glm::project(mesh[i].position, view * model, lens, viewport);
            expect(glm::distance(shaded[i].window, window) < 0.01F, "pixels agree with GLM");
            ++visible;
        }
    }
    expect(visible > count / 2, "most of the spiral is in view");
    expect((summary.any & frusta::flag::behind) != 0, "its start is behind the camera");
    std::printf("%zu of %zu vertices are visible, and agree with GLM\n", visible, count);
}
