#include <model/model.hpp>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <filesystem>
#include <limits>
#include <span>
#include <stdexcept>
#include <unordered_map>

namespace model {
namespace {

// Node transforms are applied in double, so that a distant node costs its mesh no precision.
using Matrix = aiMatrix4x4t<double>;
using Point = std::array<double, 3>;

struct PointHash {
    std::size_t operator()(const Point& point) const {
        std::uint64_t hash = 0;
        for (const double value : point) {
            // Adding zero turns -0 into the +0 that it equals.
            hash = std::rotl((hash ^ std::bit_cast<std::uint64_t>(value + 0.0)), 29) *
                   0x9E3779B97F4A7C15U;
        }
        return static_cast<std::size_t>(hash ^ (hash >> 32));
    }
};

/// Gathers meshes into one. Assimp's own steps for this refuse point clouds, work in float, and
/// join vertices by a tolerance that a tiny model falls within.
class Flattener {
public:
    void add(const aiMesh& mesh, const Matrix& transform) {
        std::vector<std::uint32_t> numbers;
        numbers.reserve(mesh.mNumVertices);
        for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
            const auto placed = transform * aiVector3t<double>(vertex.x, vertex.y, vertex.z);
            numbers.push_back(number_of({placed.x, placed.y, placed.z}));
        }

        const bool mirrored = transform.Determinant() < 0;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices != 3) {
                continue;
            }
            const std::array corners = {numbers[face.mIndices[0]],
                                        numbers[face.mIndices[mirrored ? 2 : 1]],
                                        numbers[face.mIndices[mirrored ? 1 : 2]]};
            if (std::find(corners.begin(), corners.end(), left_out) == corners.end()) {
                model_.indices.insert(model_.indices.end(), corners.begin(), corners.end());
            }
        }
    }

    Model finish() && {
        if (points_.empty()) {
            throw std::runtime_error(model_.non_finite == 0 ? "it holds no vertices"
                                                            : "none of its vertices is finite");
        }
        model_.positions.resize(points_.size());
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto [low, high] = std::minmax_element(
                points_.begin(), points_.end(),
                [axis](const Point& a, const Point& b) { return a[axis] < b[axis]; });
            model_.origin[axis] = ((*low)[axis] + (*high)[axis]) / 2;
            for (std::size_t i = 0; i < points_.size(); ++i) {
                const auto value = static_cast<float>(points_[i][axis] - model_.origin[axis]);
                model_.positions[i][axis] = value;
                model_.half_size[axis] = std::max(model_.half_size[axis], std::abs(value));
            }
        }
        return std::move(model_);
    }

private:
    static constexpr std::uint32_t left_out = std::numeric_limits<std::uint32_t>::max();

    std::uint32_t number_of(const Point& point) {
        const auto fits = [](double v) { return std::abs(v) <= std::numeric_limits<float>::max(); };
        if (!std::all_of(point.begin(), point.end(), fits)) {
            ++model_.non_finite;
            return left_out;
        }
        const auto [entry, is_new] =
            numbers_.try_emplace(point, static_cast<std::uint32_t>(points_.size()));
        if (is_new) {
            if (entry->second == left_out) {
                throw std::runtime_error("it has more than 2^32 - 1 vertices");
            }
            points_.push_back(point);
        }
        return entry->second;
    }

    std::vector<Point> points_;
    std::unordered_map<Point, std::uint32_t, PointHash> numbers_;
    Model model_;
};

void add_node(Flattener& flattener, const aiScene& scene, const aiNode& node,
              const Matrix& parent) {
    const Matrix transform = parent * static_cast<Matrix>(node.mTransformation);
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
        if (mesh >= scene.mNumMeshes) {
            throw std::runtime_error("a node names a mesh that is not there");
        }
        flattener.add(*scene.mMeshes[mesh], transform);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        add_node(flattener, scene, *child, transform);
    }
}

/// Triangulation trusts the faces, and Assimp's own check of them refuses point clouds.
void check_faces(const aiMesh& mesh) {
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 0) {
            throw std::runtime_error("a face has no vertices");
        }
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= mesh.mNumVertices) {
                throw std::runtime_error("a face names vertex " + std::to_string(index) +
                                         ", but there are " + std::to_string(mesh.mNumVertices));
            }
        }
    }
}

Model read_scene(const std::string& path) {
    std::error_code failure;
    if (std::filesystem::file_size(path, failure) == 0 || failure) {
        throw std::runtime_error(failure ? failure.message() : "the file is empty");
    }

    Assimp::Importer importer;
    // Or a file with nodes and no geometry would get a mesh that pictures its nodes.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const auto loaded = [&](const aiScene* scene) -> const aiScene& {
        if (scene == nullptr) {
            throw std::runtime_error(importer.GetErrorString());
        }
        return *scene;
    };
    const aiScene& polygons = loaded(importer.ReadFile(path, 0));
    for (const aiMesh* mesh : std::span(polygons.mMeshes, polygons.mNumMeshes)) {
        check_faces(*mesh);
    }
    const aiScene& scene = loaded(importer.ApplyPostProcessing(aiProcess_Triangulate));

    Flattener flattener;
    if (scene.mRootNode != nullptr) {
        add_node(flattener, scene, *scene.mRootNode, Matrix());
    }
    return std::move(flattener).finish();
}

} // namespace

Model read(const std::string& path) {
    try {
        return read_scene(path);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error("cannot read '" + path + "': " + error.what());
    }
}

std::optional<std::string> bunny_path() {
#ifdef FRUSTA_BUNNY
    if (std::error_code ignored; std::filesystem::exists(FRUSTA_BUNNY, ignored)) {
        return FRUSTA_BUNNY;
    }
#endif
    return std::nullopt;
}

} // namespace model
