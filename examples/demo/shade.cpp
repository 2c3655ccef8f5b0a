#include "shade.hpp"

#include "checked.hpp"

#include <frusta/transform.hpp>

#include <algorithm>
#include <limits>

namespace demo {
namespace {

using Color = Vector; // Red, green and blue, as amounts of light.

constexpr Color background = {0.006F, 0.008F, 0.014F};

/// `normal` has x to the right, y up and z toward the viewer.
Color lit(Vector normal) {
    constexpr Vector key_light = {-0.48F, 0.64F, 0.6F};
    constexpr Vector key_halfway = {-0.268F, 0.358F, 0.894F};
    constexpr Vector rim_light = {0.9F, 0.1F, -0.42F};
    const auto facing = [&](Vector light) { return std::max(dot(normal, light), 0.0F); };

    const float key = facing(key_light);
    return mix({0.02F, 0.012F, 0.012F}, {0.05F, 0.055F, 0.08F}, 0.5F + 0.5F * normal.y) +
           Color{0.74F, 0.48F, 0.26F} * (key * key * 0.7F + key * 0.3F) +
           Color{0.07F, 0.045F, 0.03F} * facing({0, 0, 1}) +
           Color{0.08F, 0.2F, 0.4F} * facing(rim_light) +
           Color{0.16F, 0.16F, 0.16F} * std::pow(facing(key_halfway), 48.0F);
}

/// From gold at 0, the nearest, to dark blue at 1.
Color by_remoteness(float remoteness) {
    constexpr Color stops[] = {{1.0F, 0.8F, 0.3F},
                               {0.9F, 0.25F, 0.08F},
                               {0.3F, 0.05F, 0.22F},
                               {0.04F, 0.04F, 0.2F},
                               {0.015F, 0.03F, 0.09F}};
    const float place = remoteness * (std::size(stops) - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), std::size(stops) - 2);
    return mix(stops[stop], stops[stop + 1], place - static_cast<float>(stop));
}

/// For each covered sample: 0 if it is the nearest in the picture, up to 1 if the farthest.
std::vector<float> remoteness_of(const Samples& samples, const View& view) {
    std::vector<float> distances = samples.depths;
    if (view.linear_depth) {
        checked(view.linear_depth->distances(distances, distances));
    }

    float nearest = std::numeric_limits<float>::max();
    float farthest = 0;
    for (std::size_t sample = 0; sample < distances.size(); ++sample) {
        if (samples.is_covered(sample)) {
            nearest = std::min(nearest, distances[sample]);
            farthest = std::max(farthest, distances[sample]);
        }
    }
    // In a flat picture there would be only rounding errors to spread over the colours.
    const float per_distance = 1 / std::max(farthest - nearest, 0.01F);
    for (float& distance : distances) {
        distance = std::fmin(std::fmax((distance - nearest) * per_distance, 0.0F), 1.0F);
    }
    return distances;
}

std::uint8_t to_byte(float light) {
    // A square root is near enough to the sRGB curve.
    return static_cast<std::uint8_t>(std::lround(255 * std::sqrt(std::clamp(light, 0.0F, 1.0F))));
}

/// Averages the samples of each pixel, and puts the top row first.
template <class ColorOf>
Picture resolve(const Samples& samples, const View& view, const Settings& settings,
                ColorOf color_of) {
    const int side = settings.supersample;
    const int columns = settings.sample_columns();
    const bool bottom_first = view.rows == frusta::YDirection::up;
    Picture picture = {settings.width, settings.height, {}};
    for (int y = 0; y < picture.height; ++y) {
        const int first_row = side * (bottom_first ? picture.height - 1 - y : y);
        for (int first_column = 0; first_column < columns; first_column += side) {
            Color sum;
            for (int row = first_row; row < first_row + side; ++row) {
                for (int column = first_column; column < first_column + side; ++column) {
                    const auto sample =
                        static_cast<std::size_t>(row) * static_cast<std::size_t>(columns) +
                        static_cast<std::size_t>(column);
                    sum = sum + (samples.is_covered(sample) ? color_of(sample) : background);
                }
            }
            const Color mean = sum * (1 / static_cast<float>(side * side));
            for (const float light : {mean.x, mean.y, mean.z}) {
                picture.rgb.push_back(to_byte(light));
            }
        }
    }
    return picture;
}

} // namespace

Picture shade(Samples samples, const View& view, const Settings& settings) {
    const std::vector<float> remoteness = remoteness_of(samples, view);
    if (settings.style != Style::solid) {
        return resolve(samples, view, settings,
                       [&](std::size_t sample) { return by_remoteness(remoteness[sample]); });
    }

    // In place, the whole buffer becomes unit normals in view space.
    std::vector<Vector>& normals = samples.normals;
    checked(frusta::transform_normals(view.model_view, as_positions(normals),
                                      frusta::Points::packed(&normals.front().x, normals.size()),
                                      frusta::Normalize::yes, view.options()));
    const float toward_viewer =
        settings.conventions.handedness == frusta::Handedness::right ? 1.0F : -1.0F;
    return resolve(samples, view, settings, [&](std::size_t sample) {
        const Vector normal = normals[sample];
        const Color color = lit({normal.x, normal.y, normal.z * toward_viewer});
        return mix(color, background, 0.7F * remoteness[sample] * remoteness[sample]);
    });
}

} // namespace demo
