// Blending joints' matrices. A matrix is loaded whole, a vertex at a time, which takes far fewer
// loads than gathering each of its elements across vertices. The sums of a few vertices are then
// regrouped into columns.
#pragma once

#include "kernels/common/simd.hpp"
#include "kernels/skin/table.hpp"

namespace frusta::detail::FRUSTA_ISA::skinning {

/// A group has one vertex for each row of four lanes.
constexpr std::size_t group_size = width / 4;

struct MatrixSum {
    static constexpr std::size_t registers = 16 / width;
    Floats parts[registers];

    FRUSTA_INLINE void clear() {
        FRUSTA_UNROLL
        for (Floats& part : parts) {
            part = Floats(-0.0f);
        }
    }

    /// With `first`, the bits of `clear` and then `add`.
    template <class Math, bool first = false>
    FRUSTA_INLINE void add(const std::byte* matrix, Floats weight) {
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < registers; ++i) {
            Floats part =
                Floats::load_unaligned(reinterpret_cast<const float*>(matrix) + i * width);
            parts[i] = first ? part * weight : Math::mul_add(part, weight, parts[i]);
        }
    }
};

FRUSTA_INLINE Floats weight_at(const std::byte* weights, std::size_t i) {
    float weight = 0;
    std::memcpy(&weight, weights + i * sizeof(float), sizeof(float));
    return Floats(weight);
}

/// The same for one of a vertex's four packed weights.
template <std::size_t slot, class Register = Floats>
FRUSTA_INLINE Register packed_weight_at(const std::byte* weights) {
#if defined(__AVX512F__)
    // A CPU fills one of these registers from memory in a cycle, and the matrices need most of
    // that. So three weights are shuffled out of one load.
    if constexpr (sizeof(Register) == 64 && slot != 3) {
        return Isa::spread<slot>(Register(_mm512_broadcast_f32x4(Isa::load_row<16>(weights))));
    }
#endif
    return weight_at(weights, slot);
}

/// The four columns of a group's sums, with vertex k's in row k of each.
template <class Sum>
FRUSTA_INLINE Quad columns_of(const Sum (&sums)[group_size]) {
#if defined(__AVX512F__)
    if constexpr (sizeof(sums[0].parts[0]) == 64) {
        auto pairs = [&]<int order>(std::size_t k) {
            return _mm512_shuffle_f32x4(sums[k].parts[0], sums[k + 1].parts[0], order);
        };
        auto first_low = pairs.template operator()<0x44>(0);
        auto first_high = pairs.template operator()<0xEE>(0);
        auto second_low = pairs.template operator()<0x44>(2);
        auto second_high = pairs.template operator()<0xEE>(2);
        return {_mm512_shuffle_f32x4(first_low, second_low, 0x88),
                _mm512_shuffle_f32x4(first_low, second_low, 0xDD),
                _mm512_shuffle_f32x4(first_high, second_high, 0x88),
                _mm512_shuffle_f32x4(first_high, second_high, 0xDD)};
    }
#endif
#if defined(__AVX2__)
    if constexpr (sizeof(sums[0].parts[0]) == 32) {
        auto rows = [&]<int order>(std::size_t i) {
            return _mm256_permute2f128_ps(sums[0].parts[i], sums[1].parts[i], order);
        };
        return {rows.template operator()<0x20>(0), rows.template operator()<0x31>(0),
                rows.template operator()<0x20>(1), rows.template operator()<0x31>(1)};
    }
#endif
    auto column = [&](std::size_t i) {
        return Isa::join(
            [&](std::size_t k) { return Isa::row(sums[k].parts[i / group_size], i % group_size); });
    };
    return {column(0), column(1), column(2), column(3)};
}

/// Adds influence `slot` of each vertex of a group. `vertex_of(k)` is the number of the k-th.
template <class Math, class Joint, class VertexOf>
FRUSTA_INLINE void add_influence(MatrixSum (&sums)[group_size], const std::byte* palette,
                                 const InfluenceRows& set, std::size_t slot, VertexOf vertex_of) {
    FRUSTA_UNROLL
    for (std::size_t k = 0; k < group_size; ++k) {
        Joint joint = 0;
        std::memcpy(&joint, set.joints + vertex_of(k) * set.joint_stride + slot * sizeof(Joint),
                    sizeof(Joint));
        sums[k].add<Math>(palette + joint * joint_matrix_bytes,
                          weight_at(set.weights + vertex_of(k) * set.weight_stride, slot));
    }
}

/// For any influences.
template <class Math, class VertexOf>
FRUSTA_INLINE Quad blend_group(const SkinRows& skin, VertexOf vertex_of) {
    MatrixSum sums[group_size];
    FRUSTA_UNROLL
    for (MatrixSum& sum : sums) {
        sum.clear();
    }
    FRUSTA_KEEP_ROLLED
    for (const InfluenceRows& set : skin.sets) {
        FRUSTA_KEEP_ROLLED
        for (std::size_t slot = 0; slot < set.per_vertex; ++slot) {
            if (set.joint_width == 1) {
                add_influence<Math, std::uint8_t>(sums, skin.palette, set, slot, vertex_of);
            } else {
                add_influence<Math, std::uint16_t>(sums, skin.palette, set, slot, vertex_of);
            }
        }
    }
    return columns_of(sums);
}

/// Where the matrix of one of a vertex's four joints lies. Loads are what limits skinning, so all
/// four come in one. Joints below `SkinKernels::most_packed_joints` can be scaled together too.
template <class Joint>
FRUSTA_INLINE std::size_t matrix_offset(const std::byte* joints, std::size_t slot) {
    std::conditional_t<sizeof(Joint) == 1, std::uint32_t, std::uint64_t> four = 0;
    std::memcpy(&four, joints, sizeof(four));
    if constexpr (sizeof(Joint) == 1) {
        return (four >> 8 * slot & 0xFF) * joint_matrix_bytes;
    } else {
        four *= joint_matrix_bytes;
        const auto two = static_cast<std::uint32_t>(slot < 2 ? four : four >> 32);
        return slot % 2 == 0 ? two & 0xFFFF : two >> 16;
    }
}

/// For four packed influences.
template <class Math, class Joint>
FRUSTA_INLINE void blend_packed_group(MatrixSum (&sums)[group_size], const std::byte* palette,
                                      const std::byte* joints, const std::byte* weights) {
    FRUSTA_UNROLL
    for (std::size_t k = 0; k < group_size; ++k) {
        const std::byte* weights_of_k = weights + 4 * k * sizeof(float);
        const auto matrix = [&](std::size_t slot) {
            return palette + matrix_offset<Joint>(joints + 4 * k * sizeof(Joint), slot);
        };
        sums[k].add<Math, true>(matrix(0), packed_weight_at<0>(weights_of_k));
        sums[k].add<Math>(matrix(1), packed_weight_at<1>(weights_of_k));
        sums[k].add<Math>(matrix(2), packed_weight_at<2>(weights_of_k));
        sums[k].add<Math>(matrix(3), packed_weight_at<3>(weights_of_k));
    }
}

} // namespace frusta::detail::FRUSTA_ISA::skinning
