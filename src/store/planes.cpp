#include <frusta/detail/planes.hpp>

#include "pipeline/checks.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace frusta::detail {
namespace {

constexpr std::size_t word = 4;
constexpr std::size_t line = 64;
constexpr std::size_t page = 4096;
constexpr std::size_t huge_page = std::size_t{2} << 20;

constexpr std::size_t round_up(std::size_t size, std::size_t unit) {
    return (size + unit - 1) / unit * unit;
}

/// Arrays a whole number of pages apart would compete for the same cache sets, and loads from one
/// would wait on stores to another. An odd number of lines more spreads them over the page.
std::size_t pitch_for(std::size_t size) {
    const std::size_t bytes = round_up(size * word, line);
    return bytes < page / 2 ? bytes : round_up(bytes, page) + 13 * line;
}

std::align_val_t default_alignment(std::size_t bytes) {
    return std::align_val_t{bytes >= huge_page ? huge_page : line};
}

void* allocate(const Allocator& allocator, std::size_t bytes) {
    if (allocator.allocate != nullptr) {
        return allocator.allocate(allocator.context, bytes, line);
    }
    void* block = ::operator new(bytes, default_alignment(bytes), std::nothrow);
#if defined(MADV_HUGEPAGE)
    if (block != nullptr && bytes >= huge_page) {
        // Advice only: without it the store works, with more TLB misses.
        madvise(block, bytes / huge_page * huge_page, MADV_HUGEPAGE);
    }
#endif
    return block;
}

} // namespace

Planes::~Planes() {
    if (block_.first == nullptr) {
        return;
    }
    if (allocator_.deallocate != nullptr) {
        allocator_.deallocate(allocator_.context, block_.first, block_.allocated, line);
    } else {
        ::operator delete(block_.first, default_alignment(block_.allocated));
    }
}

Result<void> Planes::resize(std::size_t size, NewElements fill) noexcept {
    const std::size_t planes = words_ + bytes_;
    const auto element_size = [&](std::size_t plane) { return plane < words_ ? word : 1; };
    FRUSTA_CHECK(unless((allocator_.allocate == nullptr) == (allocator_.deallocate == nullptr),
                        Error::incomplete_allocator));

    if (size > block_.capacity) {
        FRUSTA_CHECK(
            unless(size <= (PTRDIFF_MAX / planes - huge_page) / word, Error::size_overflow));
        const std::size_t pitch = pitch_for(size);
        const std::size_t bytes =
            (planes - 1) * pitch + round_up(size * element_size(planes - 1), line);
        auto* const first = static_cast<std::byte*>(allocate(allocator_, bytes));
        FRUSTA_CHECK(unless(first != nullptr, Error::out_of_memory));

        Planes grown(words_, bytes_, allocator_);
        grown.block_ = {first, block_.size, size, pitch, bytes};
        for (std::size_t i = 0; i < planes && block_.size != 0; ++i) {
            std::memcpy(first + i * pitch, plane<std::byte>(i).data(),
                        block_.size * element_size(i));
        }
        *this = std::move(grown);
    }
    for (std::size_t i = 0; i < planes && size > block_.size && fill == NewElements::zeroed; ++i) {
        std::memset(plane<std::byte>(i).data() + block_.size * element_size(i), 0,
                    (size - block_.size) * element_size(i));
    }
    block_.size = size;
    return {};
}

} // namespace frusta::detail
