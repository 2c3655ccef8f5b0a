// Owned vertices in the layout that the kernels like best.
#pragma once

#include <frusta/detail/columns.hpp>
#include <frusta/points.hpp>
#include <frusta/positions.hpp>
#include <frusta/vec3.hpp>

namespace frusta {

/// One aligned float array for each of x, y and z. Movable, not copyable: `create(other)` copies.
/// Spans and views of it last until its capacity grows or it is destroyed.
class VertexStore {
public:
    /// Empty, with the default allocator.
    VertexStore() noexcept = default;

    /// `count` vertices at the origin.
    FRUSTA_API static Result<VertexStore> create(std::size_t count,
                                                 const Allocator& allocator = {}) noexcept;

    /// A copy of `positions`, decoded to floats.
    FRUSTA_API static Result<VertexStore> create(const Positions& positions,
                                                 const Allocator& allocator = {}) noexcept;

    /// Doubles, less `origin` in double, then narrowed. Draw the store with the model matrix
    /// `translation(origin)`. Other formats are `Error::unsupported_format`.
    FRUSTA_API static Result<VertexStore> create_relative(const Positions& doubles,
                                                          const Vec3& origin,
                                                          const Allocator& allocator = {}) noexcept;

    /// Overwrites every vertex. `positions` has the store's size.
    FRUSTA_API Result<void> update(const Positions& positions) noexcept;

    /// Overwrites `positions.size()` vertices from `first` on. They may be a view of the store
    /// itself, such as a `subset` that reorders it, and then pass through a temporary copy.
    FRUSTA_API Result<void> update(std::size_t first, const Positions& positions) noexcept;
    /// The same from doubles, as `create_relative` takes them.
    FRUSTA_API Result<void> update_relative(std::size_t first, const Positions& doubles,
                                            const Vec3& origin) noexcept;

    /// Keeps the vertices that remain; new ones are zero. On failure nothing changes.
    /// The capacity at least doubles when it grows, memory permitting, so appending is cheap.
    Result<void> resize(std::size_t count) noexcept { return columns_.resize(count); }

    /// Makes room for `count` vertices, so that resizing up to that neither allocates nor moves
    /// them.
    Result<void> reserve(std::size_t count) noexcept { return columns_.reserve(count); }

    /// In vertices.
    std::size_t size() const noexcept { return columns_.size(); }
    std::size_t capacity() const noexcept { return columns_.capacity(); }

    /// One array of `size()` floats.
    std::span<float> x() noexcept { return columns_.column<float>(0); }
    std::span<float> y() noexcept { return columns_.column<float>(1); }
    std::span<float> z() noexcept { return columns_.column<float>(2); }
    std::span<const float> x() const noexcept { return columns_.column<const float>(0); }
    std::span<const float> y() const noexcept { return columns_.column<const float>(1); }
    std::span<const float> z() const noexcept { return columns_.column<const float>(2); }

    /// The store as the input of any call. A temporary store does not convert.
    operator Positions() const& noexcept { return Positions::planar(x(), y(), z()); }
    operator Positions() const&& = delete;

    /// The store as the output of `transform` or `unproject`.
    operator Points() & noexcept { return {x(), y(), z()}; }

    /// A view of a range of the store: see `Positions::slice`.
    Positions slice(std::size_t first, std::size_t count) const& noexcept {
        return Positions(*this).slice(first, count);
    }
    Positions slice(std::size_t first, std::size_t count) const&& = delete;

    /// A view of the vertices that `indices` name: see `Positions::subset`.
    Positions subset(const Indices& indices) const& noexcept {
        return Positions(*this).subset(indices);
    }
    Positions subset(const Indices& indices) const&& = delete;

private:
    explicit VertexStore(const Allocator& allocator) noexcept : columns_(3, 0, allocator) {}

    static Result<VertexStore> create_filled(const Positions& positions, const Vec3& origin,
                                             const Allocator& allocator) noexcept;

    detail::Columns columns_{3, 0};
};

} // namespace frusta
