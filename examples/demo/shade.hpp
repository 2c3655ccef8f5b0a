// From the canvas's depths and normals to colours.
#pragma once

#include "canvas.hpp"
#include "picture.hpp"
#include "view.hpp"

namespace demo {

/// Solids are lit; lines and points are coloured by their distance.
Picture shade(Canvas canvas, const View& view, const Settings& settings);

} // namespace demo
