// One reader for each library. Each throws std::runtime_error with the cause.
#pragma once

#include "flattener.hpp"

#include <stdexcept>
#include <string>

namespace model {

/// By tinyobjloader. Assimp skips indented faces, and vertices that are spelt unusually.
Mesh read_obj(std::string text);

/// By CGAL, as text or in either byte order. Assimp misreads comments among the properties, strips,
/// and data that starts with a line feed. Draco runs off the end of a short binary file.
Mesh read_ply(std::string bytes);

enum class GltfContainer { json, binary };

/// By TinyGLTF. Assimp reads quantised positions as zeros.
void add_gltf(Flattener& flattener, const std::string& path, GltfContainer container,
              const std::optional<Moment>& moment);

void add_with_assimp(Flattener& flattener, const std::string& path);

/// For the files whose readers know no animation.
inline void refuse_to_pose(const std::optional<Moment>& moment) {
    if (moment) {
        throw std::runtime_error("only glTF 2 without Draco compression can be posed");
    }
}

} // namespace model
