// From the scene to the canvas: the part of a renderer that frusta is for.
#pragma once

#include "canvas.hpp"
#include "scene.hpp"
#include "settings.hpp"
#include "stages.hpp"
#include "view.hpp"

namespace demo {

/// A fisheye draws only `Style::points`.
Canvas draw(const Scene& scene, const View& view, const Settings& settings, Stages& stages);

} // namespace demo
