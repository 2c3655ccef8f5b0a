// Real models, and cameras that both frusta and OpenGL can build from the same few numbers.
#pragma once

#include <frusta/cameras.hpp>
#include <frusta/projector.hpp>
#include <model/model.hpp>

#include <functional>

namespace frusta::oracles {

inline constexpr double pixel_tolerance = 0.01;
inline constexpr double depth_tolerance = 1e-5;

/// Offset, and with part of the depth range, so that no term of the mapping is 0 or 1.
inline constexpr Viewport viewport = {13, 7, 1280, 720, 0.125, 0.875};

struct Shot {
    const model::Model& model;
    Orbit orbit; ///< In a right-handed world with y up.
    OffCenterLens lens;
    bool is_orthographic = false;

    Positions positions() const {
        return Positions::packed(model.positions.front().data(), model.positions.size());
    }

    /// Shows the same picture under all conventions: left-handed ones get the world's mirror image.
    Projector projector(const Conventions& conventions, Backend backend) const;
};

/// Each model from close by and from inside, so that all six planes cut it. Each is read once.
void for_each_shot(const std::function<void(const Shot&)>& test);

/// Window coordinates as OpenGL would give them: y up, and depth not reversed.
Vec3 in_opengl_window(float x, float y, float depth, const Conventions& conventions);

/// Whether a point in the window is within the tolerances of those planes, or of any of the six.
bool is_on_near_or_far(const Vec3& point);
bool is_on_a_plane(const Vec3& point);

/// The larger of the distances in pixels and in depth, each as a share of its tolerance.
double window_error(const Vec3& a, const Vec3& b);

} // namespace frusta::oracles
