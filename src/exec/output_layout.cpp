#include "exec/output_layout.hpp"

namespace frusta::detail {
namespace {

AnyOutput advanced(const AnyOutput& output, std::size_t elements) {
    return {output.first + elements * output.stride, output.stride};
}

} // namespace

OutputLayout::OutputLayout(const Options& options, const ClipPoints& floats,
                           const Strided<std::uint8_t>& flags, Summarize summarize) noexcept
    : backend_(options.backend), arithmetic_(options.arithmetic),
      all_(outputs_of(output_of(floats.x), output_of(floats.y), output_of(floats.z),
                      output_of(floats.w), output_of(flags))) {
    all_.with_flags |= summarize == Summarize::always;
    all_.prefetched = gains_from_prefetching_outputs();
}

AnyOutputs OutputLayout::from(std::size_t first, bool streaming) const {
    const auto floats = [&](std::size_t i) { return advanced(all_.floats[i], first); };
    return {{floats(0), floats(1), floats(2), floats(3)},
            advanced(all_.flags, first),
            all_.form,
            all_.adjacent,
            all_.with_flags,
            streaming,
            all_.prefetched && !streaming};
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
    if (all_.form == OutputForm::packed) {
        return is_aligned(0, element);
    }
    // A skipped w is null, which is aligned.
    return all_.form == OutputForm::arrays && is_aligned(0, element) && is_aligned(1, element) &&
           is_aligned(2, element) && is_aligned(3, element);
}

} // namespace frusta::detail
