// The one place that chooses a loop for a pairing of layouts. A pairing has a loop of its own only
// if a row of the comparison pays for its size.
#include "kernels/project/simd_any.hpp"
#include "kernels/project/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

using Loop = decltype(ProjectKernels::project);

/// Only the default arithmetic is worth the size of the rarer loops.
template <class Math>
constexpr bool is_default = std::is_same_v<Math, Fused>;

template <class Math>
constexpr auto end_of_arrays = project_end<Math, PlanarReader, Vertices, AnyOutputs>;

template <class Math, Shape shape, Flags flags>
constexpr Loop in_cache = project_loop<Math, PlanarReader, PlanarWriter, FixedShape<shape>, flags,
                                       end_of_arrays<Math>, Vertices, AnyOutputs>;

template <class Math, class Reader, class Writer = StreamableWriter>
constexpr Loop pairing = project_loop<Math, Reader, Writer, AnyShape, Flags::either,
                                      project_any_end<Math>, Vertices, AnyOutputs>;

template <class Math>
FRUSTA_INLINE Loop between_arrays(Shape shape, const AnyOutputs& out) {
    if (!out.streaming) [[likely]] {
        if (shape == Shape::perspective) [[likely]] {
            return out.with_flags ? in_cache<Math, Shape::perspective, Flags::yes>
                                  : in_cache<Math, Shape::perspective, Flags::no>;
        }
        if (!out.with_flags) {
            return shape == Shape::parallel ? in_cache<Math, Shape::parallel, Flags::no>
                                            : in_cache<Math, Shape::general, Flags::no>;
        }
    }
    return pairing<Math, PlanarReader>;
}

/// From anything but a run of float arrays. These two give null if there is no such loop.
template <class Math>
FRUSTA_INLINE Loop to_arrays(const Vertices& in) {
    const bool floats = in.format == Format::float32;
    const bool rows = in.layout == Layout::interleaved && in.indices.first == nullptr;
    if constexpr (is_default<Math>) {
        if (rows && floats && (in.stride == 16 || in.stride == 32)) {
            return in.stride == 16 ? pairing<Math, InterleavedReader<16>>
                                   : pairing<Math, InterleavedReader<32>>;
        }
        if (rows && in.format == Format::float64 && in.stride == 24) {
            return pairing<Math, KnownLayout<DoubleReader, Layout::interleaved, 24>>;
        }
        if (rows && (in.stride == 6 || in.stride == 8)) { // Only quantised vertices are so small.
            return in.stride == 6
                       ? pairing<Math, KnownLayout<QuantizedReader, Layout::interleaved, 6>>
                       : pairing<Math, KnownLayout<QuantizedReader, Layout::interleaved, 8>>;
        }
        if (floats && in.layout == Layout::planar && in.stride == 4 && in.indices.width == 4) {
            return pairing<Math, KnownLayout<FloatReader, Layout::planar, 4, 4>>;
        }
    }
    if (rows && floats) {
        return in.stride == packed_stride ? pairing<Math, InterleavedReader<packed_stride>>
                                          : pairing<Math, InterleavedReader<any_stride>>;
    }
    return nullptr;
}

/// From a run of floats.
template <class Math, std::size_t components>
FRUSTA_INLINE Loop to_packed(const Vertices& in) {
    using Writer = PackedWriter<components>;
    const bool rows = in.layout == Layout::interleaved;
    if constexpr (is_default<Math>) {
        if (in.stride == (rows ? 16 : sizeof(float))) {
            return rows ? pairing<Math, InterleavedReader<16>, Writer>
                        : pairing<Math, PlanarReader, Writer>;
        }
    }
    if constexpr (is_default<Math> || components == 3) {
        if (rows && in.stride == packed_stride) {
            return pairing<Math, InterleavedReader<packed_stride>, Writer>;
        }
    }
    return nullptr;
}

template <class Math>
Summary project(const Projection& projection, const Vertices& in, std::size_t count,
                const AnyOutputs& out) {
    Loop loop = nullptr;
    if (!out.with_flags || out.flags.stride == 1) [[likely]] {
        const bool float_run = in.format == Format::float32 && in.indices.first == nullptr;
        if (out.form == OutputForm::arrays) [[likely]] {
            if (float_run && in.stride == sizeof(float)) [[likely]] {
                return count < width ? end_of_arrays<Math>(projection, in, count, out, 0, {})
                                     : between_arrays<Math>(projection.shape, out)(projection, in,
                                                                                   count, out);
            }
            loop = to_arrays<Math>(in);
        } else if (float_run && out.form == OutputForm::packed && out.floats[3].stride <= 4) {
            if (out.adjacent == 3) {
                loop = to_packed<Math, 3>(in);
            } else if (out.floats[2].first == nullptr) {
                loop = to_packed<Math, 2>(in);
            }
        }
    }
    if (loop == nullptr) {
        loop =
            with_reader_for(in.format, []<class Reader>() { return &project_any<Math, Reader>; });
    }
    return loop(projection, in, count, out);
}

template <class Math>
constexpr ProjectKernels table = {.project = project<Math>};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(ProjectKernels)
