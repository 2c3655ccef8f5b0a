#include <frusta/angle.hpp>

#include <numbers>

namespace frusta {

// Dividing first makes 90 and 180 degrees exact fractions of pi.
double radians(double degrees) noexcept {
    return degrees / 180 * std::numbers::pi;
}

double degrees(double radians) noexcept {
    return radians / std::numbers::pi * 180;
}

} // namespace frusta
