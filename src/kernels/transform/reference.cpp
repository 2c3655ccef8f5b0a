// Reference transformation and normalisation.
#include "kernels/common/reference_layouts.hpp"
#include "kernels/transform/reference_normalize.hpp"

namespace frusta::detail::reference {
namespace {

template <class Math>
void transform(const Projection& projection, const Vertices& in, std::size_t count,
               const AnyOutputs& out, Normalize normalize) {
    for (std::size_t i = 0; i < count; ++i) {
        const Clip product = clip_at<Math>(projection, in, i);
        const auto [x, y, z, w] = normalize == Normalize::yes ? normalized<Math>(product) : product;
        write_floats(out, i, {x, y, z, w});
    }
}

template <class Math>
constexpr TransformKernels table = {.transform = transform<Math>};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(TransformKernels)
