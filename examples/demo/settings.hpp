// Everything that the command line can choose.
#pragma once

#include <frusta/backend.hpp>
#include <frusta/conventions.hpp>
#include <frusta/triangles.hpp>
#include <model/model.hpp>

#include <array>
#include <optional>
#include <string>

namespace demo {

enum class Style { solid, wireframe, points };
enum class CameraKind { orbit, basis, view_plane };
enum class LensKind { perspective, infinite, orthographic, pinhole, fisheye };
enum class UpAxis { y, z };

/// Lengths are in radii of the sphere around the model, and angles in degrees.
struct Settings {
    std::optional<std::string> model;
    std::optional<model::Moment> moment; ///< Without it the model is not posed.
    std::string output = "frusta.png";
    int width = 1024;
    int height = 768;
    int supersample = 2; ///< Samples along each side of a pixel.

    Style style = Style::solid;
    double point_size = 3;                  ///< In pixels.
    std::optional<double> points_per_pixel; ///< Without it every point is drawn.
    frusta::Cull cull = frusta::Cull::none;

    CameraKind camera = CameraKind::orbit;
    UpAxis up = UpAxis::y;
    std::array<double, 3> target = {}; ///< From the model's centre, along the model's axes.
    double azimuth = 15;
    double elevation = 15;
    std::optional<double> distance; ///< From the target. Without it the model is framed.

    LensKind lens = LensKind::perspective;
    double fov = 35;
    frusta::Conventions conventions = frusta::Conventions::opengl();
    frusta::Backend backend = frusta::Backend::automatic;

    int sample_columns() const { return width * supersample; }
    int sample_rows() const { return height * supersample; }
};

/// Returns nothing if it only printed the help. Throws std::runtime_error for a bad option.
std::optional<Settings> parse_settings(int argc, const char* const* argv);

} // namespace demo
