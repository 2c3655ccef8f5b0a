// Loaders: interleaved vertices of any format, to float arrays.
#pragma once

#include "kernels/simd/writers.hpp"

namespace frusta::kernels::simd {

template <class V, class Index>
FRUSTA_INLINE std::size_t index_at(const std::byte* indices, std::size_t i) {
    return reinterpret_cast<const Index*>(indices)[i];
}

/// Turns the first words of each lane's vertex into x, y and z.
template <class V, class Component>
class IntegerDecoder {
    static constexpr int bits = 8 * sizeof(Component);
    static constexpr bool is_signed = Component(-1) < Component(0);

public:
    static constexpr std::size_t vertex_size = 3 * sizeof(Component);

    explicit IntegerDecoder(bool normalized) : normalized_(normalized) {}

    template <int axis>
    FRUSTA_INLINE Floats<V> decode(const Quad<Floats<V>>& words) const {
        using F = Floats<V>;
        constexpr int shift = axis * bits % 32;
        Ints<V> word = as_ints<V>(axis * bits < 32 ? words.x : words.y);
        if constexpr (is_signed) {
            F value = xsimd::to_float((word << (32 - bits - shift)) >> (32 - bits));
            constexpr float largest = (1 << (bits - 1)) - 1;
            return normalized_ ? xsimd::max(V::divide(value, F(largest)), F(-1.0f)) : value;
        } else {
            constexpr int largest = (1 << bits) - 1;
            F value = xsimd::to_float((word >> shift) & Ints<V>(largest));
            return normalized_ ? V::divide(value, F(float{largest})) : value;
        }
    }

private:
    bool normalized_;
};

template <class V>
struct HalfDecoder {
    static constexpr std::size_t vertex_size = 6;

    template <int axis>
    FRUSTA_INLINE Floats<V> decode(const Quad<Floats<V>>& words) const {
        Ints<V> word = as_ints<V>(axis < 2 ? words.x : words.y);
        return V::from_halves((axis == 1 ? word >> 16 : word) & Ints<V>(0xFFFF));
    }
};

/// How many vertices can be taken as whole batches, by loads of `load_size` bytes for each.
template <class V>
FRUSTA_INLINE std::size_t count_whole(const Vertices& in, std::size_t count,
                                      std::size_t vertex_size, std::size_t load_size) {
    const bool ends_in_gap = in.more_follow && load_size <= in.stride;
    // At the tightest stride, this many vertices cover what a load reaches beyond its own.
    const std::size_t slack = ends_in_gap ? 0 : (load_size - 1) / vertex_size;
    return in.indices.first == nullptr ? whole_batches_of<V>(count, slack) : 0;
}

/// Reads no byte outside the vertices themselves: for subsets, and the end of a buffer.
template <class V, std::size_t vertex_size, class Emit>
FRUSTA_INLINE void load_exactly(const Vertices& in, std::size_t first, std::size_t count,
                                Emit emit) {
    IndexArray indices = in.indices;
    for_each_partial<V>(first, count, [&](Partial<V> batch) {
        emit(batch, V::template load_rows<vertex_size>([&](std::size_t lane) {
                 std::size_t vertex = batch.element(lane);
                 if (indices.first != nullptr) {
                     vertex = indices.width == 2
                                  ? index_at<V, std::uint16_t>(indices.first, vertex)
                                  : index_at<V, std::uint32_t>(indices.first, vertex);
                 }
                 return in.first + vertex * in.stride;
             }));
    });
}

template <class V, class Decoder>
FRUSTA_KERNEL void load_quantized(const Vertices& vertices, std::size_t count,
                                  const OutputArrays& arrays, Decoder decoder) {
    using F = Floats<V>;
    Vertices in = vertices;
    OutputArrays out = arrays;
    Dequantization map = *in.dequantization;
    // Never fused, so that a vertex decodes to the same floats under either arithmetic.
    auto emit = [&](auto batch, const Quad<F>& words) {
        batch.store(out.x, decoder.template decode<0>(words) * F(map.scale[0]) + F(map.offset[0]));
        batch.store(out.y, decoder.template decode<1>(words) * F(map.scale[1]) + F(map.offset[1]));
        batch.store(out.z, decoder.template decode<2>(words) * F(map.scale[2]) + F(map.offset[2]));
    };

    std::size_t whole = 0;
    auto load_whole = [&](std::size_t stride, std::size_t load_size, auto load) {
        whole = count_whole<V>(in, count, Decoder::vertex_size, load_size);
        for (std::size_t first = 0; first < whole; first += V::width) {
            const std::byte* start = in.first + first * stride;
            prefetch_rows<V>(start, stride);
            emit(Whole<V>{first}, load(start));
        }
    };
    // glTF pads 16-bit positions to 8 bytes.
    if (Decoder::vertex_size == 6 && in.stride == 8) {
        load_whole(8, 8, [](const std::byte* start) { return V::load_pairs(start); });
    } else {
        load_whole(in.stride, 16, [&](const std::byte* start) {
            return V::template load_rows<16>(
                [&](std::size_t lane) { return start + lane * in.stride; });
        });
    }
    load_exactly<V, Decoder::vertex_size>(in, whole, count, emit);
}

template <class V>
FRUSTA_KERNEL void load_floats(const Vertices& vertices, std::size_t count,
                               const OutputArrays& arrays) {
    Vertices in = vertices;
    OutputArrays out = {arrays.x, arrays.y, arrays.z, nullptr};
    auto emit = [&](auto batch, const Quad<Floats<V>>& p) { write_arrays<V>(batch, out, p); };

    std::size_t whole = 0;
    with_interleaved_reader<V>({in.first, in.stride}, [&](const auto& reader) {
        whole = count_whole<V>(in, count, 12, reader.slack != 0 ? 16 : 12);
        for (std::size_t first = 0; first < whole; first += V::width) {
            reader.prefetch_after(first);
            emit(Whole<V>{first}, reader.read(Whole<V>{first}));
        }
    });
    load_exactly<V, 12>(in, whole, count, emit);
}

template <class V>
void load(const Vertices& in, std::size_t count, const OutputArrays& out) {
    auto integers = [&]<class Component>(Component, Format normalized) {
        load_quantized<V>(in, count, out, IntegerDecoder<V, Component>(in.format == normalized));
    };
    switch (in.format) {
    case Format::float16:
        return load_quantized<V>(in, count, out, HalfDecoder<V>{});
    case Format::int8:
    case Format::snorm8:
        return integers(std::int8_t{}, Format::snorm8);
    case Format::uint8:
    case Format::unorm8:
        return integers(std::uint8_t{}, Format::unorm8);
    case Format::int16:
    case Format::snorm16:
        return integers(std::int16_t{}, Format::snorm16);
    case Format::uint16:
    case Format::unorm16:
        return integers(std::uint16_t{}, Format::unorm16);
    case Format::float32:
    case Format::float64:
        return load_floats<V>(in, count, out);
    }
}

} // namespace frusta::kernels::simd
