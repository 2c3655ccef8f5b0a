#include "base/memory.hpp"

#include <new>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace frusta::detail {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t default_alignment(std::size_t bytes, std::size_t alignment) {
    return std::align_val_t{bytes >= huge_page ? huge_page : alignment};
}

void* allocate_by_default(std::size_t bytes, std::size_t alignment) {
    // Rounding a larger size up to its alignment could overflow within operator new.
    if (bytes > PTRDIFF_MAX - huge_page) {
        return nullptr;
    }
    void* block = ::operator new(bytes, default_alignment(bytes, alignment), std::nothrow);
#if defined(MADV_HUGEPAGE)
    if (block != nullptr && bytes >= huge_page) {
        // Advice only: without it the memory works, with more TLB misses.
        madvise(block, bytes / huge_page * huge_page, MADV_HUGEPAGE);
    }
#endif
    return block;
}

} // namespace

Result<void*> allocate(const Allocator& allocator, std::size_t bytes,
                       std::size_t alignment) noexcept {
    FRUSTA_CHECK(check_allocator(allocator));
    void* const block = allocator.allocate != nullptr
                            ? allocator.allocate(allocator.context, bytes, alignment)
                            : allocate_by_default(bytes, alignment);
    FRUSTA_CHECK(unless(block != nullptr, Error::out_of_memory));
    return block;
}

void deallocate(const Allocator& allocator, void* block, std::size_t bytes,
                std::size_t alignment) noexcept {
    if (allocator.deallocate != nullptr) {
        allocator.deallocate(allocator.context, block, bytes, alignment);
    } else {
        ::operator delete(block, default_alignment(bytes, alignment));
    }
}

} // namespace frusta::detail
