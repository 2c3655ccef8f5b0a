// Checked Positions, and the load stage that brings any of them to arrays.
#pragma once

#include "kernels/table.hpp"
#include "pipeline/blocks.hpp"

#include <frusta/mat4.hpp>
#include <frusta/positions.hpp>
#include <frusta/vec3.hpp>

namespace frusta::detail {

/// Room for one block of vertices.
struct Block {
    alignas(64) float planes[4][block_size];

    kernels::OutputArrays arrays() { return {planes[0], planes[1], planes[2], planes[3]}; }
};

Error check_indices(const kernels::Table& table, const Indices& indices,
                    std::size_t vertices) noexcept;
kernels::IndexArray array_of(const Indices& indices) noexcept;

/// Everything that can be wrong with `positions`, a subset's indices included.
Error check_positions(const kernels::Table& table, const Positions& positions) noexcept;

/// Borrows positions that have passed `check_positions`.
class Source {
public:
    Source(const kernels::Table& table, const Positions& positions) noexcept;

    /// Each of `values` as all three coordinates.
    Source(const kernels::Table& table, const Strided<const float>& values) noexcept;

    const kernels::Table& table() const { return *table_; }
    std::size_t size() const { return size_; }
    std::size_t stride() const { return stride_; }
    bool is_doubles() const { return format_ == Format::float64; }

    /// Float arrays, which `floats` returns with no copy and at any length.
    bool is_direct() const { return is_plain_floats() && planar_ && stride_ == sizeof(float); }
    bool is_interleaved_floats() const { return is_plain_floats() && !planar_; }
    const std::byte* address_of(std::size_t vertex) const {
        return advance(planes_[0], vertex * stride_);
    }

    /// How much memory reading one vertex draws through the cache.
    std::size_t bytes_each() const { return planar_ ? 3 * stride_ : stride_; }

    /// Decodes any number of vertices. Doubles have `origin` taken from them before narrowing.
    void load(Range range, const kernels::OutputArrays& out, const Vec3& origin = {}) const;

    /// At most one block, unless `is_direct()`.
    kernels::Arrays floats(Range range, Block& block) const;

    /// At most one block of doubles, times `matrix`.
    kernels::Arrays multiplied(Range range, const Mat4& matrix, Block& block) const;

private:
    using DoubleBlock = double[3][block_size];

    bool is_plain_floats() const { return format_ == Format::float32 && indices_.first == nullptr; }
    kernels::DoubleArrays doubles(Range range, DoubleBlock& block) const;

    template <class T>
    void gather(Range range, T* x, T* y, T* z) const;

    const kernels::Table* table_;
    const std::byte* planes_[3];
    std::size_t size_;
    std::size_t stride_;
    kernels::IndexArray indices_ = {};
    const Dequantization* dequantization_ = nullptr;
    Format format_ = Format::float32;
    bool planar_ = true;
};

/// For the stores, which take no Options: loading gives the same bits on every backend.
Result<Source> open_for_loading(const Positions& positions) noexcept;

/// A source on its way to clip space. Floats get there in the kernel; doubles before it.
class Feed {
public:
    /// `matrix` is what the projection's rows were narrowed from.
    Feed(const Source& source, const kernels::Projection& projection, const Mat4& matrix)
        : source_(source), projection_(projection), matrix_(matrix) {
        if (source.is_doubles()) {
            projection_.shape = kernels::Shape::general;
        }
    }

    const Source& source() const { return source_; }
    const kernels::Table& table() const { return source_.table(); }
    const kernels::Projection& projection() const { return projection_; }

    /// At most one block, unless the source is direct.
    kernels::Arrays fetch(Range range, Block& block) const {
        return source_.is_doubles() ? source_.multiplied(range, matrix_, block)
                                    : source_.floats(range, block);
    }

private:
    Source source_;
    kernels::Projection projection_;
    Mat4 matrix_;
};

} // namespace frusta::detail
