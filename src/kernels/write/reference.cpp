// Reference writers.
#include "kernels/common/reference_layouts.hpp"
#include "kernels/write/table.hpp"

namespace frusta::detail::reference {
namespace {

void write_arrays(const Arrays& in, std::size_t count, const AnyOutputs& out) {
    const float* const arrays[] = {in.x, in.y, in.z, in.w};
    for (std::size_t component = 0; component < 4; ++component) {
        for (std::size_t i = 0; i < count && out.floats[component].first != nullptr; ++i) {
            write_if_wanted(out.floats[component], i, arrays[component][i]);
        }
    }
}

template <class Math>
constexpr WriteKernels table = {
    .write = write_arrays,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(WriteKernels)
