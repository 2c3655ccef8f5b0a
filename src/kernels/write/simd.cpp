// Writers: float arrays, to rows.
#include "kernels/common/simd_writers.hpp"
#include "kernels/write/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

FRUSTA_KERNEL void store_rows(const Arrays& arrays, std::size_t count, const Rows& rows) {
    PlanarReader reader{arrays};
    Rows out = rows;
    for_each_batch(count, [&](auto batch) {
        Quad values = reader.read(batch);
        if (out.components == 4) {
            values.w = batch.load(reader.in.w);
            write_rows<16>(batch, out.first, out.stride, values);
        } else if (out.stride == packed_stride) {
            write_packed(batch, reinterpret_cast<float*>(out.first), values, out.streaming);
        } else {
            write_rows<12>(batch, out.first, out.stride, values);
        }
    });
}

template <class Math>
constexpr WriteKernels table = {
    .store_rows = store_rows,
    .finish_streaming = Isa::finish_streaming,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(WriteKernels)
