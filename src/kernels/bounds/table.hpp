// Kernels that test boxes and spheres against a view volume.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

struct BoundsKernels {
    /// Writes the values of `Containment`.
    void (*classify)(const Volume& volume, const BoundsArrays& in, std::size_t count,
                     std::uint8_t* out);
    /// Returns how many are not outside.
    std::size_t (*keep_bounds)(const Volume& volume, const BoundsArrays& in, std::size_t count,
                               const KeptList& out);
};

} // namespace frusta::detail
