#include "ops/clouds/select_lasso_grid.hpp"

#include "base/attributes.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace frusta::detail {
namespace {

/// In cells: far more than the kernel's two roundings can move a point.
constexpr double cell_doubt = 0x1p-10;
constexpr std::size_t in_word = LassoCells::cells_in_word;

/// A sum of products with no rounding, as parts that do not overlap, from the least up.
class ExactSum {
public:
    /// Each factor is split into halves of 26 bits, whose products are exact.
    FRUSTA_NOINLINE void add_product(double a, double b) {
        const auto halves = [](double value) {
            const double shifted = value * (0x1p27 + 1);
            const double high = shifted - (shifted - value);
            return std::array{high, value - high};
        };
        for (const double of_a : halves(a)) {
            for (const double of_b : halves(b)) {
                add(of_a * of_b);
            }
        }
    }

    /// It has the sum's sign.
    double largest_part() const { return count_ == 0 ? 0 : parts_[count_ - 1]; }

private:
    FRUSTA_NOINLINE void add(double carried) {
        std::size_t kept = 0;
        for (const double part : std::span(parts_, count_)) {
            const double sum = carried + part;
            const double from_part = sum - carried;
            const double lost = (carried - (sum - from_part)) + (part - from_part);
            parts_[kept] = lost;
            kept += lost != 0 ? 1 : 0;
            carried = sum;
        }
        parts_[kept] = carried;
        count_ = kept + (carried != 0 ? 1 : 0);
    }

    double parts_[6 * 4] = {};
    std::size_t count_ = 0;
};

/// A number with the sign of the cross product of `b - a` and `p - a`.
FRUSTA_NOINLINE double exact_side(const ScreenCorner& a, const ScreenCorner& b,
                                  const ScreenCorner& p) {
    ExactSum sum;
    const ScreenCorner around[] = {a, b, p, a};
    for (std::size_t i = 0; i < 3; ++i) {
        sum.add_product(around[i].x, around[i + 1].y);
        sum.add_product(-around[i].y, around[i + 1].x);
    }
    return sum.largest_part();
}

bool is_filled(FillRule rule, std::int64_t winding) {
    return (rule == FillRule::even_odd ? winding & 1 : winding) != 0;
}

bool is_between(double a, double b, double value) {
    return std::min(a, b) <= value && value <= std::max(a, b);
}

} // namespace

LassoGrid::LassoGrid(const LassoKernels& kernels, const Lasso& lasso,
                     const ScreenArea& view) noexcept
    : kernels_(kernels), lasso_(lasso) {
    lay_over(view);
    if (lasso.corners.empty()) {
        return;
    }
    static_assert(sizeof(ScreenCorner) == 2 * sizeof(double));
    edges_.corners = &lasso.corners[0].x;
    edges_.last_run = (lasso.corners.size() - 1) / LassoEdges::in_run;
    edges_.runs_in_group = edges_.last_run / LassoEdges::most_groups + 1;
    for (std::size_t i = 0; i <= LassoEdges::in_run; ++i) {
        const std::size_t corner = edges_.last_run * LassoEdges::in_run + i;
        const auto [x, y] = lasso.corners[corner < lasso.corners.size() ? corner : 0];
        edges_.last_corners[2 * i] = x;
        edges_.last_corners[2 * i + 1] = y;
    }
    for (std::size_t edge = 0; edge < lasso.corners.size(); ++edge) {
        mark_edge(edge);
    }
    for (std::size_t row = 0; row < side; ++row) {
        fill_row(row);
    }
}

/// The outermost cells also stand for all that lies beyond them. So they are left clear of either
/// the polygon or the view.
void LassoGrid::lay_over(const ScreenArea& view) {
    const auto lay = [&](std::size_t axis, double ScreenCorner::*along, double from, double to) {
        double low = to;
        double high = from;
        for (const ScreenCorner& corner : lasso_.corners) {
            low = std::min(low, std::max(corner.*along, from));
            high = std::max(high, std::min(corner.*along, to));
        }
        // No cell is so small that rounding the origin to a float moves it by a quarter of one.
        const double cell = std::max({(high - low) / (side - 4), std::abs(low) * 0x1p-21, 0x1p-20});
        cells_.origin[axis] = static_cast<float>(low - 2 * cell);
        cells_.scale[axis] = static_cast<float>(1 / cell);
    };
    lay(0, &ScreenCorner::x, view.x0, view.x1);
    lay(1, &ScreenCorner::y, view.y0, view.y1);
}

LassoGrid::Places LassoGrid::places_around(double a, double b, double doubt) {
    const auto place = [](double value) {
        return static_cast<std::size_t>(static_cast<int>(std::clamp(value, 0.0, side - 1.0)));
    };
    return {place(std::min(a, b) - doubt), place(std::max(a, b) + doubt)};
}

