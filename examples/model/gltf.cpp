#include "formats.hpp"
#include "gltf_accessor.hpp"

#include <algorithm>
#include <numeric>
#include <string_view>

namespace model {
namespace {

constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

/// Extensions of appearance cannot change the shape, so a file may require them.
bool keeps_shape(std::string_view extension) {
    constexpr std::array prefixes = {"KHR_materials_", "KHR_texture_",  "EXT_texture_",
                                     "KHR_lights_",    "KHR_technique", "MSFT_texture_"};
    return std::any_of(prefixes.begin(), prefixes.end(),
                       [&](const char* prefix) { return extension.starts_with(prefix); });
}

Face read_corners(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive,
                  std::size_t vertices) {
    Face corners;
    if (primitive.indices < 0) {
        corners.resize(vertices);
        std::iota(corners.begin(), corners.end(), 0U);
        return corners;
    }
    for (const double index : read_accessor(gltf, primitive.indices, TINYGLTF_TYPE_SCALAR)) {
        corners.push_back(vertex_number(index, vertices));
    }
    return corners;
}

Mesh read_primitive(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive) {
    Mesh mesh;
    const auto position = primitive.attributes.find("POSITION");
    if (position == primitive.attributes.end()) {
        return mesh;
    }
    const std::vector<double> xyz = read_accessor(gltf, position->second, TINYGLTF_TYPE_VEC3);
    for (std::size_t i = 0; i < xyz.size(); i += 3) {
        mesh.points.push_back({xyz[i], xyz[i + 1], xyz[i + 2]});
    }

    const Face corners = read_corners(gltf, primitive, mesh.points.size());
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) {
        for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
            mesh.triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
        }
    } else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
        for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
            mesh.triangles.push_back({corners[0], corners[i], corners[i + 1]});
        }
    } else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
        add_strip(mesh, corners);
    }
    return mesh;
}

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
        const auto m = given_or<16>(node.matrix, {}); // Column by column.
        return {m[0], m[4], m[8],  m[12], m[1], m[5], m[9],  m[13],
                m[2], m[6], m[10], m[14], m[3], m[7], m[11], m[15]};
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

void add_scene(Flattener& flattener, const tinygltf::Model& gltf, const tinygltf::Scene& scene) {
    // Depth first, on a stack of our own, which no chain of nodes can overflow.
    std::vector<std::pair<int, Matrix>> pending;
    const auto push = [&](const std::vector<int>& nodes, const Matrix& parent) {
        std::for_each(nodes.rbegin(), nodes.rend(),
                      [&](int n) { pending.emplace_back(n, parent); });
    };
    std::vector<bool> visited(gltf.nodes.size());
    push(scene.nodes, Matrix());
    while (!pending.empty()) {
        const auto [number, parent] = pending.back();
        pending.pop_back();
        const tinygltf::Node& node = numbered(gltf.nodes, number, "node");
        if (visited[static_cast<std::size_t>(number)]) {
            throw std::runtime_error("node " + std::to_string(number) + " is in its scene twice");
        }
        visited[static_cast<std::size_t>(number)] = true;

        const Matrix transform = parent * local_transform(node);
        if (node.mesh >= 0) {
            for (const auto& primitive : numbered(gltf.meshes, node.mesh, "mesh").primitives) {
                flattener.add(read_primitive(gltf, primitive), transform);
            }
        }
        push(node.children, transform);
    }
}

} // namespace

void add_gltf(Flattener& flattener, const std::string& path, GltfContainer container) {
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader([](auto...) { return true; }, nullptr); // Textures are not drawn.
    tinygltf::Model gltf;
    std::string error;
    std::string warning;
    const bool loaded = container == GltfContainer::binary
                            ? loader.LoadBinaryFromFile(&gltf, &error, &warning, path)
                            : loader.LoadASCIIFromFile(&gltf, &error, &warning, path);

    // These come before the error, because an unknown extension is the likely cause of it.
    std::vector<std::string> required = gltf.extensionsRequired;
    std::erase_if(required, keeps_shape);
    // TinyGLTF does not know glTF 1, and Debian builds it without Draco. Assimp reads both.
    const bool needs_only_draco = required.size() == 1 && required[0] == draco_extension;
    if (needs_only_draco || gltf.asset.version.starts_with('1')) {
        add_with_assimp(flattener, path);
        return;
    }
    std::erase(required, "KHR_mesh_quantization");
    if (!required.empty()) {
        throw std::runtime_error("it requires the extension " + required[0]);
    }
    if (!loaded) {
        throw std::runtime_error(error.substr(0, error.find('\n')));
    }
    add_scene(flattener, gltf, numbered(gltf.scenes, std::max(gltf.defaultScene, 0), "scene"));
}

} // namespace model
