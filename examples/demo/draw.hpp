// From the scene to a depth and a normal for each sample: the part of a renderer that frusta is
// for.
#pragma once

#include "scene.hpp"
#include "settings.hpp"
#include "stages.hpp"
#include "view.hpp"

namespace demo {

/// Row by row from the window's origin.
struct Samples {
    std::vector<float> depths;   ///< Infinite where nothing was drawn.
    std::vector<Vector> normals; ///< Of any length, and only for a solid.

    bool is_covered(std::size_t sample) const { return std::isfinite(depths[sample]); }
};

Samples draw(const Scene& scene, const View& view, const Settings& settings, Stages& stages);

} // namespace demo
