// What any use of Conventions needs.
#pragma once

#include "base/checks.hpp"

#include <frusta/conventions.hpp>

namespace frusta::detail {

constexpr Error check_conventions(const Conventions& conventions) {
    return check_enums(conventions.handedness, conventions.depth_range, conventions.clip_y,
                       conventions.window_y);
}

/// The z of the line of sight in view space: 1 or -1.
constexpr double forward_z(Handedness handedness) {
    return handedness == Handedness::left ? 1 : -1;
}

} // namespace frusta::detail
