// Readers for the layouts, other than runs of floats, that have their own loops.
#pragma once

#include "kernels/common/simd_any_readers.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// The clip coordinates that the load stage makes of doubles, in the four arrays of a block.
struct ClipReader : PlanarReader {
    using PlanarReader::PlanarReader;

    template <class Projecting>
    FRUSTA_INLINE Quad clip(Whole batch, const Projecting&) const {
        return {batch.load(in.x), batch.load(in.y), batch.load(in.z),
                batch.load(in.z + (in.z - in.y))};
    }
};

/// A reader for any layout, told its layout as constants, which strips it of its branches.
template <class Reader, Layout layout, std::size_t stride, std::size_t index_width = 0>
class KnownLayout {
public:
    FRUSTA_INLINE KnownLayout(const Vertices& in, std::size_t count)
        : reader_({{in.components[0], in.components[1], in.components[2]},
                   stride,
                   {index_width != 0 ? never_null(in.indices.first) : nullptr, index_width},
                   holds_doubles ? Format::float64 : in.format,
                   layout,
                   in.decoding,
                   nullptr,
                   in.prefetched},
                  count) {
        if constexpr (holds_doubles) {
            std::memcpy(matrix_, in.matrix, sizeof matrix_);
        }
    }

    FRUSTA_INLINE void prefetch_after(std::size_t) const {} // The reader does.

    template <class Projecting>
    FRUSTA_INLINE Quad clip(Whole batch, const Projecting& projecting) const {
        if constexpr (holds_doubles) {
            Four<Doubles> p = reader_.read(batch);
            return {times_row(matrix_, p), times_row(matrix_ + 1, p), times_row(matrix_ + 2, p),
                    times_row(matrix_ + 3, p)};
        } else {
            return reader_.clip(batch, projecting);
        }
    }

private:
    static constexpr bool holds_doubles = std::is_same_v<Reader, DoubleReader>;

    FRUSTA_INLINE static const std::byte* never_null(const std::byte* indices) {
#if defined(__GNUC__)
        if (indices == nullptr) {
            __builtin_unreachable();
        }
#endif
        return indices;
    }

    Reader reader_;
    double matrix_[16] = {}; // A copy, which the compiler can see that no store changes.
};

} // namespace frusta::detail::FRUSTA_ISA
