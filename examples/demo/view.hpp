// From the settings to matrices, by whichever camera, lens and conventions they name.
#pragma once

#include "settings.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/linear_depth.hpp>
#include <frusta/projector.hpp>

#include <variant>

namespace demo {

struct View {
    frusta::Mat4 model_view;
    std::variant<frusta::Projector, frusta::CalibratedCamera> camera;
    /// A fisheye needs none, since its depths are distances already.
    std::optional<frusta::LinearDepth> linear_depth;
    frusta::YDirection rows = frusta::YDirection::down;

    frusta::Options options() const {
        return std::visit([](const auto& either) { return either.options(); }, camera);
    }
    /// A fisheye has none, and throws.
    const frusta::Projector& projector() const { return std::get<frusta::Projector>(camera); }
};

/// For a model within the unit sphere.
View make_view(const Settings& settings);

} // namespace demo
