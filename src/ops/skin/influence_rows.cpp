#include "ops/skin/influence_rows.hpp"

#include "exec/input_checks.hpp"

#include <algorithm>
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

} // namespace

std::uint32_t largest_joint(const SkinKernels& kernels, const InfluenceRows& rows,
                            std::size_t count) noexcept {
    IntegerRows room;
    const std::size_t bytes = rows.joint_width * rows.per_vertex;
    return kernels.largest_joint(without_gaps(rows.joints, rows.joint_stride, bytes, count, room),
                                 rows.joint_width, count * rows.per_vertex);
}

void copy_joints(InfluenceRows& rows, std::size_t count, std::uint16_t* room) noexcept {
    if (rows.joint_width == 1) {
        IntegerRows narrow;
        const std::byte* from =
            without_gaps(rows.joints, rows.joint_stride, rows.per_vertex, count, narrow);
        std::copy_n(reinterpret_cast<const std::uint8_t*>(from), count * rows.per_vertex, room);
    } else {
        copy_rows(rows.joints, rows.joint_stride, 2 * rows.per_vertex, count, room);
    }
    rows.joints = reinterpret_cast<const std::byte*>(room);
    rows.joint_stride = 2 * rows.per_vertex;
    rows.joint_width = 2;
}

void copy_weights(const SkinKernels& kernels, InfluenceRows& rows, Format format, std::size_t count,
                  float* room) noexcept {
    const std::size_t width = component_size(format);
    const std::size_t bytes = width * rows.per_vertex;
    if (format == Format::float32) {
        copy_rows(rows.weights, rows.weight_stride, bytes, count, room);
    } else {
        IntegerRows narrow;
        kernels.widen_weights(without_gaps(rows.weights, rows.weight_stride, bytes, count, narrow),
                              width, count * rows.per_vertex, room);
    }
    rows.weights = reinterpret_cast<const std::byte*>(room);
    rows.weight_stride = rows.per_vertex * sizeof(float);
}

} // namespace frusta::detail
