// From the samples' depths and normals to colours.
#pragma once

#include "draw.hpp"
#include "picture.hpp"

namespace demo {

/// Solids are lit; lines and points are coloured by their distance.
Picture shade(Samples samples, const View& view, const Settings& settings);

} // namespace demo
