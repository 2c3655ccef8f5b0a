// One reader for each library. Each throws std::runtime_error with the cause.
#pragma once

#include "flattener.hpp"

#include <stdexcept>
#include <string>
#include <vector>

namespace model {

/// By tinyobjloader. Assimp skips indented faces, and vertices that are spelt unusually.
Mesh read_obj(const std::vector<char>& text);

/// By Draco. Assimp misreads blank lines, strips and comments among the properties. Binary files
/// are not for this reader: Draco knows one byte order, and runs off the end of a short file.
Mesh read_text_ply(const std::vector<char>& text);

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
