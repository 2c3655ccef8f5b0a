#include "ops/skin/skin_stage.hpp"

#include "exec/input_checks.hpp"
#include "kernels/common/reference_memory.hpp"
#include "kernels/dispatch.hpp"

namespace frusta::detail {
namespace {

const std::byte* row_of(const InfluenceAttribute& attribute, std::size_t vertex) {
    return static_cast<const std::byte*>(attribute.first) + vertex * attribute.stride_bytes;
}

std::span<const InfluenceSet> sets_of(const InfluenceBuffer& influences) {
    return {influences.sets, influences.set_count};
}

/// Room for one block of integer joints or weights.
using IntegerRows = std::byte[BlendedBlock::size * Influences::max_per_vertex * 2];

/// `count` rows of `bytes` each, with no gaps: where they lie, or else in `room`.
const std::byte* without_gaps(const std::byte* first, std::size_t stride, std::size_t bytes,
                              std::size_t count, IntegerRows& room) {
    if (stride == bytes) {
        return first;
    }
    const auto copy = [&](auto size) {
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(room + i * size, first + i * stride, size);
        }
    };
    // A size known when compiling makes each copy one move.
    if (bytes == 4) {
        copy(std::integral_constant<std::size_t, 4>());
    } else if (bytes == 8) {
        copy(std::integral_constant<std::size_t, 8>());
    } else {
        copy(bytes);
    }
    return room;
}

Error check_layout(const InfluenceSet& set, std::size_t vertices) {
    const Format joints = set.joints.format;
    const Format weights = set.weights.format;
    FRUSTA_CHECK(
        unless(set.per_vertex >= 1 && set.per_vertex <= Influences::max_per_vertex,
               Error::invalid_influence_count),
        check_enums(joints, weights),
        unless(joints == Format::uint8 || joints == Format::uint16, Error::unsupported_format),
        unless(weights == Format::float32 || weights == Format::unorm8 ||
                   weights == Format::unorm16,
               Error::unsupported_format));
    const auto check = [&](const InfluenceAttribute& attribute) {
        return check_extent(attribute.first, vertices, attribute.stride_bytes,
                            set.per_vertex * component_size(attribute.format));
    };
    return first_error(check(set.joints), check(set.weights));
}

Error check_joints(const SkinKernels& kernels, const InfluenceSet& set, std::size_t vertices,
                   std::size_t joints) {
    const std::size_t width = component_size(set.joints.format);
    const std::size_t bytes = width * set.per_vertex;
    const std::size_t stride = set.joints.stride_bytes;
    bool known = true;
    for_each_piece({0, vertices}, stride == bytes ? vertices : BlendedBlock::size, [&](Range part) {
        IntegerRows room;
        const std::byte* rows =
            without_gaps(row_of(set.joints, part.first), stride, bytes, part.count, room);
        known = known && kernels.largest_joint(rows, width, part.count * set.per_vertex) < joints;
    });
    return unless(known, Error::index_out_of_range);
}

std::size_t influences_each(const InfluenceBuffer& influences) {
    return influences.sets[0].per_vertex + influences.sets[1].per_vertex;
}

} // namespace

Error check_skin(const Options& options, const Skin& skin) noexcept {
    const InfluenceBuffer& influences = skin.influences.internal_buffer();
    FRUSTA_CHECK(influences.fault, check_matrices(skin.joints));
    for (const InfluenceSet& set : sets_of(influences)) {
        FRUSTA_CHECK(check_layout(set, influences.vertices));
    }
    FRUSTA_CHECK(unless(influences_each(influences) <= Influences::max_per_vertex,
                        Error::invalid_influence_count));
    for (const InfluenceSet& set : sets_of(influences)) {
        FRUSTA_CHECK(check_joints(kernels_for<SkinKernels>(options), set, influences.vertices,
                                  skin.joints.size()));
    }
    return Error::none;
}

