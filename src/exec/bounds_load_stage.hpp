// The load stage for boxes and spheres. Each thread makes its own.
#pragma once

#include "exec/load_stage.hpp"

#include <frusta/bounds.hpp>

namespace frusta::detail {

template <class Bounds>
class BoundsLoadStage;

template <>
class BoundsLoadStage<Boxes> {
public:
    BoundsLoadStage(const Options& options, const Boxes& boxes)
        : low_(options, boxes.min), high_(options, boxes.max) {}

    bool is_direct() const { return all_direct(low_, high_); }

    BoundsArrays fetch(Range range) {
        return {low_.floats(range, blocks_[0]), high_.floats(range, blocks_[1]), nullptr};
    }

private:
    LoadStage low_;
    LoadStage high_;
    Block blocks_[2];
};

template <>
class BoundsLoadStage<Spheres> {
public:
    BoundsLoadStage(const Options& options, const Spheres& spheres)
        : centers_(options, spheres.centers), radii_(spheres.radii) {}

    bool is_direct() const { return all_direct(centers_, radii_); }

    BoundsArrays fetch(Range range) {
        return {centers_.floats(range, block_), {}, radii_.fetch(range)};
    }

private:
    LoadStage centers_;
    StagedInput radii_;
    Block block_;
};

} // namespace frusta::detail
