// From the settings to matrices, by whichever camera, lens and conventions they name.
#pragma once

#include "settings.hpp"

#include <frusta/projector.hpp>

namespace demo {

struct View {
    frusta::Mat4 model_view;
    frusta::Mat4 lens;
    frusta::Projector projector;
};

/// For a model within the unit sphere.
View make_view(const Settings& settings);

} // namespace demo
