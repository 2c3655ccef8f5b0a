// Rigs for the tests of skinning, with their answers in plain doubles.
#pragma once

#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <frusta/skin.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace frusta::test {

inline Points points_in(Cloud& cloud) {
    return Points::packed(cloud.floats.data(), cloud.size());
}

inline Cloud blank(std::size_t count) {
    return {std::vector<float>(3 * count, 77)};
}

inline double distance(const Vec3& a, const Vec3& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

inline Vec3 unit_product(const Mat4& m, const Vec3& v) {
    const auto row = [&](std::size_t i) { return m(i, 0) * v.x + m(i, 1) * v.y + m(i, 2) * v.z; };
    const double length = std::hypot(row(0), row(1), row(2));
    return {row(0) / length, row(1) / length, row(2) / length};
}

/// Joints that turn, stretch and move a little, with packed influences.
struct TestRig {
    std::size_t per_vertex;
    std::vector<Mat4> poses;
    std::vector<std::uint16_t> joints;
    std::vector<float> weights;
    std::vector<float> palette;

    TestRig(Random& random, std::size_t joint_count, std::size_t vertices, std::size_t each)
        : per_vertex(each), joints(vertices * each), weights(vertices * each) {
        while (poses.size() < joint_count) {
            const Vec3 any = {random.signed_unit(), random.signed_unit(), 1};
            poses.push_back(
                rounded_to_float(translation(any) * *rotation(any, random.signed_unit()) *
                                 scaling({-1, random.between(0.5, 2), 1})));
        }
        for (std::size_t i = 0; i < joints.size(); ++i) {
            joints[i] = static_cast<std::uint16_t>(random.below(joint_count));
            weights[i] = static_cast<float>(random.between(0.5, 1.5) / static_cast<double>(each));
        }
    }

    /// `layout` is from 0 to 3. What lies between the matrices, and in a fourth row, is NaN.
    ModelMatrices matrices(std::size_t layout = 0, std::size_t gap = 0) {
        const bool row_major = layout % 2 == 1;
        const std::size_t rows = layout < 2 ? 4 : 3;
        const std::size_t floats = 4 * rows + gap;
        palette.assign(poses.size() * floats, NAN);
        for (std::size_t i = 0; i < 12 * poses.size(); ++i) {
            const std::size_t row = i % 3;
            const std::size_t column = i / 3 % 4;
            palette[i / 12 * floats + (row_major ? 4 * row + column : rows * column + row)] =
                static_cast<float>(poses[i / 12](row, column));
        }
        const std::array makers = {ModelMatrices::column_major_4x4, ModelMatrices::row_major_4x4,
                                   ModelMatrices::column_major_3x4, ModelMatrices::row_major_3x4};
        return makers[layout](palette.data(), poses.size(), floats * sizeof(float));
    }

    Influences influences() const {
        return Influences::packed(joints.data(), weights.data(), joints.size() / per_vertex,
                                  per_vertex);
    }

    Mat4 blended(std::size_t vertex) const {
        Mat4 sum;
        sum(3, 3) = 1;
        const auto own = std::span(weights).subspan(vertex * per_vertex, per_vertex);
        const double total = std::accumulate(own.begin(), own.end(), 0.0);
        for (std::size_t k = vertex * per_vertex; k < (vertex + 1) * per_vertex; ++k) {
            for (std::size_t i = 0; i < 12; ++i) {
                sum(i % 3, i / 3) += weights[k] / total * poses[joints[k]](i % 3, i / 3);
            }
        }
        return sum;
    }
};

inline std::vector<float> posed(const Skin& skin, const Positions& rest, const Options& options) {
    Cloud out = blank(rest.size());
    skin_positions(skin, rest, points_in(out), options).value();
    return out.floats;
}

} // namespace frusta::test
