#include "formats.hpp"
#include "gltf_accessor.hpp"
#include "gltf_animation.hpp"
#include "gltf_pose.hpp"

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

void add_scene(Flattener& flattener, const tinygltf::Model& gltf, bool posed) {
    const PlacedNodes placed =
        place_nodes(gltf, numbered(gltf.scenes, std::max(gltf.defaultScene, 0), "scene"));
    for (const int number : placed.in_order) {
        const tinygltf::Node& node = numbered(gltf.nodes, number, "node");
        if (node.mesh < 0) {
            continue;
        }
        for (const auto& primitive : numbered(gltf.meshes, node.mesh, "mesh").primitives) {
            Mesh mesh = read_primitive(gltf, primitive);
            Matrix to_world = *numbered(placed.to_world, number, "node");
            if (posed && !mesh.points.empty()) {
                morph_points(gltf, node, primitive, mesh.points);
                if (node.skin >= 0) {
                    to_world = skin_points(gltf, placed, node, primitive, mesh.points);
                }
            }
            flattener.add(mesh, to_world);
        }
    }
}

} // namespace

void add_gltf(Flattener& flattener, const std::string& path, GltfContainer container,
              const std::optional<Moment>& moment) {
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
        refuse_to_pose(moment);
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
    if (moment) {
        animate_nodes(gltf, *moment);
    }
    add_scene(flattener, gltf, moment.has_value());
}

} // namespace model
