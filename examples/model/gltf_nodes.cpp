#include "gltf_nodes.hpp"

#include "gltf_accessor.hpp"

#include <algorithm>

namespace model {
namespace {

template <std::size_t N>
std::array<double, N> given_or(const std::vector<double>& given, std::array<double, N> values) {
    if (!given.empty() && given.size() != N) {
        throw std::runtime_error("a node's transform has the wrong number of values");
    }
    std::copy(given.begin(), given.end(), values.begin());
    return values;
}

Matrix local_transform(const tinygltf::Node& node) {
    if (!node.matrix.empty()) {
        return from_columns(given_or<16>(node.matrix, {}).data());
    }
    const auto t = given_or<3>(node.translation, {0, 0, 0});
    const auto r = given_or<4>(node.rotation, {0, 0, 0, 1});
    const auto s = given_or<3>(node.scale, {1, 1, 1});
    // Assimp's constructor from these three scales after it rotates, and glTF scales first.
    Matrix translation;
    Matrix scaling;
    const Matrix rotation(aiQuaterniont<double>(r[3], r[0], r[1], r[2]).GetMatrix());
    return Matrix::Translation({t[0], t[1], t[2]}, translation) * rotation *
           Matrix::Scaling({s[0], s[1], s[2]}, scaling);
}

} // namespace

Matrix from_columns(const double* m) {
    return {m[0], m[4], m[8],  m[12], m[1], m[5], m[9],  m[13],
            m[2], m[6], m[10], m[14], m[3], m[7], m[11], m[15]};
}

PlacedNodes place_nodes(const tinygltf::Model& gltf, const tinygltf::Scene& scene) {
    // On a stack of our own, which no chain of nodes can overflow.
    std::vector<std::pair<int, Matrix>> pending;
    const auto push = [&](const std::vector<int>& nodes, const Matrix& parent) {
        std::for_each(nodes.rbegin(), nodes.rend(),
                      [&](int n) { pending.emplace_back(n, parent); });
    };
    PlacedNodes placed;
    placed.to_world.resize(gltf.nodes.size());
    push(scene.nodes, Matrix());
    while (!pending.empty()) {
        const auto [number, parent] = pending.back();
        pending.pop_back();
        const tinygltf::Node& node = numbered(gltf.nodes, number, "node");
        std::optional<Matrix>& to_world = placed.to_world[static_cast<std::size_t>(number)];
        if (to_world) {
            throw std::runtime_error("node " + std::to_string(number) + " is in its scene twice");
        }
        to_world = parent * local_transform(node);
        placed.in_order.push_back(number);
        push(node.children, *to_world);
    }
    return placed;
}

} // namespace model
