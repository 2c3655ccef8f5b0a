#include "ops/skin/checked_skin.hpp"

#include "base/range.hpp"
#include "exec/input_checks.hpp"
#include "kernels/dispatch.hpp"
#include "ops/skin/influence_rows.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::detail {
namespace {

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

/// One more than the largest joint of a set, whatever its weight.
std::size_t joints_named(const SkinKernels& kernels, const InfluenceSet& set,
                         std::size_t vertices) {
    const bool gaps = set.joints.stride_bytes != set.per_vertex * component_size(set.joints.format);
    std::size_t named = 0;
    for_each_piece({0, vertices}, gaps ? BlendedBlock::size : vertices, [&](Range part) {
        const std::size_t largest = largest_joint(kernels, rows_from(set, part.first), part.count);
        named = std::max(named, largest + 1);
    });
    return named;
}

/// The same, of the joints that have weight.
std::size_t joints_used(const SkinKernels& kernels, const InfluenceSet& set, std::size_t vertices) {
    std::size_t used = 0;
    for_each_piece({0, vertices}, BlendedBlock::size, [&](Range block) {
        std::uint16_t joints[most_influences];
        float weights[most_influences];
        InfluenceRows rows = rows_from(set, block.first);
        copy_joints(rows, block.count, joints);
        copy_weights(kernels, rows, set.weights.format, block.count, weights);
        for (std::size_t i = 0; i < block.count * set.per_vertex; ++i) {
            joints[i] = weights[i] == 0 ? std::uint16_t{0} : joints[i];
        }
        used = std::max(used, std::size_t{largest_joint(kernels, rows, block.count)} + 1);
    });
    return used;
}

bool names_non_finite_joints(const SkinKernels& kernels, const CheckedSkin& skin) {
    constexpr std::uint32_t infinity = 0x7F800000;
    const std::size_t floats = 4 * skin.palette.rows;
    if (skin.palette.stride == floats * sizeof(float) && skin.joints_named != 0 &&
        kernels.largest_magnitude(skin.palette.first, floats * skin.joints_named) < infinity) {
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
    bool finite = true;
    for (std::size_t i = 0; i < 12; ++i) {
        finite &= std::isfinite(element(joint, i % 3, i / 3));
    }
    return finite;
}

Result<CheckedSkin> check_skin(const Options& options, const Skin& skin) noexcept {
    const InfluenceBuffer& influences = skin.influences.internal_buffer();
    FRUSTA_CHECK(influences.fault, check_matrices(skin.joints));
    for (const InfluenceSet& set : sets_of(influences)) {
        FRUSTA_CHECK(check_layout(set, influences.vertices));
    }
    FRUSTA_CHECK(unless(influences_each(influences) <= Influences::max_per_vertex,
                        Error::invalid_influence_count));

    const auto& kernels = kernels_for<SkinKernels>(options);
    const std::size_t count = std::min<std::size_t>(skin.joints.size(), 0x10000);
    std::size_t named = 0;
    for (const InfluenceSet& set : sets_of(influences)) {
        named = std::max(named, joints_named(kernels, set, influences.vertices));
        FRUSTA_CHECK(
            unless(named <= count || joints_used(kernels, set, influences.vertices) <= count,
                   Error::index_out_of_range));
    }

    CheckedSkin checked = {influences, array_of(skin.joints), count, std::min(named, count)};
    checked.names_missing_joints = named > count;
    checked.has_non_finite_joints = names_non_finite_joints(kernels, checked);
    while (checked.stand_in + 1U < count && !checked.is_finite(checked.stand_in)) {
        ++checked.stand_in;
    }
    return checked;
}

} // namespace frusta::detail
