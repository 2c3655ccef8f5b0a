// Kernels that keep only the visible points. Each returns how many those are.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// The number of each input element: `list[i]`, or without a list `first + i`.
struct Numbering {
    const std::uint32_t* list;
    std::uint32_t first;
};

/// Any array may be null. All `room` elements may be written. Kept ones beyond are only counted.
struct VisibleArrays {
    float* x;
    float* y;
    float* depth;
    float* inv_w;
    std::uint32_t* index;
    std::size_t room;
};

struct VisibleKernels {
    std::size_t (*count_visible)(const Projection& projection, SideLimits sides, const Arrays& in,
                                 std::size_t count);
    std::size_t (*keep_visible)(const Projection& projection, SideLimits sides, const Arrays& in,
                                const Numbering& numbering, std::size_t count,
                                const VisibleArrays& out);

    // The same for interleaved floats, which are too cheap to be worth a load stage.
    std::size_t (*count_visible_interleaved)(const Projection& projection, SideLimits sides,
                                             const Interleaved& in, std::size_t count);
    std::size_t (*keep_visible_interleaved)(const Projection& projection, SideLimits sides,
                                            const Interleaved& in, const Numbering& numbering,
                                            std::size_t count, const VisibleArrays& out);
};

} // namespace frusta::detail
