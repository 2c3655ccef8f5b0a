// Borrowed input vertices, read where they lie.
#pragma once

#include <frusta/format.hpp>
#include <frusta/indices.hpp>

#include <span>

namespace frusta {

/// The memory must outlive the view. Making a view never fails: the call that it is passed to
/// reports what is wrong with it. Nothing before the first x or after the last z is read.
class Positions {
public:
    /// No vertices.
    constexpr Positions() noexcept = default;

    /// One array for each component, of equal sizes. The fastest layout.
    static Positions planar(std::span<const float> x, std::span<const float> y,
                            std::span<const float> z) noexcept {
        return from_planes(x, y, z, Format::float32);
    }

    /// x, y, z, x, y, z, ... with no gaps.
    static Positions packed(const float* first, std::size_t count) noexcept {
        return interleaved(first, count, 3 * sizeof(float));
    }

    /// x, y, z inside a larger vertex. `first` is the first vertex's x.
    static Positions interleaved(const float* first, std::size_t count,
                                 std::size_t stride_bytes) noexcept {
        return {first, count, stride_bytes, Format::float32};
    }

    /// A matrix multiplies doubles in double, and they are narrowed to float only in clip space.
    static Positions planar_doubles(std::span<const double> x, std::span<const double> y,
                                    std::span<const double> z) noexcept {
        return from_planes(x, y, z, Format::float64);
    }
    static Positions packed_doubles(const double* first, std::size_t count) noexcept {
        return interleaved_doubles(first, count, 3 * sizeof(double));
    }
    static Positions interleaved_doubles(const double* first, std::size_t count,
                                         std::size_t stride_bytes) noexcept {
        return {first, count, stride_bytes, Format::float64};
    }

    /// Three half floats or small integers in each vertex. `float32` and `float64` are accepted
    /// too, for a format known only at run time, but with no dequantization.
    static Positions quantized(const void* first, std::size_t count, std::size_t stride_bytes,
                               Format format, const Dequantization& dequantization = {}) noexcept {
        Positions positions(first, count, stride_bytes, format);
        positions.dequantization_ = dequantization;
        positions.layout_ = Layout::quantized;
        return positions;
    }

    /// The vertices that `indices` name, in that order: element i of the view, and of any output,
    /// is vertex `indices[i]`. A subset of a subset is `Error::unsupported_format`.
    Positions subset(const Indices& indices) const noexcept {
        Positions chosen = *this;
        if (is_subset_) {
            chosen.fault_ = Error::unsupported_format;
        }
        chosen.is_subset_ = true;
        chosen.indices_ = indices;
        return chosen;
    }

    /// A range past the end gives a view that calls refuse with `Error::slice_out_of_range`.
    Positions slice(std::size_t first, std::size_t count) const noexcept {
        Positions part = *this;
        if (is_subset_) {
            part.indices_ = indices_.slice(first, count);
        } else if (detail::slice_fits(first, count, count_)) {
            for (const void*& plane : part.planes_) {
                plane = detail::advance(plane, first * stride_);
            }
            part.count_ = count;
        } else {
            part.count_ = 0;
            part.fault_ = Error::slice_out_of_range;
        }
        return part;
    }

    constexpr std::size_t size() const noexcept { return is_subset_ ? indices_.size() : count_; }
    constexpr Format format() const noexcept { return format_; }

private:
    friend struct detail::Access;

    enum class Layout : std::uint8_t { planar, interleaved, quantized };

    Positions(const void* first, std::size_t count, std::size_t stride, Format format) noexcept
        : planes_{first}, count_(count), stride_(stride), format_(format),
          layout_(Layout::interleaved) {}

    template <class T>
    static Positions from_planes(std::span<T> x, std::span<T> y, std::span<T> z,
                                 Format format) noexcept {
        Positions positions(x.data(), x.size(), sizeof(T), format);
        positions.planes_[1] = y.data();
        positions.planes_[2] = z.data();
        positions.layout_ = Layout::planar;
        if (y.size() != x.size() || z.size() != x.size()) {
            positions.fault_ = Error::count_mismatch;
        }
        return positions;
    }

    const void* planes_[3] = {}; // Only the first, unless planar.
    std::size_t count_ = 0;
    std::size_t stride_ = sizeof(float);
    Format format_ = Format::float32;
    Layout layout_ = Layout::planar;
    bool is_subset_ = false;
    Error fault_ = Error::none;
    Indices indices_;
    Dequantization dequantization_;
};

} // namespace frusta
