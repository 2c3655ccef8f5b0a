// Blending joints' matrices. A matrix is loaded whole, a vertex at a time, which takes far fewer
// loads than gathering each of its elements across vertices. The sums of a few vertices are then
// regrouped into columns.
#pragma once

#include "kernels/common/simd.hpp"
#include "kernels/skin/table.hpp"

namespace frusta::detail::FRUSTA_ISA::skinning {

/// A group has one vertex for each row of four lanes.
constexpr std::size_t group_size = width / 4;
/// So many groups are blended in one pass, which repays the loops over their influences.
constexpr std::size_t groups_in_pass = group_size < 4 ? 2 : 1;
constexpr std::size_t pass_size = groups_in_pass * group_size;

struct MatrixSum {
    static constexpr std::size_t registers = 16 / width;
    Floats parts[registers];

    FRUSTA_INLINE void clear() {
        FRUSTA_UNROLL
        for (Floats& part : parts) {
            part = Floats(-0.0f);
        }
    }

    FRUSTA_INLINE void set(const std::byte* matrix) {
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < registers; ++i) {
            parts[i] = Floats::load_unaligned(reinterpret_cast<const float*>(matrix) + i * width);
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

using PassSums = MatrixSum[groups_in_pass][group_size];

/// Calls `body(sum, k)` for the k-th vertex of a pass.
template <class Body>
FRUSTA_INLINE void for_each_sum(PassSums& sums, Body body) {
    FRUSTA_UNROLL
    for (std::size_t k = 0; k < pass_size; ++k) {
        body(sums[k / group_size][k % group_size], k);
    }
}

template <class Body>
FRUSTA_INLINE void for_each_group(Body body) {
    FRUSTA_UNROLL
    for (std::size_t g = 0; g < groups_in_pass; ++g) {
        body(g);
    }
}

FRUSTA_INLINE Floats weight_at(const std::byte* weights, std::size_t i) {
    float weight = 0;
    std::memcpy(&weight, weights + i * sizeof(float), sizeof(float));
    return Floats(weight);
}

/// The weight that brings a vertex's sum to 1, in every lane.
template <class Sum>
FRUSTA_INLINE Floats implied_weight(const Sum& sum) {
    auto last = sum.parts[Sum::registers - 1];
#if defined(__AVX512F__)
    if constexpr (sizeof(last) == 64) {
        return Floats(1.0f) - decltype(last)(_mm512_permutexvar_ps(_mm512_set1_epi32(15), last));
    }
#endif
#if defined(__AVX2__)
    if constexpr (sizeof(last) == 32) {
        return Floats(1.0f) - decltype(last)(_mm256_permutevar8x32_ps(last, _mm256_set1_epi32(7)));
    }
#endif
    return Floats(1.0f) -
           Isa::spread<3>(Isa::join([&](std::size_t) { return Isa::row(last, group_size - 1); }));
}

template <class Joint>
FRUSTA_INLINE std::size_t matrix_offset(const std::byte* joints, std::size_t slot) {
    Joint joint = 0;
    std::memcpy(&joint, joints + slot * sizeof(Joint), sizeof(Joint));
    return joint * joint_matrix_bytes;
}

/// Which lanes have a sum of weights in `range`.
FRUSTA_INLINE Mask is_within(FloatRange range, Floats sums) {
    // Moves the range to the greatest integers, so that one comparison serves for both ends.
    const auto shift = static_cast<std::int32_t>(0x80000000U - range.count - range.least);
    Ints limit(INT32_MAX - static_cast<std::int32_t>(range.count));
    return as_mask(as_ints(Isa::held(as_floats(limit))) < as_ints(sums) + Ints(shift));
}

constexpr unsigned every_lane = (1U << width) - 1;

/// Finds what to divide positions by. Returns whether every sum is moderate.
FRUSTA_INLINE bool find_divisors(Floats sums, Floats& divisors) {
    Mask moderate = is_within(moderate_sums, sums);
    divisors = xsimd::select(is_within(sums_of_one, sums), Floats(1.0f),
                             xsimd::select(moderate, sums, Floats(1.0f)));
    return Isa::bits(moderate) == every_lane;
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

/// A set from some vertex on, and how far each lane's influences lie from that vertex's.
struct SetOfLanes {
    InfluenceRows rows;
    std::size_t joints[width];
    std::size_t weights[width];
};

/// The influences of one batch after another.
struct Lanes {
    SetOfLanes sets[2];
    SetOfLanes* end;

    /// The lanes beyond the `left` vertices from `first` on repeat the last of those.
    FRUSTA_KERNEL void start(const SkinRows& skin, std::size_t first, std::size_t left) {
        const InfluenceRows* last = skin.sets + (skin.sets[1].per_vertex == 0 ? 0 : 1);
        end = sets;
        FRUSTA_KEEP_ROLLED
        for (const InfluenceRows* set = skin.sets; set <= last; ++set, ++end) {
            end->rows = *set;
            end->rows.joints += first * set->joint_stride;
            end->rows.weights += first * set->weight_stride;
            FRUSTA_KEEP_ROLLED
            for (std::size_t lane = 0; lane < width; ++lane) {
                const std::size_t vertex = lane < left ? lane : left - 1;
                end->joints[lane] = vertex * set->joint_stride;
                end->weights[lane] = vertex * set->weight_stride;
            }
        }
    }

    FRUSTA_INLINE void advance() {
        FRUSTA_KEEP_ROLLED
        for (SetOfLanes* set = sets; set != end; ++set) {
            set->rows.joints += width * set->rows.joint_stride;
            set->rows.weights += width * set->rows.weight_stride;
        }
    }
};

/// Adds a set to the pass whose first lane is `i`.
template <class Math, class Joint>
FRUSTA_INLINE void add_set(PassSums& sums, const std::byte* palette, const SetOfLanes& offsets,
                           std::size_t i) {
    const InfluenceRows& set = offsets.rows;
    const auto lane = [&](std::size_t k) { return i + 4 * (k % group_size) + k / group_size; };
    const std::byte* joints = set.joints;
    const std::byte* const end = set.weights + set.weighted * sizeof(float);
    const auto matrix = [&](std::size_t k) {
        return palette + matrix_offset<Joint>(joints + offsets.joints[lane(k)], 0);
    };
    FRUSTA_KEEP_ROLLED
    for (const std::byte* weights = set.weights; weights != end; weights += sizeof(float)) {
        for_each_sum(sums, [&](MatrixSum& sum, std::size_t k) {
            sum.add<Math>(matrix(k), weight_at(weights + offsets.weights[lane(k)], 0));
        });
        joints += sizeof(Joint);
    }
    if (set.weighted != set.per_vertex) {
        for_each_sum(sums, [&](MatrixSum& sum, std::size_t k) {
            sum.add<Math>(matrix(k), implied_weight(sum));
        });
    }
}

/// The columns of a batch's matrices, a vertex in each lane. The last one's w is the weights' sum.
struct BlendedBatch {
    Quad x, y, z, translation;
};

/// For any influences.
template <class Math>
FRUSTA_INLINE BlendedBatch blend(const std::byte* palette, const Lanes& lanes) {
    Quad groups[4];
    FRUSTA_KEEP_ROLLED
    for (std::size_t i = 0; i < 4; i += groups_in_pass) {
        PassSums sums;
        for_each_sum(sums, [](MatrixSum& sum, std::size_t) { sum.clear(); });
        FRUSTA_KEEP_ROLLED
        for (const SetOfLanes* set = lanes.sets; set != lanes.end; ++set) {
            if (set->rows.joint_width == 1) {
                add_set<Math, std::uint8_t>(sums, palette, *set, i);
            } else {
                add_set<Math, std::uint16_t>(sums, palette, *set, i);
            }
        }
        for_each_group([&](std::size_t g) { groups[i + g] = columns_of(sums[g]); });
    }
    const auto column = [&](Floats Quad::*of) {
        return Isa::transposed({groups[0].*of, groups[1].*of, groups[2].*of, groups[3].*of});
    };
    return {column(&Quad::x), column(&Quad::y), column(&Quad::z), column(&Quad::w)};
}

} // namespace frusta::detail::FRUSTA_ISA::skinning
