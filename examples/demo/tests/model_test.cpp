#include <model/model.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <map>
#include <stdexcept>

namespace {

model::Model read(const std::string& name) {
    return model::read(MODELS + name);
}

/// Positive if the triangles are counter-clockwise from outside.
double volume(const model::Model& mesh) {
    double sum = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto& a = mesh.positions[mesh.indices[i]];
        const auto& b = mesh.positions[mesh.indices[i + 1]];
        const auto& c = mesh.positions[mesh.indices[i + 2]];
        for (std::size_t k = 0; k < 3; ++k) {
            sum += double{a[k]} * (double{b[(k + 1) % 3]} * c[(k + 2) % 3] -
                                   double{b[(k + 2) % 3]} * c[(k + 1) % 3]);
        }
    }
    return sum / 6;
}

void check_pyramids(std::initializer_list<std::string> names) {
    for (const std::string& name : names) {
        CAPTURE(name);
        const model::Model pyramid = read(name);
        CHECK(pyramid.positions.size() == 5);
        CHECK(pyramid.indices.size() == 18);
        CHECK(pyramid.half_size == model::Position{2, 0.5, 1});
        CHECK(pyramid.origin == std::array<double, 3>{2, 0.5, -1});
        CHECK(volume(pyramid) == doctest::Approx(8.0 / 3));
    }
}

std::string refusal(const std::string& name) {
    try {
        read(name);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "it was read";
}

} // namespace

TEST_CASE("every format gives the same pyramid") {
    check_pyramids({"pyramid.obj", "pyramid.ply", "pyramid_binary.ply", "pyramid.stl",
                    "pyramid_binary.stl", "pyramid.gltf", "pyramid.3ds"});
}

TEST_CASE("OBJ is read however it is spelt") {
    check_pyramids({"byte_order_mark.obj", "colour_and_alpha.obj", "continued_lines.obj",
                    "decimal_commas.obj", "indented.obj", "no_leading_zero.obj",
                    "relative_indices.obj", "trailing_comments.obj"});
}

TEST_CASE("text PLY is read however it is laid out") {
    check_pyramids({"blank_line_crlf.ply", "byte_order_mark.ply", "comment_between_properties.ply",
                    "strips.ply"});
}

TEST_CASE("glTF is read however it is stored") {
    check_pyramids({"quantised.gltf", "quantised.glb", "normalised_and_turned.gltf",
                    "sparse_strip_and_fan.gltf"});
}

TEST_CASE("the triangles of a concave polygon stay inside it") {
    const model::Model flat = read("concave.obj");
    REQUIRE(flat.indices.size() == 18);
    float area = 0;
    for (std::size_t i = 0; i < flat.indices.size(); i += 3) {
        const auto& a = flat.positions[flat.indices[i]];
        const auto& b = flat.positions[flat.indices[i + 1]];
        const auto& c = flat.positions[flat.indices[i + 2]];
        area += std::abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    }
    CHECK(area == 4);
}

TEST_CASE("point clouds have no faces, and lose only what is not finite") {
    for (const std::string name : {"cloud.obj", "cloud.ply", "cloud_with_nan.ply"}) {
        CAPTURE(name);
        const model::Model cloud = read(name);
        CHECK(cloud.positions.size() == 5);
        CHECK(cloud.indices.empty());
        CHECK(cloud.half_size == model::Position{2, 0.5, 1});
        CHECK(cloud.non_finite == (name == "cloud_with_nan.ply" ? 1 : 0));
    }
}

TEST_CASE("nodes place their meshes, without losing precision or winding") {
    const model::Model pair = read("far_mirrored_pair.gltf");
    CHECK(pair.positions.size() == 10);
    CHECK(pair.origin[0] == 1e9);
    CHECK(pair.half_size[0] == 5);
    CHECK(volume(pair) == doctest::Approx(16.0 / 3));
}

TEST_CASE("a faulty file is refused with the cause") {
    const std::map<std::string, std::string> causes = {
        {"bad_index.obj", "vertex 99"},
        {"bad_index.ply", "vertex 99"},
        {"zero_index.obj", "corner 3 of face 1"},
        {"cut_in_header.ply", "cut short"},
        {"cut_in_header_binary.ply", "cut short"},
        {"cut_in_data.ply", "cut short"},
        {"undeclared_data.ply", "more data than its header declares"},
        {"two_groups.raw", "lost one of its groups"},
        {"meshopt.gltf", "EXT_meshopt_compression"},
        {"node_cycle.gltf", "node 0 is in its scene twice"},
        {"short_buffer.gltf", "past the end of its buffer view"},
    };
    for (const auto& [name, cause] : causes) {
        const std::string message = refusal(name);
        CAPTURE(message);
        CHECK(message.find(name) != std::string::npos);
        CHECK(message.find(cause) != std::string::npos);
    }
}

TEST_CASE("the generated ball is closed and faces outward") {
    const model::Model ball = model::generate(16);
    CHECK(ball.indices.size() == 3 * 4 * 16 * 15);
    CHECK(volume(ball) == doctest::Approx(4.19).epsilon(0.05));

    std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
    for (std::size_t i = 0; i < ball.indices.size(); ++i) {
        ++uses[{ball.indices[i], ball.indices[i / 3 * 3 + (i + 1) % 3]}];
    }
    for (const auto& [edge, count] : uses) {
        REQUIRE(count == 1);
        REQUIRE(uses.contains({edge.second, edge.first}));
    }
}
