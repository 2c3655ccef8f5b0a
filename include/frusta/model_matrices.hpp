// A borrowed batch of matrices.
#pragma once

#include <frusta/detail/subset.hpp>

namespace frusta {

namespace detail {
struct MatrixBuffer {
    Strided<const float> first_floats;
    std::size_t rows; ///< 3 or 4.
    bool row_major;
};
} // namespace detail

/// Borrowed float matrices for column vectors, as they lie in an instance buffer.
class ModelMatrices {
public:
    /// 16 floats with the translation at 12, 13 and 14: glm::mat4, XMFLOAT4X4.
    static ModelMatrices column_major_4x4(const float* first, std::size_t count,
                                          std::size_t stride_bytes = 64) noexcept {
        return {{first, count, stride_bytes}, 4, false};
    }
    /// 16 floats with the translation at 3, 7 and 11.
    static ModelMatrices row_major_4x4(const float* first, std::size_t count,
                                       std::size_t stride_bytes = 64) noexcept {
        return {{first, count, stride_bytes}, 4, true};
    }
    /// 12 floats with the translation at 9, 10 and 11: glm::mat4x3, XMFLOAT4X3.
    static ModelMatrices column_major_3x4(const float* first, std::size_t count,
                                          std::size_t stride_bytes = 48) noexcept {
        return {{first, count, stride_bytes}, 3, false};
    }
    /// 12 floats with the translation at 3, 7 and 11: VkTransformMatrixKHR, XMFLOAT3X4.
    static ModelMatrices row_major_3x4(const float* first, std::size_t count,
                                       std::size_t stride_bytes = 48) noexcept {
        return {{first, count, stride_bytes}, 3, true};
    }

    /// The matrices that `indices` name, in that order. A subset of a subset is
    /// `Error::unsupported_format`.
    ModelMatrices subset(const Indices& indices) const noexcept {
        ModelMatrices chosen = *this;
        chosen.subset_ = subset_.narrowed(indices);
        return chosen;
    }

    /// The number of matrices.
    std::size_t size() const noexcept { return subset_.size_of(buffer_.first_floats.size()); }
    /// A range of them, as `Positions::slice` takes it.
    ModelMatrices slice(std::size_t first, std::size_t count) const noexcept {
        ModelMatrices part = *this;
        if (subset_.is_set) {
            part.subset_ = subset_.slice(first, count);
        } else {
            part.buffer_.first_floats = buffer_.first_floats.slice(first, count);
        }
        return part;
    }

    /// Not part of the API.
    const detail::MatrixBuffer& internal_buffer() const noexcept { return buffer_; }
    const detail::Subset& internal_subset() const noexcept { return subset_; }

private:
    ModelMatrices(const Strided<const float>& matrices, std::size_t rows, bool row_major) noexcept
        : buffer_{matrices, rows, row_major} {}

    detail::MatrixBuffer buffer_;
    detail::Subset subset_;
};

} // namespace frusta
