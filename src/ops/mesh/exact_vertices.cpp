#include "ops/mesh/exact_vertices.hpp"

#include "kernels/common/reference_layouts.hpp"
#include "math/mapping.hpp"
#include "math/standard_clip.hpp"

namespace frusta::detail {
namespace {

std::array<double, 3> exact_position(const Vertices& vertices, std::size_t vertex) {
    if (is_doubles(vertices.format)) {
        return reference::doubles_at(vertices, vertex);
    }
    const auto [x, y, z] = reference::floats_at(vertices, vertex);
    return {x, y, z};
}

} // namespace

ExactVertices::ExactVertices(const Projector& projector, const LoadStage& loader) noexcept
    : vertices_(loader.vertices_from(0)) {
    const ClipConversion conversion = conversion_of(projector.viewport(), projector.conventions());
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            rows_[row][column] = in_standard_clip(projector.matrix(), conversion, row, column);
        }
    }
}

ClipPoint ExactVertices::operator[](std::size_t vertex) const noexcept {
    const std::array<double, 3> p = exact_position(vertices_, vertex);
    const auto times = [&](const double* row) {
        return row[0] * p[0] + row[1] * p[1] + row[2] * p[2] + row[3];
    };
    return {times(rows_[0]), times(rows_[1]), times(rows_[2]), times(rows_[3])};
}

ClipBounds ExactVertices::bounds(SideLimits guard_band) const noexcept {
    ClipBounds bounds;
    bounds.guard_band = guard_band;
    for (std::size_t column = 0; column < 4; ++column) {
        const double side = std::max(std::abs(rows_[0][column]), std::abs(rows_[1][column]));
        const double z = rows_[2][column];
        const double w = rows_[3][column];
        bounds.side_doubt[column] =
            static_cast<float>((side + std::abs(w)) * ClipBounds::doubt + ClipBounds::least_doubt);
        // Halved, so that the difference of two floats is still one.
        bounds.depth_planes[0][column] = static_cast<float>(z * 0.5);
        bounds.depth_planes[1][column] = static_cast<float>((w - z) * 0.5);
    }
    return bounds;
}

} // namespace frusta::detail
