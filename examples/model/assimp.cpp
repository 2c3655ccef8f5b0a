#include "formats.hpp"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <exception>
#include <span>
#include <stdexcept>

namespace model {
namespace {

Mesh to_mesh(const aiMesh& source) {
    Mesh mesh;
    for (const aiVector3D& vertex : std::span(source.mVertices, source.mNumVertices)) {
        mesh.points.push_back({vertex.x, vertex.y, vertex.z});
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) {
            mesh.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
        }
    }
    return mesh;
}

void add_node(Flattener& flattener, const aiScene& scene, const aiNode& node,
              const Matrix& parent) {
    const Matrix transform = parent * static_cast<Matrix>(node.mTransformation);
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
        if (mesh >= scene.mNumMeshes) {
            throw std::runtime_error("a node names a mesh that is not there");
        }
        flattener.add(to_mesh(*scene.mMeshes[mesh]), transform);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        if (child == nullptr) { // Of a RAW file's groups, Assimp keeps only the last.
            throw std::runtime_error("Assimp lost one of its groups");
        }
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
            vertex_number(index, mesh.mNumVertices);
        }
    }
}

} // namespace

void add_with_assimp(Flattener& flattener, const std::string& path) {
    Assimp::Importer importer;
    // Or a file with nodes and no geometry would get a mesh that pictures its nodes.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const auto loaded = [&](const aiScene* scene) -> const aiScene& {
        if (scene == nullptr && importer.GetException()) {
            std::rethrow_exception(importer.GetException());
        }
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

    if (scene.mRootNode != nullptr) {
        add_node(flattener, scene, *scene.mRootNode, Matrix());
    }
}

} // namespace model
