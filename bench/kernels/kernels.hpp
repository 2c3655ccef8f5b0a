// Every batch call, set up to be timed.
#pragma once

#include "support/scene.hpp"

#include <functional>

namespace bench {

/// One call, holding all the memory that it needs.
struct Workload {
    std::function<void()> call;
    std::size_t vertices = 0; ///< A box or a sphere counts as one.
    std::size_t bytes = 0;    ///< Read from inputs and written to outputs; scratch is not counted.
};

struct Input {
    std::shared_ptr<frusta::VertexStore> points;
    std::vector<std::uint32_t> indices; ///< Only for kernels that take triangles.
    frusta::Options options;
};

struct Kernel {
    const char* name;
    Workload (*prepare)(const Input& input);
    bool takes_triangles = false;
};

std::span<const Kernel> kernels();

} // namespace bench
