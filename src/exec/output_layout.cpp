#include "exec/output_layout.hpp"

#include "kernels/cpu.hpp"
#include "kernels/dispatch.hpp"

namespace frusta::detail {
namespace {

std::size_t count_adjacent(const ClipPoints& out) {
    const auto follows = [&](const Strided<float>& view, std::size_t place) {
        return view.data() == advance(out.x.data(), place * sizeof(float)) &&
               view.stride_bytes() == out.x.stride_bytes() &&
               view.stride_bytes() >= (place + 1) * sizeof(float);
    };
    if (!follows(out.y, 1)) {
        return 0;
    }
    return follows(out.z, 2) ? (follows(out.w, 3) ? 4 : 3) : 2;
}

template <class T>
AnyOutput output_of(const Strided<T>& view) {
    return {reinterpret_cast<std::byte*>(view.data()), view.stride_bytes()};
}

AnyOutput advanced(const AnyOutput& output, std::size_t elements) {
    return {output.first + elements * output.stride, output.stride};
}

} // namespace

OutputLayout::OutputLayout(const Options& options, const ClipPoints& floats,
                           const Strided<std::uint8_t>& flags) noexcept
    : kernels_(kernels_for<WriteKernels>(options)), all_{{output_of(floats.x), output_of(floats.y),
                                                          output_of(floats.z), output_of(floats.w)},
                                                         output_of(flags),
                                                         count_adjacent(floats),
                                                         false,
                                                         gains_from_prefetching_outputs()} {}

AnyOutputs OutputLayout::from(std::size_t first, bool streaming) const {
    const auto floats = [&](std::size_t i) { return advanced(all_.floats[i], first); };
    return {{floats(0), floats(1), floats(2), floats(3)},
            advanced(all_.flags, first),
            all_.adjacent,
            streaming,
            all_.prefetched};
}

ScreenArrays OutputLayout::arrays_from(std::size_t first, bool streaming) const {
    const auto floats = [&](std::size_t i) {
        return reinterpret_cast<float*>(advanced(all_.floats[i], first).first);
    };
    return {floats(0),
            floats(1),
            floats(2),
            floats(3),
            reinterpret_cast<std::uint8_t*>(advanced(all_.flags, first).first),
            streaming};
}

bool OutputLayout::has_arrays_from(std::size_t component) const {
    return all_.flags.stride <= 1 &&
           std::all_of(all_.floats + component, all_.floats + 4,
                       [](const AnyOutput& output) { return output.stride <= sizeof(float); });
}

bool OutputLayout::is_aligned(std::size_t component, std::size_t element) const {
    return reinterpret_cast<std::uintptr_t>(advanced(all_.floats[component], element).first) %
               cache_line ==
           0;
}

std::size_t OutputLayout::count_unaligned(Range range) const {
    for (std::size_t head = 0; head < std::min(floats_per_line, range.count); ++head) {
        if (is_aligned(0, range.first + head)) {
            return head;
        }
    }
    return 0;
}

bool OutputLayout::can_stream_from(std::size_t element) const {
    if (all_.adjacent != 0) {
        return all_.floats[0].stride == all_.adjacent * sizeof(float) && is_aligned(0, element);
    }
    const auto streams = [&](std::size_t i) {
        return all_.floats[i].stride == sizeof(float) && is_aligned(i, element);
    };
    return streams(0) && streams(1) && streams(2) && (streams(3) || !is_wanted(3));
}

} // namespace frusta::detail
