// From the scene to the canvas: the part of a renderer that frusta is for.
#pragma once

#include "canvas.hpp"
#include "scene.hpp"
#include "settings.hpp"
#include "stages.hpp"

#include <frusta/projector.hpp>

namespace demo {

Canvas draw(const Scene& scene, const frusta::Projector& projector, const Settings& settings,
            Stages& stages);

} // namespace demo
