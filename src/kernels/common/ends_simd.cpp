#include "kernels/common/simd_any_writer.hpp"
#include "kernels/common/simd_ends.hpp"

namespace frusta::detail::FRUSTA_ISA {

FRUSTA_KERNEL Quad read_last_floats(const Vertices& in, Partial batch) {
    return in.format == Format::float32 ? FloatReader(in).read(batch)
                                        : QuantizedReader(in).read(batch);
}

FRUSTA_KERNEL Four<Doubles> read_last_doubles(const Vertices& in, Partial batch) {
    return DoubleReader(in).read(batch);
}

FRUSTA_KERNEL void write_last(const AnyOutputs& out, Partial batch, const Quad& values) {
    AnyWriter(out, 0).write(batch, values);
}

FRUSTA_KERNEL void write_last_flags(const AnyOutputs& out, Partial batch, const Ints& flags) {
    AnyWriter(out, 0).write_flags(batch, flags);
}

} // namespace frusta::detail::FRUSTA_ISA
