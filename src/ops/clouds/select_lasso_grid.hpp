// A lasso made ready for many points. A grid over it answers for most of them, and those near the
// outline are tested exactly, against the few edges that reach their row of the grid.
#pragma once

#include "kernels/lasso/table.hpp"

#include <frusta/containment.hpp>
#include <frusta/selection.hpp>

#include <array>

namespace frusta::detail {

/// Borrows the corners, which are within a float's range.
class LassoGrid {
public:
    /// Nothing is asked about points beyond `view`. Corners of areas are in order.
    LassoGrid(const LassoKernels& kernels, const Lasso& lasso, const ScreenArea& view) noexcept;

    const LassoCells& cells() const { return cells_; }

    /// Whether a point is inside, or on the outline.
    bool holds(double x, double y) const noexcept;

    /// Of the part of `area` that is in the view. `crossing` may stand for any answer.
    Containment containment_of(const ScreenArea& area) const noexcept;

private:
    static constexpr std::size_t side = LassoCells::side;

    /// The first and the last of some rows or columns.
    using Places = std::array<std::size_t, 2>;

    void lay_over(const ScreenArea& view);
    void mark_edge(std::size_t edge);
    void fill_row(std::size_t row);
    bool holds_exactly(const ScreenCorner& point) const;
    const ScreenCorner& end_of(std::size_t edge) const {
        return lasso_.corners[edge + 1 == lasso_.corners.size() ? 0 : edge + 1];
    }

    /// In cells from the grid's origin.
    double scaled(double value, std::size_t axis) const {
        return (value - cells_.origin[axis]) * cells_.scale[axis];
    }
    static Places places_around(double a, double b, double doubt);

    const LassoKernels& kernels_;
    Lasso lasso_;
    LassoCells cells_ = {};
    LassoEdges edges_ = {};
};

} // namespace frusta::detail
