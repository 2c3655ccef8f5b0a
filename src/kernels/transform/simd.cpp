// Multiplying without the divide, and normalising.
#include "kernels/common/simd_vertex.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/transform/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

template <class Math>
FRUSTA_KERNEL void to_clip(const Projection& projection, const Arrays& in, std::size_t count,
                           const OutputArrays& arrays, bool streaming) {
    AnyArraysReader reader(in);
    Projecting<Math> projecting(projection, projection.shape);
    StreamableWriter writer({arrays.x, arrays.y, arrays.z, arrays.w, nullptr, streaming},
                            whole_batches_of(count, 0));
    for_each_batch(count, [&](auto batch) {
        if (streaming) {
            reader.prefetch_after(batch.first);
        }
        writer.write(batch, reader.clip(batch, projecting));
    });
}

template <class Math>
FRUSTA_KERNEL void normalize(const OutputArrays& vectors, std::size_t count) {
    PlanarReader reader{{vectors.x, vectors.y, vectors.z, nullptr}};
    OutputArrays out = {vectors.x, vectors.y, vectors.z, nullptr};
    auto squared = [](const Quad& v) {
        return Math::mul_add(v.z, v.z, Math::mul_add(v.y, v.y, v.x * v.x));
    };
    auto times = [](const Quad& v, Floats factor) {
        return Quad{v.x * factor, v.y * factor, v.z * factor, v.w};
    };
    for_each_batch(count, [&](auto batch) {
        Quad given = reader.read(batch);
        Floats rough = squared(given);
        Floats if_large =
            xsimd::select(Floats(extreme_square) < rough, Floats(1 / rescale), Floats(1.0f));
        Quad scaled = times(
            given, xsimd::select(rough < Floats(1 / extreme_square), Floats(rescale), if_large));
        Floats length = Isa::sqrt(squared(scaled));
        Floats inverse =
            xsimd::select(length == Floats(0.0f), Floats(0.0f), Isa::divide(Floats(1.0f), length));
        write_arrays(batch, out, times(scaled, inverse));
    });
}

template <class Math>
constexpr TransformKernels table = {
    .to_clip = to_clip<Math>,
    .normalize = normalize<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(TransformKernels)
