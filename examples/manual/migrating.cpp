// The code of docs/migrating.md.
#include "expect.hpp"

#include <frusta/frusta.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_projection.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <vector>

namespace {

void from_glm() {
    const std::vector<glm::vec3> points = {{1, 1, 0}, {-2, 0.5F, -4}};
    const glm::mat4 view = glm::lookAt(glm::vec3(0, 0, 5), glm::vec3(0), {0, 1, 0});
    const glm::mat4 lens = glm::perspective(1.0F, 4.0F / 3, 0.1F, 100.0F);
    std::vector<glm::vec3> window(points.size());

    // [glm-before]
    for (std::size_t i = 0; i < points.size(); ++i) {
        window[i] = glm::project(points[i], view, lens, glm::vec4(0, 0, 800, 600));
    }
    // [/glm-before]
    const std::vector<glm::vec3> expected = std::exchange(window, {{}, {}});

    // [glm-after]
    using namespace frusta;
    const auto projector = Projector::create(to_mat4(lens) * to_mat4(view),
                                             Viewport::sized(800, 600), Conventions::opengl());
    projector
        ->project(Positions::interleaved(&points[0].x, points.size(), sizeof(glm::vec3)),
                  ScreenPoints::interleaved(&window[0].x, window.size(), sizeof(glm::vec3)))
        .value();
    // [/glm-after]
    for (std::size_t i = 0; i < points.size(); ++i) {
        expect(glm::distance(window[i], expected[i]) < 0.01F, "frusta agrees with glm::project");
    }
}

/// The table of presets, and what the page says of `window_y`. Only x and y are compared, since
/// `glm::project` takes its depth range from a macro.
void presets_match_glm() {
    using namespace frusta;
    const glm::vec3 point = {1, 1, -4};
    const auto matches = [&](const glm::mat4& lens, const Conventions& conventions) {
        const glm::vec3 theirs = glm::project(point, glm::mat4(1), lens, glm::vec4(0, 0, 800, 600));
        glm::vec3 ours = {};
        Projector::create(to_mat4(lens), Viewport::sized(800, 600), conventions)
            ->project(Positions::packed(&point.x, 1), ScreenPoints::packed(&ours.x, 1))
            .value();
        return glm::distance(glm::vec2(ours), glm::vec2(theirs)) < 0.01F;
    };
    glm::mat4 lens = glm::perspectiveRH_ZO(1.0F, 4.0F / 3, 0.1F, 100.0F);
    Conventions upward = Conventions::metal();
    upward.window_y = YDirection::up;
    expect(matches(lens, upward) && !matches(lens, Conventions::metal()),
           "metal() needs window y up");
    lens[1][1] *= -1;
    expect(matches(lens, Conventions::vulkan()), "vulkan() matches as it is");
}

void from_directxmath() {
    using namespace frusta;
    const float points[][3] = {{1, 1, 0}};
    float window[1][3] = {};
    const std::size_t count = 1;

    // [directxmath]
    // As XMStoreFloat4x4 leaves them: row vectors, with the translation in the last row.
    const float view[4][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 2, 1}};
    const float lens[4][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1.01F, 1}, {0, 0, -1.01F, 0}};

    // No transpose, but the product runs the other way: view * lens becomes lens * view.
    const Mat4 matrix =
        to_mat4(lens, MatrixOrder::column_major) * to_mat4(view, MatrixOrder::column_major);
    const Projector projector =
        Projector::create(matrix, Viewport::sized(800, 800), Conventions::direct3d()).value();
    projector.project(Positions::packed(points[0], count), ScreenPoints::packed(window[0], count))
        .value();
    // [/directxmath]
    expect(about(window[0][0], 600) && about(window[0][1], 200) && about(window[0][2], 0.505),
           "row-vector matrices go in as they lie");

    // [divided]
    Conventions unflipped = Conventions::direct3d();
    unflipped.window_y = YDirection::up;
    const Projector divider =
        Projector::create(matrix, {.x = -1, .y = -1, .width = 2, .height = 2}, unflipped).value();
    float divided[count][3] = {};
    divider.project(Positions::packed(points[0], count), ScreenPoints::packed(divided[0], count))
        .value();
    // [/divided]
    expect(about(divided[0][0], 0.5) && about(divided[0][1], 0.5) && about(divided[0][2], 0.505),
           "that viewport leaves x, y and z over w");
}

} // namespace

int main() {
    from_glm();
    presets_match_glm();
    from_directxmath();
}
