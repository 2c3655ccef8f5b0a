// The writer for outputs in any layout, which asks about the layout again for every batch.
#pragma once

#include "kernels/common/simd_writers.hpp"

namespace frusta::detail::FRUSTA_ISA {

class AnyWriter {
public:
    FRUSTA_INLINE AnyWriter(const AnyOutputs& out, std::size_t count)
        : out_(out), arrays_(as_arrays(out), count), streamed_(streamed_of(out.streaming, count)),
          lead_(lead_of(out)), has_more_(lead_ == Lead::none ||
                                         (lead_ != Lead::arrays &&
                                          ((out.adjacent < 3 && out.floats[2].first != nullptr) ||
                                           (out.adjacent < 4 && out.floats[3].first != nullptr)))) {
    }

    template <class Batch>
    FRUSTA_INLINE void write(Batch batch, const Quad& values) {
        switch (lead_) {
        case Lead::arrays:
            return arrays_.write(batch, values);
        case Lead::pairs:
            if constexpr (Batch::whole) {
                packed<2>(batch, values);
                break;
            }
            [[fallthrough]];
        case Lead::spaced_pairs:
            spaced<2>(batch, values);
            break;
        case Lead::triples:
            if constexpr (Batch::whole) {
                packed<3>(batch, values);
                break;
            }
            [[fallthrough]];
        case Lead::spaced_triples:
            spaced<3>(batch, values);
            break;
        case Lead::quadruples:
            if constexpr (Batch::whole) {
                packed<4>(batch, values);
                break;
            }
            [[fallthrough]];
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

    template <class Batch>
    FRUSTA_INLINE void write_flags(Batch batch, Ints flags) const {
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

    template <std::size_t components, class Batch>
    FRUSTA_INLINE void packed(Batch batch, const Quad& values) const {
        if (out_.prefetched) {
            prefetch_output<4 * components>(array(0), batch.first);
        }
        write_packed<components>(batch, array(0), values, batch.first + width <= streamed_);
    }

    template <std::size_t components, class Batch>
    FRUSTA_INLINE void spaced(Batch batch, const Quad& values) const {
        const AnyOutput& x = out_.floats[0];
        if (Batch::whole && out_.prefetched) {
            prefetch_rows(x.first + batch.first * x.stride, x.stride);
        }
        write_rows<4 * components>(batch, x.first, x.stride, values);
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

    const AnyOutputs& out_;
    StreamableWriter arrays_;
    std::size_t streamed_;
    Lead lead_;
    bool has_more_;
};

} // namespace frusta::detail::FRUSTA_ISA