void LassoGrid::mark_edge(std::size_t edge) {
    const ScreenCorner& a = lasso_.corners[edge];
    const ScreenCorner& b = end_of(edge);
    const ScreenCorner from = {scaled(a.x, 0), scaled(a.y, 1)};
    const ScreenCorner to = {scaled(b.x, 0), scaled(b.y, 1)};
    // Corners far beyond the grid are rounded at their own size.
    const double x_doubt = cell_doubt + 0x1p-48 * (std::abs(from.x) + std::abs(to.x));
    const double y_doubt = cell_doubt + 0x1p-48 * (std::abs(from.y) + std::abs(to.y));
    const bool is_level = std::abs(to.y - from.y) < y_doubt;
    const auto x_at = [&](double y) {
        return from.x + (to.x - from.x) * std::clamp((y - from.y) / (to.y - from.y), 0.0, 1.0);
    };

    const std::size_t group = edge / LassoEdges::in_run / edges_.runs_in_group;
    const auto [first_row, last_row] = places_around(from.y, to.y, y_doubt);
    for (std::size_t row = first_row; row <= last_row; ++row) {
        edges_.groups[row / LassoEdges::rows_in_band] |= std::uint64_t{1} << group;
        const auto top = static_cast<double>(row);
        const auto [first, last] =
            is_level ? places_around(from.x, to.x, x_doubt)
                     : places_around(x_at(top - y_doubt), x_at(top + 1 + y_doubt), x_doubt);
        for (std::size_t cell = row * side + first; cell <= row * side + last; ++cell) {
            cells_.words[cell / in_word] |= 1U << (in_word + cell % in_word);
        }
    }
}

/// No edge passes between neighbouring cells that are not near the outline, so one centre answers
/// for a run of them.
void LassoGrid::fill_row(std::size_t row) {
    const auto center = [&](std::size_t place, std::size_t axis) {
        return cells_.origin[axis] + (static_cast<double>(place) + 0.5) / cells_.scale[axis];
    };
    bool starts_run = true;
    bool inside = false;
    for (std::size_t column = 0; column < side; column += in_word) {
        std::uint32_t& word = cells_.words[(row * side + column) / in_word];
        const std::uint32_t near_outline = word >> in_word;
        for (std::size_t bit = 0; bit < in_word;) {
            const std::size_t end =
                static_cast<std::size_t>(std::countr_zero((near_outline | 1U << in_word) >> bit)) +
                bit;
            if (end != bit) {
                inside = starts_run ? holds(center(column + bit, 0), center(row, 1)) : inside;
                word |= inside ? (1U << end) - (1U << bit) : 0;
            }
            starts_run = end != in_word;
            bit = end + 1;
        }
    }
}

bool LassoGrid::holds(double x, double y) const noexcept {
    const std::size_t row = places_around(scaled(y, 1), scaled(y, 1), 0)[0];
    const double winding = kernels_.wind(edges_, row, x, y);
    return winding < unsure_winding / 2 ? is_filled(lasso_.rule, static_cast<std::int64_t>(winding))
                                        : holds_exactly({x, y});
}

/// As `LassoKernels::wind`, with no rounding.
FRUSTA_NOINLINE bool LassoGrid::holds_exactly(const ScreenCorner& point) const {
    std::int64_t winding = 0;
    for (std::size_t edge = 0; edge < lasso_.corners.size(); ++edge) {
        const ScreenCorner& a = lasso_.corners[edge];
        const ScreenCorner& b = end_of(edge);
        if (!is_between(a.y, b.y, point.y)) {
            continue;
        }
        const double turn = exact_side(a, b, point);
        if (turn == 0 && is_between(a.x, b.x, point.x)) {
            return true;
        }
        const int direction = int{a.y <= point.y} - int{b.y <= point.y};
        winding += direction * turn > 0 ? direction : 0;
    }
    return is_filled(lasso_.rule, winding);
}

Containment LassoGrid::containment_of(const ScreenArea& area) const noexcept {
    const auto [first, last] = places_around(scaled(area.x0, 0), scaled(area.x1, 0), cell_doubt);
    const auto [top, bottom] = places_around(scaled(area.y0, 1), scaled(area.y1, 1), cell_doubt);
    for (std::size_t word = first / in_word; word <= last / in_word; ++word) {
        const std::size_t start = word * in_word;
        const std::uint32_t columns =
            (2U << std::min(last - start, in_word - 1)) - (1U << (std::max(first, start) - start));
        for (std::size_t row = top; row <= bottom; ++row) {
            if ((cells_.words[row * side / in_word + word] >> in_word & columns) != 0) {
                return Containment::crossing;
            }
        }
    }
    const std::size_t cell = top * side + first;
    return (cells_.words[cell / in_word] >> cell % in_word & 1) != 0 ? Containment::inside
                                                                     : Containment::outside;
}

} // namespace frusta::detail
