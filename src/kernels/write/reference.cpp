// Reference writers.
#include "kernels/common/reference.hpp"
#include "kernels/write/table.hpp"

namespace frusta::detail::reference {
namespace {

void store_rows(const Arrays& in, std::size_t count, const Rows& out) {
    const float* const planes[] = {in.x, in.y, in.z, in.w};
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t component = 0; component < out.components; ++component) {
            write(out.first + i * out.stride, component, planes[component][i]);
        }
    }
}

template <class Math>
constexpr WriteKernels table = {
    .store_rows = store_rows,
    .finish_streaming = [] {},
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(WriteKernels)
