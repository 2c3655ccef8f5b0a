#include "mesh.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <iomanip>
#include <span>
#include <sstream>
#include <stdexcept>

namespace model {
namespace {

/// Assimp triangulates only what an importer gives it, so this one gives it our polygons.
class PolygonImporter final : public Assimp::BaseImporter {
public:
    static constexpr const char* extension = "polygons";

    PolygonImporter(const std::vector<Point>& points, const std::vector<Face>& faces)
        : points_(points), faces_(faces) {
        description_.mName = extension;
        description_.mFileExtensions = extension;
    }

    bool CanRead(const std::string&, Assimp::IOSystem*, bool) const override { return true; }
    const aiImporterDesc* GetInfo() const override { return &description_; }

private:
    // The scene owns all that is allocated here.
    void InternReadFile(const std::string&, aiScene* scene, Assimp::IOSystem*) override {
        scene->mRootNode = new aiNode;
        scene->mMeshes = new aiMesh*[1];
        scene->mMeshes[0] = new aiMesh;
        scene->mNumMeshes = 1;
        aiMesh& mesh = *scene->mMeshes[0];

        // Assimp works in float, which is too coarse far from the origin.
        const Point& origin = points_[faces_[0][0]];
        mesh.mVertices = new aiVector3D[points_.size()];
        for (const Point& point : points_) {
            mesh.mVertices[mesh.mNumVertices++].Set(static_cast<ai_real>(point[0] - origin[0]),
                                                    static_cast<ai_real>(point[1] - origin[1]),
                                                    static_cast<ai_real>(point[2] - origin[2]));
        }
        mesh.mFaces = new aiFace[faces_.size()];
        for (const Face& face : faces_) {
            aiFace& copy = mesh.mFaces[mesh.mNumFaces++];
            copy.mIndices = new unsigned[face.size()];
            copy.mNumIndices = static_cast<unsigned>(face.size());
            std::copy(face.begin(), face.end(), copy.mIndices);
        }
    }

    const std::vector<Point>& points_;
    const std::vector<Face>& faces_;
    aiImporterDesc description_ = {};
};

} // namespace

std::uint32_t vertex_number(double index, std::size_t count) {
    if (index >= 0 && index < static_cast<double>(count)) {
        return static_cast<std::uint32_t>(index);
    }
    std::ostringstream message;
    message << std::setprecision(10) << "a face names vertex " << index << ", but there are "
            << count;
    throw std::runtime_error(message.str());
}

void add_strip(Mesh& mesh, const Face& strip) {
    for (std::size_t i = 0; i + 2 < strip.size(); ++i) {
        const std::uint32_t a = strip[i + i % 2];
        const std::uint32_t b = strip[i + 1 - i % 2];
        const std::uint32_t c = strip[i + 2];
        // A repeated vertex only joins one run of triangles to the next.
        if (a != b && b != c && c != a) {
            mesh.triangles.push_back({a, b, c});
        }
    }
}

void add_polygons(Mesh& mesh, const std::vector<Face>& faces) {
    if (faces.empty()) {
        return;
    }
    if (std::any_of(faces.begin(), faces.end(), [](const Face& face) { return face.empty(); })) {
        throw std::runtime_error("a face has no vertices");
    }
    Assimp::Importer importer;
    importer.RegisterLoader(new PolygonImporter(mesh.points, faces)); // Takes ownership.
    const char unread = 0;
    const aiScene* scene =
        importer.ReadFileFromMemory(&unread, 1, aiProcess_Triangulate, PolygonImporter::extension);
    if (scene == nullptr) {
        throw std::runtime_error(importer.GetErrorString());
    }
    const aiMesh& triangulated = *scene->mMeshes[0];
    for (const aiFace& face : std::span(triangulated.mFaces, triangulated.mNumFaces)) {
        if (face.mNumIndices == 3) {
            mesh.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
        }
    }
}

} // namespace model
