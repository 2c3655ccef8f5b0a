#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <cmath>

namespace frusta::test {
namespace {

Points over(Cloud& cloud) {
    return Points::packed(cloud.floats.data(), cloud.size());
}

void check_equal(const Vec3& got, const Vec3& expected) {
    CHECK(got.x == close_to(expected.x));
    CHECK(got.y == close_to(expected.y));
    CHECK(got.z == close_to(expected.z));
}

TEST_CASE("in place, each vertex is turned once") {
    on_every_backend([](const Options& options) {
        const Mat4 turn = rotation({0, 0, 1}, radians(90)).value();
        for (const std::size_t count : {9U, 17U, 259U}) {
            Cloud cloud;
            while (cloud.size() < count) {
                cloud.add({1, 2, 3});
            }
            VertexStore store = VertexStore::create(cloud.positions()).value();
            transform(turn, store, store, options).value();
            transform(turn, cloud.positions(), over(cloud), options).value();
            for (std::size_t i = 0; i < count; ++i) {
                check_equal(cloud[i], {-2, 1, 3});
                check_equal({store.x()[i], store.y()[i], store.z()[i]}, {-2, 1, 3});
            }
        }
    });
}

TEST_CASE("clip coordinates are the matrix's own, whatever its conventions") {
    on_every_backend([](const Options& options) {
        Random random(8);
        const Mat4 matrix = random_camera(random).matrix;
        const Cloud cloud = random_cloud(random, 21);
        std::vector<float> clip(4 * cloud.size());
        transform_to_clip(matrix, cloud.positions(), ClipPoints::packed(clip.data(), cloud.size()),
                          options)
            .value();
        for (std::size_t i = 0; i < clip.size(); ++i) {
            CHECK(clip[i] == close_to(exact_clip(matrix, cloud[i / 4])[i % 4]));
        }
    });
}

TEST_CASE("normals follow the inverse transpose, and directions ignore translation") {
    on_every_backend([](const Options& options) {
        const auto after = [&](auto call, const Mat4& matrix, const Vec3& vector,
                               Normalize normalize) {
            Cloud cloud = cloud_of({vector});
            call(matrix, cloud.positions(), over(cloud), normalize, options).value();
            return cloud[0];
        };
        const Mat4 model = translation({5, 6, 7}) * scaling({2, 1, 1});
        const Vec3 unit = {1 / std::sqrt(5.0), 2 / std::sqrt(5.0), 0};
        check_equal(after(transform_normals, model, {1, 1, 0}, Normalize::yes), unit);
        check_equal(after(transform_normals, model, {1, 1, 0}, Normalize::no), {0.5, 1, 0});
        check_equal(after(transform_normals, model, {}, Normalize::yes), {});
        check_equal(after(transform_directions, model, {1, 1, 0}, Normalize::no), {2, 1, 0});
        for (const double size : {1e-36, 1e-20, 1e20, 1e37}) {
            check_equal(after(transform_normals, model, {size, size, 0}, Normalize::yes), unit);
            const Mat4 extreme = scaling({2 * size * size, size * size, size * size});
            check_equal(after(transform_normals, extreme, {1, 1, 0}, Normalize::yes), unit);
        }
    });
}

TEST_CASE("a matrix is affine when its last element is 1 to within rounding") {
    Mat4 inverted_in_float = translation({0, 0, 5});
    inverted_in_float(3, 3) = 0.99999994;
    float point[] = {0, 0, 1};
    transform_normals(inverted_in_float, Positions::packed(point, 1), Points::packed(point, 1))
        .value();
    transform(inverted_in_float, Positions::packed(point, 1), Points::packed(point, 1)).value();
    CHECK(point[2] == 6);
    inverted_in_float(3, 3) = 0.999;
    CHECK(transform(inverted_in_float, {}, {}).error() == Error::matrix_not_affine);
}

TEST_CASE("transforms refuse a matrix of the wrong kind") {
    const Mat4 lens = simple_camera().matrix;
    CHECK(transform(lens, {}, {}).error() == Error::matrix_not_affine);
    CHECK(transform_directions(lens, {}, {}).error() == Error::matrix_not_affine);
    CHECK(transform_normals(lens, {}, {}).error() == Error::matrix_not_affine);
}

TEST_CASE("matrices read either order, and invert") {
    const float values[] = {2, 0, 0, 0, 0, 4, 0, 0, 0, 0, 8, 0, 1, 2, 3, 1};
    const Mat4 matrix = Mat4::from_column_major(values);
    CHECK(matrix(1, 3) == 2);
    CHECK(Mat4::from_row_major(values) == transpose(matrix));
    CHECK(matrix * inverse(matrix).value() == Mat4::identity());
    CHECK(inverse(scaling({1e-30, 1e-30, 1e-30}) * translation({1e9, 0, 0})).has_value());
    const Mat4 flattened = *rotation({1, 2, 3}, 1) * scaling({1, 1, 0}) * *rotation({3, 1, 2}, 2);
    CHECK(inverse(flattened).error() == Error::singular_matrix);
    CHECK(inverse(Mat4{}).error() == Error::singular_matrix);
}

} // namespace
} // namespace frusta::test
