// The one place that chooses a loop for a pairing of layouts. A pairing has a loop of its own only
// if a row of the comparison pays for its size.
#include "base/attributes.hpp"
#include "kernels/project/simd_any.hpp"
#include "kernels/project/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

using Loop = decltype(ProjectKernels::project);

/// Only the default arithmetic is worth the size of the rarer loops.
template <class Math>
constexpr bool is_default = std::is_same_v<Math, Fused>;

template <class Math, Shape shape, Flags flags>
// NOLINTNEXTLINE(modernize-avoid-c-style-cast): it takes the arguments for casts
constexpr Loop in_cache = project_loop<Math, PlanarReader, PlanarWriter, FixedShape<shape>, flags,
                                       own_end, Vertices, AnyOutputs>;

template <class Math, class Reader, class Writer = StreamableWriter,
          auto end = project_any_end<Math>>
constexpr Loop pairing =
    project_loop<Math, Reader, Writer, AnyShape, Flags::either, end, Vertices, AnyOutputs>;

template <class Math, std::size_t stride>
constexpr Loop rows_to_arrays = pairing<Math, InterleavedReader<stride>, StreamableWriter,
                                        project_rows_end<Math, PlanarWriter>>;

/// A loop would spend most of so short a call on putting its constants aside.
template <class Math>
FRUSTA_KERNEL Summary project_one_batch(const Projection& projection, const Vertices& in,
                                        std::size_t count, const AnyOutputs& out) {
    const auto project = [&](auto batch) {
        Projecting<Math> projecting(projection, Shape::perspective);
        Quad screen = projecting.to_screen(PlanarReader(in).clip(batch, projecting));
        PlanarWriter(as_arrays(out), 0).write(batch, screen);
    };
    count == width ? project(Whole{0}) : project(QuickPartial{{0, count}});
    return without_flags;
}

// These give null for a pairing that has no loop of its own.

template <class Math>
FRUSTA_INLINE Loop from_rows_to_arrays(const Vertices& in) {
    if (in.format == Format::float32) [[likely]] {
        if constexpr (is_default<Math>) {
            if (in.stride == 16 || in.stride == 32) {
                return in.stride == 16 ? rows_to_arrays<Math, 16> : rows_to_arrays<Math, 32>;
            }
        }
        return in.stride == packed_stride ? rows_to_arrays<Math, packed_stride>
                                          : rows_to_arrays<Math, any_stride>;
    }
    if constexpr (is_default<Math>) {
        if (in.format == Format::float64 && in.stride == 24) {
            return pairing<Math, KnownLayout<DoubleReader, Layout::interleaved, 24>>;
        }
        if (in.stride == 6 || in.stride == 8) { // Only quantised vertices are so small.
            return in.stride == 6
                       ? pairing<Math, KnownLayout<QuantizedReader, Layout::interleaved, 6>>
                       : pairing<Math, KnownLayout<QuantizedReader, Layout::interleaved, 8>>;
        }
    }
    return nullptr;
}

/// From floats in arrays.
template <class Math>
FRUSTA_INLINE Loop between_arrays(Shape shape, const Vertices& in, const AnyOutputs& out) {
    if (in.indices.first != nullptr) {
        if constexpr (is_default<Math>) {
            if (in.indices.width == 4) {
                return pairing<Math, KnownLayout<FloatReader, Layout::planar, 4, 4>>;
            }
        }
        return nullptr;
    }
    if (out.streaming || (out.with_flags && shape != Shape::perspective)) {
        return pairing<Math, PlanarReader>;
    }
    if (shape == Shape::perspective) { // `project` has taken the job without flags.
        return in_cache<Math, Shape::perspective, Flags::yes>;
    }
    return shape == Shape::parallel ? in_cache<Math, Shape::parallel, Flags::no>
                                    : in_cache<Math, Shape::general, Flags::no>;
}

/// From a run of floats.
template <class Math, std::size_t components>
FRUSTA_INLINE Loop to_packed(const Vertices& in) {
    using Writer = PackedWriter<components>;
    const bool rows = in.layout == Layout::interleaved;
    if constexpr (is_default<Math> || components == 3) {
        if (rows && in.stride == packed_stride) {
            constexpr auto end =
                components == 3 ? project_rows_end<Math, PackedWriter<3>> : project_any_end<Math>;
            return pairing<Math, InterleavedReader<packed_stride>, Writer, end>;
        }
    }
    if constexpr (is_default<Math>) {
        if (in.stride == (rows ? 16 : sizeof(float))) {
            return rows ? pairing<Math, InterleavedReader<16>, Writer>
                        : pairing<Math, PlanarReader, Writer>;
        }
    }
    return nullptr;
}

template <class Math>
FRUSTA_INLINE Loop loop_for(Shape shape, const Vertices& in, const AnyOutputs& out) {
    const bool floats = in.format == Format::float32;
    const bool run = in.indices.first == nullptr;
    if (out.form == OutputForm::arrays) {
        if (in.layout == Layout::interleaved) {
            return run ? from_rows_to_arrays<Math>(in) : nullptr;
        }
        return floats && in.stride == 4 ? between_arrays<Math>(shape, in, out) : nullptr;
    }
    if (!floats || !run || out.form != OutputForm::packed || out.floats[3].stride > 4) {
        return nullptr;
    }
    if (out.adjacent == 3) {
        return to_packed<Math, 3>(in);
    }
    return out.floats[2].first == nullptr ? to_packed<Math, 2>(in) : nullptr;
}

template <class Math>
Summary project(const Projection& projection, const Vertices& in, std::size_t count,
                const AnyOutputs& out) {
    // The main job is found first, with no jump on its way, for the sake of small calls.
    if (FRUSTA_LIKELY(in.format == Format::float32 && in.stride == 4 &&
                      in.indices.first == nullptr && out.form == OutputForm::arrays &&
                      !out.with_flags && !out.streaming &&
                      projection.shape == Shape::perspective)) {
        return count <= width
                   ? project_one_batch<Math>(projection, in, count, out)
                   : in_cache<Math, Shape::perspective, Flags::no>(projection, in, count, out);
    }
    Loop loop = !out.with_flags || out.flags.stride == 1 ? loop_for<Math>(projection.shape, in, out)
                                                         : nullptr;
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
