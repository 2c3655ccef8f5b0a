#include "ops/skin/skin_stage.hpp"

#include "exec/input_checks.hpp"

#include <algorithm>
#include <bit>

namespace frusta::detail {
namespace {

/// Makes one vertex's weights, which are in two sets, sum to 1. Returns whether they did not.
inline bool normalize(std::span<float> first, std::span<float> second) {
    float sum = 0;
    const auto each = [&](auto visit) {
        std::ranges::for_each(first, visit);
        std::ranges::for_each(second, visit);
    };
    each([&](float weight) { sum += weight; });
    if (std::bit_cast<std::uint32_t>(sum) - least_sum_bits < sums_of_one) {
        return false;
    }
    if (sum == 0) {
        each([](float& weight) { weight = 0; });
        first[0] = 1;
    } else {
        each([&](float& weight) { weight /= sum; });
    }
    return true;
}

bool normalize_block(const InfluenceBuffer& influences, std::size_t count, float* weights) {
    const std::size_t first = influences.sets[0].per_vertex;
    const std::size_t second = influences.sets[1].per_vertex;
    bool any = false;
    if (first == 4 && second == 0) { // Most rigs, with the loops unrolled.
        for (std::size_t i = 0; i < count; ++i) {
            any |= normalize({weights + 4 * i, 4}, {});
        }
        return any;
    }
    for (std::size_t i = 0; i < count; ++i) {
        any |=
            normalize({weights + i * first, first}, {weights + count * first + i * second, second});
    }
    return any;
}

/// Of 4 by 4 matrices.
bool all_end_in_one(const Matrices& palette, std::size_t count) {
    std::uint32_t differing = 0;
    for (std::size_t joint = 0; joint < count; ++joint) {
        differing |= reference::read<std::uint32_t>(palette.first + joint * palette.stride, 15) ^
                     std::bit_cast<std::uint32_t>(1.0f);
    }
    return differing == 0;
}

} // namespace

SkinStage::SkinStage(const SkinKernels& kernels, const CheckedSkin& skin,
                     std::size_t vertices) noexcept
    : kernels_(kernels), skin_(skin),
      has_float_weights_(std::ranges::all_of(sets_of(skin.influences), [](const InfluenceSet& set) {
          return set.weights.format == Format::float32;
      })) {
    const Matrices& given = skin.palette;
    const std::size_t joints = skin.joint_count;
    const std::size_t each = std::max<std::size_t>(influences_each(skin.influences), 1);
    const bool usable = given.rows == 4 && !given.row_major && given.stride == joint_matrix_bytes;
    // A matrix that straddles two cache lines takes twice the loads, which a copy soon repays.
    const bool aligned = reinterpret_cast<std::uintptr_t>(given.first) % cache_line == 0;
    const bool fits = joints <= most_copied;
    const bool ends_in_one = usable && all_end_in_one(given, skin.joints_named);
    if (usable && ((aligned && ends_in_one) || !fits || vertices < 8 * joints)) {
        palette_ = Palette::borrowed;
        kernels_see_sums_ = ends_in_one;
        normalizes_ = !ends_in_one;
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

bool SkinStage::is_packed() const {
    const auto& [joints, weights, per_vertex] = skin_.influences.sets[0];
    const bool packed_joints =
        !keeps_joints() || joints.stride_bytes == 4 * component_size(joints.format);
    return skin_.influences.set_count == 1 && per_vertex == 4 && packed_joints &&
           (palette_ == Palette::gathered ||
            skin_.joint_count <= SkinKernels::most_packed_joints) &&
           (!has_float_weights_ || weights.stride_bytes == 4 * sizeof(float));
}

SkinRows SkinStage::fetch(Range block) {
    SkinRows rows = {palette_ == Palette::borrowed ? skin_.palette.first
                                                   : reinterpret_cast<const std::byte*>(matrices_),
                     {},
                     normalizes_};
    for (std::size_t i = 0; i < skin_.influences.set_count; ++i) {
        const InfluenceSet& set = skin_.influences.sets[i];
        const std::size_t place = i * block.count * rows.sets[0].per_vertex;
        rows.sets[i] = rows_from(set, block.first);
        if (!has_float_weights_ || normalizes_ || skin_.has_non_finite_joints) {
            copy_weights(kernels_, rows.sets[i], set.weights.format, block.count, weights_ + place);
        }
        if (!keeps_joints()) {
            copy_joints(rows.sets[i], block.count, joints_ + place);
        }
    }
    if (normalizes_) {
        normalizes_ =
            normalize_block(skin_.influences, block.count, weights_) || !kernels_see_sums_;
    }
    if (!keeps_joints()) {
        replace_joints({joints_, block.count * influences_each(skin_.influences)});
    }
    return rows;
}

bool SkinStage::keeps_joints() const {
    return palette_ != Palette::gathered && !skin_.names_missing_joints &&
           !skin_.has_non_finite_joints;
}

void SkinStage::replace_joints(std::span<std::uint16_t> joints) {
    const std::uint16_t stand_in = skin_.stand_in;
    if (skin_.names_missing_joints) {
        const auto last = static_cast<std::uint16_t>(skin_.joint_count - 1);
        for (std::uint16_t& joint : joints) {
            joint = joint > last ? stand_in : joint;
        }
    }
    for (std::size_t i = 0; skin_.has_non_finite_joints && i < joints.size(); ++i) {
        if (weights_[i] == 0 && !skin_.is_finite(joints[i])) {
            joints[i] = stand_in;
        }
    }
    for (std::size_t i = 0; palette_ == Palette::gathered && i < joints.size(); ++i) {
        copy_matrix(joints[i], i);
        joints[i] = static_cast<std::uint16_t>(i);
    }
}

void SkinStage::copy_matrix(std::size_t joint, std::size_t place) {
    for (std::size_t column = 0; column < 4; ++column) {
        const auto at = [&](std::size_t row) { return skin_.element(joint, row, column); };
        const float values[] = {at(0), at(1), at(2), column == 3 ? 1.0f : 0.0f};
        std::memcpy(matrices_[place] + 4 * column, values, sizeof(values));
    }
}

} // namespace frusta::detail
