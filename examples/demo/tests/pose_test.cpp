// skinned.gltf is the pyramid, 1e9 along x. Its apex, at (2, 1, -1), follows a joint at the centre
// of its base, through two sets of influences. Every animation has keys at 1 and 3 seconds.
#include <model/model.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <stdexcept>
#include <tuple>

namespace {

enum Animation { rise, turn, step, spline, morph_and_stretch, too_few_values, backward, bounce };

void check_apex(const model::Moment& moment, const std::array<double, 3>& expected) {
    CAPTURE(moment.animation);
    CAPTURE(moment.seconds);
    const model::Model posed = model::read(MODELS "skinned.gltf", moment);
    REQUIRE(posed.positions.size() == 5);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double corner = axis == 0 ? 1e9 : 0;
        CHECK(std::abs(posed.origin[axis] + posed.positions[0][axis] - corner) < 1e-5);
        CHECK(std::abs(posed.origin[axis] + posed.positions[4][axis] - corner - expected[axis]) <
              1e-5);
    }
}

} // namespace

TEST_CASE("without a moment, a skin is ignored and its node places the mesh") {
    CHECK(model::read(MODELS "skinned.gltf").origin == std::array<double, 3>{2, 50.5, -1});
}

TEST_CASE("a skin follows its joints between the keys, and holds beyond them") {
    check_apex({0, rise}, {2, 1, -1});
    check_apex({1.5, rise}, {2, 2, -1});
    check_apex({9, rise}, {2, 5, -1});
    check_apex({2.9, step}, {2, 1, -1});
    check_apex({3, step}, {2, 5, -1});
    // From 0 to 4, with slopes of 4 and 2 a second: Hermite's weights are 9/64, 5/32 and -3/64.
    check_apex({1.5, spline}, {2, 1 + 8 * 9.0 / 64 + 4 * 5.0 / 32 - 4 * 3.0 / 64, -1});
    check_apex({9, spline}, {2, 5, -1});
}

TEST_CASE("a joint turns evenly, and by the shorter way") {
    const double angle = std::atan(1.0) / 2; // A quarter of its right angle.
    check_apex({1.5, turn}, {2 - std::sin(angle), std::cos(angle), -1});
}

TEST_CASE("morph targets are animated too") {
    check_apex({2, morph_and_stretch}, {2, 2, 1});
}

TEST_CASE("what cannot be posed is refused with the cause") {
    const std::tuple<std::string, int, std::string> causes[] = {
        {"skinned.gltf", too_few_values, "one value for each of its times"},
        {"skinned.gltf", backward, "out of order"},
        {"skinned.gltf", bounce, "no interpolation BOUNCE"},
        {"skinned.gltf", 99, "animation 99 is missing"},
        {"bad_joint.gltf", rise, "a joint is past the last"},
        {"pyramid.gltf", 0, "animation 0 is missing"},
        {"pyramid.stl", 0, "only glTF 2"}};
    for (const auto& [name, animation, cause] : causes) {
        std::string message;
        try {
            model::read(MODELS + name, model::Moment{2, animation});
        } catch (const std::runtime_error& error) {
            message = error.what();
        }
        CAPTURE(message);
        CHECK(message.find(cause) != std::string::npos);
    }
}
