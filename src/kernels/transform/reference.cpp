// Reference transformation and normalisation.
#include "kernels/common/reference_vertex.hpp"
#include "kernels/transform/table.hpp"

namespace frusta::detail::reference {
namespace {

template <class Math>
void to_clip_all(const Projection& projection, const Arrays& in, std::size_t count,
                 const OutputArrays& out, bool /*streaming*/) {
    for (std::size_t i = 0; i < count; ++i) {
        const Clip clip = clip_at<Math>(projection, in, i);
        out.x[i] = clip.x;
        out.y[i] = clip.y;
        out.z[i] = clip.z;
        if (out.w != nullptr) {
            out.w[i] = clip.w;
        }
    }
}

template <class Math>
void normalize(const OutputArrays& vectors, std::size_t count) {
    const auto squared = [](float x, float y, float z) {
        return Math::mul_add(z, z, Math::mul_add(y, y, x * x));
    };
    for (std::size_t i = 0; i < count; ++i) {
        const float rough = squared(vectors.x[i], vectors.y[i], vectors.z[i]);
        const float factor =
            rough < 1 / extreme_square ? rescale : (rough > extreme_square ? 1 / rescale : 1);
        const float x = vectors.x[i] * factor;
        const float y = vectors.y[i] * factor;
        const float z = vectors.z[i] * factor;
        const float length = std::sqrt(squared(x, y, z));
        const float inverse = length == 0 ? 0 : 1 / length;
        vectors.x[i] = x * inverse;
        vectors.y[i] = y * inverse;
        vectors.z[i] = z * inverse;
    }
}

template <class Math>
constexpr TransformKernels table = {
    .to_clip = to_clip_all<Math>,
    .normalize = normalize<Math>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(TransformKernels)
