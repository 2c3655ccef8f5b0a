#include "ops/mesh/exact_vertices.hpp"

#include "exec/input_checks.hpp"
#include "kernels/common/reference_layouts.hpp"
#include "math/mapping.hpp"
#include "math/standard_clip.hpp"

namespace frusta::detail {

std::array<double, 3> exact_position(const Vertices& vertices, std::size_t vertex) noexcept {
    if (is_doubles(vertices.format)) {
        return reference::doubles_at(vertices, vertex);
    }
    const auto [x, y, z] = reference::floats_at(vertices, vertex);
    return {x, y, z};
}

ClipPoint exact_clip_point(const Projector& projector, const Vertices& vertices,
                           std::size_t vertex) noexcept {
    const ClipConversion conversion = conversion_of(projector.viewport(), projector.conventions());
    const std::array<double, 3> p = exact_position(vertices, vertex);
    const auto times = [&](std::size_t row) {
        const auto m = [&](std::size_t column) {
            return in_standard_clip(projector.matrix(), conversion, row, column);
        };
        return m(0) * p[0] + m(1) * p[1] + m(2) * p[2] + m(3);
    };
    return {times(0), times(1), times(2), times(3)};
}

ClipBounds clip_bounds_of(const Projector& projector, SideLimits guard_band,
                          bool depth_clamp) noexcept {
    const auto& rows = projector.internal_projection().rows;
    const Mat4& matrix = projector.matrix();
    // From -1 to 1, w less the standard z is half of w - z.
    const bool from_zero = projector.conventions().depth_range == DepthRange::zero_to_one;
    ClipBounds bounds;
    bounds.guard_band = guard_band;
    bounds.depth_clamp = depth_clamp;
    for (std::size_t column = 0; column < 4; ++column) {
        const float x = std::abs(rows[0][column]);
        const float y = std::abs(rows[1][column]);
        bounds.side_doubt[column] = (x > y ? x : y) * ClipBounds::doubt +
                                    std::abs(rows[3][column]) * ClipBounds::doubt +
                                    ClipBounds::least_doubt;
    }
    // Halved, so that the difference of two floats is still one.
    for (std::size_t column = 0; column < 4; ++column) {
        bounds.depth_planes[0][column] = rows[2][column] * 0.5f;
        bounds.depth_planes[1][column] =
            static_cast<float>((matrix(3, column) - matrix(2, column)) * (from_zero ? 0.5 : 0.25));
    }
    return bounds;
}

} // namespace frusta::detail
