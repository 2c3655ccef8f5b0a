// Projection, with a loop of its own for each of the common layouts.
#include "kernels/common/simd_any_readers.hpp"
#include "kernels/common/simd_any_writer.hpp"
#include "kernels/common/simd_project_loop.hpp"
#include "kernels/project/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

template <class Math, class Reader>
FRUSTA_KERNEL Summary project_any_with(const Projection& projection, const Vertices& in,
                                       std::size_t count, const AnyOutputs& out, bool with_flags) {
    Reader reader(in);
    AnyWriter writer(out, whole_batches_of(count, reader.slack()));
    Projecting<Math> projecting(projection, projection.shape);
    FlagTally tally;
    for_each_batch_of_any_layout(count, reader.slack(), [&](auto batch) {
        Quad clip = reader.clip(batch, projecting);
        writer.write(batch, projecting.to_screen(clip));
        if (with_flags) {
            Ints flags = projecting.flags_of(clip);
            writer.write_flags(batch, flags);
            tally.add(batch, flags);
        }
    });
    return with_flags ? tally.summary() : Summary{0xFF, 0};
}

template <class Math>
Summary project_any(const Projection& projection, const Vertices& in, std::size_t count,
                    const AnyOutputs& out, Summarize summarize) {
    const bool with_flags = out.flags.first != nullptr || summarize == Summarize::always;
    return with_reader_for(in.format, [&]<class Reader>() {
        return project_any_with<Math, Reader>(projection, in, count, out, with_flags);
    });
}

template <class Math, Shape shape>
FRUSTA_INLINE Summary project_in_cache(const Projection& projection, const Arrays& in,
                                       std::size_t count, const ScreenArrays& out) {
    return project_with<Math, PlanarReader, PlanarWriter, FixedShape<shape>>(projection, in, count,
                                                                             out);
}

template <class Math>
Summary project(const Projection& projection, const Arrays& in, std::size_t count,
                const ScreenArrays& out) {
    if (out.streaming || in.w != nullptr) [[unlikely]] {
        return project_with<Math, AnyArraysReader, StreamableWriter>(projection, in, count, out);
    }
    if (projection.shape == Shape::perspective) [[likely]] {
        return project_in_cache<Math, Shape::perspective>(projection, in, count, out);
    }
    return projection.shape == Shape::parallel
               ? project_in_cache<Math, Shape::parallel>(projection, in, count, out)
               : project_in_cache<Math, Shape::general>(projection, in, count, out);
}

template <class Math>
Summary project_interleaved(const Projection& projection, const Interleaved& in, std::size_t count,
                            const ScreenArrays& out) {
    return with_interleaved_reader(in, [&]<class Reader>(const Reader&) {
        return project_with<Math, Reader, StreamableWriter>(projection, in, count, out);
    });
}

template <class Math>
Summary project_packed(const Projection& projection, const Interleaved& in, std::size_t count,
                       const ScreenArrays& out) {
    using Reader = InterleavedReader<packed_stride>;
    return project_with<Math, Reader, PackedWriter>(projection, in, count, out);
}

template <class Math>
constexpr ProjectKernels table = {
    .project_any = project_any<Math>,
    .project = project<Math>,
    .project_interleaved = project_interleaved<Math>,
    .project_packed = project_packed<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(ProjectKernels)
