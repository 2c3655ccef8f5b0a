// Real skinned models in the middle of their animations, against a plain loop in double that walks
// Assimp's own lists of weights, bone by bone.
#include "support/backends.hpp"

#include <frusta/skin.hpp>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include <algorithm>

namespace frusta::test {
namespace {

using WideMatrix = aiMatrix4x4t<double>;
using WideVector = aiVector3t<double>;

/// The node's matrix in the world, at a key two thirds of the way through the animation.
aiMatrix4x4 animated_pose(const aiAnimation& animation, const aiNode* node) {
    if (node == nullptr) {
        return {};
    }
    aiMatrix4x4 local = node->mTransformation;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
        if (channel->mNodeName == node->mName) {
            local = aiMatrix4x4(channel->mScalingKeys[channel->mNumScalingKeys * 2 / 3].mValue,
                                channel->mRotationKeys[channel->mNumRotationKeys * 2 / 3].mValue,
                                channel->mPositionKeys[channel->mNumPositionKeys * 2 / 3].mValue);
        }
    }
    return animated_pose(animation, node->mParent) * local;
}

/// One mesh as frusta takes it, and each vertex's matrix in double.
struct RiggedMesh {
    static constexpr std::size_t slots = Influences::max_per_vertex;

    std::vector<aiMatrix4x4> palette;
    std::vector<std::uint16_t> joints;
    std::vector<float> weights;
    std::size_t most_used = 1;
    std::vector<WideMatrix> blended;

    RiggedMesh(const aiScene& scene, const aiMesh& mesh)
        : joints(slots * mesh.mNumVertices), weights(joints.size()),
          blended(mesh.mNumVertices, WideMatrix() * 0.0) {
        std::vector<std::size_t> used(mesh.mNumVertices);
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const aiMatrix4x4 matrix =
                animated_pose(*scene.mAnimations[0], scene.mRootNode->FindNode(bone->mName)) *
                bone->mOffsetMatrix;
            for (const aiVertexWeight& share : std::span(bone->mWeights, bone->mNumWeights)) {
                const std::size_t vertex = share.mVertexId;
                REQUIRE(used[vertex] < slots);
                joints[slots * vertex + used[vertex]] = static_cast<std::uint16_t>(palette.size());
                weights[slots * vertex + used[vertex]] = share.mWeight;
                most_used = std::max(most_used, ++used[vertex]);
                blended[vertex] =
                    blended[vertex] + static_cast<WideMatrix>(matrix) * double{share.mWeight};
            }
            palette.push_back(matrix);
        }
        for (WideMatrix& sum : blended) {
            sum = sum * (1 / sum.d4); // That element is the sum of the weights.
        }
    }

    Skin skin() const {
        return {ModelMatrices::row_major_4x4(&palette[0].a1, palette.size()),
                Influences::of({joints.data(), slots * sizeof(joints[0]), Format::uint16},
                               {weights.data(), slots * sizeof(float)}, blended.size(), most_used)};
    }
};

/// Returns how many vertices the pose has moved.
std::size_t check_mesh(const aiScene& scene, const aiMesh& mesh, const Options& options) {
    const RiggedMesh rigged(scene, mesh);
    const std::size_t count = mesh.mNumVertices;
    std::vector<aiVector3D> positions(count);
    std::vector<aiVector3D> normals(count);
    const auto attribute = [&](const aiVector3D* rest, std::vector<aiVector3D>& out) {
        return rest == nullptr ? SkinnedAttribute{}
                               : SkinnedAttribute{Positions::packed(&rest->x, count),
                                                  Points::packed(&out[0].x, count)};
    };
    skin_vertices(rigged.skin(),
                  {attribute(mesh.mVertices, positions), attribute(mesh.mNormals, normals)},
                  options)
        .value();

    double size = 0;
    for (const aiVector3D& position : positions) {
        size = std::max(size, double{position.Length()});
    }
    std::size_t wrong = 0;
    std::size_t moved = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const WideVector rest = mesh.mVertices[i];
        const WideVector exact = rigged.blended[i] * rest;
        wrong += (exact - WideVector(positions[i])).Length() < 1e-6 * size ? 0U : 1U;
        moved += (exact - rest).Length() > 0.01 * size ? 1U : 0U;
        if (mesh.HasNormals()) {
            const auto to_normals = aiMatrix3x3t<double>(rigged.blended[i]).Inverse().Transpose();
            const WideVector normal = (to_normals * WideVector(mesh.mNormals[i])).Normalize();
            wrong += (normal - WideVector(normals[i])).Length() < 1e-6 ? 0U : 1U;
        }
    }
    CHECK(wrong == 0);
    return moved;
}

TEST_CASE("real models are posed as a plain loop in double poses them") {
    const std::pair<std::string, std::size_t> models[] = {
        {"X/Testwuson.X", 1000},
        {"X/BCN_Epileptic.X", 1000},
        {"glTF2/simple_skin/simple_skin.gltf", 4}};
    for (const auto& [file, least_moved] : models) {
        const std::string path = FRUSTA_ASSIMP_MODELS "/" + file;
        INFO(path);
        Assimp::Importer importer;
        const aiScene* scene = importer.ReadFile(path, 0);
        REQUIRE((scene != nullptr && scene->HasAnimations()));
        for (const Options& options : every_backend()) {
            INFO(describe(options));
            std::size_t moved = 0;
            for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
                moved += mesh->HasBones() ? check_mesh(*scene, *mesh, options) : 0;
            }
            CHECK(moved >= least_moved);
        }
    }
}

} // namespace
} // namespace frusta::test
