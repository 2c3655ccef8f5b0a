// The code of docs/skinning.md.
#include "expect.hpp"

#include <frusta/model.hpp>
#include <frusta/skin.hpp>

using namespace frusta;

namespace {

void pose_positions() {
    // [positions]
    const float joint_matrices[2][12] = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0},  // At rest.
                                         {1, 0, 0, 4, 0, 1, 0, 0, 0, 0, 1, 0}}; // 4 along x.
    const float rest[] = {0, 0, 0, 0, 1, 0};
    const std::uint16_t joints[] = {0, 0, 0, 0, 0, 1, 0, 0};
    const float weights[] = {1, 0, 0, 0, 0.75f, 0.25f, 0, 0};

    const Skin skin = {ModelMatrices::row_major_3x4(joint_matrices[0], 2),
                       Influences::packed(joints, weights, 2)};
    float posed[6];
    skin_positions(skin, Positions::packed(rest, 2), Points::packed(posed, 2)).value();
    // The second vertex is now at (1, 1, 0).
    // [/positions]
    expect(posed[0] == 0 && posed[3] == 1 && posed[4] == 1, "it moves a quarter of the way");
}

void pose_vertices() {
    const float quarter_turn[] = {0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0};
    const auto joint_matrices = ModelMatrices::row_major_3x4(quarter_turn, 1);
    const float smile[] = {2, 0, 0};
    constexpr std::size_t count = 1;
    float posed[3 * count];
    float posed_normals[3 * count];

    // [vertices]
    struct Vertex {
        float position[3];
        float normal[3];
        std::uint8_t joints[4];
        std::uint8_t weights[4]; // 255 stands for 1.
    };
    const Vertex mesh[count] = {{{1, 0, 0}, {1, 0, 0}, {0, 0, 0, 0}, {255, 0, 0, 0}}};
    const Skin skin = {joint_matrices, Influences::interleaved(mesh[0].joints, mesh[0].weights,
                                                               count, sizeof(Vertex))};

    const Positions targets[] = {Positions::packed(smile, count)};
    const float amounts[] = {0.5f};
    const SkinnedVertices vertices = {
        .positions = {.rest = Positions::interleaved(mesh[0].position, count, sizeof(Vertex)),
                      .out = Points::packed(posed, count),
                      .morph = {targets, amounts}},
        .normals = {.rest = Positions::interleaved(mesh[0].normal, count, sizeof(Vertex)),
                    .out = Points::packed(posed_normals, count)}};
    skin_vertices(skin, vertices).value();
    // [/vertices]
    expect(about(posed[0], 0) && about(posed[1], 2), "the morph turns with the joint");
    expect(about(posed_normals[1], 1), "the normal turns too");
}

void pose_parts() {
    const float poses[2][12] = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0},
                                {5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};
    const auto joint_matrices = ModelMatrices::row_major_3x4(poses[0], 2);
    const float rest[] = {1, 3, 0, 1, 3, 0};
    float posed[6];
    float posed_normals[6];
    const Positions positions = Positions::packed(rest, 2);
    const Positions normals = positions;
    const Points out = Points::packed(posed, 2);
    const Points normals_out = Points::packed(posed_normals, 2);

    // [parts]
    const std::uint16_t rigid_joints[] = {1};
    const std::uint16_t pairs[] = {0, 1};
    const float first_weights[] = {0.25f}; // Joint 1 takes the other 0.75.
    const Influences parts[] = {
        Influences::packed(rigid_joints, nullptr, 1, 1, LastWeight::implied),
        Influences::packed(pairs, first_weights, 1, 2, LastWeight::implied)};

    std::size_t first = 0;
    for (const Influences& part : parts) {
        const std::size_t n = part.size();
        skin_vertices({joint_matrices, part},
                      {.positions = {positions.slice(first, n), out.slice(first, n)},
                       .normals = {normals.slice(first, n), normals_out.slice(first, n)},
                       .normals_as_directions = true})
            .value();
        first += n;
    }
    // [/parts]
    expect(posed[0] == 5 && posed[3] == 4, "each part has its own influences");
    expect(about(posed_normals[3], 0.8), "a direction leans toward a stretch");
}

void pose_tangents() {
    const float mirror_in_x[] = {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const std::uint8_t joint = 0;
    const float weight = 1;
    const Skin skin = {ModelMatrices::row_major_3x4(mirror_in_x, 1),
                       Influences::packed(&joint, &weight, 1, 1)};
    constexpr std::size_t count = 1;

    // [tangents]
    const float rest[count][4] = {{1, 0, 0, 1}};
    float posed[count][4];
    const Positions xyz = Positions::interleaved(rest[0], count, 16);
    const Points posed_xyz = Points::interleaved(posed[0], count, 16);
    const TangentSigns w = {.rest = {&rest[0][3], count, 16}, .out = {&posed[0][3], count, 16}};

    skin_vertices(skin, {.tangents = {xyz, posed_xyz}, .tangent_signs = w}).value();
    // [/tangents]
    expect(posed[0][0] == -1 && posed[0][3] == -1, "a joint that mirrors negates w");

    // [unskinned]
    transform_tangents(scaling({1, -1, 1}), xyz, posed_xyz, w).value(); // Gives (1, 0, 0, -1).
    // [/unskinned]
    expect(posed[0][0] == 1 && posed[0][3] == -1, "so does a model matrix");
}

} // namespace

int main() {
    pose_positions();
    pose_vertices();
    pose_parts();
    pose_tangents();
}
