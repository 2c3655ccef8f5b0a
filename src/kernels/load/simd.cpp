// Loaders: interleaved vertices of any format, to float arrays.
#include "kernels/common/simd_largest.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/load/table.hpp"
#include "simd/doubles.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// Turns the first words of each lane's vertex into x, y and z.
template <class Component>
class IntegerDecoder {
    static constexpr int bits = 8 * sizeof(Component);
    static constexpr bool is_signed = Component(-1) < Component(0);

public:
    static constexpr std::size_t vertex_size = 3 * sizeof(Component);

    explicit IntegerDecoder(bool normalized) : normalized_(normalized) {}

    template <int axis>
    FRUSTA_INLINE Floats decode(const Quad& words) const {
        constexpr int shift = axis * bits % 32;
        Ints word = as_ints(axis * bits < 32 ? words.x : words.y);
        if constexpr (is_signed) {
            Floats value = xsimd::to_float((word << (32 - bits - shift)) >> (32 - bits));
            constexpr float largest = (1 << (bits - 1)) - 1;
            return normalized_ ? xsimd::max(Isa::divide(value, Floats(largest)), Floats(-1.0f))
                               : value;
        } else {
            constexpr int largest = (1 << bits) - 1;
            Floats value = xsimd::to_float((word >> shift) & Ints(largest));
            return normalized_ ? Isa::divide(value, Floats(float{largest})) : value;
        }
    }

private:
    bool normalized_;
};

struct HalfDecoder {
    static constexpr std::size_t vertex_size = 6;

    template <int axis>
    FRUSTA_INLINE Floats decode(const Quad& words) const {
        Ints word = as_ints(axis < 2 ? words.x : words.y);
        return Isa::from_halves((axis == 1 ? word >> 16 : word) & Ints(0xFFFF));
    }
};

/// How many vertices can be taken as whole batches, by loads of `load_size` bytes for each.
FRUSTA_INLINE std::size_t count_whole(const Vertices& in, std::size_t count,
                                      std::size_t vertex_size, std::size_t load_size) {
    const bool ends_in_gap = in.more_follow && load_size <= in.stride;
    // At the tightest stride, this many vertices cover what a load reaches beyond its own.
    const std::size_t slack = ends_in_gap ? 0 : (load_size - 1) / vertex_size;
    return in.indices.first == nullptr ? whole_batches_of(count, slack) : 0;
}

/// Reads no byte outside the vertices themselves: for subsets, and the end of a buffer.
template <std::size_t vertex_size, class Emit>
FRUSTA_INLINE void load_exactly(const Vertices& in, std::size_t first, std::size_t count,
                                Emit emit) {
    IndexArray indices = in.indices;
    for_each_partial(first, count, [&](Partial batch) {
        emit(batch, Isa::load_rows<vertex_size>([&](std::size_t lane) {
                 std::size_t vertex = batch.element(lane);
                 if (indices.first != nullptr) {
                     vertex = indices.width == 2 ? index_at<std::uint16_t>(indices.first, vertex)
                                                 : index_at<std::uint32_t>(indices.first, vertex);
                 }
                 return in.first + vertex * in.stride;
             }));
    });
}

