// Projection, with a loop of its own for each of the common layouts.
#include "kernels/project/simd_any.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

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
    return project_with<Math, Reader, PackedWriter<3>>(projection, in, count, out);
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
