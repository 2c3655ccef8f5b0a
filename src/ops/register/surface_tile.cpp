#include "ops/register/surface_tile.hpp"

#include "math/vec3_math.hpp"

#include <cmath>

namespace frusta::detail {
namespace {

/// A curved surface steepens toward its outline: on a sphere, a step is up to 2.4 times the last.
constexpr float steepening = 3;
/// This is 89 degrees. Anything steeper is a blurred step.
constexpr float steepest_slope = 64;
/// A point that is nearer is a hole, so that no closeness overflows.
constexpr float least_depth = 0x1p-40f;

/// The change in a pixel at `at`: the gentler of the steps to its two neighbours, as far as the
/// steps beside that one bear it out. So an edge is no slope, and nor is a stray pixel in an edge.
float slope_at(const float* at, std::ptrdiff_t next, float most_share) {
    const float before = at[-next] - at[-2 * next];
    const float into = at[0] - at[-next];
    const float out_of = at[next] - at[0];
    const float after = at[2 * next] - at[next];
    const bool into_is_gentler = std::abs(into) < std::abs(out_of);
    const float gentler = into_is_gentler ? into : out_of;
    const float inner = into_is_gentler ? out_of : into;
    const float outer = into_is_gentler ? before : after;
    const float limit = steepening * std::max(std::abs(before), std::abs(after));
    const float highest = std::min(std::max({inner, outer, 0.0f}), limit);
    const float lowest = std::max(std::min({inner, outer, 0.0f}), -limit);
    const float slope = std::min(std::max(gentler, lowest), highest);
    const float most = most_share * at[0];
    return std::abs(slope) <= most ? slope : 0;
}

} // namespace

SurfaceTile::SurfaceTile(const DepthLift& lift, DepthMeasure measure, const StepRule& rule,
                         Range columns, Range rows) noexcept
    : rule_(rule) {
    const PixelRows image = lift.pixels();
    // Calls `body(part, place)` for the pixels of the tile and its border, and then for those of
    // its border that lie across a seam.
    const auto for_each_part = [&](std::size_t axis, Range own, std::size_t whole, auto body) {
        const std::size_t before = std::min(own.first, border);
        const std::size_t after = std::min(whole - own.end(), border);
        const bool wraps = rule.wraps[axis] && whole >= border;
        const std::pair<Range, std::size_t> parts[] = {
            {{own.first - before, before + own.count + after}, border - before},
            {{whole - (border - before), wraps ? border - before : 0}, 0},
            {{0, wraps ? border - after : 0}, border + own.count + after}};
        for (const auto& part : parts) {
            if (part.first.count != 0) {
                body(part.first, part.second);
            }
        }
    };
    for_each_part(1, rows, image.height, [&](Range down, std::size_t top) {
        for_each_part(0, columns, image.width, [&](Range across, std::size_t left) {
            for (std::size_t i = 0; i < down.count; ++i) {
                measure_row(lift, measure, across, down.first + i,
                            closeness_ + (top + i) * pitch + left);
            }
        });
    });
    const std::size_t end = (rows.count + border + 1) * pitch;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        // No corner may lose more than three quarters of its closeness.
        const float most_share = std::min(steepest_slope * rule.pixel_angle[axis], 0.75f);
        const auto next = static_cast<std::ptrdiff_t>(axis == 0 ? 1 : pitch);
        for (std::size_t i = (border - 1) * pitch; i < end; ++i) {
            slopes_[axis][i] = slope_at(closeness_ + i, next, most_share);
        }
    }
}

void SurfaceTile::measure_row(const DepthLift& lift, DepthMeasure measure, Range columns,
                              std::size_t row, float* out) {
    float x[pitch];
    float y[pitch];
    float z[pitch];
    lift.lift({row * lift.pixels().width + columns.first, columns.count}, columns.first, row,
              {x, y, z, nullptr});
    for (std::size_t i = 0; i < columns.count; ++i) {
        if (std::isnan(x[i])) {
            continue;
        }
        const Vec3 p = {x[i], y[i], z[i]};
        const double depth = measure == DepthMeasure::z ? p.z : portable_length(p);
        out[i] = depth >= least_depth ? static_cast<float>(1 / depth) : 0;
    }
}

bool SurfaceTile::is_joined(std::size_t axis, std::size_t a, std::size_t b) const {
    const float farther = std::min(closeness_[a], closeness_[b]);
    const float step = std::abs(closeness_[a] - closeness_[b]);
    const float slope = std::max(std::abs(slopes_[axis][a]), std::abs(slopes_[axis][b]));
    // A gap that the other camera sees narrower than a sensor's pixel is no sign of a step.
    return farther > 0 && (step <= std::max(rule_.roughness * farther, steepening * slope) ||
                           step * rule_.baseline <= rule_.pixel_angle[axis]);
}

void SurfaceTile::find_corners(std::size_t row, std::size_t count,
                               PixelCorner* out) const noexcept {
    for (std::size_t column = 0; column < count; ++column) {
        const std::size_t first = (row + border - 1) * pitch + column + border - 1;
        const std::size_t pixels[] = {first, first + 1, first + pitch, first + pitch + 1};
        std::array<float, 4> own;
        for (std::size_t i = 0; i < 4; ++i) {
            const std::size_t at = pixels[i];
            own[i] = closeness_[at] + (i % 2 == 0 ? 0.5f : -0.5f) * slopes_[0][at] +
                     (i < 2 ? 0.5f : -0.5f) * slopes_[1][at];
        }
        // Twice around the corner carries the nearest to every pixel that a chain of joins reaches.
        const bool top = is_joined(0, pixels[0], pixels[1]);
        const bool bottom = is_joined(0, pixels[2], pixels[3]);
        const bool left = is_joined(1, pixels[0], pixels[2]);
        const bool right = is_joined(1, pixels[1], pixels[3]);
        std::array<float, 4> shared = own;
        const auto share = [&](bool joined, std::size_t a, std::size_t b) {
            if (joined) {
                shared[a] = shared[b] = std::max(shared[a], shared[b]);
            }
        };
        for (int round = 0; round < 2; ++round) {
            share(top, 0, 1);
            share(bottom, 2, 3);
            share(left, 0, 2);
            share(right, 1, 3);
        }
        out[column] = {own, shared};
    }
}

} // namespace frusta::detail
