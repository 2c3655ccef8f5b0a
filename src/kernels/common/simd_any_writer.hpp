// The writer for outputs in any layout. Like the readers in simd_any_readers.hpp, it asks about the
// layout again for every batch.
#pragma once

#include "kernels/common/simd_writers.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// Whether x, y and z are contiguous, and w is too or is skipped.
FRUSTA_INLINE bool has_float_arrays(const AnyOutputs& out) {
    const AnyOutput* floats = out.floats;
    return floats[0].stride == 4 && floats[1].stride == 4 && floats[2].stride == 4 &&
           floats[3].stride <= 4;
}

FRUSTA_INLINE ScreenArrays as_arrays(const AnyOutputs& out) {
    const auto array = [&](std::size_t i) { return reinterpret_cast<float*>(out.floats[i].first); };
    auto* flags = reinterpret_cast<std::uint8_t*>(out.flags.first);
    return {array(0), array(1), array(2), array(3), flags, out.streaming};
}

class AnyWriter {
public:
    FRUSTA_INLINE AnyWriter(const AnyOutputs& out, std::size_t whole)
        : arrays_(as_arrays(out), whole), out_(out), form_(form_of(out)) {}

    FRUSTA_INLINE void write(Whole batch, const Quad& values) { write_inline(batch, values); }
    FRUSTA_INLINE void write(Partial batch, const Quad& values) { write_rest(out_, batch, values); }

    template <class Batch>
    FRUSTA_INLINE void write_flags(Batch batch, Ints flags) const {
        if (out_.flags.stride == 1) {
            batch.store_bytes(reinterpret_cast<std::uint8_t*>(out_.flags.first), flags);
        } else if (out_.flags.first != nullptr) {
            scatter<1>(batch, out_.flags, flags);
        }
    }

private:
    enum class Form : std::uint8_t {
        arrays,
        packed, ///< The adjacent floats leave no gaps.
        rows,   ///< They do.
        apart,
    };

    /// Not inlined, so that all loops share the long code for the end of a run.
    FRUSTA_KERNEL static void write_rest(AnyOutputs out, Partial batch, Quad values) {
        AnyWriter(out, 0).write_inline(batch, values);
    }

    template <class Batch>
    FRUSTA_INLINE void write_inline(Batch batch, const Quad& values) {
        if (form_ == Form::arrays) {
            arrays_.write(batch, values);
            return;
        }
        if (form_ == Form::apart) {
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

    FRUSTA_INLINE static Form form_of(const AnyOutputs& out) {
        if (out.adjacent != 0) {
            return out.floats[0].stride == out.adjacent * sizeof(float) ? Form::packed : Form::rows;
        }
        return has_float_arrays(out) ? Form::arrays : Form::apart;
    }

    FRUSTA_INLINE float* array(std::size_t component) const {
        return reinterpret_cast<float*>(out_.floats[component].first);
    }

    template <class Batch>
    FRUSTA_INLINE void write_adjacent(Batch batch, const Quad& values) const {
        const AnyOutput& x = out_.floats[0];
        if (Batch::whole && form_ == Form::packed) {
            if (out_.adjacent == 3) {
                write_packed<3>(batch, array(0), values, out_.streaming);
            } else if (out_.adjacent == 4) {
                write_packed<4>(batch, array(0), values, out_.streaming);
            } else {
                write_packed<2>(batch, array(0), values, out_.streaming);
            }
            return;
        }
        if (out_.prefetched) {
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
    Form form_;
};

} // namespace frusta::detail::FRUSTA_ISA
