#include "exec/write_stage.hpp"

#include "kernels/dispatch.hpp"

namespace frusta::detail {
namespace {

std::size_t count_adjacent(const ClipPoints& out) {
    const auto follows = [&](const Strided<float>& view, std::size_t place) {
        return view.data() == advance(out.x.data(), place * sizeof(float)) &&
               view.stride_bytes() == out.x.stride_bytes() &&
               view.stride_bytes() >= (place + 1) * sizeof(float);
    };
    if (!follows(out.y, 1) || !follows(out.z, 2)) {
        return 0;
    }
    return follows(out.w, 3) ? 4 : 3;
}

} // namespace

WriteStage::WriteStage(const Options& options, const ClipPoints& out) noexcept
    : kernels_(kernels_for<WriteKernels>(options)), adjacent_(count_adjacent(out)), x_(out.x),
      y_(out.y), z_(out.z), w_(out.w) {}

void WriteStage::flush(Range range, bool streaming) {
    if (adjacent_ == 0) {
        detail::flush(range, x_, y_, z_);
    } else {
        const OutputArrays block = at(range.first);
        auto* const first = reinterpret_cast<std::byte*>(element(x_.view(), range.first));
        kernels_.store_rows({block.x, block.y, block.z, block.w}, range.count,
                            {first, x_.view().stride_bytes(), adjacent_, streaming});
    }
    if (adjacent_ != 4) {
        w_.flush(range);
    }
}

std::size_t WriteStage::count_unaligned(Range range) const {
    const auto can_stream_from = [&](std::size_t i) {
        const auto aligned = [&](const StagedOutput<float>& output) {
            return reinterpret_cast<std::uintptr_t>(element(output.view(), i)) % cache_line == 0;
        };
        return aligned(x_) && (is_packed() || (is_direct() && aligned(y_) && aligned(z_) &&
                                               (!w_.view().wanted() || aligned(w_))));
    };
    for (std::size_t head = 0; head < std::min(floats_per_line, range.count); ++head) {
        if (can_stream_from(range.first + head)) {
            return head;
        }
    }
    return range.count;
}

} // namespace frusta::detail
