// The memory behind the stores. Not part of the API.
#pragma once

#include <frusta/allocator.hpp>
#include <frusta/result.hpp>

#include <span>
#include <utility>

namespace frusta::detail {

/// Arrays of equal length in one allocation, each starting on a cache line.
class Columns {
public:
    /// `words` arrays of 4-byte elements, then `bytes` arrays of 1-byte elements. Empty at first.
    constexpr Columns(std::size_t words, std::size_t bytes,
                      const Allocator& allocator = {}) noexcept
        : words_(words), bytes_(bytes), allocator_(allocator) {}

    Columns(Columns&& other) noexcept
        : words_(other.words_), bytes_(other.bytes_), allocator_(other.allocator_),
          block_(std::exchange(other.block_, {})) {}

    Columns& operator=(Columns&& other) noexcept {
        Columns taken(std::move(other));
        std::swap(allocator_, taken.allocator_);
        std::swap(block_, taken.block_);
        return *this;
    }

    FRUSTA_API ~Columns();

    enum class NewElements { zeroed, unset };

    /// Keeps the elements that remain. On failure nothing changes.
    FRUSTA_API Result<void> resize(std::size_t size,
                                   NewElements fill = NewElements::zeroed) noexcept;

    FRUSTA_API Result<void> reserve(std::size_t capacity) noexcept;

    std::size_t size() const noexcept { return block_.size; }
    std::size_t capacity() const noexcept { return block_.capacity; }
    const Allocator& allocator() const noexcept { return allocator_; }

    template <class T>
    std::span<T> column(std::size_t index) const noexcept {
        return {reinterpret_cast<T*>(block_.first + index * block_.pitch), block_.size};
    }

private:
    struct Block {
        std::byte* first = nullptr;
        std::size_t size = 0;
        std::size_t capacity = 0;
        std::size_t pitch = 0; // Bytes from one array to the next.
        std::size_t allocated = 0;
    };

    std::size_t element_size(std::size_t column) const noexcept;

    std::size_t words_;
    std::size_t bytes_;
    Allocator allocator_;
    Block block_;
};

} // namespace frusta::detail
