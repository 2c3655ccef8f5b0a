// The load stage: from Positions in any layout and format to the float arrays that kernels take.
#pragma once

#include "base/attributes.hpp"
#include "exec/blocks.hpp"
#include "exec/input_checks.hpp"
#include "kernels/dispatch.hpp"
#include "kernels/load/table.hpp"

#include <frusta/mat4.hpp>
#include <frusta/vec3.hpp>

namespace frusta::detail {

/// Room for one block of vertices.
struct Block {
    alignas(cache_line) float columns[4][block_size];

    OutputArrays arrays() { return {columns[0], columns[1], columns[2], columns[3]}; }
};

using DoubleBlock = double[3][block_size];

/// Positions that have passed `check_positions`, as kernels take them.
FRUSTA_ALWAYS_INLINE Vertices vertices_of(const Positions& positions,
                                          const double* matrix = nullptr) {
    const Buffer& in = positions.internal_buffer();
    const auto array = [&](std::size_t axis) {
        return static_cast<const std::byte*>(in.first[axis]);
    };
    const bool planar = in.layout == Layout::planar;
    const std::size_t size = array(0) != nullptr ? component_size(in.format) : 0;
    return {
        {array(0), planar ? array(1) : array(0) + size, planar ? array(2) : array(0) + 2 * size},
        in.stride,
        in.is_subset ? array_of(positions.internal_subset()) : IndexArray{},
        in.format,
        in.layout,
        &in.decoding,
        matrix};
}

/// Borrows positions that have passed `check_positions`.
class LoadStage {
public:
    LoadStage(const Options& options, const Positions& positions) noexcept;

    /// Each of `values` as all three coordinates.
    LoadStage(const Options& options, const Strided<const float>& values) noexcept;

    /// The resolved options, for finding the other kernels of the job.
    const Options& options() const { return options_; }
    std::size_t size() const { return size_; }
    bool is_doubles() const { return detail::is_doubles(all_.format); }

    /// Float arrays, which `floats` returns with no copy and at any length.
    bool is_direct() const {
        return is_run_of(Format::float32, Layout::planar) && stride() == sizeof(float);
    }
    bool is_interleaved_floats() const { return is_run_of(Format::float32, Layout::interleaved); }

    /// For kernels that read the caller's memory themselves: the vertices from `first` on. The
    /// second and third form need the layout that they are named for.
    Vertices vertices_from(std::size_t first) const;
    Arrays arrays_from(std::size_t first) const {
        const auto array = [&](std::size_t axis) {
            return reinterpret_cast<const float*>(all_.components[axis]) + first;
        };
        return {array(0), array(1), array(2), nullptr};
    }
    Interleaved interleaved_from(std::size_t first) const { return {address_of(first), stride()}; }

    std::size_t stride() const { return all_.stride; }
    const std::byte* address_of(std::size_t vertex) const {
        return advance(all_.components[0], vertex * stride());
    }

    /// How much memory reading one vertex draws through the cache.
    std::size_t bytes_each() const { return (all_.layout == Layout::planar ? 3 : 1) * stride(); }

    /// Decodes any number of vertices. Doubles have `origin` taken from them before narrowing.
    void load(Range range, const OutputArrays& out, const Vec3& origin = {}) const;

    /// At most one block, unless `is_direct()`.
    Arrays floats(Range range, Block& block) const;

    // At most one block, and only if `is_doubles()`: as they are, or times `matrix`.
    DoubleArrays doubles(Range range, DoubleBlock& block) const;
    Arrays multiplied(Range range, const Mat4& matrix, Block& block) const;

private:
    bool is_run_of(Format format, Layout layout) const {
        return all_.format == format && all_.layout == layout && all_.indices.first == nullptr;
    }

    Options options_;
    Vertices all_;
    std::size_t size_;
};

/// For the stores, which take no Options: loading gives the same bits on every backend.
Result<LoadStage> open_for_loading(const Positions& positions) noexcept;

/// Vertices, and the projection that they are on their way to. Floats are multiplied by its matrix
/// in the kernel that projects them. Doubles are multiplied as they are loaded, in double, and so
/// reach that kernel in clip space already.
class ProjectionInput {
public:
    /// `matrix` is what the projection's rows were narrowed from.
    ProjectionInput(const LoadStage& loader, const Projection& projection, const Mat4& matrix)
        : loader_(loader), projection_(projection), matrix_(matrix) {
        if (loader.is_doubles()) {
            projection_.shape = Shape::general;
        }
    }

    const LoadStage& loader() const { return loader_; }
    const Options& options() const { return loader_.options(); }
    const Projection& projection() const { return projection_; }

    Vertices vertices_from(std::size_t first) const {
        Vertices vertices = loader_.vertices_from(first);
        vertices.matrix = matrix_.data();
        return vertices;
    }

    /// At most one block, unless the loader is direct.
    Arrays fetch(Range range, Block& block) const {
        return loader_.is_doubles() ? loader_.multiplied(range, matrix_, block)
                                    : loader_.floats(range, block);
    }

private:
    LoadStage loader_;
    Projection projection_;
    Mat4 matrix_;
};

} // namespace frusta::detail
