// Layouts with no loop of their own go through arrays on the stack, a block at a time. Each stage
// is a tight loop for one layout, so their sizes add up where those of pairings would multiply.
#pragma once

#include "kernels/common/simd.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// Decodes `count` vertices to arrays that have room for at least `width`. Fewer than that are
/// padded with the last. Doubles are multiplied by their matrix, and z and w may then be null.
void load_block(const Vertices& in, std::size_t count, const OutputArrays& out);

/// Copies arrays to the outputs that are wanted. With no `flags`, those are left alone.
void write_block(const Arrays& in, const std::uint8_t* flags, std::size_t count,
                 const AnyOutputs& out);

FRUSTA_INLINE bool holds_doubles(Format format) {
    return format == Format::float64 || format == Format::survey32;
}

struct StageBlock {
    static constexpr std::size_t size = 256;

    alignas(cache_line) float floats[4][size];
    alignas(cache_line) std::uint8_t flags[size];

    FRUSTA_INLINE Arrays arrays() const { return {floats[0], floats[1], floats[2], floats[3]}; }

    FRUSTA_INLINE Vertices vertices() const {
        const auto array = [&](std::size_t i) {
            return reinterpret_cast<const std::byte*>(floats[i]);
        };
        return {{array(0), array(1), array(2)},
                sizeof(float),
                {},
                Format::float32,
                Layout::planar,
                nullptr,
                nullptr};
    }
};

/// Calls `body(in, count, out)` for each block of a job. None but a whole job is under `width`.
template <class Body>
FRUSTA_INLINE void for_each_stage_block(Vertices in, std::size_t count, AnyOutputs out, Body body) {
    constexpr std::size_t size = StageBlock::size;
    for (;;) {
        const std::size_t taken = count <= size ? count : (count < size + width ? size / 2 : size);
        body(in, taken, out);
        count -= taken;
        if (count == 0) {
            return;
        }
        if (in.indices.first != nullptr) {
            in.indices.first += taken * in.indices.width;
        } else {
            for (const std::byte*& component : in.components) {
                component += taken * in.stride;
            }
        }
        for (AnyOutput& output : out.floats) {
            output.first += taken * output.stride;
        }
        out.flags.first += taken * out.flags.stride;
    }
}

} // namespace frusta::detail::FRUSTA_ISA
