// One mesh under many model matrices, in one call.
#pragma once

#include <frusta/projector.hpp>

namespace frusta {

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

    std::size_t size() const noexcept { return matrices_.size(); }
    ModelMatrices slice(std::size_t first, std::size_t count) const noexcept {
        return {matrices_.slice(first, count), rows_, row_major_};
    }

private:
    friend struct detail::Access;

    ModelMatrices(const Strided<const float>& matrices, std::size_t rows, bool row_major) noexcept
        : matrices_(matrices), rows_(rows), row_major_(row_major) {}

    Strided<const float> matrices_;
    std::size_t rows_;
    bool row_major_;
};

/// Vertex v of instance i goes to element `i * mesh.size() + v` of `out`, with the bits that
/// `projector.with_model(models[i])` gives it. `out` must not overlap the inputs.
///
/// `summaries`, if wanted, has one element for each instance, and needs no `out.flags`: to find
/// the instances in view, leave `out` empty. The result covers all instances, and is
/// `Summary::unknown()` if neither flags nor summaries are wanted.
FRUSTA_API Result<Summary> project_instances(const Projector& projector, const Positions& mesh,
                                             const ModelMatrices& models, const ScreenPoints& out,
                                             const Strided<Summary>& summaries = {}) noexcept;

} // namespace frusta
