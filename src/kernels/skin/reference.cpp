// Reference skinning and morphing.
#include "kernels/common/reference.hpp"
#include "kernels/skin/table.hpp"
#include "kernels/transform/reference_normalize.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>

namespace frusta::detail::reference {
namespace {

using Triple = std::array<float, 3>;
using JointColumns = std::array<Triple, 4>;

std::uint32_t unsigned_at(const std::byte* first, std::size_t width, std::size_t i) {
    return width == 1 ? read<std::uint8_t>(first, i) : read<std::uint16_t>(first, i);
}

std::uint32_t largest_joint(const InfluenceRows& rows, std::size_t vertices) {
    std::uint32_t largest = 0;
    for (std::size_t i = 0; i < vertices; ++i) {
        const std::byte* joints = rows.joints + i * rows.joint_stride;
        for (std::size_t k = 0; k < rows.per_vertex; ++k) {
            largest = std::max(largest, unsigned_at(joints, rows.joint_width, k));
        }
    }
    return largest;
}

void widen_weights(const std::byte* weights, std::size_t width, std::size_t count, float* out) {
    for (std::size_t i = 0; i < count; ++i) {
        out[i] =
            static_cast<float>(unsigned_at(weights, width, i)) / (width == 1 ? 255.0f : 65535.0f);
    }
}

std::uint32_t largest_magnitude(const std::byte* floats, std::size_t count) {
    std::uint32_t largest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        largest = std::max(largest, read<std::uint32_t>(floats, i) & 0x7FFFFFFFU);
    }
    return largest;
}

bool is_finite_palette(const std::byte* matrices, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        if (read<std::uint32_t>(matrices, 16 * i + 15) != std::bit_cast<std::uint32_t>(1.0f)) {
            return false;
        }
    }
    return largest_magnitude(matrices, 16 * count) < infinity_bits;
}

bool is_in(const FloatRange& range, float value) {
    return std::bit_cast<std::uint32_t>(value) - range.least < range.count;
}

struct BlendedMatrix {
    JointColumns columns;
    float sum; ///< Of the weights.
};

template <class Math>
BlendedMatrix blended_matrix(const SkinRows& skin, std::size_t vertex) {
    BlendedMatrix blended = {};
    auto& [columns, sum] = blended;
    columns.fill({-0.0f, -0.0f, -0.0f}); // Adding -0 changes nothing, not even the sign of a zero.
    for (const InfluenceRows& set : skin.sets) {
        for (std::size_t k = 0; k < set.per_vertex; ++k) {
            const std::size_t joint =
                unsigned_at(set.joints + vertex * set.joint_stride, set.joint_width, k);
            const std::byte* matrix = skin.palette + joint * joint_matrix_bytes;
            const float weight = k < set.weighted
                                     ? read<float>(set.weights + vertex * set.weight_stride, k)
                                     : 1 - sum;
            sum += weight;
            for (std::size_t column = 0; column < 4; ++column) {
                for (std::size_t row = 0; row < 3; ++row) {
                    float& element = columns[column][row];
                    element = Math::mul_add(read<float>(matrix, 4 * column + row), weight, element);
                }
            }
        }
    }
    return blended;
}

template <class Math>
Triple posed_position(const JointColumns& m, const Triple& p) {
    Triple sum = m[3];
    for (std::size_t column = 0; column < 3; ++column) {
        for (std::size_t row = 0; row < 3; ++row) {
            sum[row] = Math::mul_add(m[column][row], p[column], sum[row]);
        }
    }
    return sum;
}

template <class Math>
Triple posed_direction(const JointColumns& m, const Triple& direction) {
    return posed_position<Math>({m[0], m[1], m[2], {-0.0f, -0.0f, -0.0f}}, direction);
}

/// Never fused, so that equal products cancel.
Triple cross(const Triple& a, const Triple& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

float handedness(const JointColumns& m) {
    const Triple across = cross(m[1], m[2]);
    const float determinant = m[0][0] * across[0] + m[0][1] * across[1] + m[0][2] * across[2];
    const auto terms = [&](std::size_t i) {
        const Triple cofactors = cross(m[(i + 1) % 3], m[(i + 2) % 3]);
        const auto term = [&](std::size_t row) { return std::abs(m[i][row] * cofactors[row]); };
        return term(0) + term(1) + term(2);
    };
    const bool mirrors =
        determinant < 0 && determinant <= (terms(0) + terms(1) + terms(2)) * -flat_within;
    return mirrors ? -1.0f : 1.0f;
}

template <class Math>
Triple posed_normal(const JointColumns& m, const Triple& normal) {
    const JointColumns cofactors = {cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]), {}};
    const Triple posed = posed_direction<Math>(cofactors, normal);
    const float sign = handedness(m);
    return {posed[0] * sign, posed[1] * sign, posed[2] * sign};
}

template <class Math>
Triple posed(const BlendedMatrix& matrix, Posed kind, const Triple& rest) {
    const auto& [columns, sum] = matrix;
    if (kind == Posed::positions) {
        const auto [x, y, z] = posed_position<Math>(columns, rest);
        const float divisor = is_in(moderate_sums, sum) && !is_in(sums_of_one, sum) ? sum : 1;
        return {x / divisor, y / divisor, z / divisor};
    }
    const auto [x, y, z] = kind == Posed::directions ? posed_direction<Math>(columns, rest)
                                                     : posed_normal<Math>(columns, rest);
    const Clip unit = normalized<Math>({x, y, z, 1});
    return {unit.x, unit.y, unit.z};
}

template <class Math>
std::size_t skin(const SkinRows& rows, const PosedAttributes& attributes, std::size_t count) {
    const auto step = [](std::size_t stride) { return stride == staged_stride ? skin_block : 1; };
    for (std::size_t i = 0; i < count; ++i) {
        const BlendedMatrix matrix = blended_matrix<Math>(rows, i);
        if (!rows.moderated && !is_in(moderate_sums, matrix.sum)) {
            return i;
        }
        for (const auto& [kind, in, out] : std::span(attributes.of, attributes.count)) {
            Triple rest;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                rest[axis] = read<float>(in.first + i * in.stride, axis * step(in.stride));
            }
            const Triple result = posed<Math>(matrix, kind, rest);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                write(out.first + i * out.stride, axis * step(out.stride), result[axis]);
            }
        }
        if (attributes.handedness != nullptr) {
            attributes.handedness[i] = handedness(matrix.columns);
        }
    }
    return count;
}

template <class Math>
void add_target(const OutputArrays& sums, const OutputArrays& target, float weight,
                std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        sums.x[i] = Math::mul_add(target.x[i], weight, sums.x[i]);
        sums.y[i] = Math::mul_add(target.y[i], weight, sums.y[i]);
        sums.z[i] = Math::mul_add(target.z[i], weight, sums.z[i]);
    }
}

template <class Math>
constexpr SkinKernels table = {
    .largest_joint = largest_joint,
    .widen_weights = widen_weights,
    .largest_magnitude = largest_magnitude,
    .is_finite_palette = is_finite_palette,
    .skin = skin<Math>,
    .add_target = add_target<Math>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(SkinKernels)
