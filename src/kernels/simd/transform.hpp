// Multiplying without the divide, and normalising.
#pragma once

#include "kernels/simd/vertex.hpp"
#include "kernels/simd/writers.hpp"

namespace frusta::kernels::simd {

template <class V>
FRUSTA_KERNEL void to_clip(const Projection& projection, const Arrays& in, std::size_t count,
                           const OutputArrays& arrays, bool streaming) {
    AnyArraysReader<V> reader(in);
    ScreenArrays out = {arrays.x, arrays.y, arrays.z, arrays.w, nullptr, streaming};
    Projecting<V> projecting(projection, projection.shape);
    StreamableWriter<V> writer;
    for_each_batch<V>(count, [&](auto batch) {
        if (streaming) {
            reader.prefetch_after(batch.first);
        }
        writer.write(batch, out, whole_batches_of<V>(count, 0), reader.clip(batch, projecting));
    });
}

template <class V>
FRUSTA_KERNEL void normalize(const OutputArrays& vectors, std::size_t count) {
    using F = Floats<V>;
    PlanarReader<V> reader{{vectors.x, vectors.y, vectors.z, nullptr}};
    OutputArrays out = {vectors.x, vectors.y, vectors.z, nullptr};
    auto squared = [](const Quad<F>& v) {
        return V::mul_add(v.z, v.z, V::mul_add(v.y, v.y, v.x * v.x));
    };
    auto times = [](const Quad<F>& v, F factor) {
        return Quad<F>{v.x * factor, v.y * factor, v.z * factor, v.w};
    };
    for_each_batch<V>(count, [&](auto batch) {
        Quad<F> given = reader.read(batch);
        F rough = squared(given);
        F if_large = xsimd::select(F(extreme_square) < rough, F(1 / rescale), F(1.0f));
        Quad<F> scaled =
            times(given, xsimd::select(rough < F(1 / extreme_square), F(rescale), if_large));
        F length = V::sqrt(squared(scaled));
        F inverse = xsimd::select(length == F(0.0f), F(0.0f), V::divide(F(1.0f), length));
        write_arrays<V>(batch, out, times(scaled, inverse));
    });
}

} // namespace frusta::kernels::simd
