#include <model/model.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace model {
namespace {

Position on_surface(double polar, double azimuth) {
    const double across = std::sin(polar);
    const double radius = 1 + 0.15 * across * across * std::sin(7 * polar) * std::cos(6 * azimuth);
    return {static_cast<float>(radius * across * std::sin(azimuth)),
            static_cast<float>(radius * std::cos(polar)),
            static_cast<float>(radius * across * std::cos(azimuth))};
}

} // namespace

Model generate(std::uint32_t rings) {
    const std::uint32_t sectors = 2 * rings;
    const double step = std::numbers::pi / rings;

    // Each pole is a single vertex, which keeps the mesh closed.
    Model ball;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        const bool is_pole = ring == 0 || ring == rings;
        for (std::uint32_t sector = 0; sector < (is_pole ? 1 : sectors); ++sector) {
            const Position position = on_surface(ring * step, sector * step);
            ball.positions.push_back(position);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                ball.half_size[axis] = std::max(ball.half_size[axis], std::abs(position[axis]));
            }
        }
    }

    const auto at = [&](std::uint32_t ring, std::uint32_t sector) -> std::uint32_t {
        return ring == 0 ? 0 : 1 + (ring - 1) * sectors + (ring == rings ? 0 : sector % sectors);
    };
    for (std::uint32_t ring = 1; ring < rings; ++ring) {
        for (std::uint32_t sector = 0; sector < sectors; ++sector) {
            const std::uint32_t left = at(ring, sector);
            const std::uint32_t right = at(ring, sector + 1);
            ball.indices.insert(ball.indices.end(), {left, right, at(ring - 1, sector + 1), //
                                                     right, left, at(ring + 1, sector)});
        }
    }
    return ball;
}

} // namespace model
