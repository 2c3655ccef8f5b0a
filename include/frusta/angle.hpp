// Every angle in frusta is in radians.
#pragma once

#include <frusta/export.h>

namespace frusta {

FRUSTA_API double radians(double degrees) noexcept;
FRUSTA_API double degrees(double radians) noexcept;

} // namespace frusta
