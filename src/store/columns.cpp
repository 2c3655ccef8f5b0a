#include <frusta/detail/columns.hpp>

#include "base/cache_line.hpp"
#include "base/memory.hpp"
#include "base/range.hpp"

#include <cstring>

namespace frusta::detail {
namespace {

constexpr std::size_t word = 4;
constexpr std::size_t page = 4096;

/// Arrays a whole number of pages apart would compete for the same cache sets, and loads from one
/// would wait on stores to another. An odd number of lines more spreads them over the page.
std::size_t pitch_for(std::size_t size) {
    const std::size_t bytes = round_up(size * word, cache_line);
    return bytes < page / 2 ? bytes : round_up(bytes, page) + 13 * cache_line;
}

} // namespace

Columns::~Columns() {
    if (block_.first != nullptr) {
        deallocate(allocator_, block_.first, block_.allocated, cache_line);
    }
}

std::size_t Columns::element_size(std::size_t column) const noexcept {
    return column < words_ ? word : 1;
}

Result<void> Columns::reserve(std::size_t capacity) noexcept {
    FRUSTA_CHECK(check_allocator(allocator_));
    if (capacity <= block_.capacity) {
        return {};
    }
    const std::size_t columns = words_ + bytes_;
    FRUSTA_CHECK(
        unless(capacity <= (PTRDIFF_MAX / columns - 2 * page) / word, Error::size_overflow));
    const std::size_t pitch = pitch_for(capacity);
    const std::size_t bytes =
        (columns - 1) * pitch + round_up(capacity * element_size(columns - 1), cache_line);
    const Result<void*> memory = allocate(allocator_, bytes, cache_line);
    FRUSTA_CHECK(memory);
    auto* const first = static_cast<std::byte*>(*memory);

    Columns grown(words_, bytes_, allocator_);
    grown.block_ = {first, block_.size, capacity, pitch, bytes};
    for (std::size_t i = 0; i < columns && block_.size != 0; ++i) {
        std::memcpy(first + i * pitch, column<std::byte>(i).data(), block_.size * element_size(i));
    }
    *this = std::move(grown);
    return {};
}

Result<void> Columns::resize(std::size_t size, NewElements fill) noexcept {
    // Doubling makes appending take linear time. Where memory is short, the size alone will do.
    const std::size_t doubled = 2 * block_.capacity;
    if (size <= block_.capacity || size >= doubled || !reserve(doubled)) {
        FRUSTA_CHECK(reserve(size));
    }
    const std::size_t columns = words_ + bytes_;
    for (std::size_t i = 0; i < columns && size > block_.size && fill == NewElements::zeroed; ++i) {
        std::memset(column<std::byte>(i).data() + block_.size * element_size(i), 0,
                    (size - block_.size) * element_size(i));
    }
    block_.size = size;
    return {};
}

} // namespace frusta::detail
