// frusta's matrices against GLM's, in each handedness and depth range, and GLM's types in and out.
#include "camera/support.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

using namespace frusta;
using namespace frusta::camera_tests;

namespace {

/// GLM's functions for one handedness and depth range.
struct Flavor {
    Conventions conventions;
    glm::dmat4 (*perspective)(double, double, double, double);
    glm::dmat4 (*frustum)(double, double, double, double, double, double);
    glm::dmat4 (*ortho)(double, double, double, double, double, double);
};

const Flavor flavors[] = {
    {opengl, glm::perspectiveRH_NO, glm::frustumRH_NO, glm::orthoRH_NO},
    {Conventions::metal(), glm::perspectiveRH_ZO, glm::frustumRH_ZO, glm::orthoRH_ZO},
    {direct3d, glm::perspectiveLH_ZO, glm::frustumLH_ZO, glm::orthoLH_ZO},
    {{Handedness::left, DepthRange::minus_one_to_one},
     glm::perspectiveLH_NO,
     glm::frustumLH_NO,
     glm::orthoLH_NO},
};

/// Not `to_mat4`, which is itself under test here.
Mat4 read(const glm::dmat4& matrix) {
    return Mat4::from_column_major(glm::value_ptr(matrix));
}

void check_same(const Result<Mat4>& ours, const glm::dmat4& theirs) {
    CHECK_LT(gap(ours.value(), read(theirs)), tight);
}

glm::dvec3 in_glm(const Vec3& v) {
    return {v.x, v.y, v.z};
}

void check_lenses(const Flavor& flavor, const Conventions& c, Dice& dice) {
    const double fov = dice.between(0.1, 3);
    const double aspect = dice.between(0.3, 3);
    const double n = dice.between(0.01, 2);
    const double f = dice.between(3, 1000);
    const double x = dice.between(0.1, 3);
    const double y = dice.between(0.1, 3);
    const OffCenterLens window = {x, x + y, -x, y, n, f};

    // GLM's users reverse depth by exchanging the planes, and turn y down by negating its row.
    const double first = c.reversed_depth ? f : n;
    const double second = c.reversed_depth ? n : f;
    const double k = first / n; // A frustum's window lies on the plane that is given first.
    const glm::dmat4 flip = glm::scale(glm::dmat4(1), {1, c.clip_y == YDirection::up ? 1 : -1, 1});

    check_same(perspective({fov, aspect, n, f}, c),
               flip * flavor.perspective(fov, aspect, first, second));
    check_same(perspective_from_size({2 * x, 2 * y, n, f}, c),
               flip * flavor.frustum(-x * k, x * k, -y * k, y * k, first, second));
    check_same(orthographic({2 * x, 2 * y, n, f}, c),
               flip * flavor.ortho(-x, x, -y, y, first, second));
    check_same(orthographic_off_center(window, c),
               flip * flavor.ortho(x, x + y, -x, y, first, second));

    // GLM 0.9.9's frustumLH shifts an off-centre window the wrong way, so mirror its frustumRH.
    const bool from_zero = c.depth_range == DepthRange::zero_to_one;
    const auto frustum = from_zero ? glm::frustumRH_ZO<double> : glm::frustumRH_NO<double>;
    const glm::dmat4 mirror = glm::scale(glm::dmat4(1), in_glm(ahead({1, 1, -1}, c)));
    check_same(perspective_off_center(window, c),
               flip * frustum(x * k, (x + y) * k, -x * k, y * k, first, second) * mirror);
}

} // namespace

TEST_CASE("lenses equal GLM's") {
    Dice dice(20);
    for (const Flavor& flavor : flavors) {
        for_all_conventions([&](const Conventions& c) {
            if (c.handedness == flavor.conventions.handedness &&
                c.depth_range == flavor.conventions.depth_range) {
                for (int i = 0; i < 10; ++i) {
                    check_lenses(flavor, c, dice);
                }
            }
        });
    }
    check_same(perspective({1, 1.5, 0.1, infinity}, opengl),
               glm::infinitePerspective(1.0, 1.5, 0.1));
}

TEST_CASE("views and model matrices equal GLM's") {
    Dice dice(21);
    for (int i = 0; i < 100; ++i) {
        const Vec3 a = dice.point(20);
        const Vec3 b = dice.point(20);
        const Vec3 up = dice.point(2);
        check_same(look_at(a, b, up, opengl), glm::lookAtRH(in_glm(a), in_glm(b), in_glm(up)));
        check_same(look_at(a, b, up, direct3d), glm::lookAtLH(in_glm(a), in_glm(b), in_glm(up)));

        const double angle = dice.within(7);
        const glm::dmat4 one(1);
        check_same(translation(a), glm::translate(one, in_glm(a)));
        check_same(scaling(a), glm::scale(one, in_glm(a)));
        check_same(rotation(a, angle), glm::rotate(one, angle, in_glm(a)));
        const glm::dquat turn(angle, b.x, b.y, b.z);
        check_same(rotation(to_quaternion(turn)), glm::mat4_cast(glm::normalize(turn)));
    }
}

TEST_CASE("check_lens recognises the lenses that GLM computes in float") {
    const Conventions left_handed = flavors[3].conventions;
    Dice dice(22);
    for (int i = 0; i < 200; ++i) {
        const double z_near = std::pow(10, dice.within(3));
        const LensPlanes planes = {z_near, z_near * std::pow(10, dice.between(0.1, 7))};
        const auto n = static_cast<float>(planes.z_near);
        const auto f = static_cast<float>(planes.z_far);
        const auto agrees = [&](const glm::mat4& lens, const Conventions& c) {
            return check_lens(to_mat4(lens), planes, c)->agrees();
        };
        CHECK(agrees(glm::perspectiveRH_NO(1.F, 1.5F, n, f), opengl));
        CHECK(agrees(glm::perspectiveLH_NO(1.F, 1.5F, n, f), left_handed));
        CHECK(agrees(glm::perspectiveLH_ZO(1.F, 1.5F, f, n), direct3d.reversed()));
        CHECK(agrees(glm::orthoLH_ZO(0.F, 1.F, 0.F, 2.F, n, f), direct3d));
        CHECK_FALSE(agrees(glm::perspectiveRH_NO(1.F, 1.5F, n, f), Conventions::metal()));
    }
}

TEST_CASE("GLM's types go in and come back out") {
    const glm::mat4 theirs = glm::perspective(1.F, 1.5F, 0.1F, 9.F) *
                             glm::lookAt<float, glm::defaultp>({1, 2, 3}, {0, 1, 0}, {0, 1, 0});
    const glm::vec3 position = {1, 2, 3};
    // [glm]
    const Mat4 matrix = to_mat4(theirs);
    const Vec3 eye = to_vec3(position);
    const glm::mat4 back = from_mat4<glm::mat4>(matrix);
    // [/glm]
    CHECK(matrix == read(theirs));
    CHECK(back == theirs);
    CHECK(from_mat4<glm::dmat4>(matrix) == glm::dmat4(theirs));
    CHECK_EQ(gap(eye, {1, 2, 3}), 0);
    CHECK(from_vec3<glm::vec3>(eye) == position);

    static_assert(!detail::KnownMatrix<glm::mat3> && !detail::KnownMatrix<glm::mat4x3>);
    static_assert(!detail::Vector3<glm::vec2> && !detail::Vector3<glm::vec4>);
}
