#pragma once

#include <tiny_gltf.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace model {

/// One of a glTF file's objects, by the number that the file gives for it. TinyGLTF checks few.
template <class T>
const T& numbered(const std::vector<T>& objects, int number, const char* kind) {
    if (number < 0 || static_cast<std::size_t>(number) >= objects.size()) {
        throw std::runtime_error(std::string(kind) + " " + std::to_string(number) + " is missing");
    }
    return objects[static_cast<std::size_t>(number)];
}

/// Every component of every element of an accessor, whether strided, normalised or sparse.
/// Throws unless its elements are of `type`, such as TINYGLTF_TYPE_VEC3.
std::vector<double> read_accessor(const tinygltf::Model& gltf, int number, int type);

} // namespace model
