#include "gltf_accessor.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>

namespace model {
namespace {

/// Where an array lies in a buffer view, and how its numbers are stored.
struct Layout {
    int view = 0;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t components = 1;
    int component_type = 0;
    bool normalized = false;
};

template <class T>
std::vector<double> read_as(const tinygltf::Model& gltf, const Layout& layout) {
    const auto& view = numbered(gltf.bufferViews, layout.view, "buffer view");
    const auto& buffer = numbered(gltf.buffers, view.buffer, "buffer").data;
    if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset) {
        throw std::runtime_error("a buffer view runs past the end of its buffer");
    }
    const auto bytes = std::span(buffer).subspan(view.byteOffset, view.byteLength);
    const std::size_t size = layout.components * sizeof(T);
    const std::size_t stride = view.byteStride == 0 ? size : view.byteStride;
    const std::size_t room = bytes.size() - std::min(layout.offset, bytes.size());
    if (layout.count > (room < size ? 0 : (room - size) / stride + 1)) {
        throw std::runtime_error("an accessor runs past the end of its buffer view");
    }

    const bool scaled = layout.normalized && std::numeric_limits<T>::is_integer;
    std::vector<double> values;
    values.reserve(layout.count * layout.components);
    for (std::size_t i = 0; i < layout.count; ++i) {
        for (std::size_t k = 0; k < layout.components; ++k) {
            T stored;
            std::memcpy(&stored, &bytes[layout.offset + i * stride + k * sizeof(T)], sizeof(T));
            const auto value = static_cast<double>(stored);
            values.push_back(scaled ? std::max(value / std::numeric_limits<T>::max(), -1.0)
                                    : value);
        }
    }
    return values;
}

std::vector<double> read_array(const tinygltf::Model& gltf, const Layout& layout) {
    switch (layout.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return read_as<std::int8_t>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return read_as<std::uint8_t>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return read_as<std::int16_t>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return read_as<std::uint16_t>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return read_as<std::uint32_t>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return read_as<float>(gltf, layout);
    default:
        throw std::runtime_error("glTF has no component type " +
                                 std::to_string(layout.component_type));
    }
}

/// A sparse accessor lists the elements that differ from its base array.
void apply_sparse(const tinygltf::Model& gltf, const tinygltf::Accessor& accessor,
                  const Layout& base, std::vector<double>& values) {
    const auto& sparse = accessor.sparse;
    Layout changed = base;
    changed.view = sparse.values.bufferView;
    changed.offset = static_cast<std::size_t>(sparse.values.byteOffset);
    changed.count = static_cast<std::size_t>(sparse.count);
    const std::vector<double> changes = read_array(gltf, changed);
    const std::vector<double> places =
        read_array(gltf, {.view = sparse.indices.bufferView,
                          .offset = static_cast<std::size_t>(sparse.indices.byteOffset),
                          .count = changed.count,
                          .component_type = sparse.indices.componentType});
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (!(places[i] >= 0 && places[i] < static_cast<double>(base.count))) {
            throw std::runtime_error("a sparse accessor changes an element that it lacks");
        }
        std::copy_n(&changes[i * base.components], base.components,
                    &values[static_cast<std::size_t>(places[i]) * base.components]);
    }
}

} // namespace

std::vector<double> read_accessor(const tinygltf::Model& gltf, int number, int type) {
    const auto& accessor = numbered(gltf.accessors, number, "accessor");
    if (accessor.type != type) {
        throw std::runtime_error("accessor " + std::to_string(number) + " has the wrong type");
    }
    if (accessor.count > std::numeric_limits<std::uint32_t>::max()) {
        throw std::runtime_error("an accessor has more than 2^32 - 1 elements");
    }
    const int components = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type));
    const Layout layout = {.view = accessor.bufferView,
                           .offset = accessor.byteOffset,
                           .count = accessor.count,
                           .components = static_cast<std::size_t>(components),
                           .component_type = accessor.componentType,
                           .normalized = accessor.normalized};
    // Without a view, the base array is all zeros.
    std::vector<double> values = layout.view < 0
                                     ? std::vector<double>(layout.count * layout.components)
                                     : read_array(gltf, layout);
    if (accessor.sparse.isSparse) {
        apply_sparse(gltf, accessor, layout, values);
    }
    return values;
}

} // namespace model
