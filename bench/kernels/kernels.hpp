// Batch calls, set up to be timed. To add some, put a file in this folder that ends with
//   const KernelFamily skin_kernels({{"skin", prepare_skin}});
// stage.hpp has points and outputs ready to use. clang-tidy reads a folder's files as one, so even
// their private names must differ.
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

enum class Takes { points, triangles };

struct Kernel {
    const char* name;
    Workload (*prepare)(const Input& input);
    Takes takes = Takes::points;
    std::size_t largest = 16 * mebi; ///< Generated inputs have no more vertices than this.
};

/// A constant of this type, at namespace scope, adds kernels.
struct KernelFamily {
    KernelFamily(std::initializer_list<Kernel> added);
};

} // namespace bench
