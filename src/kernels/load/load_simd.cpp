// Loaders: vertices in any layout and format, to arrays.
#include "kernels/common/simd_ends.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/load/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// Calls `body(batch, vertices)` for each batch.
template <class Reader, class Body>
FRUSTA_INLINE void read_each(const Vertices& in, std::size_t count, Body body) {
    Reader reader(in);
    const std::size_t whole = whole_batches_of(count, reader.slack());
    for_each_batch_of_any_layout(whole, [&](Whole batch) { body(batch, reader.read(batch)); });
    for_each_partial(whole, count, [&](Partial batch) {
        if constexpr (std::is_same_v<Reader, DoubleReader>) {
            body(batch, read_last_doubles(in, batch));
        } else {
            body(batch, read_last_floats(in, batch));
        }
    });
}

template <class Reader>
FRUSTA_KERNEL void load_with(const Vertices& in, std::size_t count, const OutputArrays& arrays) {
    OutputArrays out = {arrays.x, arrays.y, arrays.z, nullptr};
    read_each<Reader>(in, count, [&](auto batch, const Quad& p) { write_arrays(batch, out, p); });
}

void load(const Vertices& in, std::size_t count, const OutputArrays& out) {
    in.format == Format::float32 ? load_with<FloatReader>(in, count, out)
                                 : load_with<QuantizedReader>(in, count, out);
}

FRUSTA_KERNEL void load_doubles(const Vertices& in, std::size_t count,
                                const DoubleOutputArrays& out) {
    read_each<DoubleReader>(in, count, [&](auto batch, const Four<Doubles>& p) {
        p.x.store(batch, out.x);
        p.y.store(batch, out.y);
        p.z.store(batch, out.z);
    });
}

/// Less `origin`, or if that is null times the matrix. One loop has both, since the reader is most
/// of its code.
FRUSTA_KERNEL void narrow_doubles(const double* origin, const Vertices& in, std::size_t count,
                                  const OutputArrays& out) {
    read_each<DoubleReader>(in, count, [&](auto batch, const Four<Doubles>& p) {
        if (origin == nullptr) {
            write_arrays(batch, out, multiplied(in.matrix, p, Shape::general));
            return;
        }
        batch.store(out.x, (p.x - Doubles::spread(origin[0])).narrow());
        batch.store(out.y, (p.y - Doubles::spread(origin[1])).narrow());
        batch.store(out.z, (p.z - Doubles::spread(origin[2])).narrow());
    });
}

void multiply_doubles(const Vertices& in, std::size_t count, const OutputArrays& out) {
    narrow_doubles(nullptr, in, count, out);
}

template <class Math>
constexpr LoadKernels table = {
    .load = load,
    .load_doubles = load_doubles,
    .narrow_doubles = narrow_doubles,
    .multiply_doubles = multiply_doubles,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(LoadKernels)
