// Skinning positions alone, under one set of influences. Each vertex stays in its own row of lanes,
// so nothing is transposed.
#pragma once

#include "kernels/common/simd_readers.hpp"
#include "kernels/skin/simd_blend.hpp"

namespace frusta::detail::FRUSTA_ISA::skinning {

/// Joints below this can be scaled to offsets while they share a word.
constexpr std::size_t most_joints_in_words = 0x10000 / joint_matrix_bytes;

/// As `matrix_offset`, for four joints. Loads are what limits skinning, so they all come in one.
template <class Joint>
FRUSTA_INLINE std::size_t offset_among_four(const std::byte* joints, std::size_t slot) {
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

/// As `weight_at`, for four weights.
template <std::size_t slot, class Register = Floats>
FRUSTA_INLINE Register weight_among_four(const std::byte* weights) {
#if defined(__AVX512F__)
    // A CPU fills one of these registers from memory in a cycle, and the matrices need most of
    // that. So three weights are shuffled out of one load.
    if constexpr (sizeof(Register) == 64 && slot != 3) {
        return Isa::spread<slot>(Register(_mm512_broadcast_f32x4(Isa::load_row<16>(weights))));
    }
#endif
    return weight_at(weights, slot);
}

constexpr std::size_t any_count = 0;

/// Blends one pass after another. For one count of influences, it takes only packed arrays.
template <class Math, std::size_t each, class Joint>
class PassBlender {
public:
    FRUSTA_INLINE explicit PassBlender(const SkinRows& skin)
        : palette_(skin.palette), set_(skin.sets[0]) {
        if constexpr (each != any_count) {
            set_.joint_stride = each * sizeof(Joint);
        }
        if constexpr (each == 4) {
            set_.weight_stride = 4 * sizeof(float);
        }
        if (each == 1 && set_.weighted == 0) { // The stride is then 0.
            static constexpr float ones[] = {1, 1, 1, 1};
            set_.weights = reinterpret_cast<const std::byte*>(ones);
        }
    }

    FRUSTA_INLINE void next(Quad (&columns)[groups_in_pass]) {
        PassSums sums;
        if constexpr (each == 1) {
            add<true>(sums, 0, stored(0, sizeof(float)));
        } else if constexpr (each == 2) {
            blend_twos(sums);
        } else if constexpr (each == 4) {
            blend_fours(sums);
        } else {
            blend_any(sums);
        }
        set_.joints += pass_size * set_.joint_stride;
        set_.weights += pass_size * set_.weight_stride;
        for_each_group([&](std::size_t g) { columns[g] = columns_of(sums[g]); });
    }

private:
    FRUSTA_INLINE const std::byte* matrix(std::size_t k, std::size_t slot) const {
        return palette_ + matrix_offset<Joint>(set_.joints + k * set_.joint_stride, slot);
    }

    FRUSTA_INLINE auto stored(std::size_t slot, std::size_t stride) const {
        return [weights = set_.weights, slot, stride](const MatrixSum&, std::size_t k) {
            return weight_at(weights + k * stride, slot);
        };
    }

    template <bool first = false, class WeightOf>
    FRUSTA_INLINE void add(PassSums& sums, std::size_t slot, WeightOf weight_of) const {
        for_each_sum(sums, [&](MatrixSum& sum, std::size_t k) {
            sum.add<Math, first>(matrix(k, slot), weight_of(sum, k));
        });
    }

    FRUSTA_INLINE void blend_twos(PassSums& sums) const {
        if (set_.weighted == 2) [[likely]] {
            add<true>(sums, 0, stored(0, 2 * sizeof(float)));
            add(sums, 1, stored(1, 2 * sizeof(float)));
            return;
        }
        for_each_sum(sums, [&](MatrixSum& sum, std::size_t k) {
            Floats weight = weight_at(set_.weights, k);
            sum.add<Math, true>(matrix(k, 0), weight);
            sum.add<Math>(matrix(k, 1), Floats(1.0f) - weight);
        });
    }

    FRUSTA_INLINE void blend_fours(PassSums& sums) const {
        for_each_sum(sums, [&](MatrixSum& sum, std::size_t k) {
            const std::byte* weights = set_.weights + k * set_.weight_stride;
            const auto at = [&](std::size_t slot) {
                return palette_ +
                       offset_among_four<Joint>(set_.joints + k * set_.joint_stride, slot);
            };
            sum.add<Math, true>(at(0), weight_among_four<0>(weights));
            sum.add<Math>(at(1), weight_among_four<1>(weights));
            sum.add<Math>(at(2), weight_among_four<2>(weights));
            sum.add<Math>(at(3), weight_among_four<3>(weights));
        });
    }

    FRUSTA_INLINE void blend_any(PassSums& sums) const {
        if (set_.weighted == 0) {
            for_each_sum(sums, [&](MatrixSum& sum, std::size_t k) { sum.set(matrix(k, 0)); });
            return;
        }
        add<true>(sums, 0, stored(0, set_.weight_stride));
        FRUSTA_KEEP_ROLLED
        for (std::size_t slot = 1; slot < set_.weighted; ++slot) {
            add(sums, slot, stored(slot, set_.weight_stride));
        }
        if (set_.weighted != set_.per_vertex) {
            add(sums, set_.weighted,
                [](const MatrixSum& sum, std::size_t) { return implied_weight(sum); });
        }
    }

    const std::byte* palette_;
    InfluenceRows set_;
};

/// Poses one pass after another. It reads into the two vertices after each.
template <class Math, bool packed>
class PassPoser {
public:
    FRUSTA_INLINE explicit PassPoser(const PosedAttribute& positions)
        : in_(positions.in), out_(positions.out) {
        if constexpr (packed) {
            in_.stride = out_.stride = packed_stride;
        }
    }

    /// Writes nothing, and returns false, where the kernel must stop.
    FRUSTA_INLINE bool next(const Quad (&columns)[groups_in_pass], const SkinRows& skin) {
        Floats posed[groups_in_pass];
        read([&](std::size_t g, const Quad& p) {
            const Quad& m = columns[g];
            posed[g] =
                Math::mul_add(m.z, p.z, Math::mul_add(m.y, p.y, Math::mul_add(m.x, p.x, m.w)));
        });
        if (!sum_to_one(columns)) [[unlikely]] {
            bool moderate = true;
            for_each_group([&](std::size_t g) {
                Floats divisors;
                moderate &= find_divisors(Isa::spread<3>(columns[g].w), divisors);
                posed[g] = Isa::divide(posed[g], divisors);
            });
            if (!moderate && !skin.moderated) {
                return false;
            }
        }
        write(posed);
        in_.first += pass_size * in_.stride;
        out_.first += pass_size * out_.stride;
        return true;
    }

private:
    /// A sum is in the last lane of its row. Those of two groups are tested together.
    FRUSTA_INLINE static bool sum_to_one(const Quad (&columns)[groups_in_pass]) {
        constexpr bool alone = groups_in_pass == 1;
        constexpr unsigned lanes = (alone ? 0x8888 : 0xCCCC) & every_lane;
        Floats sums =
            alone ? columns[0].w : Isa::zip_high(columns[0].w, columns[groups_in_pass - 1].w);
        return (~Isa::bits(is_within(sums_of_one, sums)) & lanes) == 0;
    }

    template <class Take>
    FRUSTA_INLINE void read(Take take) const {
        if (in_.stride == packed_stride) {
            for_each_group([&](std::size_t g) {
                take(g, spread_(reinterpret_cast<const float*>(in_.first) + 3 * group_size * g));
            });
            return;
        }
        for_each_group([&](std::size_t g) {
            Floats rows = Isa::join([&](std::size_t k) {
                return Isa::load_row<16>(in_.first + (group_size * g + k) * in_.stride);
            });
            take(g, {Isa::spread<0>(rows), Isa::spread<1>(rows), Isa::spread<2>(rows), rows});
        });
    }

    FRUSTA_INLINE void write(const Floats (&posed)[groups_in_pass]) const {
        if (out_.stride == packed_stride) {
            for_each_group([&](std::size_t g) {
                // What a group writes beyond its own triples, the next one replaces.
                Isa::store_first(reinterpret_cast<float*>(out_.first) + 3 * group_size * g,
                                 triples_.compress(posed[g]),
                                 g + 1 < groups_in_pass ? width : 3 * group_size);
            });
            return;
        }
        FRUSTA_UNROLL
        for (std::size_t k = 0; k < pass_size; ++k) {
            Isa::store_row<12>(out_.first + k * out_.stride,
                               Isa::row(posed[k / group_size], k % group_size));
        }
    }

    TripleSpreader spread_;
    Isa::Selection triples_{0x7777U >> (16 - width)};
    Interleaved in_;
    AnyOutput out_;
};

/// Takes one or more whole passes. Returns how many vertices it posed.
template <class Math, std::size_t each, class Joint>
FRUSTA_KERNEL std::size_t skin_passes(const SkinRows& skin, const PosedAttribute& positions,
                                      std::size_t count) {
    PassBlender<Math, each, Joint> blender(skin);
    PassPoser<Math, each != any_count> poser(positions);
    // A pass of one group is blended a turn ahead, as in `for_each_staggered`.
    constexpr bool ahead = groups_in_pass == 1;
    Quad columns[groups_in_pass];
    if constexpr (ahead) {
        blender.next(columns);
    }
    std::size_t left = count;
    for (; left != 0; left -= pass_size) {
        Quad ready[groups_in_pass];
        if constexpr (ahead) {
            ready[0] = columns[0];
            if (left != pass_size) [[likely]] {
                blender.next(columns);
            }
        } else {
            blender.next(ready);
        }
        if (!poser.next(ready, skin)) {
            break;
        }
    }
    return count - left;
}

/// Poses as many of the first vertices as a loop here can, and returns how many that was.
template <class Math>
FRUSTA_INLINE std::size_t
skin_positions_alone(const SkinRows& skin, const PosedAttributes& attributes, std::size_t count) {
    const PosedAttribute& first = attributes.of[0];
    constexpr std::size_t slack = TripleSpreader::slack;
    if (attributes.count != 1 || attributes.handedness != nullptr ||
        first.kind != Posed::positions || first.in.stride == staged_stride ||
        first.out.stride == staged_stride || skin.sets[1].per_vertex != 0 ||
        count < pass_size + slack) {
        return 0;
    }
    const InfluenceRows& set = skin.sets[0];
    const std::size_t each = set.per_vertex;
    const bool packed = first.in.stride == packed_stride && first.out.stride == packed_stride &&
                        set.joint_stride == each * set.joint_width &&
                        set.weight_stride == set.weighted * sizeof(float);
    const bool fours = packed && each == 4 && set.weighted == 4;
    auto* loop = skin_passes<Math, any_count, std::uint16_t>;
    if (set.joint_width == 1) {
        loop =
            fours ? skin_passes<Math, 4, std::uint8_t> : skin_passes<Math, any_count, std::uint8_t>;
    } else if (packed && each <= 2) {
        loop =
            each == 1 ? skin_passes<Math, 1, std::uint16_t> : skin_passes<Math, 2, std::uint16_t>;
    } else if (fours && skin.palette_size <= most_joints_in_words) {
        loop = skin_passes<Math, 4, std::uint16_t>;
    }
    return loop(skin, first, (count - slack) / pass_size * pass_size);
}

} // namespace frusta::detail::FRUSTA_ISA::skinning
