#include "ops/skin/influence_rows.hpp"

#include "exec/input_checks.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace frusta::detail {
namespace {

/// Copies `count` rows of `bytes` each to `room`, with no gaps.
void copy_rows(const std::byte* first, std::size_t stride, std::size_t bytes, std::size_t count,
               void* room) {
    const auto copy = [&](auto size) {
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(static_cast<std::byte*>(room) + i * size, first + i * stride, size);
        }
    };
    // A size known when compiling makes each copy one move.
    if (stride == bytes) {
        std::memcpy(room, first, count * bytes);
    } else if (bytes == 4) {
        copy(std::integral_constant<std::size_t, 4>());
    } else if (bytes == 8) {
        copy(std::integral_constant<std::size_t, 8>());
    } else {
        copy(bytes);
    }
}

/// Room for one block of integer joints or weights.
using IntegerRows = std::byte[2 * most_influences];

/// The same rows where they lie if they have no gaps, or else in `room`.
const std::byte* without_gaps(const std::byte* first, std::size_t stride, std::size_t bytes,
                              std::size_t count, IntegerRows& room) {
    if (stride == bytes) {
        return first;
    }
    copy_rows(first, stride, bytes, count, room);
    return room;
}

float sum_of(std::span<const float> first, std::span<const float> second) {
    float sum = 0;
    for (const auto& weights : {first, second}) {
        for (const float weight : weights) {
            sum += weight;
        }
    }
    return sum;
}

} // namespace

InfluenceBlock::InfluenceBlock(const SkinKernels& kernels, const InfluenceBuffer& influences,
                               Range block) noexcept
    : kernels_(kernels), influences_(influences),
      count_(block.count), sets_{rows_from(influences.sets[0], block.first),
                                 rows_from(influences.sets[1], block.first)} {}

void InfluenceBlock::copy_stored_weights(std::size_t set) {
    InfluenceRows& rows = sets_[set];
    float* room = weights_ + start_of(set);
    const std::size_t width = component_size(influences_.sets[set].weights.format);
    const std::size_t bytes = width * rows.weighted;
    if (width != sizeof(float)) {
        IntegerRows narrow;
        kernels_.widen_weights(
            without_gaps(rows.weights, rows.weight_stride, bytes, count_, narrow), width,
            count_ * rows.weighted, room);
    } else if (bytes != 0) {
        copy_rows(rows.weights, rows.weight_stride, bytes, count_, room);
    }
    rows.weights = reinterpret_cast<const std::byte*>(room);
    rows.weight_stride = rows.weighted * sizeof(float);
}

void InfluenceBlock::widen_weights() noexcept {
    for (std::size_t set = 0; set < influences_.set_count; ++set) {
        if (influences_.sets[set].weights.format != Format::float32) {
            copy_stored_weights(set);
        }
    }
}

void InfluenceBlock::copy_weights() noexcept {
    for (std::size_t set = 0; set < influences_.set_count; ++set) {
        copy_stored_weights(set);
        InfluenceRows& rows = sets_[set];
        const std::size_t stored = rows.weighted;
        const std::size_t earlier = set * sets_[0].per_vertex;
        // From the last vertex back, each row moves up to make room for its implied weight.
        for (std::size_t i = stored == rows.per_vertex ? 0 : count_; i-- != 0;) {
            float* row = weights_ + start_of(set) + i * rows.per_vertex;
            std::memmove(row, row - i, stored * sizeof(float));
            row[stored] = 1 - sum_of({weights_ + i * earlier, earlier}, {row, stored});
        }
        rows.weighted = rows.per_vertex;
        rows.weight_stride = rows.per_vertex * sizeof(float);
    }
}

std::span<std::uint16_t> InfluenceBlock::copy_joints() noexcept {
    for (std::size_t set = 0; set < influences_.set_count; ++set) {
        InfluenceRows& rows = sets_[set];
        std::uint16_t* room = joints_ + start_of(set);
        if (rows.joint_width == 1) {
            IntegerRows narrow;
            const std::byte* from =
                without_gaps(rows.joints, rows.joint_stride, rows.per_vertex, count_, narrow);
            std::copy_n(reinterpret_cast<const std::uint8_t*>(from), count_ * rows.per_vertex,
                        room);
        } else {
            copy_rows(rows.joints, rows.joint_stride, 2 * rows.per_vertex, count_, room);
        }
        rows.joints = reinterpret_cast<const std::byte*>(room);
        rows.joint_stride = 2 * rows.per_vertex;
        rows.joint_width = 2;
    }
    return {joints_, count_ * influences_each(influences_)};
}

bool InfluenceBlock::moderate_weights() noexcept {
    bool any = false;
    for (std::size_t i = 0; i < count_; ++i) {
        const auto row = [&](std::size_t set) {
            const std::size_t each = sets_[set].per_vertex;
            return std::span(weights_ + start_of(set) + i * each, each);
        };
        const float sum = sum_of(row(0), row(1));
        if (std::bit_cast<std::uint32_t>(sum) - moderate_sums.least < moderate_sums.count) {
            continue;
        }
        any = true;
        for (const auto& weights : {row(0), row(1)}) {
            for (float& weight : weights) {
                weight = sum == 0 ? 0 : weight / sum;
            }
        }
        if (sum == 0) {
            row(0)[0] = 1;
        }
    }
    return any;
}

void InfluenceBlock::find_unused(bool (&unused)[most_influences]) const noexcept {
    const std::size_t all = count_ * influences_each(influences_);
    std::transform(weights_, weights_ + all, unused, [](float weight) { return weight == 0; });
    const std::size_t last = influences_.set_count - 1;
    if (influences_.sets[last].last == LastWeight::implied) {
        const std::size_t each = sets_[last].per_vertex;
        for (std::size_t i = start_of(last) + each - 1; i < all; i += each) {
            unused[i] = std::abs(weights_[i]) <= 0x1p-19f;
        }
    }
}

} // namespace frusta::detail
