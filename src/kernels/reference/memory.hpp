// Single values at any address: a stride need not keep elements aligned.
#pragma once

#include "kernels/table.hpp"

#include <cstring>

namespace frusta::kernels::reference {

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
    return indices.width == 2 ? read<std::uint16_t>(indices.first, i)
                              : read<std::uint32_t>(indices.first, i);
}

inline void append(const KeptList& list, std::size_t& kept, std::size_t i) {
    if (list.numbers != nullptr) {
        list.numbers[kept] = list.first + static_cast<std::uint32_t>(i);
    }
    ++kept;
}

} // namespace frusta::kernels::reference
