// The writer for outputs in any layout, which asks about the layout again for every batch.
#pragma once

#include "kernels/common/simd_writers.hpp"

namespace frusta::detail::FRUSTA_ISA {

class AnyWriter {
public:
    FRUSTA_INLINE explicit AnyWriter(const AnyOutputs& out)
        : out_(out), arrays_(as_arrays(out), 0), lead_(lead_of(out)),
          has_more_(
              lead_ == Lead::none ||
              (lead_ != Lead::arrays && ((out.adjacent < 3 && out.floats[2].first != nullptr) ||
                                         (out.adjacent < 4 && out.floats[3].first != nullptr)))) {}

    FRUSTA_INLINE void write(Whole batch, const Quad& values) const {
        switch (lead_) {
        case Lead::arrays:
            return arrays_.write(batch, values);
        case Lead::pairs:
            packed<2>(batch, values);
            break;
        case Lead::spaced_pairs:
            spaced<2>(batch, values);
            break;
        case Lead::triples:
            packed<3>(batch, values);
            break;
        case Lead::spaced_triples:
            spaced<3>(batch, values);
            break;
        case Lead::quadruples:
            packed<4>(batch, values);
            break;
        case Lead::spaced_quadruples:
            spaced<4>(batch, values);
            break;
        case Lead::none:
            write_one(batch, 0, values.x);
            write_one(batch, 1, values.y);
            break;
        }
        if (has_more_) [[unlikely]] {
            if (out_.adjacent < 3) {
                write_one(batch, 2, values.z);
            }
            write_one(batch, 3, values.w);
        }
    }

    FRUSTA_INLINE void write_flags(Whole batch, Ints flags) const {
        if (out_.flags.stride == 1) {
            batch.store_bytes(reinterpret_cast<std::uint8_t*>(out_.flags.first), flags);
        } else if (out_.flags.first != nullptr) {
            scatter<1>(batch, out_.flags, flags);
        }
    }

private:
    /// What is written in one go. Any other float is then written by itself.
    enum class Lead : std::uint8_t {
        arrays,
        none,
        pairs,
        triples,
        quadruples,
        spaced_pairs,
        spaced_triples,
        spaced_quadruples,
    };

    FRUSTA_INLINE static Lead lead_of(const AnyOutputs& out) {
        if (out.adjacent == 0) {
            return out.form == OutputForm::arrays ? Lead::arrays : Lead::none;
        }
        const Lead first = out.form == OutputForm::packed ? Lead::pairs : Lead::spaced_pairs;
        return static_cast<Lead>(static_cast<int>(first) + out.adjacent - 2);
    }

    FRUSTA_INLINE float* array(std::size_t component) const {
        return reinterpret_cast<float*>(out_.floats[component].first);
    }

    template <std::size_t components>
    FRUSTA_INLINE void packed(Whole batch, const Quad& values) const {
        if (out_.prefetched) {
            prefetch_output<4 * components>(array(0), batch.first);
        }
        write_packed<components>(batch, array(0), values, false);
    }

    template <std::size_t components>
    FRUSTA_INLINE void spaced(Whole batch, const Quad& values) const {
        const AnyOutput& x = out_.floats[0];
        if (out_.prefetched) {
            prefetch_rows(x.first + batch.first * x.stride, x.stride);
        }
        write_rows<4 * components>(batch, x.first, x.stride, values);
    }

    FRUSTA_INLINE void write_one(Whole batch, std::size_t component, Floats values) const {
        const AnyOutput& out = out_.floats[component];
        if (out.stride == sizeof(float)) {
            batch.store(array(component), values);
        } else if (out.first != nullptr) {
            scatter<4>(batch, out, as_ints(values));
        }
    }

    /// The low `bytes` of each lane.
    template <std::size_t bytes>
    FRUSTA_INLINE static void scatter(Whole batch, const AnyOutput& out, Ints values) {
        alignas(cache_line) std::int32_t lanes[width];
        values.store_aligned(lanes);
        std::byte* to = out.first + batch.first * out.stride;
        for (std::size_t lane = 0; lane < width; ++lane) {
            std::memcpy(to + lane * out.stride, lanes + lane, bytes);
        }
    }

    const AnyOutputs& out_;
    PlanarWriter arrays_;
    Lead lead_;
    bool has_more_;
};

} // namespace frusta::detail::FRUSTA_ISA
