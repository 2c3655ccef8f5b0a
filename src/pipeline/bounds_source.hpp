// The load stage for boxes and spheres. Each thread makes its own.
#pragma once

#include "pipeline/checks.hpp"
#include "pipeline/source.hpp"

#include <frusta/bounds.hpp>

namespace frusta::detail {

inline Error check_bounds(const kernels::Table& table, const Boxes& boxes) {
    return first_error(check_positions(table, boxes.min), check_positions(table, boxes.max),
                       unless(boxes.min.size() == boxes.max.size(), Error::count_mismatch));
}

inline Error check_bounds(const kernels::Table& table, const Spheres& spheres) {
    return first_error(
        check_positions(table, spheres.centers), check_input(spheres.radii),
        unless(spheres.centers.size() == spheres.radii.size(), Error::count_mismatch));
}

template <class Bounds>
class BoundsSource;

template <>
class BoundsSource<Boxes> {
public:
    BoundsSource(const kernels::Table& table, const Boxes& boxes)
        : low_(table, boxes.min), high_(table, boxes.max) {}

    bool is_direct() const { return all_direct(low_, high_); }

    kernels::BoundsArrays fetch(Range range) {
        return {low_.floats(range, blocks_[0]), high_.floats(range, blocks_[1]), nullptr};
    }

private:
    Source low_;
    Source high_;
    Block blocks_[2];
};

template <>
class BoundsSource<Spheres> {
public:
    BoundsSource(const kernels::Table& table, const Spheres& spheres)
        : centers_(table, spheres.centers), radii_(spheres.radii) {}

    bool is_direct() const { return all_direct(centers_, radii_); }

    kernels::BoundsArrays fetch(Range range) {
        return {centers_.floats(range, block_), {}, radii_.fetch(range)};
    }

private:
    Source centers_;
    StagedInput radii_;
    Block block_;
};

} // namespace frusta::detail
