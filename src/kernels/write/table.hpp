// The kernels of the write stage: float arrays, to the caller's layout.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// Three or four adjacent floats in each element. Only packed triples stream.
struct Rows {
    std::byte* first;
    std::size_t stride;
    std::size_t components;
    bool streaming;
};

struct WriteKernels {
    void (*store_rows)(const Arrays& in, std::size_t count, const Rows& out);
    /// Makes streamed stores visible to other threads.
    void (*finish_streaming)();
};

} // namespace frusta::detail
