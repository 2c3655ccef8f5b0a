#include <model/model.hpp>

#include <doctest/doctest.h>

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

} // namespace

TEST_CASE("every format gives the same pyramid") {
    for (const std::string name :
         {"pyramid.obj", "pyramid.ply", "pyramid_binary.ply", "pyramid.stl", "pyramid_binary.stl",
          "pyramid.gltf", "pyramid.3ds"}) {
        CAPTURE(name);
        const model::Model pyramid = read(name);
        CHECK(pyramid.positions.size() == 5);
        CHECK(pyramid.indices.size() == 18);
        CHECK(pyramid.half_size == model::Position{2, 0.5, 1});
        CHECK(pyramid.origin == std::array<double, 3>{2, 0.5, -1});
        CHECK(volume(pyramid) == doctest::Approx(8.0 / 3));
    }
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

TEST_CASE("a face that names a missing vertex is refused") {
    CHECK_THROWS_AS(read("bad_index.ply"), std::runtime_error);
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
