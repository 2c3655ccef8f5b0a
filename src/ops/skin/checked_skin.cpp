#include "ops/skin/checked_skin.hpp"

#include "base/attributes.hpp"
#include "base/range.hpp"
#include "exec/input_checks.hpp"
#include "kernels/dispatch.hpp"
#include "ops/skin/influence_rows.hpp"

#include <algorithm>

namespace frusta::detail {
namespace {

Error check_layout(const InfluenceSet& set, std::size_t vertices) {
    const Format joints = set.joints.format;
    const Format weights = set.weights.format;
    FRUSTA_CHECK(
        unless(set.per_vertex >= 1 && set.per_vertex <= Influences::max_per_vertex,
               Error::invalid_influence_count),
        check_enums(joints, weights, set.last),
        unless(joints == Format::uint8 || joints == Format::uint16, Error::unsupported_format),
        unless(weights == Format::float32 || weights == Format::unorm8 ||
                   weights == Format::unorm16,
               Error::unsupported_format));
    const auto check = [&](const InfluenceAttribute& attribute, std::size_t each) {
        return each == 0 ? Error::none
                         : check_extent(attribute.first, vertices, attribute.stride_bytes,
                                        each * component_size(attribute.format));
    };
    return first_error(check(set.joints, set.per_vertex),
                       check(set.weights, stored_weights(set.per_vertex, set.last)));
}

/// One more than the largest joint that has weight.
FRUSTA_NOINLINE std::size_t joints_used(const SkinKernels& kernels,
                                        const InfluenceBuffer& influences) {
    std::uint32_t largest = 0;
    for_each_piece({0, influences.vertices}, skin_block, [&](Range range) {
        InfluenceBlock block(kernels, influences, range);
        block.copy_weights();
        bool unused[most_influences];
        block.find_unused(unused);
        const std::span joints = block.copy_joints();
        for (std::size_t i = 0; i < joints.size(); ++i) {
            joints[i] = unused[i] ? std::uint16_t{0} : joints[i];
        }
        const InfluenceRows one_by_one = {block.set(0).joints, 2, 2, nullptr, 0, 1, 0};
        largest = std::max(largest, kernels.largest_joint(one_by_one, joints.size()));
    });
    return std::size_t{largest} + 1;
}

bool names_non_finite_joints(const SkinKernels& kernels, const CheckedSkin& skin) {
    const Matrices& all = skin.palette.buffer();
    const std::size_t floats = 4 * all.rows;
    if (skin.palette.is_in_place() && all.stride == floats * sizeof(float) &&
        skin.joints_named != 0 &&
        kernels.largest_magnitude(all.first, floats * skin.joints_named) < infinity_bits) {
        return false;
    }
    for (std::size_t joint = 0; joint < skin.joints_named; ++joint) {
        if (!skin.is_finite(joint)) {
            return true;
        }
    }
    return false;
}

} // namespace

bool CheckedSkin::is_finite(std::size_t joint) const noexcept {
    const Matrices& all = palette.buffer();
    const std::byte* matrix = all.first + palette.place_of(joint) * all.stride;
    const auto are_finite = [&](std::size_t floats, bool skips_fourths) {
        std::uint32_t found = 0;
        for (std::size_t i = 0; i < floats; ++i) {
            const std::uint32_t mask = skips_fourths && i % 4 == 3 ? 0 : infinity_bits;
            found |= (reference::read<std::uint32_t>(matrix, i) & mask) == infinity_bits ? 1U : 0U;
        }
        return found == 0;
    };
    return all.rows == 4 && !all.row_major ? are_finite(16, true) : are_finite(12, false);
}

Result<CheckedSkin> check_skin(const Options& options, const Skin& skin) noexcept {
    const InfluenceBuffer& influences = skin.influences.internal_buffer();
    FRUSTA_CHECK(influences.fault, check_matrices(options, skin.joints));
    for (const InfluenceSet& set : sets_of(influences)) {
        FRUSTA_CHECK(check_layout(set, influences.vertices));
    }
    FRUSTA_CHECK(unless(influences_each(influences) <= Influences::max_per_vertex,
                        Error::invalid_influence_count),
                 unless(influences.set_count < 2 || influences.sets[0].last == LastWeight::stored,
                        Error::unsupported_format));

    const auto& kernels = kernels_for<SkinKernels>(options);
    const std::size_t count = std::min<std::size_t>(skin.joints.size(), 0x10000);
    std::size_t named = 0;
    for (const InfluenceSet& set : sets_of(influences)) {
        if (influences.vertices != 0) {
            const std::size_t last = kernels.largest_joint(rows_from(set, 0), influences.vertices);
            named = std::max(named, last + 1);
        }
    }
    FRUSTA_CHECK(unless(named <= count || joints_used(kernels, influences) <= count,
                        Error::index_out_of_range));

    CheckedSkin checked = {&influences, MatrixList(skin.joints), std::min(named, count),
                           named > count};
    const Matrices& palette = checked.palette.buffer();
    checked.suits_kernels = checked.palette.is_in_place() && palette.rows == 4 &&
                            !palette.row_major && palette.stride == joint_matrix_bytes &&
                            kernels.is_finite_palette(palette.first, checked.joints_named);
    checked.has_non_finite_joints =
        !checked.suits_kernels && names_non_finite_joints(kernels, checked);
    while (checked.has_non_finite_joints && checked.stand_in + 1U < count &&
           !checked.is_finite(checked.stand_in)) {
        ++checked.stand_in;
        checked.joints_named = std::max(checked.joints_named, checked.stand_in + std::size_t{1});
    }
    return checked;
}

} // namespace frusta::detail
