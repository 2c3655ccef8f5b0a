// Measuring the sizes of bounds on the screen.
#pragma once

#include "kernels/lod/table.hpp"
#include "kernels/objects/table.hpp"

#include <frusta/projector.hpp>
#include <frusta/vec3.hpp>

namespace frusta::detail {

/// Immutable, so the tasks of a job may share one.
class SizeGauge {
public:
    /// `doubles` is whether the bounds are.
    static Result<SizeGauge> of(const Projector& projector, bool doubles) noexcept;

    /// What the bounds must be measured from.
    const Vec3& origin() const { return origin_; }

    /// At most one block.
    void measure(const BoundsSource& in, std::size_t count, float* pixels) const noexcept;
    void measure(const ObjectSource& in, std::size_t count, float* pixels) const noexcept;

private:
    ObjectSource under_stretch(const BoundsSource& in) const;
    BoundsSource spheres_around(const ObjectSource& in, std::size_t count,
                                const OutputArrays& room) const;

    Options options_;
    Viewpoint view_ = {};
    Vec3 origin_;
    bool is_stretched_ = false;
    float stretch_[3][4] = {}; // From the bounds to the world, with the eye at its origin.
};

} // namespace frusta::detail
