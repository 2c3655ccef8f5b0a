// Eigen's types in and out.
#include "camera/support.hpp"

#include <Eigen/Geometry>

using namespace frusta;
using namespace frusta::camera_tests;

using RowMajor4d = Eigen::Matrix<double, 4, 4, Eigen::RowMajor>;

TEST_CASE_TEMPLATE("an Eigen matrix means the same in either storage order", Matrix,
                   Eigen::Matrix4f, RowMajor4d) {
    Matrix theirs = Matrix::Identity();
    theirs(0, 3) = 7;
    theirs(1, 3) = 8;
    const Mat4 ours = translation({7, 8, 0});
    CHECK(to_mat4(theirs) == ours);
    CHECK((from_mat4<Matrix>(ours) == theirs));
    CHECK(to_mat4(theirs.transpose()) == transpose(ours));
    CHECK(to_mat4(theirs * theirs) == ours * ours);
}

TEST_CASE("Eigen's transforms, quaternions and vectors go in and come back out") {
    const Eigen::Quaterniond turn = Eigen::Quaterniond(4, 1, 2, 3).normalized();
    const Eigen::Vector3d offset(5, 6, 7);
    const Eigen::Isometry3d theirs = Eigen::Translation3d(offset) * turn;
    const Mat4 ours = translation(to_vec3(offset)) * rotation(to_quaternion(turn)).value();
    CHECK_LT(gap(to_mat4(theirs), ours), tight);
    CHECK(from_mat4<Eigen::Isometry3d>(ours).isApprox(theirs));

    CHECK_EQ(gap(to_vec3(offset + offset), {10, 12, 14}), 0);
    CHECK_EQ(gap(to_vec3(theirs.translation()), {5, 6, 7}), 0);
    CHECK_LT(gap(to_vec3(theirs.linear().row(0)), {ours(0, 0), ours(0, 1), ours(0, 2)}), tight);
    CHECK((from_vec3<Eigen::Vector3f>({5, 6, 7}) == Eigen::Vector3f(5, 6, 7)));

    static_assert(!detail::KnownMatrix<Eigen::Matrix3d> && !detail::KnownMatrix<Eigen::MatrixXd>);
    static_assert(!detail::KnownMatrix<Eigen::AffineCompact3d>);
    static_assert(!detail::Vector3<Eigen::Vector4d>);
}
