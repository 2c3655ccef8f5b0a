// Loaders: vertices in any layout and format, to arrays.
#include "kernels/common/simd_any_readers.hpp"
#include "kernels/common/simd_largest.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/load/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// Calls `body(reader, batch)` for each batch.
template <class Reader, class Body>
FRUSTA_INLINE void read_each(const Vertices& in, std::size_t count, Body body) {
    Reader reader(in);
    for_each_batch_of_any_layout(0, count, reader.slack(),
                                 [&](auto batch) { body(reader, batch); });
}

template <class Reader>
FRUSTA_KERNEL void load_with(const Vertices& in, std::size_t count, const OutputArrays& arrays) {
    OutputArrays out = {arrays.x, arrays.y, arrays.z, nullptr};
    read_each<Reader>(in, count, [&](const Reader& reader, auto batch) {
        write_arrays(batch, out, reader.read(batch));
    });
}

void load(const Vertices& in, std::size_t count, const OutputArrays& out) {
    in.format == Format::float32 ? load_with<FloatReader>(in, count, out)
                                 : load_with<QuantizedReader>(in, count, out);
}

FRUSTA_KERNEL void load_doubles(const Vertices& in, std::size_t count,
                                const DoubleOutputArrays& out) {
    read_each<DoubleReader>(in, count, [&](const DoubleReader& reader, auto batch) {
        Four<Doubles> p = reader.read(batch);
        p.x.store(batch, out.x);
        p.y.store(batch, out.y);
        p.z.store(batch, out.z);
    });
}

FRUSTA_KERNEL void narrow_doubles(const double* origin, const Vertices& in, std::size_t count,
                                  const OutputArrays& out) {
    read_each<DoubleReader>(in, count, [&](const DoubleReader& reader, auto batch) {
        Four<Doubles> p = reader.read(batch);
        batch.store(out.x, (p.x - Doubles::spread(origin[0])).narrow());
        batch.store(out.y, (p.y - Doubles::spread(origin[1])).narrow());
        batch.store(out.z, (p.z - Doubles::spread(origin[2])).narrow());
    });
}

FRUSTA_KERNEL void multiply_doubles(const Vertices& in, std::size_t count,
                                    const OutputArrays& out) {
    read_each<DoubleReader>(in, count, [&](const DoubleReader& reader, auto batch) {
        write_arrays(batch, out, reader.multiplied(batch));
    });
}

std::uint32_t largest_index(const IndexArray& indices, std::size_t count) {
    if (indices.width == 1) {
        return largest_word<std::uint8_t>(indices.first, count, 0xFF);
    }
    return indices.width == 2 ? largest_word<std::uint16_t>(indices.first, count, 0xFFFF)
                              : largest_word<std::uint32_t>(indices.first, count, 0xFFFFFFFF);
}

template <class Math>
constexpr LoadKernels table = {
    .load = load,
    .load_doubles = load_doubles,
    .narrow_doubles = narrow_doubles,
    .multiply_doubles = multiply_doubles,
    .largest_index = largest_index,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(LoadKernels)
