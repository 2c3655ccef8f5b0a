// Ways to get a batch of results out of registers.
#pragma once

#include "kernels/simd/readers.hpp"

namespace frusta::kernels::simd {

/// Writes `bytes` of each lane's row, and nothing between rows.
template <class V, std::size_t bytes, class Batch>
FRUSTA_INLINE void write_rows(Batch batch, std::byte* first, std::size_t stride,
                              const Quad<Floats<V>>& values) {
    std::byte spare[16];
    V::template store_rows<bytes>(values, [&](std::size_t lane) {
        return lane < batch.count ? first + (batch.first + lane) * stride : spare;
    });
}

template <class V, class Batch>
FRUSTA_INLINE void write_packed(Batch batch, float* first, const Quad<Floats<V>>& values,
                                bool streaming) {
    if constexpr (Batch::whole) {
        V::store_packed(first + 3 * batch.first, values, streaming);
    } else {
        write_rows<V, 12>(batch, reinterpret_cast<std::byte*>(first), 12, values);
    }
}

template <class V, class Batch>
FRUSTA_INLINE void write_arrays(Batch batch, const OutputArrays& out,
                                const Quad<Floats<V>>& values) {
    batch.store(out.x, values.x);
    batch.store(out.y, values.y);
    batch.store(out.z, values.z);
    if (out.w != nullptr) {
        batch.store(out.w, values.w);
    }
}

template <class V>
struct PlanarWriter {
    static constexpr bool streams = false;

    template <class Batch>
    FRUSTA_INLINE void write(Batch batch, const ScreenArrays& out, std::size_t /*whole*/,
                             const Quad<Floats<V>>& screen) const {
        write_arrays<V>(batch, {out.x, out.y, out.depth, out.inv_w}, screen);
    }
};

/// For the loops that also serve jobs larger than the cache. It gathers a whole line of each array
/// before it streams any: with several lines half written, Intel's CPUs take a third longer.
template <class V>
class StreamableWriter {
public:
    static constexpr bool streams = true;

    /// Takes its batches in order. The first `whole` elements come in whole batches.
    template <class Batch>
    FRUSTA_INLINE void write(Batch batch, const ScreenArrays& out, std::size_t whole,
                             const Quad<Floats<V>>& screen) {
        if (!Batch::whole || batch.first >= (out.streaming ? whole / line * line : 0)) {
            write_arrays<V>(batch, {out.x, out.y, out.depth, out.inv_w}, screen);
            return;
        }
        const std::size_t place = batch.first / V::width % batches_in_line;
        if (place != batches_in_line - 1) {
            waiting_[place] = screen;
            return;
        }
        const auto stream_line = [&](float* array, Floats<V> Quad<Floats<V>>::*component) {
            float* to = array + batch.first - place * V::width;
            FRUSTA_UNROLL
            for (std::size_t i = 0; i != batches_in_line - 1; ++i, to += V::width) {
                V::stream(to, waiting_[i].*component);
            }
            V::stream(to, screen.*component);
        };
        stream_line(out.x, &Quad<Floats<V>>::x);
        stream_line(out.y, &Quad<Floats<V>>::y);
        stream_line(out.depth, &Quad<Floats<V>>::z);
        if (out.inv_w != nullptr) {
            stream_line(out.inv_w, &Quad<Floats<V>>::w);
        }
    }

private:
    static constexpr std::size_t line = 64 / sizeof(float);
    static constexpr std::size_t batches_in_line = line / V::width;

    Quad<Floats<V>> waiting_[batches_in_line] = {};
};

template <class V>
struct PackedWriter {
    static constexpr bool streams = true;

    template <class Batch>
    FRUSTA_INLINE void write(Batch batch, const ScreenArrays& out, std::size_t /*whole*/,
                             const Quad<Floats<V>>& screen) const {
        write_packed<V>(batch, out.x, screen, out.streaming);
        if (out.inv_w != nullptr) {
            batch.store(out.inv_w, screen.w);
        }
    }
};

template <class V>
FRUSTA_KERNEL void store_rows(const Arrays& arrays, std::size_t count, const Rows& rows) {
    PlanarReader<V> reader{arrays};
    Rows out = rows;
    for_each_batch<V>(count, [&](auto batch) {
        Quad<Floats<V>> values = reader.read(batch);
        if (out.components == 4) {
            values.w = batch.load(reader.in.w);
            write_rows<V, 16>(batch, out.first, out.stride, values);
        } else if (out.stride == packed_stride) {
            write_packed<V>(batch, reinterpret_cast<float*>(out.first), values, out.streaming);
        } else {
            write_rows<V, 12>(batch, out.first, out.stride, values);
        }
    });
}

} // namespace frusta::kernels::simd
