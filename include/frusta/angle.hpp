// Every angle in frusta is in radians.
#pragma once

#include <frusta/export.h>

namespace frusta {

/// Converts between the two units. Every angle that frusta takes or gives is in radians.
FRUSTA_API double radians(double degrees) noexcept;
FRUSTA_API double degrees(double radians) noexcept;

} // namespace frusta
