#pragma once

#include <numbers>

namespace frusta::detail {

inline bool is_field_of_view(double angle) {
    return angle > 0 && angle < std::numbers::pi;
}

} // namespace frusta::detail
