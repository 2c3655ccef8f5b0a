// Where the owning containers get their memory. Nothing else in frusta allocates.
#pragma once

#include <cstddef>

namespace frusta {

/// Set both functions or neither. The default is aligned `operator new`, with huge pages
/// requested for large blocks on Linux.
struct Allocator {
    /// Returns null on failure. `alignment` is a power of two.
    void* (*allocate)(void* context, std::size_t bytes, std::size_t alignment) = nullptr;
    /// Gets the size and alignment that the block was allocated with.
    void (*deallocate)(void* context, void* block, std::size_t bytes,
                       std::size_t alignment) = nullptr;
    void* context = nullptr; ///< Must outlive every container that uses it.
};

} // namespace frusta
