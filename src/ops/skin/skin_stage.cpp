#include "ops/skin/skin_stage.hpp"

#include "base/attributes.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace frusta::detail {
namespace {

/// Copies the matrices of `count` joints: those listed, or with no list the first.
FRUSTA_NOINLINE void copy_matrices(const CheckedSkin& skin, const std::uint16_t* joints,
                                   std::size_t count, float (*to)[16]) {
    const MatrixList list = skin.palette; // A copy, which no store can alias.
    const Matrices& all = list.buffer();
    // Steps that are known when compiling let whole rows be moved.
    const auto copy = [&](std::size_t row_step, std::size_t column_step) {
        for (std::size_t i = 0; i < count; ++i) {
            float from[15];
            std::memcpy(from,
                        all.first + list.place_of(joints != nullptr ? joints[i] : i) * all.stride,
                        (2 * row_step + 3 * column_step + 1) * sizeof(float));
            for (std::size_t column = 0; column < 4; ++column) {
                for (std::size_t row = 0; row < 3; ++row) {
                    to[i][4 * column + row] = from[row * row_step + column * column_step];
                }
                to[i][4 * column + 3] = column == 3 ? 1 : 0;
            }
        }
    };
    if (all.row_major) {
        copy(4, 1);
    } else if (all.rows == 3) {
        copy(1, 3);
    } else {
        copy(1, 4);
    }
}

} // namespace

SkinStage::SkinStage(const CheckedSkin& skin, std::size_t vertices) noexcept
    : skin_(skin), has_float_weights_(
                       std::ranges::all_of(sets_of(*skin.influences), [](const InfluenceSet& set) {
                           return set.weights.format == Format::float32;
                       })) {
    const std::size_t joints = skin.joints_named;
    const std::size_t each = std::max<std::size_t>(influences_each(*skin.influences), 1);
    // A matrix that straddles two cache lines takes twice the loads, which a copy soon repays.
    const bool aligned =
        reinterpret_cast<std::uintptr_t>(skin.palette.buffer().first) % cache_line == 0;
    const bool fits = joints <= most_copied;
    if (skin.suits_kernels && (aligned || !fits || vertices < 8 * joints)) {
        palette_ = Palette::borrowed;
    } else if (fits && joints <= each * vertices) {
        palette_ = Palette::copied;
        copy_matrices(skin, nullptr, joints, matrices_);
    } else {
        palette_ = Palette::gathered;
        block_size_ = std::min(block_size_, most_copied / each / 16 * 16);
    }
}

SkinRows SkinStage::fetch(InfluenceBlock& block) {
    const bool moderated = moderates_;
    if (moderates_ || skin_.has_non_finite_joints) {
        block.copy_weights();
        moderates_ = moderates_ && block.moderate_weights();
    } else if (!has_float_weights_) {
        block.widen_weights();
    }
    if (!keeps_joints()) {
        replace_joints(block);
    }
    const bool borrowed = palette_ == Palette::borrowed;
    return {borrowed ? skin_.palette.buffer().first : reinterpret_cast<const std::byte*>(matrices_),
            borrowed ? skin_.joints_named : most_copied,
            {block.set(0), block.set(1)},
            moderated};
}

void SkinStage::replace_joints(InfluenceBlock& block) {
    const std::span joints = block.copy_joints();
    const std::uint16_t stand_in = skin_.stand_in;
    if (skin_.names_missing_joints) {
        const auto last = static_cast<std::uint16_t>(skin_.joints_named - 1);
        for (std::uint16_t& joint : joints) {
            joint = joint > last ? stand_in : joint;
        }
    }
    if (skin_.has_non_finite_joints) {
        bool unused[most_influences];
        block.find_unused(unused);
        for (std::size_t i = 0; i < joints.size(); ++i) {
            if (unused[i] && !skin_.is_finite(joints[i])) {
                joints[i] = stand_in;
            }
        }
    }
    if (palette_ == Palette::gathered) {
        copy_matrices(skin_, joints.data(), joints.size(), matrices_);
        std::iota(joints.begin(), joints.end(), std::uint16_t{0});
    }
}

} // namespace frusta::detail
