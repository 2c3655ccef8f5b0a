// The writer for outputs in any layout. Like the readers in simd_any_readers.hpp, it asks about the
// layout again for every batch.
#pragma once

#include "kernels/common/simd_writers.hpp"

namespace frusta::detail::FRUSTA_ISA {

class AnyWriter {
public:
    FRUSTA_INLINE AnyWriter(const AnyOutputs& out, std::size_t whole)
        : arrays_(as_arrays(out), whole), out_(out) {}

    template <class Batch>
    FRUSTA_INLINE void write(Batch batch, const Quad& values) {
        if (out_.form == OutputForm::arrays) {
            arrays_.write(batch, values);
            return;
        }
        if (out_.form == OutputForm::apart) {
            write_one(batch, 0, values.x);
            write_one(batch, 1, values.y);
        } else {
            write_adjacent(batch, values);
        }
        if (out_.adjacent < 3) {
            write_one(batch, 2, values.z);
        }
        if (out_.adjacent < 4) {
            write_one(batch, 3, values.w);
        }
    }

    template <class Batch>
    FRUSTA_INLINE void write_flags(Batch batch, Ints flags) const {
        if (out_.flags.stride == 1) {
            batch.store_bytes(reinterpret_cast<std::uint8_t*>(out_.flags.first), flags);
        } else if (out_.flags.first != nullptr) {
            scatter<1>(batch, out_.flags, flags);
        }
    }

private:
    FRUSTA_INLINE float* array(std::size_t component) const {
        return reinterpret_cast<float*>(out_.floats[component].first);
    }

    template <class Batch>
    FRUSTA_INLINE void write_adjacent(Batch batch, const Quad& values) const {
        const AnyOutput& x = out_.floats[0];
        if (Batch::whole && out_.form == OutputForm::packed) {
            if (out_.adjacent == 3) {
                write_packed<3>(batch, array(0), values, out_.streaming);
            } else if (out_.adjacent == 4) {
                write_packed<4>(batch, array(0), values, out_.streaming);
            } else {
                write_packed<2>(batch, array(0), values, out_.streaming);
            }
            return;
        }
        if (Batch::whole && out_.prefetched) {
            prefetch_rows(x.first + batch.first * x.stride, x.stride);
        }
        if (out_.adjacent == 3) {
            write_rows<12>(batch, x.first, x.stride, values);
        } else if (out_.adjacent == 4) {
            write_rows<16>(batch, x.first, x.stride, values);
        } else {
            write_rows<8>(batch, x.first, x.stride, values);
        }
    }

    template <class Batch>
    FRUSTA_INLINE void write_one(Batch batch, std::size_t component, Floats values) const {
        const AnyOutput& out = out_.floats[component];
        if (out.stride == sizeof(float)) {
            batch.store(array(component), values);
        } else if (out.first != nullptr) {
            scatter<4>(batch, out, as_ints(values));
        }
    }

    /// The low `bytes` of each lane.
    template <std::size_t bytes, class Batch>
    FRUSTA_INLINE static void scatter(Batch batch, const AnyOutput& out, Ints values) {
        alignas(cache_line) std::int32_t lanes[width];
        values.store_aligned(lanes);
        std::byte* to = out.first + batch.first * out.stride;
        for (std::size_t lane = 0; lane < batch.count; ++lane) {
            std::memcpy(to + lane * out.stride, lanes + lane, bytes);
        }
    }

    StreamableWriter arrays_;
    AnyOutputs out_;
};

} // namespace frusta::detail::FRUSTA_ISA
