#include "camera/support.hpp"

#include <array>
#include <set>
#include <string_view>

using namespace frusta;
using namespace frusta::camera_tests;

namespace {

constexpr LensPlanes planes = {.z_near = 0.1, .z_far = 1000};

Mat4 through_floats(const Mat4& matrix) {
    std::array<float, 16> floats = {};
    from_mat4(matrix, floats, MatrixOrder::column_major);
    return Mat4::from_column_major(floats.data());
}

void check_against_all(const Mat4& lens, const LensPlanes& its_planes, const Conventions& built) {
    const Mat4 rounded = through_floats(lens);
    for_all_conventions([&](const Conventions& named) {
        Conventions expected = built;
        expected.window_y = named.window_y;
        const LensCheck check = check_lens(rounded, its_planes, named).value();
        CHECK(check.found == expected);
        CHECK_EQ(check.agrees(), expected == named);
        CHECK_EQ(check.wrong_handedness, built.handedness != named.handedness);
        CHECK_EQ(check.wrong_depth_range, built.depth_range != named.depth_range);
        CHECK_EQ(check.wrong_reversed_depth, built.reversed_depth != named.reversed_depth);
        CHECK_EQ(check.wrong_clip_y, built.clip_y != named.clip_y);
        CHECK_FALSE((check.transposed || check.mirrored_x || check.wrong_planes));
    });
    const LensCheck flipped = check_lens(transpose(rounded), its_planes, built).value();
    CHECK(flipped.transposed);
    CHECK(flipped.found == built);
}

Mat4 lens_for(const Conventions& c) {
    return perspective({1, 1.5, planes.z_near, planes.z_far}, c).value();
}

} // namespace

TEST_CASE("check_lens names each part that disagrees, for every pair of conventions") {
    for_all_conventions([](const Conventions& c) {
        check_against_all(lens_for(c), planes, c);
        check_against_all(perspective_off_center({1, 2, -3, 1, 2, infinity}, c).value(),
                          {2, infinity}, c);
        check_against_all(orthographic_off_center({1, 2, -3, 1, 2, 50}, c).value(), {2, 50}, c);
    });
}

TEST_CASE("check_lens gives an ambiguous matrix the benefit of the doubt") {
    for_all_conventions([](const Conventions& c) {
        // Planes either side of the eye fit both handednesses, and this one may be symmetric.
        CHECK(check_lens(orthographic({2, 2, -1, 1}, c).value(), {-1, 1}, c)->agrees());
        CHECK(check_lens(perspective({1, 1, 1, infinity}, c).value(), {1, infinity}, c)->agrees());
    });
}

TEST_CASE("check_lens blames only the planes when only they are wrong") {
    for_all_conventions([](const Conventions& c) {
        for (const LensPlanes said : {LensPlanes{0.11, 1000}, {0.1, 100}, {0.3, 50}}) {
            const LensCheck check = check_lens(lens_for(c), said, c).value();
            CHECK(check.wrong_planes);
            CHECK_FALSE(check.transposed);
            CHECK(check.found == c);
        }
    });
}

TEST_CASE("each disagreement has a message of its own") {
    const Conventions other = {Handedness::left, DepthRange::zero_to_one, true, YDirection::down};
    std::set<std::string_view> messages;
    for (const Conventions& named : {opengl, other}) {
        for_all_conventions([&](const Conventions& built) {
            messages.insert(message(check_lens(lens_for(built), planes, named).value()));
        });
    }
    const Mat4 lens = lens_for(opengl);
    messages.insert(message(check_lens(transpose(lens), planes, opengl).value()));
    messages.insert(message(check_lens(scaling({-1, 1, 1}) * lens, planes, opengl).value()));
    messages.insert(message(check_lens(lens, {1, 2}, opengl).value()));
    CHECK_EQ(messages.size(), 1 + 4 * 2 + 3);
    CHECK(std::string_view(message(check_lens(lens, planes, Conventions::vulkan()).value())) ==
          "the matrix has clip depth -1..1, but the conventions say 0..1");
}

TEST_CASE("check_lens refuses what is not a lens") {
    const Mat4 lens = lens_for(opengl);
    const Mat4 view = look_at({1, 2, 3}, {}, {0, 1, 0}, opengl).value();
    CHECK_EQ(check_lens(lens * view, planes, opengl).error(), Error::not_a_lens);
    CHECK_EQ(check_lens(lens * translation({0, 0, -5}), planes, opengl).error(), Error::not_a_lens);
    CHECK_EQ(check_lens(Mat4(), planes, opengl).error(), Error::not_a_lens);
    CHECK_EQ(check_lens(scaling({1, infinity, 1}), planes, opengl).error(),
             Error::non_finite_matrix);
    CHECK_EQ(check_lens(lens, {}, opengl).error(), Error::invalid_near_plane);
    CHECK_EQ(check_lens(lens, {1, not_a_number}, opengl).error(), Error::invalid_far_plane);
}
