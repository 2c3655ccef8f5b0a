// Writers: float arrays, to any layout.
#include "kernels/common/simd_any_writer.hpp"
#include "kernels/common/simd_ends.hpp"
#include "kernels/write/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

FRUSTA_KERNEL void write(const Arrays& arrays, std::size_t count, const AnyOutputs& out) {
    const auto wanted = [&](std::size_t component, const float* array) {
        return out.floats[component].first != nullptr ? array : nullptr;
    };
    Arrays in = {wanted(0, arrays.x), wanted(1, arrays.y), wanted(2, arrays.z),
                 wanted(3, arrays.w)};
    const auto values = [&](auto batch) {
        const auto load = [&](const float* array) {
            return array != nullptr ? batch.load(array) : Floats(0.0f);
        };
        return Quad{load(in.x), load(in.y), load(in.z), load(in.w)};
    };
    const std::size_t whole = whole_batches_of(count, 0);
    AnyWriter writer(out, whole);
    for_each_batch_of_any_layout(whole, [&](Whole batch) { writer.write(batch, values(batch)); });
    for_each_partial(whole, count, [&](Partial batch) { write_last(out, batch, values(batch)); });
}

template <class Math>
constexpr WriteKernels table = {.write = write};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(WriteKernels)