SkinStage::SkinStage(const SkinKernels& kernels, const Skin& skin, std::size_t vertices) noexcept
    : kernels_(kernels), influences_(skin.influences.internal_buffer()),
      joints_(array_of(skin.joints)), joint_count_(skin.joints.size()) {
    const std::size_t joints = joint_count_;
    const std::size_t each = std::max<std::size_t>(influences_each(influences_), 1);
    const bool usable =
        joints_.rows == 4 && !joints_.row_major && joints_.stride == joint_matrix_bytes;
    // A matrix that straddles two cache lines takes twice the loads, which a copy soon repays.
    const bool aligned = reinterpret_cast<std::uintptr_t>(joints_.first) % cache_line == 0;
    const bool fits = joints <= most_copied;
    if (usable && (aligned || !fits || vertices < 8 * joints)) {
        palette_ = Palette::borrowed;
    } else if (fits && joints / each <= vertices) {
        palette_ = Palette::copied;
        for (std::size_t joint = 0; joint < joints; ++joint) {
            copy_matrix(joint, joint);
        }
    } else {
        palette_ = Palette::gathered;
        block_size_ = std::min(block_size_, most_copied / each / 16 * 16);
    }
}

bool SkinStage::is_direct() const {
    return palette_ != Palette::gathered &&
           std::ranges::all_of(sets_of(influences_), [](const InfluenceSet& set) {
               return set.weights.format == Format::float32;
           });
}

bool SkinStage::is_packed() const {
    const auto& [joints, weights, per_vertex] = influences_.sets[0];
    const bool packed_joints = joints.stride_bytes == 4 * component_size(joints.format) &&
                               joint_count_ <= SkinKernels::most_packed_joints;
    return influences_.set_count == 1 && per_vertex == 4 &&
           (palette_ == Palette::gathered || packed_joints) &&
           (weights.format != Format::float32 || weights.stride_bytes == 4 * sizeof(float));
}

SkinRows SkinStage::fetch(Range block) {
    SkinRows skin = {palette_ == Palette::borrowed ? joints_.first
                                                   : reinterpret_cast<const std::byte*>(matrices_),
                     {}};
    std::size_t place = 0;
    for (std::size_t i = 0; i < influences_.set_count; ++i) {
        const auto& [joints, weights, per_vertex] = influences_.sets[i];
        InfluenceRows& rows = skin.sets[i];
        rows = {row_of(joints, block.first),  joints.stride_bytes,  component_size(joints.format),
                row_of(weights, block.first), weights.stride_bytes, per_vertex};
        if (palette_ == Palette::gathered) {
            gather_matrices(rows, block.count, place);
        }
        if (weights.format != Format::float32) {
            widen_weights(rows, weights.format, block.count, place);
        }
        place += block.count * per_vertex;
    }
    return skin;
}

void SkinStage::copy_matrix(std::size_t joint, std::size_t place) {
    const std::byte* from = joints_.first + joint * joints_.stride;
    const std::size_t row_step = joints_.row_major ? 4 : 1;
    const std::size_t column_step = joints_.row_major ? 1 : joints_.rows;
    for (std::size_t column = 0; column < 4; ++column) {
        const auto at = [&](std::size_t row) {
            return reference::read<float>(from, row * row_step + column * column_step);
        };
        const float values[] = {at(0), at(1), at(2), 0};
        std::memcpy(matrices_[place] + 4 * column, values, sizeof(values));
    }
}

void SkinStage::gather_matrices(InfluenceRows& rows, std::size_t count, std::size_t place) {
    const auto* places = reinterpret_cast<const std::byte*>(places_ + place);
    for (std::size_t i = 0; i < count; ++i) {
        const std::byte* row = rows.joints + i * rows.joint_stride;
        for (std::size_t k = 0; k < rows.per_vertex; ++k, ++place) {
            copy_matrix(rows.joint_width == 1 ? reference::read<std::uint8_t>(row, k)
                                              : reference::read<std::uint16_t>(row, k),
                        place);
            places_[place] = static_cast<std::uint8_t>(place);
        }
    }
    rows.joints = places;
    rows.joint_stride = rows.per_vertex;
    rows.joint_width = 1;
}

void SkinStage::widen_weights(InfluenceRows& rows, Format format, std::size_t count,
                              std::size_t place) {
    const std::size_t width = component_size(format);
    IntegerRows room;
    kernels_.widen_weights(
        without_gaps(rows.weights, rows.weight_stride, width * rows.per_vertex, count, room), width,
        count * rows.per_vertex, weights_ + place);
    rows.weights = reinterpret_cast<const std::byte*>(weights_ + place);
    rows.weight_stride = rows.per_vertex * sizeof(float);
}

} // namespace frusta::detail
