// Ways to get a batch of results out of registers.
#pragma once

#include "kernels/common/simd_readers.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// Writes `bytes` of each lane's row, and nothing between rows.
template <std::size_t bytes, class Batch>
FRUSTA_INLINE void write_rows(Batch batch, std::byte* first, std::size_t stride,
                              const Quad& values) {
    std::byte spare[16];
    Isa::store_rows<bytes>(values, [&](std::size_t lane) {
        return lane < batch.count ? first + (batch.first + lane) * stride : spare;
    });
}

/// The first 2, 3 or 4 components of each lane, with no gaps.
template <std::size_t components, class Batch>
FRUSTA_INLINE void write_packed(Batch batch, float* first, const Quad& values, bool streaming) {
    float* to = first + components * batch.first;
    const auto put = [&](Floats part) {
        streaming ? Isa::stream(to, part) : part.store_unaligned(to);
        to += width;
    };
    if constexpr (!Batch::whole) {
        write_rows<4 * components>(batch, reinterpret_cast<std::byte*>(first), 4 * components,
                                   values);
    } else if constexpr (components == 3) {
        Isa::store_packed(to, values, streaming);
    } else {
        components == 4 ? Isa::pack_quads(values, put) : Isa::pack_pairs(values, put);
    }
}

template <class Batch>
FRUSTA_INLINE void write_arrays(Batch batch, const OutputArrays& out, const Quad& values) {
    batch.store(out.x, values.x);
    batch.store(out.y, values.y);
    batch.store(out.z, values.z);
    if (out.w != nullptr) {
        batch.store(out.w, values.w);
    }
}

FRUSTA_INLINE ScreenArrays as_arrays(const AnyOutputs& out) {
    const auto array = [&](std::size_t i) { return reinterpret_cast<float*>(out.floats[i].first); };
    auto* flags = reinterpret_cast<std::uint8_t*>(out.flags.first);
    return {array(0), array(1), array(2), array(3), flags, out.streaming, out.prefetched};
}

FRUSTA_INLINE ScreenArrays as_arrays(const ScreenArrays& out) {
    return out;
}

/// Asks for the lines that a later batch will write, whose elements are `bytes` long. A store that
/// straddles two lines would otherwise wait for each in turn.
template <std::size_t bytes = sizeof(float)>
FRUSTA_INLINE void prefetch_output(const float* array, std::size_t element) {
    constexpr std::size_t distance = 512;
    FRUSTA_UNROLL
    for (std::size_t offset = 0; offset < width * bytes; offset += cache_line) {
        prefetch(array, element * bytes + distance + offset);
    }
}

// A writer is made from its arrays and their length. It then takes its batches in order.

class PlanarWriter {
public:
    static constexpr bool streams = false;

    FRUSTA_INLINE PlanarWriter(const ScreenArrays& out, std::size_t)
        : out_{out.x, out.y, out.depth, out.inv_w}, prefetched_(out.prefetched),
          has_more_(out.prefetched || out.inv_w != nullptr) {}

    template <class Batch>
    FRUSTA_INLINE void write(Batch batch, const Quad& values) const {
        write_arrays(batch, {out_.x, out_.y, out_.z, nullptr}, values);
        if (has_more_) [[unlikely]] { // One branch, which the plainest job does not take.
            if (out_.w != nullptr) {
                batch.store(out_.w, values.w);
            }
            if (Batch::whole && prefetched_) {
                prefetch_output(out_.x, batch.first);
                prefetch_output(out_.y, batch.first);
                prefetch_output(out_.z, batch.first);
                prefetch_output(out_.w != nullptr ? out_.w : out_.z, batch.first);
            }
        }
    }

    FRUSTA_INLINE const OutputArrays& arrays() const { return out_; }

private:
    OutputArrays out_;
    bool prefetched_;
    bool has_more_;
};

/// How many of `count` elements can stream: those of the whole lines.
FRUSTA_INLINE std::size_t streamed_of(bool streaming, std::size_t count) {
    return streaming ? count / floats_per_line * floats_per_line : 0;
}

/// For the loops that also serve jobs larger than the cache. It gathers a whole line of each array
/// before it streams any: with several lines half written, Intel's CPUs take a third longer.
class StreamableWriter {
public:
    static constexpr bool streams = true;

    FRUSTA_INLINE StreamableWriter(const ScreenArrays& out, std::size_t count)
        : plain_(out, count), streamed_(streamed_of(out.streaming, count)) {}

    template <class Batch>
    FRUSTA_INLINE void write(Batch batch, const Quad& screen) {
        if (!Batch::whole || batch.first + width > streamed_) {
            plain_.write(batch, screen);
            return;
        }
        const std::size_t place = batch.first / width % batches_in_line;
        if (place != batches_in_line - 1) {
            waiting_[place] = screen;
            return;
        }
        const auto stream_line = [&](float* array, Floats Quad::*component) {
            float* to = array + batch.first - place * width;
            FRUSTA_UNROLL
            for (std::size_t i = 0; i != batches_in_line - 1; ++i, to += width) {
                Isa::stream(to, waiting_[i].*component);
            }
            Isa::stream(to, screen.*component);
        };
        const OutputArrays& out = plain_.arrays();
        stream_line(out.x, &Quad::x);
        stream_line(out.y, &Quad::y);
        stream_line(out.z, &Quad::z);
        if (out.w != nullptr) {
            stream_line(out.w, &Quad::w);
        }
    }

private:
    static constexpr std::size_t batches_in_line = floats_per_line / width;

    PlanarWriter plain_;
    std::size_t streamed_;
    Quad waiting_[batches_in_line] = {};
};

/// Packed pairs or triples at `out.x`, and `inv_w` in an array of its own.
template <std::size_t components>
class PackedWriter {
public:
    static constexpr bool streams = true;

    FRUSTA_INLINE PackedWriter(const ScreenArrays& out, std::size_t count)
        : out_(out), streamed_(streamed_of(out.streaming, count)) {}

    template <class Batch>
    FRUSTA_INLINE void write(Batch batch, const Quad& values) const {
        if (Batch::whole && out_.prefetched) {
            prefetch_output<4 * components>(out_.x, batch.first);
        }
        write_packed<components>(batch, out_.x, values, batch.first + width <= streamed_);
        if (out_.inv_w != nullptr) {
            batch.store(out_.inv_w, values.w);
        }
    }

private:
    ScreenArrays out_;
    std::size_t streamed_;
};

} // namespace frusta::detail::FRUSTA_ISA
