#include "gltf_pose.hpp"

#include "gltf_accessor.hpp"

#include <frusta/skin.hpp>

#include <algorithm>
#include <limits>

namespace model {
namespace {

/// Replaces `points` by what `call(rest, out)` writes.
template <class Call>
void move_points(std::vector<Point>& points, Call call) {
    std::vector<std::array<float, 3>> moved(points.size());
    const frusta::Result<void> done =
        call(frusta::Positions::packed_doubles(points.front().data(), points.size()),
             frusta::Points::packed(moved.front().data(), moved.size()));
    if (!done) {
        throw std::runtime_error(std::string("it cannot be posed: ") +
                                 frusta::message(done.error()));
    }
    std::transform(moved.begin(), moved.end(), points.begin(), [](const auto& p) {
        return Point{p[0], p[1], p[2]};
    });
}

std::vector<float> as_floats(const std::vector<double>& values) {
    std::vector<float> floats(values.size());
    std::transform(values.begin(), values.end(), floats.begin(),
                   [](double value) { return static_cast<float>(value); });
    return floats;
}

/// JOINTS_n and WEIGHTS_n.
struct InfluenceSet {
    std::vector<std::uint16_t> joints;
    std::vector<float> weights;

    frusta::Influences view() const {
        return frusta::Influences::packed(joints.data(), weights.data(), joints.size() / 4);
    }
};

/// At least one.
std::vector<InfluenceSet> read_influences(const tinygltf::Model& gltf,
                                          const tinygltf::Primitive& primitive) {
    std::vector<InfluenceSet> sets;
    const auto read = [&](const char* prefix) {
        const std::string name = prefix + std::to_string(sets.size());
        if (!primitive.attributes.contains(name)) {
            throw std::runtime_error("a skinned mesh has no " + name);
        }
        return read_accessor(gltf, primitive.attributes.at(name), TINYGLTF_TYPE_VEC4);
    };
    do {
        InfluenceSet set = {{}, as_floats(read("WEIGHTS_"))};
        for (const double joint : read("JOINTS_")) {
            if (!(joint >= 0 && joint <= std::numeric_limits<std::uint16_t>::max())) {
                throw std::runtime_error("a joint's number does not fit in 16 bits");
            }
            set.joints.push_back(static_cast<std::uint16_t>(joint));
        }
        if (set.joints.size() != set.weights.size()) {
            throw std::runtime_error("a mesh has not one weight for each joint");
        }
        sets.push_back(std::move(set));
    } while (primitive.attributes.contains("JOINTS_" + std::to_string(sets.size())));
    return sets;
}

/// For each joint, its place in the world times its inverse bind matrix. At least one.
std::vector<Matrix> joint_matrices(const tinygltf::Model& gltf, const PlacedNodes& placed,
                                   const tinygltf::Skin& skin) {
    std::vector<Matrix> matrices;
    for (const int joint : skin.joints) {
        const std::optional<Matrix>& to_world = numbered(placed.to_world, joint, "node");
        if (!to_world) {
            throw std::runtime_error("a joint is not in the scene of its mesh");
        }
        matrices.push_back(*to_world);
    }
    if (matrices.empty()) {
        throw std::runtime_error("a skin has no joints");
    }
    if (skin.inverseBindMatrices >= 0) {
        const auto values = read_accessor(gltf, skin.inverseBindMatrices, TINYGLTF_TYPE_MAT4);
        if (values.size() / 16 < matrices.size()) {
            throw std::runtime_error("a skin has fewer inverse bind matrices than joints");
        }
        for (std::size_t i = 0; i < matrices.size(); ++i) {
            matrices[i] *= from_columns(&values[16 * i]);
        }
    }
    return matrices;
}

} // namespace

void morph_points(const tinygltf::Model& gltf, const tinygltf::Node& node,
                  const tinygltf::Primitive& primitive, std::vector<Point>& points) {
    const auto& weights =
        node.weights.empty() ? numbered(gltf.meshes, node.mesh, "mesh").weights : node.weights;
    if (weights.empty()) {
        return;
    }
    std::vector<std::vector<double>> offsets;
    offsets.reserve(primitive.targets.size());
    std::vector<frusta::Positions> targets;
    for (const auto& target : primitive.targets) {
        const auto& xyz = offsets.emplace_back(
            target.contains("POSITION")
                ? read_accessor(gltf, target.at("POSITION"), TINYGLTF_TYPE_VEC3)
                : std::vector<double>());
        targets.push_back(frusta::Positions::packed_doubles(xyz.data(), xyz.size() / 3));
    }
    const std::vector<float> amounts = as_floats(weights);
    move_points(points, [&](const frusta::Positions& rest, const frusta::Points& out) {
        return frusta::apply_morph({targets, amounts}, rest, out);
    });
}

Matrix skin_points(const tinygltf::Model& gltf, const PlacedNodes& placed,
                   const tinygltf::Node& node, const tinygltf::Primitive& primitive,
                   std::vector<Point>& points) {
    // frusta skins in float, so a distant model is posed around its first joint.
    const auto joints = joint_matrices(gltf, placed, numbered(gltf.skins, node.skin, "skin"));
    const aiVector3t<double> origin = joints.front() * aiVector3t<double>();
    Matrix shift;
    Matrix::Translation(-origin, shift);
    std::vector<aiMatrix4x4t<float>> palette(joints.size());
    std::transform(joints.begin(), joints.end(), palette.begin(), [&](const Matrix& joint) {
        return static_cast<aiMatrix4x4t<float>>(shift * joint);
    });

    const std::vector<InfluenceSet> sets = read_influences(gltf, primitive);
    frusta::Skin skin = {frusta::ModelMatrices::row_major_4x4(&palette.front().a1, palette.size()),
                         sets.front().view()};
    for (const InfluenceSet& more : std::span(sets).subspan(1)) {
        skin.influences = skin.influences.with(more.view());
    }
    move_points(points, [&](const frusta::Positions& rest, const frusta::Points& out) {
        return frusta::skin_positions(skin, rest, out);
    });
    return Matrix::Translation(origin, shift);
}

} // namespace model
