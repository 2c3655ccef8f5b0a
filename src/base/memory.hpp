// Memory from the caller's allocator, or from the default one.
#pragma once

#include "base/checks.hpp"

#include <frusta/allocator.hpp>

namespace frusta::detail {

/// Every allocation in the library is made here.
Result<void*> allocate(const Allocator& allocator, std::size_t bytes,
                       std::size_t alignment) noexcept;
void deallocate(const Allocator& allocator, void* block, std::size_t bytes,
                std::size_t alignment) noexcept;

inline Error check_allocator(const Allocator& allocator) {
    return unless((allocator.allocate == nullptr) == (allocator.deallocate == nullptr),
                  Error::incomplete_allocator);
}

} // namespace frusta::detail
