// Ways to get a batch of float vertices into registers.
//
// `slack` is how many vertices must follow a whole batch for the reader to take it at full speed.
#pragma once

#include "kernels/simd/batch.hpp"

namespace frusta::kernels::simd {

template <class V>
struct PlanarReader {
    static constexpr std::size_t slack = 0;
    Arrays in;

    template <class Batch>
    FRUSTA_INLINE Quad<Floats<V>> read(Batch batch) const {
        return {batch.load(in.x), batch.load(in.y), batch.load(in.z), Floats<V>(1.0f)};
    }

    template <class Batch, class Projecting>
    FRUSTA_INLINE Quad<Floats<V>> clip(Batch batch, const Projecting& projecting) const {
        return projecting.to_clip(read(batch));
    }
};

/// Arrays that may be in clip space already.
template <class V>
struct AnyArraysReader : PlanarReader<V> {
    template <class Batch, class Projecting>
    FRUSTA_INLINE Quad<Floats<V>> clip(Batch batch, const Projecting& projecting) const {
        const Quad<Floats<V>> p = this->read(batch);
        if (this->in.w != nullptr) {
            return {p.x, p.y, p.z, batch.load(this->in.w)};
        }
        return projecting.to_clip(p);
    }
};

constexpr std::size_t any_stride = 0;
constexpr std::size_t packed_stride = 12;

/// A stride known when compiling keeps the addresses out of registers.
template <class V, std::size_t fixed_stride>
struct InterleavedReader {
    // Each 16-byte load reaches past its vertex's z.
    static constexpr std::size_t slack = fixed_stride == packed_stride ? 0 : 1;
    const std::byte* first;
    std::size_t run_time_stride;

    template <class Batch>
    FRUSTA_INLINE Quad<Floats<V>> read(Batch batch) const {
        const std::size_t stride = fixed_stride != any_stride ? fixed_stride : run_time_stride;
        const std::byte* start = first + batch.first * stride;
        if constexpr (!Batch::whole) {
            return V::template load_rows<12>(
                [&](std::size_t lane) { return first + batch.element(lane) * stride; });
        } else if constexpr (fixed_stride == packed_stride) {
            return V::load_packed(reinterpret_cast<const float*>(start));
        } else {
            return V::template load_rows<16>(
                [&](std::size_t lane) { return start + lane * stride; });
        }
    }

    template <class Batch, class Projecting>
    FRUSTA_INLINE Quad<Floats<V>> clip(Batch batch, const Projecting& projecting) const {
        return projecting.to_clip(read(batch));
    }
};

/// Calls `use` with the best reader for `stride`.
template <class V, class Use>
FRUSTA_INLINE auto with_interleaved_reader(const std::byte* first, std::size_t stride, Use use) {
    switch (stride) {
    case packed_stride:
        return use(InterleavedReader<V, packed_stride>{first, stride});
    case 16:
        return use(InterleavedReader<V, 16>{first, stride});
    case 32:
        return use(InterleavedReader<V, 32>{first, stride});
    default:
        return use(InterleavedReader<V, any_stride>{first, stride});
    }
}

/// How many of `count` vertices can be taken as whole batches, with `slack` left after them.
template <class V>
FRUSTA_INLINE std::size_t whole_batches_of(std::size_t count, std::size_t slack) {
    return count > slack ? (count - slack) / V::width * V::width : 0;
}

} // namespace frusta::kernels::simd
