// Owned room for everything that a projection yields.
#pragma once

#include <frusta/detail/columns.hpp>
#include <frusta/points.hpp>

namespace frusta {

/// One aligned array for each member of ScreenPoints. To spare the work on some, pass only the
/// others: `{screen.x(), screen.y(), screen.depth()}`. Movable, not copyable. Spans and views of
/// it last until its capacity grows or it is destroyed.
class ScreenStore {
public:
    /// Empty, with the default allocator.
    ScreenStore() noexcept = default;

    /// `count` points, all zero.
    FRUSTA_API static Result<ScreenStore> create(std::size_t count,
                                                 const Allocator& allocator = {}) noexcept;

    /// Keeps the points that remain; new ones are zero. On failure nothing changes.
    /// The capacity at least doubles when it grows, memory permitting, so appending is cheap.
    Result<void> resize(std::size_t count) noexcept { return columns_.resize(count); }

    /// Makes room for `count` points, so that resizing up to that neither allocates nor moves them.
    Result<void> reserve(std::size_t count) noexcept { return columns_.reserve(count); }

    /// In points.
    std::size_t size() const noexcept { return columns_.size(); }
    std::size_t capacity() const noexcept { return columns_.capacity(); }

    /// One array of `size()` elements, as in `ScreenPoints`.
    std::span<float> x() noexcept { return columns_.column<float>(0); }
    std::span<float> y() noexcept { return columns_.column<float>(1); }
    std::span<float> depth() noexcept { return columns_.column<float>(2); }
    std::span<float> inv_w() noexcept { return columns_.column<float>(3); }
    std::span<std::uint8_t> flags() noexcept { return columns_.column<std::uint8_t>(4); }
    std::span<const float> x() const noexcept { return columns_.column<const float>(0); }
    std::span<const float> y() const noexcept { return columns_.column<const float>(1); }
    std::span<const float> depth() const noexcept { return columns_.column<const float>(2); }
    std::span<const float> inv_w() const noexcept { return columns_.column<const float>(3); }
    std::span<const std::uint8_t> flags() const noexcept {
        return columns_.column<const std::uint8_t>(4);
    }

    /// The store as the output of `project`, with all five arrays wanted.
    operator ScreenPoints() & noexcept { return {x(), y(), depth(), inv_w(), flags()}; }

    /// A range of that output.
    ScreenPoints slice(std::size_t first, std::size_t count) & noexcept {
        return ScreenPoints(*this).slice(first, count);
    }

private:
    explicit ScreenStore(const Allocator& allocator) noexcept : columns_(4, 1, allocator) {}

    detail::Columns columns_{4, 1};
};

} // namespace frusta
