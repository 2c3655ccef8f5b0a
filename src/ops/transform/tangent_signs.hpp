// The w of tangents, for one matrix and for a skin.
#pragma once

#include "base/checks.hpp"
#include "base/range.hpp"

#include <frusta/tangents.hpp>

#include <cstring>

namespace frusta::detail {

inline Error check_signs(const TangentSigns& signs, std::size_t count) {
    return check_outputs(count, signs.rest, signs.out);
}

/// Multiplies the signs of `range` by `factor(0)`, `factor(1)` and so on. `signs.out` is wanted.
template <class Factor>
void multiply_signs(const TangentSigns& signs, Range range, Factor factor) {
    const auto* from = reinterpret_cast<const std::byte*>(signs.rest.data());
    auto* to = reinterpret_cast<std::byte*>(signs.out.data());
    for (std::size_t i = range.first; i < range.end(); ++i) {
        float sign = 1;
        if (signs.rest.wanted()) {
            std::memcpy(&sign, from + i * signs.rest.stride_bytes(), sizeof(sign));
        }
        sign *= factor(i - range.first);
        std::memcpy(to + i * signs.out.stride_bytes(), &sign, sizeof(sign));
    }
}

} // namespace frusta::detail
