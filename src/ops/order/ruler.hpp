// The distances by which things are put in order: of points, and of the centres of other things.
#pragma once

#include "exec/load_stage.hpp"
#include "kernels/distances/table.hpp"

#include <frusta/objects.hpp>
#include <frusta/projector.hpp>

namespace frusta::detail {

/// Each call measures at most a block of checked elements: those that `numbers` name. What is to
/// come first has the least distance, and only distances from one kind of call compare.
class Ruler {
public:
    using Numbers = std::span<const std::uint32_t>;

    Ruler(const Projector& projector, bool back_to_front) noexcept;

    void measure(const Positions& points, Numbers numbers, double* out) const noexcept;
    void measure(const Boxes& boxes, Numbers numbers, double* out) const noexcept;
    void measure(const Objects& objects, Numbers numbers, double* out) const noexcept;
    void measure(const Spheres& spheres, Numbers numbers, double* out) const noexcept {
        measure(spheres.centers, numbers, out);
    }

    /// Triangle i has the vertices `corners[0][i]`, `corners[1][i]` and `corners[2][i]`.
    void measure(const Positions& vertices, const Numbers (&corners)[3],
                 double* out) const noexcept;

private:
    /// Small, so that the sums and a block of the load stage fit on the stack together.
    static constexpr std::size_t summed_at_once = 64;
    using Sums = double[3][summed_at_once];

    void add(const Positions& points, Numbers numbers, Sums& sums) const;
    void measure_sums(const Sums& sums, double terms, std::size_t count, double* out) const;

    const Options& options_;
    DistanceGauge gauge_;
};

} // namespace frusta::detail
