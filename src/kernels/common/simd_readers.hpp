// Ways to get a batch of float vertices into registers.
#pragma once

#include "kernels/common/simd.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// Far enough to cover the latency of memory, near enough to stay in the first-level cache.
constexpr std::size_t vertices_ahead = 64;

/// Asks for the lines of the batch that lies `rows_ahead` after the one at `start`.
FRUSTA_INLINE void prefetch_rows(const std::byte* start, std::size_t stride,
                                 std::size_t rows_ahead = vertices_ahead) {
    const std::size_t step = stride > cache_line ? stride : cache_line;
    for (std::size_t offset = 0; offset < width * stride; offset += step) {
        prefetch(start, rows_ahead * stride + offset);
    }
}

template <class Index>
FRUSTA_INLINE std::size_t index_at(const std::byte* indices, std::size_t i) {
    return reinterpret_cast<const Index*>(indices)[i];
}

struct PlanarReader {
    Arrays in;

    FRUSTA_INLINE explicit PlanarReader(const Arrays& arrays) : in(arrays) {}
    FRUSTA_INLINE explicit PlanarReader(const Vertices& run)
        : in{reinterpret_cast<const float*>(run.components[0]),
             reinterpret_cast<const float*>(run.components[1]),
             reinterpret_cast<const float*>(run.components[2]), nullptr} {}

    FRUSTA_INLINE void prefetch_after(std::size_t vertex) const {
        prefetch(in.x + vertex, vertices_ahead * sizeof(float));
        prefetch(in.y + vertex, vertices_ahead * sizeof(float));
        prefetch(in.z + vertex, vertices_ahead * sizeof(float));
    }

    template <class Batch>
    FRUSTA_INLINE Quad read(Batch batch) const {
        return {Isa::held(batch.load(in.x)), Isa::held(batch.load(in.y)),
                Isa::held(batch.load(in.z)), Floats(1.0f)};
    }

    template <class Batch, class Projecting>
    FRUSTA_INLINE Quad clip(Batch batch, const Projecting& projecting) const {
        return projecting.to_clip(read(batch));
    }
};

/// Arrays that may be in clip space already.
struct AnyArraysReader : PlanarReader {
    using PlanarReader::PlanarReader;

    template <class Batch, class Projecting>
    FRUSTA_INLINE Quad clip(Batch batch, const Projecting& projecting) const {
        Quad p = read(batch);
        if (in.w != nullptr) {
            return {p.x, p.y, p.z, batch.load(in.w)};
        }
        return projecting.to_clip(p);
    }
};

constexpr std::size_t any_stride = 0;
constexpr std::size_t packed_stride = 12;

/// A stride known when compiling keeps the addresses out of registers.
template <std::size_t fixed_stride>
struct InterleavedReader {
    // Wide vertices wait even for the second-level cache, which a shorter distance suits. Packed
    // ones need a longer one to keep as many lines on their way from memory.
    static constexpr std::size_t rows_ahead =
        fixed_stride == 32 ? vertices_ahead / 2
                           : (fixed_stride == packed_stride ? 4 : 1) * vertices_ahead;
    const std::byte* first;
    std::size_t run_time_stride;

    FRUSTA_INLINE explicit InterleavedReader(const Interleaved& in)
        : first(in.first), run_time_stride(in.stride) {}
    FRUSTA_INLINE explicit InterleavedReader(const Vertices& run)
        : first(run.components[0]), run_time_stride(run.stride) {}

    FRUSTA_INLINE std::size_t stride() const {
        return fixed_stride != any_stride ? fixed_stride : run_time_stride;
    }

    FRUSTA_INLINE void prefetch_after(std::size_t vertex) const {
        prefetch_rows(first + vertex * stride(), stride(), rows_ahead);
    }

    template <class Batch>
    FRUSTA_INLINE Quad read(Batch batch) const {
        const std::byte* start = first + batch.first * stride();
        if constexpr (!Batch::whole) {
            return Isa::load_rows<12>(
                [&](std::size_t lane) { return first + batch.element(lane) * stride(); });
        } else if constexpr (fixed_stride == packed_stride) {
            return Isa::load_packed(reinterpret_cast<const float*>(start));
        } else if constexpr (fixed_stride != any_stride) {
            return Isa::load_spaced<fixed_stride>(start);
        } else {
            return Isa::load_apart(start, stride());
        }
    }

    template <class Batch, class Projecting>
    FRUSTA_INLINE Quad clip(Batch batch, const Projecting& projecting) const {
        return projecting.to_clip(read(batch));
    }
};

/// For kernels in which each vertex keeps a row of four lanes: takes that many packed triples, and
/// gives each coordinate in all four.
class TripleSpreader {
public:
    /// A load takes a whole register, which reaches into this many more triples.
    static constexpr std::size_t slack = 2;

    FRUSTA_INLINE Quad operator()(const float* first) const {
        return {x_.in(first), y_.in(first), z_.in(first), Floats(1.0f)};
    }

private:
    static constexpr std::int32_t places[3][16] = {
        {0, 0, 0, 0, 3, 3, 3, 3, 6, 6, 6, 6, 9, 9, 9, 9},
        {1, 1, 1, 1, 4, 4, 4, 4, 7, 7, 7, 7, 10, 10, 10, 10},
        {2, 2, 2, 2, 5, 5, 5, 5, 8, 8, 8, 8, 11, 11, 11, 11}};

    Isa::Lookup x_{places[0]}, y_{places[1]}, z_{places[2]};
};

/// Calls `use` with the best reader for `stride`.
template <class Use>
FRUSTA_INLINE auto with_interleaved_reader(const Interleaved& in, Use use) {
    switch (in.stride) {
    case packed_stride:
        return use(InterleavedReader<packed_stride>(in));
    case 16:
        return use(InterleavedReader<16>(in));
    case 32:
        return use(InterleavedReader<32>(in));
    default:
        return use(InterleavedReader<any_stride>(in));
    }
}

} // namespace frusta::detail::FRUSTA_ISA
