#include "camera/support.hpp"

using namespace frusta;
using namespace frusta::camera_tests;

namespace {

BasisCamera at_origin(const Conventions& c) {
    return BasisCamera::create({{}, {1, 0, 0}, {0, 1, 0}, ahead({0, 0, 1}, c)}, c).value();
}

Error error_of(const Basis& basis) {
    return BasisCamera::create(basis, direct3d).error();
}

} // namespace

TEST_CASE("the Direct3D view has the textbook's elements") {
    const Basis basis = {
        .position = {1, 2, 3}, .right = {0.6, 0, -0.8}, .up = {0, 1, 0}, .look = {0.8, 0, 0.6}};
    // For row vectors, row by row: the axes stand in columns, above minus their dots with P.
    const double expected[] = {0.6, 0, 0.8, 0, 0, 1, 0, 0, -0.8, 0, 0.6, 0, 1.8, -2, -2.6, 1};
    CHECK_LT(gap(BasisCamera::create(basis, direct3d)->view(), Mat4::from_column_major(expected)),
             tight);
}

TEST_CASE("a distant basis camera subtracts its position exactly") {
    const Basis basis = {{9999, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    CHECK_EQ(gap(moved(BasisCamera::create(basis, direct3d)->view(), {10000, 0, 0}), {1, 0, 0}), 0);
}

TEST_CASE("yaw turns right, pitch looks up, and roll tips the top to the right") {
    for_all_conventions([](const Conventions& c) {
        BasisCamera camera = at_origin(c);
        camera.yaw(pi / 2).value();
        CHECK_LT(gap(moved(camera.view(), {1, 2, 0}), ahead({0, 2, 1}, c)), tight);

        camera = at_origin(c);
        camera.pitch(pi / 2).value();
        CHECK_LT(gap(moved(camera.view(), {2, 1, 0}), ahead({2, 0, 1}, c)), tight);

        camera = at_origin(c);
        camera.roll(pi / 2).value();
        CHECK_LT(gap(moved(camera.view(), {1, 0, 2}), {0, 1, 2}), tight);
    });
}

TEST_CASE("a basis camera moves along its own axes, and turns on the spot about the world's") {
    Dice dice(3);
    for_all_conventions([&](const Conventions& c) {
        const Vec3 eye = dice.point(9);
        const Mat4 before = look_at(eye, {}, {0, 1, 0}, c).value();
        BasisCamera camera = BasisCamera::from_view(before, c).value();
        CHECK_LT(gap(camera.basis().position, eye), tight);
        CHECK_LT(gap(camera.view(), before), tight);

        BasisCamera turned = camera;
        const Vec3 axis = dice.point(2);
        turned.turn(axis, 0.7).value();
        CHECK_LT(gap(turned.view(), before * translation(eye) * rotation(axis, -0.7).value() *
                                        translation({-eye.x, -eye.y, -eye.z})),
                 tight);

        camera.move(1, 2, 3).value();
        CHECK_LT(gap(moved(before, camera.basis().position), ahead({1, 2, 3}, c)), tight);
    });
}

TEST_CASE("a basis camera is orthonormal after a million turns") {
    BasisCamera camera = at_origin(direct3d);
    const decltype(&BasisCamera::yaw) turns[] = {&BasisCamera::yaw, &BasisCamera::pitch,
                                                 &BasisCamera::roll};
    for (int i = 0; i < 1'000'000; ++i) {
        (camera.*turns[i % 3])(0.01).value();
    }
    const Mat4 view = camera.view();
    CHECK_LT(gap(view * transpose(view), Mat4::identity()), 1e-15);
    CHECK(BasisCamera::create(camera.basis(), direct3d).has_value());
}

TEST_CASE("pitching right round passes both poles and comes back") {
    BasisCamera camera = at_origin(opengl);
    for (int step = 1; step <= 360; ++step) {
        camera.pitch(radians(1)).value();
        CHECK_LT(gap(camera.view(), rotation({1, 0, 0}, radians(-step)).value()), tight);
    }
}

TEST_CASE("axes given to a few digits are made exact") {
    const Basis typed = {{}, {0.707F, 0, -0.707F}, {0, 1, 0}, {0.707F, 0.0005F, 0.707F}};
    const Mat4 view = BasisCamera::create(typed, direct3d)->view();
    CHECK_LT(gap(view * transpose(view), Mat4::identity()), 1e-15);
}

TEST_CASE("a degenerate basis is a named error") {
    const Vec3 x = {1, 0, 0};
    const Vec3 y = {0, 1, 0};
    const Vec3 z = {0, 0, 1};
    CHECK_EQ(error_of({}), Error::basis_not_orthonormal);
    CHECK_EQ(error_of({{}, x, y, {0, 0, 1.01}}), Error::basis_not_orthonormal);
    CHECK_EQ(error_of({{}, x, y, y}), Error::basis_not_orthonormal);
    CHECK_EQ(error_of({{}, x, y, {0, 0, -1}}), Error::mirrored_basis);
    CHECK_EQ(BasisCamera::create({{}, x, y, z}, opengl).error(), Error::mirrored_basis);
    CHECK_EQ(error_of({{1.7e308, 1.7e308, 0}, x, y, z}), Error::non_finite_value);
    for (const double bad : non_finite) {
        CHECK_EQ(error_of({{bad, 0, 0}, x, y, z}), Error::non_finite_value);
        CHECK_EQ(error_of({{}, x, {0, 1, bad}, z}), Error::non_finite_value);
    }
}

TEST_CASE("a matrix that is no view is a named error") {
    const auto error = [](const Mat4& m) { return BasisCamera::from_view(m, opengl).error(); };
    CHECK_EQ(error(scaling({2, 2, 2})), Error::basis_not_orthonormal);
    CHECK_EQ(error(scaling({1, 0, 1})), Error::basis_not_orthonormal);
    CHECK_EQ(error(transpose(translation({1, 2, 3}))), Error::matrix_not_affine);
    CHECK_EQ(error(translation({not_a_number, 0, 0})), Error::non_finite_matrix);
}

TEST_CASE("a failed turn or move changes nothing") {
    BasisCamera camera = at_origin(opengl);
    for (const double bad : non_finite) {
        CHECK_EQ(camera.yaw(bad).error(), Error::non_finite_value);
        CHECK_EQ(camera.pitch(bad).error(), Error::non_finite_value);
        CHECK_EQ(camera.roll(bad).error(), Error::non_finite_value);
        CHECK_EQ(camera.turn({0, 1, 0}, bad).error(), Error::non_finite_value);
        CHECK_EQ(camera.move(1, bad, 1).error(), Error::non_finite_value);
    }
    CHECK_EQ(camera.turn({}, 1).error(), Error::zero_direction);
    CHECK(camera.view() == Mat4::identity());
}
