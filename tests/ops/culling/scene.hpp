// Objects for tests, and their points in long double.
#pragma once

#include "support/scenes.hpp"

#include <frusta/objects.hpp>

#include <cmath>

namespace frusta::test {

using ExactPoint = std::array<long double, 3>;

/// Each object is a box, or the sphere whose centre is that box's min and radius is `radii[i]`.
struct ObjectScene {
    bool round = false;
    std::vector<float> boxes;
    std::vector<float> radii;
    std::vector<float> matrices; ///< Column-major, 4 by 4.

    std::size_t size() const { return radii.size(); }
    ModelMatrices models() const {
        return ModelMatrices::column_major_4x4(matrices.data(), size());
    }
    Objects objects() const { return objects_under(models()); }
    Objects objects_under(const ModelMatrices& under) const {
        const Boxes local = Boxes::interleaved(boxes.data(), size());
        return round ? Objects(Spheres{local.min, radii}, under) : Objects(local, under);
    }
    Mat4 model(std::size_t i) const { return Mat4::from_column_major(&matrices[16 * i]); }

    void add(const Box& box, double radius, const Mat4& matrix) {
        for (const double value :
             {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}) {
            boxes.push_back(static_cast<float>(value));
        }
        radii.push_back(static_cast<float>(radius));
        for (std::size_t k = 0; k < 16; ++k) {
            matrices.push_back(static_cast<float>(matrix.data()[k]));
        }
    }

    /// The point of object i that lies farthest along a direction in the world.
    ExactPoint farthest(std::size_t i, const Vec3& direction) const {
        const float* m = &matrices[16 * i];
        ExactPoint local;
        for (std::size_t j = 0; j < 3; ++j) {
            local[j] =
                direction.x * m[4 * j] + direction.y * m[4 * j + 1] + direction.z * m[4 * j + 2];
        }
        const long double length = std::hypot(local[0], local[1], local[2]);
        ExactPoint world = {m[12], m[13], m[14]};
        for (std::size_t j = 0; j < 3; ++j) {
            const long double outward = length == 0 ? 0 : local[j] / length;
            const long double coordinate = round ? boxes[6 * i + j] + radii[i] * outward
                                                 : boxes[6 * i + j + (outward > 0 ? 3 : 0)];
            for (std::size_t k = 0; k < 3; ++k) {
                world[k] += m[4 * j + k] * coordinate;
            }
        }
        return world;
    }
};

inline Vec3 any_direction(Random& random) {
    return {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
}

/// Around `place`. They are turned and scaled, many are mirrored, sheared or flattened, and some
/// lie far from the origin of their own space.
inline ObjectScene random_objects(Random& random, std::size_t count, const Vec3& place = {}) {
    ObjectScene scene;
    scene.round = random.one_in(2);
    for (std::size_t i = 0; i < count; ++i) {
        const auto factor = [&] { return random.pick({1.0, -1.0, 0.0, random.between(0.2, 2)}); };
        const auto near_place = [&](double value) { return value + random.between(-8, 8); };
        const double pivot = random.pick({0.0, 0.0, 0.0, 100.0});
        const Vec3 axis = any_direction(random);
        Mat4 linear = *rotation(axis, random.between(0, 6));
        linear = linear * scaling({factor(), factor(), factor()});
        linear(0, 1) += random.pick({0.0, 0.7});
        const Mat4 moved =
            translation({near_place(place.x), near_place(place.y), near_place(place.z)});
        const auto end = [&] { return pivot + random.between(0, 1.5); };
        const Box box = {{pivot, pivot, pivot}, {end(), end(), end()}};
        scene.add(box, random.between(0, 1),
                  moved * linear * translation({-pivot, -pivot, -pivot}));
    }
    return scene;
}

} // namespace frusta::test
