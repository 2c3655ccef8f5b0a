// Writers: float arrays, to any layout.
#include "kernels/common/simd_stages.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/write/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

template <class T>
FRUSTA_INLINE void scatter(const T* from, std::size_t count, AnyOutput out) {
    for (std::size_t i = 0; i < count; ++i) {
        std::memcpy(out.first + i * out.stride, from + i, sizeof(T));
    }
}

FRUSTA_KERNEL void write_one(const float* from, std::size_t count, AnyOutput out) {
    if (out.stride == sizeof(float) && count >= width) {
        auto* const to = reinterpret_cast<float*>(out.first);
        for_each_overlapping(count, [&](Whole batch) { batch.store(to, batch.load(from)); });
    } else {
        scatter(from, count, out);
    }
}

template <std::size_t components>
FRUSTA_INLINE Quad load_components(Whole batch, const Arrays& in) {
    Floats x = batch.load(in.x);
    return {x, batch.load(in.y), components > 2 ? batch.load(in.z) : x,
            components > 3 ? batch.load(in.w) : x};
}

// These take at least `width`.

template <std::size_t components>
FRUSTA_KERNEL void to_packed(const Arrays& arrays, std::size_t count, const AnyOutputs& out) {
    Arrays in = arrays;
    auto* const to = reinterpret_cast<float*>(out.floats[0].first);
    const bool prefetched = out.prefetched;
    const std::size_t streamed = streamed_of(out.streaming, count);
    for_each_overlapping(count, [&](Whole batch) {
        if (prefetched) {
            prefetch_output<4 * components>(to, batch.first);
        }
        write_packed<components>(batch, to, load_components<components>(batch, in),
                                 batch.first + width <= streamed);
    });
}

template <std::size_t components>
FRUSTA_KERNEL void to_rows(const Arrays& arrays, std::size_t count, const AnyOutputs& out) {
    Arrays in = arrays;
    AnyOutput to = out.floats[0];
    const bool prefetched = out.prefetched;
    for_each_overlapping(count, [&](Whole batch) {
        if (prefetched) {
            prefetch_rows(to.first + batch.first * to.stride, to.stride);
        }
        write_rows<4 * components>(batch, to.first, to.stride,
                                   load_components<components>(batch, in));
    });
}

FRUSTA_KERNEL void stream_arrays(const Arrays& arrays, std::size_t count, const AnyOutputs& out) {
    Arrays in = arrays;
    in.w = out.floats[3].first != nullptr ? in.w : in.x;
    StreamableWriter writer(as_arrays(out), count);
    for_each_overlapping(count,
                         [&](Whole batch) { writer.write(batch, load_components<4>(batch, in)); });
}

/// Returns how many of the floats it wrote.
FRUSTA_INLINE std::size_t write_together(const Arrays& in, std::size_t count,
                                         const AnyOutputs& out) {
    if (out.form == OutputForm::arrays && out.streaming) {
        stream_arrays(in, count, out);
        return 4;
    }
    const bool packed = out.form == OutputForm::packed;
    if (out.adjacent == 3) {
        packed ? to_packed<3>(in, count, out) : to_rows<3>(in, count, out);
    } else if (out.adjacent == 2) {
        packed ? to_packed<2>(in, count, out) : to_rows<2>(in, count, out);
    } else if (out.adjacent == 4) {
        packed ? to_packed<4>(in, count, out) : to_rows<4>(in, count, out);
    }
    return out.adjacent;
}

void write(const Arrays& in, std::size_t count, const AnyOutputs& out) {
    write_block(in, nullptr, count, out);
}

template <class Math>
constexpr WriteKernels table = {.write = write};

} // namespace

void write_block(const Arrays& in, const std::uint8_t* flags, std::size_t count,
                 const AnyOutputs& out) {
    const std::size_t done = count >= width ? write_together(in, count, out) : 0;
    const auto write_rest = [&](std::size_t component, const float* array) {
        if (component >= done && out.floats[component].first != nullptr) {
            write_one(array, count, out.floats[component]);
        }
    };
    if (done == 0) {
        write_rest(0, in.x);
        write_rest(1, in.y);
    }
    write_rest(2, in.z);
    write_rest(3, in.w);
    if (flags != nullptr && out.flags.stride == 1) {
        std::memcpy(out.flags.first, flags, count);
    } else if (flags != nullptr && out.flags.first != nullptr) {
        scatter(flags, count, out.flags);
    }
}

} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(WriteKernels)
