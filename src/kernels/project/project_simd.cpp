// The one place that chooses a loop for a pairing of layouts. A pairing has a loop of its own only
// if a row of the comparison pays for its size.
#include "base/attributes.hpp"
#include "kernels/common/simd_stages.hpp"
#include "kernels/project/simd_few.hpp"
#include "kernels/project/simd_known_layouts.hpp"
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
                                       Ending::overlap, Vertices, AnyOutputs>;

template <class Math, class Reader, class Writer = StreamableWriter>
constexpr Loop pairing = project_loop<Math, Reader, Writer, AnyShape, Flags::either,
                                      Ending::overlap, Vertices, AnyOutputs>;

template <class Math, std::size_t stride>
constexpr Loop rows_to_arrays = pairing<Math, InterleavedReader<stride>>;

// These are for at least `width` vertices, and give null for a pairing with no loop of its own.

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
                return pairing<Math, KnownLayout<ScatteredReader, Layout::planar, 4, 4>>;
            }
        }
        return nullptr;
    }
    if (out.streaming || (out.with_flags && shape != Shape::perspective)) {
        return pairing<Math, PlanarReader>;
    }
    if (shape == Shape::perspective) {
        return out.with_flags ? in_cache<Math, Shape::perspective, Flags::yes>
                              : in_cache<Math, Shape::perspective, Flags::no>;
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
            return pairing<Math, InterleavedReader<packed_stride>, Writer>;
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
FRUSTA_INLINE Loop to_arrays(Shape shape, const Vertices& in, const AnyOutputs& out) {
    if (in.layout == Layout::interleaved) {
        return in.indices.first == nullptr ? from_rows_to_arrays<Math>(in) : nullptr;
    }
    return in.format == Format::float32 && in.stride == 4 ? between_arrays<Math>(shape, in, out)
                                                          : nullptr;
}

FRUSTA_INLINE bool has_direct_flags(const AnyOutputs& out) {
    return !out.with_flags || out.flags.stride == 1;
}

template <class Math>
FRUSTA_INLINE Loop loop_for(Shape shape, const Vertices& in, const AnyOutputs& out) {
    if (!has_direct_flags(out)) {
        return nullptr;
    }
    if (out.form == OutputForm::arrays) {
        return to_arrays<Math>(shape, in, out);
    }
    if (in.format != Format::float32 || in.indices.first != nullptr ||
        out.form != OutputForm::packed || out.floats[3].stride > 4) {
        return nullptr;
    }
    if (out.adjacent == 3) {
        return to_packed<Math, 3>(in);
    }
    return out.floats[2].first == nullptr ? to_packed<Math, 2>(in) : nullptr;
}

/// Any layouts, and at most a block.
template <class Math>
FRUSTA_NOINLINE Summary project_block(const Projection& projection, const Vertices& in,
                                      std::size_t count, const AnyOutputs& out) {
    StageBlock block;
    auto& [x, y, z, w] = block.floats;
    const auto array = [](float* floats) {
        return AnyOutput{reinterpret_cast<std::byte*>(floats), 4};
    };
    const AnyOutputs staged = {
        {array(x), array(y), array(z), out.floats[3].first != nullptr ? array(w) : AnyOutput{}},
        {out.with_flags ? reinterpret_cast<std::byte*>(block.flags) : nullptr, 1},
        OutputForm::arrays,
        0,
        out.with_flags,
        false,
        false};
    const bool direct = out.form == OutputForm::arrays && has_direct_flags(out) && count >= width;
    const AnyOutputs& to = direct ? out : staged;
    Summary summary;
    if (const Loop loop = count >= width ? to_arrays<Math>(projection.shape, in, to) : nullptr) {
        summary = loop(projection, in, count, to);
    } else {
        load_block(in, count, {x, y, z, w});
        const Vertices loaded = block.vertices();
        summary = (holds_doubles(in.format) ? pairing<Math, ClipReader>
                                            : between_arrays<Math>(projection.shape, loaded, to))(
            projection, loaded, count > width ? count : width, to);
    }
    if (!direct) {
        write_block(block.arrays(), block.flags, count, out);
    }
    return summary;
}

template <class Math>
FRUSTA_NOINLINE Summary project_blocks(const Projection& projection, const Vertices& in,
                                       std::size_t count, const AnyOutputs& out) {
    Summary total;
    for_each_stage_block(in, count, out,
                         [&](const Vertices& from, std::size_t taken, const AnyOutputs& to) {
                             const Summary part = project_block<Math>(projection, from, taken, to);
                             total.any |= part.any;
                             total.all &= part.all;
                         });
    return total;
}

/// For the usual small job: a run of floats, under a perspective shape and without flags.
template <class Math>
FRUSTA_INLINE Loop for_usual_job(const Vertices& in, std::size_t count, const AnyOutputs& out) {
    if (in.stride == sizeof(float)) [[likely]] {
        if (!FRUSTA_LIKELY(out.form == OutputForm::arrays && !out.streaming)) {
            return nullptr;
        }
        return count <= width ? project_one_batch<Math, PlanarReader>
                              : in_cache<Math, Shape::perspective, Flags::no>;
    }
    if (in.layout != Layout::interleaved) {
        return nullptr;
    }
    if (out.form == OutputForm::arrays) {
        return count < width ? project_one_batch<Math, InterleavedReader<any_stride>>
                             : from_rows_to_arrays<Math>(in);
    }
    // Sooner where both sides are packed, transposing repays its setting up.
    const bool packed = in.stride == packed_stride && out.form == OutputForm::packed;
    if (count >= (packed ? width : 64) || out.floats[3].first != nullptr) {
        return nullptr;
    }
    if (out.adjacent == 3) {
        return project_rows<Math, 12>;
    }
    return out.adjacent == 2 && out.floats[2].first == nullptr ? project_rows<Math, 8> : nullptr;
}

template <class Math>
Summary project(const Projection& projection, const Vertices& in, std::size_t count,
                const AnyOutputs& out) {
    if (FRUSTA_LIKELY(in.format == Format::float32 && in.indices.first == nullptr &&
                      !out.with_flags && projection.shape == Shape::perspective)) {
        if (const Loop loop = for_usual_job<Math>(in, count, out)) [[likely]] {
            return loop(projection, in, count, out);
        }
    }
    Loop loop = count >= width ? loop_for<Math>(projection.shape, in, out) : nullptr;
    if (loop == nullptr) {
        loop = count <= StageBlock::size ? project_block<Math> : project_blocks<Math>;
    }
    return loop(projection, in, count, out);
}

template <class Math>
constexpr ProjectKernels table = {.project = project<Math>};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(ProjectKernels)
