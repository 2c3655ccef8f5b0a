// Projection from any layout to any other.
#pragma once

#include "kernels/common/simd_any_readers.hpp"
#include "kernels/common/simd_any_writer.hpp"
#include "kernels/common/simd_project_loop.hpp"
#include "kernels/project/table.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// A job in any layout, and how far it has come.
struct AnyJob {
    const Projection& projection;
    const Vertices& in;
    std::size_t count;
    const AnyOutputs& out;
    bool with_flags;
    std::size_t done;
    FlagTally tally;
};

template <class Math, class Reader>
FRUSTA_KERNEL void project_rest(AnyJob& job) {
    Reader reader(job.in);
    AnyWriter writer(job.out, whole_batches_of(job.count, reader.slack()));
    Projecting<Math> projecting(job.projection, job.projection.shape);
    FlagTally tally = job.tally;
    const bool with_flags = job.with_flags;
    for_each_batch_of_any_layout(job.done, job.count, reader.slack(), [&](auto batch) {
        Quad clip = reader.clip(batch, projecting);
        writer.write(batch, projecting.to_screen(clip));
        if (with_flags) {
            Ints flags = projecting.flags_of(clip);
            writer.write_flags(batch, flags);
            tally.add(batch, flags);
        }
    });
    job.tally = tally;
}

/// Does the whole lines of a job with a usual pairing of layouts. The reader is the same, but is
/// told its layout as constants, which strips it of its branches.
template <class Math, class Writer, class Reader, Layout layout, std::size_t stride,
          std::size_t index_width = 0>
FRUSTA_KERNEL void project_usual(AnyJob& job) {
    const Vertices& in = job.in;
    const Format format = std::is_same_v<Reader, DoubleReader> ? Format::float64 : in.format;
    const IndexArray indices = {index_width != 0 ? in.indices.first : nullptr, index_width};
    // Copies, because the compiler must assume that the stores change the originals.
    double matrix[16] = {};
    if constexpr (std::is_same_v<Reader, DoubleReader>) {
        std::memcpy(matrix, in.matrix, sizeof matrix);
    }
    ScreenArrays out = as_arrays(job.out);
    if (index_width != 0 && indices.first == nullptr) {
        return; // Never, but now the compiler knows.
    }

    Reader reader({{in.components[0], in.components[1], in.components[2]},
                   stride,
                   indices,
                   format,
                   layout,
                   in.decoding,
                   matrix});
    job.done = whole_batches_of(job.count, reader.slack()) / floats_per_line * floats_per_line;
    Writer writer(out, job.done);
    Projecting<Math> projecting(job.projection, job.projection.shape);
    FlagTally tally;
    for_each_staggered(
        job.done, [&](Whole batch) { return reader.clip(batch, projecting); },
        [&](Whole batch, const Quad& clip) {
            writer.write(batch, projecting.to_screen(clip));
            if (out.flags != nullptr) [[unlikely]] {
                Ints flags = projecting.flags_of(clip);
                batch.store_bytes(out.flags, flags);
                tally.add(batch, flags);
            }
        });
    job.tally = tally;
}

template <class Math>
FRUSTA_INLINE void project_usual_to_arrays(AnyJob& job) {
    using Writer = StreamableWriter;
    const Vertices& in = job.in;
    const bool is_run = in.indices.first == nullptr;
    if (in.layout == Layout::planar) {
        if (in.format == Format::float32 && in.stride == 4 && !is_run && in.indices.width == 4) {
            project_usual<Math, Writer, FloatReader, Layout::planar, 4, 4>(job);
        }
    } else if (is_run && in.format == Format::float64 && in.stride == 24) {
        project_usual<Math, Writer, DoubleReader, Layout::interleaved, 24>(job);
    } else if (is_run && in.stride == 8) { // Only quantised vertices are so small.
        project_usual<Math, Writer, QuantizedReader, Layout::interleaved, 8>(job);
    } else if (is_run && in.stride == 6) {
        project_usual<Math, Writer, QuantizedReader, Layout::interleaved, 6>(job);
    }
}

template <class Math, class Writer>
FRUSTA_INLINE void project_usual_to_packed(AnyJob& job) {
    const Vertices& in = job.in;
    if (in.format != Format::float32 || in.indices.first != nullptr) {
        return;
    }
    if (in.layout == Layout::planar && in.stride == 4) {
        project_usual<Math, Writer, FloatReader, Layout::planar, 4>(job);
    } else if (in.layout == Layout::interleaved && in.stride == 16) {
        project_usual<Math, Writer, FloatReader, Layout::interleaved, 16>(job);
    } else if constexpr (std::is_same_v<Writer,
                                        PackedWriter<2>>) { // Triples have `project_packed`.
        if (in.layout == Layout::interleaved && in.stride == packed_stride) {
            project_usual<Math, Writer, FloatReader, Layout::interleaved, packed_stride>(job);
        }
    }
}

template <class Math>
FRUSTA_INLINE void project_if_usual(AnyJob& job) {
    const AnyOutput* floats = job.out.floats;
    const std::size_t adjacent = job.out.adjacent;
    const bool packed = floats[0].stride == adjacent * sizeof(float) && floats[3].stride <= 4;
    if (has_float_arrays(job.out)) {
        project_usual_to_arrays<Math>(job);
    } else if (packed && adjacent == 3) {
        project_usual_to_packed<Math, PackedWriter<3>>(job);
    } else if (packed && adjacent == 2 && floats[2].first == nullptr) {
        project_usual_to_packed<Math, PackedWriter<2>>(job);
    }
}

template <class Math>
FRUSTA_KERNEL Summary project_any(const Projection& projection, const Vertices& in,
                                  std::size_t count, const AnyOutputs& out, Summarize summarize) {
    const bool with_flags = out.flags.first != nullptr || summarize == Summarize::always;
    AnyJob job = {projection, in, count, out, with_flags, 0, {}};
    if constexpr (std::is_same_v<Math, Fused>) { // Only the default arithmetic is worth their size.
        if (!with_flags || out.flags.stride == 1) {
            project_if_usual<Math>(job);
        }
    }
    if (job.done != count) {
        with_reader_for(in.format, [&]<class Reader>() { project_rest<Math, Reader>(job); });
    }
    return with_flags ? job.tally.summary() : Summary{0xFF, 0};
}

} // namespace frusta::detail::FRUSTA_ISA
