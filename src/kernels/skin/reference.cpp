// Reference skinning and morphing.
#include "kernels/common/reference.hpp"
#include "kernels/skin/table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace frusta::detail::reference {
namespace {

using Triple = std::array<float, 3>;
using JointColumns = std::array<Triple, 4>;

std::uint32_t unsigned_at(const std::byte* first, std::size_t width, std::size_t i) {
    return width == 1 ? read<std::uint8_t>(first, i) : read<std::uint16_t>(first, i);
}

std::uint32_t largest_joint(const std::byte* joints, std::size_t width, std::size_t count) {
    std::uint32_t largest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        largest = std::max(largest, unsigned_at(joints, width, i));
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

bool needs_normalizing(const SkinRows& skin, std::size_t vertex) {
    float sum = 0;
    for (const InfluenceRows& set : skin.sets) {
        for (std::size_t k = 0; k < set.per_vertex; ++k) {
            sum += read<float>(set.weights + vertex * set.weight_stride, k);
        }
    }
    return !skin.normalized && std::bit_cast<std::uint32_t>(sum) - least_sum_bits >= sums_of_one;
}

template <class Math>
JointColumns blended_matrix(const SkinRows& skin, std::size_t vertex) {
    JointColumns sum;
    sum.fill({-0.0f, -0.0f, -0.0f}); // Adding -0 changes nothing, not even the sign of a zero.
    for (const InfluenceRows& set : skin.sets) {
        for (std::size_t k = 0; k < set.per_vertex; ++k) {
            const std::size_t joint =
                unsigned_at(set.joints + vertex * set.joint_stride, set.joint_width, k);
            const std::byte* matrix = skin.palette + joint * joint_matrix_bytes;
            const auto weight = read<float>(set.weights + vertex * set.weight_stride, k);
            for (std::size_t column = 0; column < 4; ++column) {
                for (std::size_t row = 0; row < 3; ++row) {
                    float& element = sum[column][row];
                    element = Math::mul_add(read<float>(matrix, 4 * column + row), weight, element);
                }
            }
        }
    }
    return sum;
}

template <class Math>
bool blend_joints(const SkinRows& skin, std::size_t count, BlendedBlock& out) {
    for (std::size_t i = 0; i < count; ++i) {
        if (needs_normalizing(skin, i)) {
            return false;
        }
        const JointColumns matrix = blended_matrix<Math>(skin, i);
        for (std::size_t k = 0; k < 12; ++k) {
            out.elements[k / 3][k % 3][i] = matrix[k / 3][k % 3];
        }
    }
    return true;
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
void pose(const BlendedBlock& matrices, Posed what, const OutputArrays& vertices,
          std::size_t count) {
    const auto posed = what == Posed::positions    ? posed_position<Math>
                       : what == Posed::directions ? posed_direction<Math>
                                                   : posed_normal<Math>;
    for (std::size_t i = 0; i < count; ++i) {
        JointColumns matrix;
        for (std::size_t k = 0; k < 12; ++k) {
            matrix[k / 3][k % 3] = matrices.elements[k / 3][k % 3][i];
        }
        if (what == Posed::handedness) {
            vertices.x[i] = handedness(matrix);
        } else {
            const Triple result = posed(matrix, {vertices.x[i], vertices.y[i], vertices.z[i]});
            vertices.x[i] = result[0];
            vertices.y[i] = result[1];
            vertices.z[i] = result[2];
        }
    }
}

template <class Math>
std::size_t skin_packed(const SkinRows& skin, const float* in, std::size_t count, float* out) {
    std::size_t i = 0;
    for (; i < count && !needs_normalizing(skin, i); ++i) {
        const Triple rest = {in[3 * i], in[3 * i + 1], in[3 * i + 2]};
        std::ranges::copy(posed_position<Math>(blended_matrix<Math>(skin, i), rest), out + 3 * i);
    }
    return i;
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
    .blend = blend_joints<Math>,
    .pose = pose<Math>,
    .skin_packed = skin_packed<Math>,
    .add_target = add_target<Math>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(SkinKernels)
