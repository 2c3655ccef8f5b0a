// Borrowed input vertices, read where they lie.
#pragma once

#include <frusta/detail/buffer.hpp>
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
        return from_arrays(x, y, z, Format::float32);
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

    /// The same three layouts in doubles. A matrix multiplies those in double, and they are
    /// narrowed to float only in clip space.
    static Positions planar_doubles(std::span<const double> x, std::span<const double> y,
                                    std::span<const double> z) noexcept {
        return from_arrays(x, y, z, Format::float64);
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
        positions.buffer_.is_sound = false;
        positions.buffer_.decoding.quantized = dequantization;
        if (format == Format::survey32) {
            positions.buffer_.fault = Error::unsupported_format;
        }
        return positions;
    }

    /// Three 32-bit integers in each record, as in a LAS file. Records may have any length, and
    /// need no alignment. They decode to doubles, and are accepted wherever doubles are.
    static Positions survey(const void* first, std::size_t count, std::size_t stride_bytes,
                            const SurveyScale& scale) noexcept {
        Positions positions(first, count, stride_bytes, Format::survey32);
        positions.buffer_.decoding = {.survey = scale};
        return positions;
    }

    /// The vertices that `indices` name, in that order: element i of the view, and of any output,
    /// is vertex `indices[i]`. A subset of a subset is `Error::unsupported_format`.
    Positions subset(const Indices& indices) const noexcept {
        Positions chosen = *this;
        if (buffer_.is_subset) {
            chosen.buffer_.fault = Error::unsupported_format;
        }
        chosen.buffer_.is_subset = true;
        chosen.buffer_.is_sound = false;
        chosen.indices_ = indices;
        return chosen;
    }

    /// A range past the end gives a view that calls refuse with `Error::slice_out_of_range`.
    Positions slice(std::size_t first, std::size_t count) const noexcept {
        Positions part = *this;
        if (buffer_.is_subset) {
            part.indices_ = indices_.slice(first, count);
        } else if (detail::slice_fits(first, count, buffer_.count)) {
            for (const void*& array : part.buffer_.first) {
                array = detail::advance(array, first * buffer_.stride);
            }
            part.buffer_.count = count;
        } else {
            part.buffer_.count = 0;
            part.buffer_.is_sound = false;
            part.buffer_.fault = Error::slice_out_of_range;
        }
        return part;
    }

    /// The number of vertices, or for a subset that of its indices.
    constexpr std::size_t size() const noexcept {
        return buffer_.is_subset ? indices_.size() : buffer_.count;
    }
    /// How each component is stored.
    constexpr Format format() const noexcept { return buffer_.format; }

    /// Not part of the API, like every member whose name starts with `internal`.
    constexpr const detail::Buffer& internal_buffer() const noexcept { return buffer_; }
    constexpr const Indices& internal_subset() const noexcept { return indices_; }
    static constexpr Positions internal_refused(Error fault) noexcept {
        Positions refused;
        refused.buffer_.fault = fault;
        return refused;
    }

private:
    Positions(const void* first, std::size_t count, std::size_t stride, Format format) noexcept
        : buffer_{{first}, count, stride, format, detail::Layout::interleaved} {
        const std::size_t size = 3 * (format == Format::float64 ? sizeof(double) : sizeof(float));
        buffer_.is_sound = format <= Format::float64 && first != nullptr &&
                           stride - size < detail::plain_stride_limit &&
                           count < detail::plain_count_limit;
    }

    template <class T>
    static Positions from_arrays(std::span<T> x, std::span<T> y, std::span<T> z,
                                 Format format) noexcept {
        Positions positions(x.data(), x.size(), sizeof(T), format);
        positions.buffer_.first[1] = y.data();
        positions.buffer_.first[2] = z.data();
        positions.buffer_.layout = detail::Layout::planar;
        if (y.size() != x.size() || z.size() != x.size()) {
            positions.buffer_.fault = Error::count_mismatch;
        } else {
            positions.buffer_.is_sound = x.data() != nullptr && y.data() != nullptr &&
                                         z.data() != nullptr &&
                                         x.size() < detail::plain_count_limit;
        }
        return positions;
    }

    detail::Buffer buffer_;
    Indices indices_;
};

} // namespace frusta
