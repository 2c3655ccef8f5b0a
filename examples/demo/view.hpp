// From the settings to matrices, by whichever camera, lens and conventions they name.
#pragma once

#include "settings.hpp"
#include "vector.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/cloud_ref.hpp>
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
    bool is_parallel = false;
    /// Where the eye is in the model's space, or for a parallel lens in which direction.
    Vector eye;

    frusta::Options options() const {
        return std::visit([](const auto& either) { return either.options(); }, camera);
    }
    frusta::CameraRef either_camera() const {
        return std::visit([](const auto& either) { return frusta::CameraRef(either); }, camera);
    }
    Vector toward_eye(Vector from) const { return is_parallel ? eye : eye - from; }
};

/// For a model within the unit sphere.
View make_view(const Settings& settings);

} // namespace demo
