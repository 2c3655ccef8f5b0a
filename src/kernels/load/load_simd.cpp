// Loaders: vertices in any layout and format, to arrays.
#include "kernels/common/simd_any_readers.hpp"
#include "kernels/common/simd_stages.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/load/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

// Fewer vertices than fill a register.

FRUSTA_KERNEL Quad read_few_floats(const Vertices& in, Partial batch) {
    if (in.format != Format::float32) {
        return QuantizedReader(in, 0).read(batch);
    }
    const bool arrays = in.stride == sizeof(float) && in.indices.first == nullptr;
    return arrays ? PlanarReader(in).read(batch) : ScatteredReader(in, 0).read(batch);
}

FRUSTA_KERNEL Four<Doubles> read_few_doubles(const Vertices& in, Partial batch) {
    return DoubleReader(in, 0).read(batch);
}

// The loops take at least `width`.

template <class Reader>
FRUSTA_KERNEL void load_run(const Vertices& in, std::size_t count, const OutputArrays& arrays) {
    Reader reader(in);
    OutputArrays out = {arrays.x, arrays.y, arrays.z, nullptr};
    const bool prefetched = in.prefetched;
    const auto start = [&](Whole batch) {
        if (prefetched) {
            reader.prefetch_after(batch.first);
        }
        return reader.read(batch);
    };
    const auto finish = [&](Whole batch, const Quad& p) { write_arrays(batch, out, p); };
    if constexpr (std::is_same_v<Reader, PlanarReader>) { // Only these are loaded in place.
        for_each_staggered(count, start, finish);
    } else {
        for_each_overlapping(count, [&](Whole batch) { finish(batch, start(batch)); });
    }
}

template <class Reader>
FRUSTA_KERNEL void load_any(const Vertices& in, std::size_t count, const OutputArrays& arrays) {
    Reader reader(in, count);
    OutputArrays out = {arrays.x, arrays.y, arrays.z, nullptr};
    for_each_batch_of_any_layout(
        count, [&](Whole batch) { write_arrays(batch, out, reader.read(batch)); });
}

void load_floats(const Vertices& in, std::size_t count, const OutputArrays& out) {
    if (in.format != Format::float32) {
        return load_any<QuantizedReader>(in, count, out);
    }
    if (in.indices.first != nullptr || (in.layout == Layout::planar && in.stride != 4)) {
        return load_any<ScatteredReader>(in, count, out);
    }
    switch (in.stride) {
    case sizeof(float):
        return load_run<PlanarReader>(in, count, out);
    case packed_stride:
        return load_run<InterleavedReader<packed_stride>>(in, count, out);
    case 16:
        return load_run<InterleavedReader<16>>(in, count, out);
    case 32:
        return load_run<InterleavedReader<32>>(in, count, out);
    default:
        return load_run<InterleavedReader<any_stride>>(in, count, out);
    }
}

/// Times the matrix, or with an `origin` less that.
template <class Batch>
FRUSTA_INLINE void store_narrowed(Batch batch, const Four<Doubles>& p, const double* origin,
                                  const double* matrix, const OutputArrays& out) {
    if (origin != nullptr) {
        batch.store(out.x, (p.x - Doubles::spread(origin[0])).narrow());
        batch.store(out.y, (p.y - Doubles::spread(origin[1])).narrow());
        batch.store(out.z, (p.z - Doubles::spread(origin[2])).narrow());
        return;
    }
    batch.store(out.x, times_row(matrix, p));
    batch.store(out.y, times_row(matrix + 1, p));
    if (out.z != nullptr) {
        batch.store(out.z, times_row(matrix + 2, p));
    }
    if (out.w != nullptr) {
        batch.store(out.w, times_row(matrix + 3, p));
    }
}

FRUSTA_KERNEL void multiply_arrays(const Vertices& in, std::size_t count,
                                   const OutputArrays& arrays) {
    const auto* x = reinterpret_cast<const double*>(in.components[0]);
    const auto* y = reinterpret_cast<const double*>(in.components[1]);
    const auto* z = reinterpret_cast<const double*>(in.components[2]);
    OutputArrays out = arrays;
    double matrix[16]; // A copy, which the compiler can see that no store changes.
    std::memcpy(matrix, in.matrix, sizeof matrix);
    for_each_overlapping(count, [&](Whole batch) {
        Four<Doubles> p = {
            Doubles::load(batch, x), Doubles::load(batch, y), Doubles::load(batch, z), {}};
        store_narrowed(batch, p, nullptr, matrix, out);
    });
}

/// One loop serves both uses, since the reader is most of its code.
FRUSTA_KERNEL void narrow_many(const double* origin, const Vertices& in, std::size_t count,
                               const OutputArrays& arrays) {
    DoubleReader reader(in, count);
    OutputArrays out = arrays;
    const double* const matrix = in.matrix;
    for_each_batch_of_any_layout(count, [&](Whole batch) {
        store_narrowed(batch, reader.read(batch), origin, matrix, out);
    });
}

FRUSTA_KERNEL void narrow_few(const double* origin, const Vertices& in, Partial batch,
                              std::size_t stored, const OutputArrays& out) {
    store_narrowed(Partial{0, stored}, read_few_doubles(in, batch), origin, in.matrix, out);
}

FRUSTA_KERNEL void load_few(const Vertices& in, Partial batch, std::size_t stored,
                            const OutputArrays& out) {
    write_arrays(Partial{0, stored}, {out.x, out.y, out.z, nullptr}, read_few_floats(in, batch));
}

void load(const Vertices& in, std::size_t count, const OutputArrays& out) {
    if (count >= width) {
        load_floats(in, count, out);
    } else if (count != 0) {
        load_few(in, {0, count}, count, out);
    }
}

void narrow_doubles(const double* origin, const Vertices& in, std::size_t count,
                    const OutputArrays& out) {
    if (count >= width) {
        narrow_many(origin, in, count, out);
    } else if (count != 0) {
        narrow_few(origin, in, {0, count}, count, out);
    }
}

void multiply_doubles(const Vertices& in, std::size_t count, const OutputArrays& out) {
    narrow_doubles(nullptr, in, count, out);
}

FRUSTA_KERNEL void load_doubles(const Vertices& in, std::size_t count,
                                const DoubleOutputArrays& out) {
    const auto store = [&](auto batch, const Four<Doubles>& p) {
        p.x.store(batch, out.x);
        p.y.store(batch, out.y);
        p.z.store(batch, out.z);
    };
    if (count >= width) {
        DoubleReader reader(in, count);
        for_each_batch_of_any_layout(count, [&](Whole batch) { store(batch, reader.read(batch)); });
    } else if (Partial batch{0, count}; count != 0) {
        store(batch, read_few_doubles(in, batch));
    }
}

template <class Math>
constexpr LoadKernels table = {
    .load = load,
    .load_doubles = load_doubles,
    .narrow_doubles = narrow_doubles,
    .multiply_doubles = multiply_doubles,
};

} // namespace

void load_block(const Vertices& in, std::size_t count, const OutputArrays& out) {
    if (!holds_doubles(in.format)) {
        count >= width ? load_floats(in, count, out) : load_few(in, {0, count}, width, out);
    } else if (count < width) {
        narrow_few(nullptr, in, {0, count}, width, out);
    } else if (in.layout == Layout::planar && in.indices.first == nullptr) {
        multiply_arrays(in, count, out);
    } else {
        narrow_many(nullptr, in, count, out);
    }
}

} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(LoadKernels)
