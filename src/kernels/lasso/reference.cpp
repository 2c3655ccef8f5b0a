// Reference tests of points against a lasso.
#include "kernels/common/reference.hpp"
#include "kernels/lasso/table.hpp"

#include <algorithm>

namespace frusta::detail::reference {
namespace {

std::size_t look_up(const LassoCells& cells, const float* x, const float* y, std::size_t count,
                    float* inside, std::uint32_t* near_outline) {
    const auto place = [&](float value, std::size_t axis) {
        const float scaled = (value - cells.origin[axis]) * cells.scale[axis];
        return static_cast<std::size_t>(std::clamp(scaled, 0.0f, float{LassoCells::side - 1}));
    };
    std::size_t listed = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t cell = place(y[i], 1) * LassoCells::side + place(x[i], 0);
        const std::uint32_t bits =
            cells.words[cell / LassoCells::cells_in_word] >> cell % LassoCells::cells_in_word;
        inside[i] = (bits & 1) != 0 ? 1.0f : 0.0f;
        if ((bits >> LassoCells::cells_in_word & 1) != 0) {
            near_outline[listed++] = static_cast<std::uint32_t>(i);
        }
    }
    return listed;
}

double wind(const LassoEdges& edges, std::size_t row, double x, double y) {
    double winding = 0;
    for (std::size_t run = 0; run <= edges.last_run; ++run) {
        const std::size_t group = run / edges.runs_in_group;
        if ((edges.groups[row / LassoEdges::rows_in_band] >> group & 1) == 0) {
            continue;
        }
        const double* corner = run == edges.last_run ? edges.last_corners
                                                     : edges.corners + 2 * LassoEdges::in_run * run;
        for (std::size_t i = 0; i < LassoEdges::in_run; ++i, corner += 2) {
            const double from_y = corner[1] - y;
            const double to_y = corner[3] - y;
            if (from_y * to_y > 0) {
                continue;
            }
            const double first = (corner[0] - x) * to_y;
            const double turn = first - (corner[2] - x) * from_y;
            const double direction = (from_y <= 0 ? 1 : 0) - (to_y <= 0 ? 1 : 0);
            if (std::abs(turn) <= least_sure_turn * std::abs(first)) {
                winding += unsure_winding;
            } else if (direction * turn > 0) {
                winding += direction;
            }
        }
    }
    return winding;
}

template <class Math>
constexpr LassoKernels table = {.look_up = look_up, .wind = wind};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(LassoKernels)
