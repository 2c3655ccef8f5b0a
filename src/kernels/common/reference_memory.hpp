// Single values at any address: a stride need not keep elements aligned.
#pragma once

#include "kernels/common/arrays.hpp"

#include <frusta/mat4.hpp>

#include <cstring>

namespace frusta::detail::reference {

template <class T>
T read(const std::byte* first, std::size_t element = 0) {
    T value;
    std::memcpy(&value, first + element * sizeof(T), sizeof(T));
    return value;
}

template <class T>
void write(std::byte* first, std::size_t element, const T& value) {
    std::memcpy(first + element * sizeof(T), &value, sizeof(T));
}

inline std::size_t index_at(const IndexArray& indices, std::size_t i) {
    if (indices.first == nullptr) {
        return i;
    }
    if (indices.width == 1) {
        return read<std::uint8_t>(indices.first, i);
    }
    return indices.width == 2 ? read<std::uint16_t>(indices.first, i)
                              : read<std::uint32_t>(indices.first, i);
}

inline Mat4 model_at(const Matrices& models, std::size_t i) {
    Mat4 model = Mat4::identity();
    for (std::size_t row = 0; row < models.rows; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            const std::size_t place =
                models.row_major ? 4 * row + column : models.rows * column + row;
            model(row, column) = read<float>(models.first + i * models.stride, place);
        }
    }
    return model;
}

inline void append(const KeptList& list, std::size_t& kept, std::size_t i) {
    if (list.numbers != nullptr && kept < list.room) {
        list.numbers[kept] = list.first + static_cast<std::uint32_t>(i);
    }
    ++kept;
}

} // namespace frusta::detail::reference