template <class Decoder>
FRUSTA_KERNEL void load_quantized(const Vertices& vertices, std::size_t count,
                                  const OutputArrays& arrays, Decoder decoder) {
    Vertices in = vertices;
    OutputArrays out = arrays;
    Dequantization map = *in.dequantization;
    // Never fused, so that a vertex decodes to the same floats under either arithmetic.
    auto emit = [&](auto batch, const Quad& words) {
        batch.store(out.x, decoder.template decode<0>(words) * Floats(map.scale[0]) +
                               Floats(map.offset[0]));
        batch.store(out.y, decoder.template decode<1>(words) * Floats(map.scale[1]) +
                               Floats(map.offset[1]));
        batch.store(out.z, decoder.template decode<2>(words) * Floats(map.scale[2]) +
                               Floats(map.offset[2]));
    };

    std::size_t whole = 0;
    auto load_whole = [&](std::size_t stride, std::size_t load_size, auto load) {
        whole = count_whole(in, count, Decoder::vertex_size, load_size);
        for (std::size_t first = 0; first < whole; first += width) {
            const std::byte* start = in.first + first * stride;
            prefetch_rows(start, stride);
            emit(Whole{first}, load(start));
        }
    };
    // glTF pads 16-bit positions to 8 bytes.
    if (Decoder::vertex_size == 6 && in.stride == 8) {
        load_whole(8, 8, [](const std::byte* start) { return Isa::load_pairs(start); });
    } else {
        load_whole(in.stride, 16, [&](const std::byte* start) {
            return Isa::load_rows<16>([&](std::size_t lane) { return start + lane * in.stride; });
        });
    }
    load_exactly<Decoder::vertex_size>(in, whole, count, emit);
}

FRUSTA_KERNEL void load_floats(const Vertices& vertices, std::size_t count,
                               const OutputArrays& arrays) {
    Vertices in = vertices;
    OutputArrays out = {arrays.x, arrays.y, arrays.z, nullptr};
    auto emit = [&](auto batch, const Quad& p) { write_arrays(batch, out, p); };

    std::size_t whole = 0;
    with_interleaved_reader({in.first, in.stride}, [&](const auto& reader) {
        whole = count_whole(in, count, 12, reader.slack != 0 ? 16 : 12);
        for (std::size_t first = 0; first < whole; first += width) {
            reader.prefetch_after(first);
            emit(Whole{first}, reader.read(Whole{first}));
        }
    });
    load_exactly<12>(in, whole, count, emit);
}

void load(const Vertices& in, std::size_t count, const OutputArrays& out) {
    auto integers = [&]<class Component>(Component, Format normalized) {
        load_quantized(in, count, out, IntegerDecoder<Component>(in.format == normalized));
    };
    switch (in.format) {
    case Format::float16:
        return load_quantized(in, count, out, HalfDecoder{});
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
        return load_floats(in, count, out);
    }
}

FRUSTA_KERNEL void narrow_doubles(const double* origin, const DoubleArrays& in, std::size_t count,
                                  const OutputArrays& out) {
    for_each_batch(count, [&](auto batch) {
        batch.store(out.x, (Doubles::load(batch, in.x) - Doubles::spread(origin[0])).narrow());
        batch.store(out.y, (Doubles::load(batch, in.y) - Doubles::spread(origin[1])).narrow());
        batch.store(out.z, (Doubles::load(batch, in.z) - Doubles::spread(origin[2])).narrow());
    });
}

FRUSTA_KERNEL void multiply_doubles(const double* matrix, const DoubleArrays& in, std::size_t count,
                                    const OutputArrays& out) {
    for_each_batch(count, [&](auto batch) {
        Doubles x = Doubles::load(batch, in.x);
        Doubles y = Doubles::load(batch, in.y);
        Doubles z = Doubles::load(batch, in.z);
        auto times = [&](const double* row) {
            return (x * row[0] + y * row[4] + z * row[8] + Doubles::spread(row[12])).narrow();
        };
        write_arrays(batch, out,
                     {times(matrix), times(matrix + 1), times(matrix + 2), times(matrix + 3)});
    });
}

std::uint32_t largest_index(const IndexArray& indices, std::size_t count) {
    return indices.width == 2 ? largest_word<std::uint16_t>(indices.first, count, 0xFFFF)
                              : largest_word<std::uint32_t>(indices.first, count, 0xFFFFFFFF);
}

template <class Math>
constexpr LoadKernels table = {
    .load = load,
    .narrow_doubles = narrow_doubles,
    .multiply_doubles = multiply_doubles,
    .largest_index = largest_index,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(LoadKernels)
