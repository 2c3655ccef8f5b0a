// Skinning and morphing.
#include "kernels/common/simd_largest.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/skin/simd_blend.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

using skinning::group_size;

std::uint32_t largest_joint(const std::byte* joints, std::size_t bytes, std::size_t count) {
    return bytes == 1 ? largest_word<std::uint8_t>(joints, count, 0xFF)
                      : largest_word<std::uint16_t>(joints, count, 0xFFFF);
}

FRUSTA_KERNEL void widen_weights(const std::byte* weights, std::size_t bytes, std::size_t count,
                                 float* out) {
    Floats one(bytes == 1 ? 255.0f : 65535.0f);
    for_each_batch(count, [&](auto batch) {
        auto shorts = [&] {
            std::int32_t lanes[width];
            for (std::size_t lane = 0; lane < width; ++lane) {
                std::uint16_t weight = 0;
                std::memcpy(&weight, weights + 2 * batch.element(lane), sizeof(weight));
                lanes[lane] = weight;
            }
            return Ints::load_unaligned(lanes);
        };
        Ints integers = bytes == 1
                            ? batch.load_bytes(reinterpret_cast<const std::uint8_t*>(weights))
                            : shorts();
        batch.store(out, Isa::divide(xsimd::to_float(integers), one));
    });
}

std::uint32_t largest_magnitude(const std::byte* floats, std::size_t count) {
    return largest_word<std::uint32_t>(floats, count, 0x7FFFFFFF);
}

class SumTest {
public:
    FRUSTA_INLINE explicit SumTest(const SkinRows& skin)
        : limit_(skin.normalized ? INT32_MAX : INT32_MIN + std::int32_t{sums_of_one - 1}) {}

    /// A bit for each lane whose sum calls for normalising.
    FRUSTA_INLINE unsigned failures(Floats sums) const {
        // Moves the sums of 1 to the least integers, so that one comparison serves for both ends.
        Ints moved = as_ints(sums) + Ints(std::int32_t{0x80000000U - least_sum_bits});
        return Isa::bits(as_mask(limit_ < moved));
    }

private:
    Ints limit_;
};

/// Whole registers are stored, so the spare lanes of `out` repeat the last vertex.
template <class Math>
FRUSTA_KERNEL bool blend(const SkinRows& rows, std::size_t count, BlendedBlock& out) {
    const SkinRows skin = rows; // A copy, which no store can alias.
    SumTest sum_test(skin);
    unsigned failures = 0;
    for_each_batch(count, [&](auto batch) {
        Quad groups[4];
        FRUSTA_KEEP_ROLLED
        for (std::size_t i = 0; i < 4; ++i) {
            groups[i] = skinning::blend_group<Math>(
                skin, [&](std::size_t k) { return batch.element(4 * k + i); });
        }
        auto store = [&](std::size_t column, Floats Quad::*of) {
            Quad lanes =
                Isa::transposed({groups[0].*of, groups[1].*of, groups[2].*of, groups[3].*of});
            auto& to = out.elements[column];
            write_arrays(Whole{batch.first}, {to[0], to[1], to[2], nullptr}, lanes);
            return lanes.w;
        };
        store(0, &Quad::x);
        store(1, &Quad::y);
        store(2, &Quad::z);
        failures |= sum_test.failures(store(3, &Quad::w));
    });
    return failures == 0;
}

/// `start + a * v.x + b * v.y + c * v.z`.
template <class Math>
FRUSTA_INLINE Quad combined(const Quad& a, const Quad& b, const Quad& c, const Quad& start,
                            const Quad& v) {
    auto row = [&](Floats Quad::*of) {
        return Math::mul_add(c.*of, v.z,
                             Math::mul_add(b.*of, v.y, Math::mul_add(a.*of, v.x, start.*of)));
    };
    return {row(&Quad::x), row(&Quad::y), row(&Quad::z), v.w};
}

FRUSTA_INLINE Quad cross(const Quad& a, const Quad& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, a.w};
}

FRUSTA_INLINE Floats handedness(const Quad& a, const Quad& b, const Quad& c) {
    Quad across = cross(b, c);
    Floats determinant = a.x * across.x + a.y * across.y + a.z * across.z;
    Mask negative = determinant < Floats(0.0f);
    if (Isa::bits(negative) == 0) [[likely]] {
        return Floats(1.0f);
    }
    const auto terms = [](const Quad& column, const Quad& cofactors) {
        return xsimd::abs(column.x * cofactors.x) + xsimd::abs(column.y * cofactors.y) +
               xsimd::abs(column.z * cofactors.z);
    };
    Floats all = terms(a, across) + terms(b, cross(c, a)) + terms(c, cross(a, b));
    Mask mirrors = negative & (determinant <= all * Floats(-flat_within));
    return xsimd::select(mirrors, Floats(-1.0f), Floats(1.0f));
}

template <class Math>
FRUSTA_KERNEL void pose(const BlendedBlock& matrices, Posed what, const OutputArrays& arrays,
                        std::size_t count) {
    OutputArrays vertices = {arrays.x, arrays.y, arrays.z, nullptr};
    Floats zero(-0.0f);
    Quad nothing = {zero, zero, zero, zero};
    FRUSTA_KEEP_ROLLED
    for (Whole batch{0}; batch.first < count; batch.first += width) {
        const auto read = [&](const float* x, const float* y, const float* z) {
            return Quad{batch.load(x), batch.load(y), batch.load(z), zero};
        };
        const auto column = [&](std::size_t i) {
            const auto& rows = matrices.elements[i];
            return read(rows[0], rows[1], rows[2]);
        };
        const auto rest = [&] { return read(vertices.x, vertices.y, vertices.z); };
        Quad a = column(0);
        Quad b = column(1);
        Quad c = column(2);
        if (what == Posed::positions || what == Posed::directions) {
            Quad start = what == Posed::positions ? column(3) : nothing;
            write_arrays(batch, vertices, combined<Math>(a, b, c, start, rest()));
            continue;
        }
        // Not by negating: xsimd 8.1 does that as 0 - x on AVX-512, which never gives -0.
        Floats sign = handedness(a, b, c);
        if (what == Posed::handedness) {
            batch.store(vertices.x, sign);
        } else {
            Quad n = combined<Math>(cross(b, c), cross(c, a), cross(a, b), nothing, rest());
            write_arrays(batch, vertices, {n.x * sign, n.y * sign, n.z * sign, zero});
        }
    }
}

/// Each vertex stays in its own row of lanes, so nothing is transposed.
template <class Math, class Joint>
FRUSTA_KERNEL std::size_t skin_groups(const SkinRows& skin, const float* in, std::size_t count,
                                      float* out) {
    TripleSpreader spread;
    Isa::Selection triples(0x7777U >> (16 - width));
    const std::byte* palette = skin.palette;
    const std::byte* joints = skin.sets[0].joints;
    const std::byte* weights = skin.sets[0].weights;
    const float* const end = in + 3 * count;
    SumTest sum_test(skin);

    using Sums = skinning::MatrixSum[group_size];
    auto start = [&](Sums& sums) {
        skinning::blend_packed_group<Math, Joint>(sums, palette, joints, weights);
        joints += group_size * 4 * sizeof(Joint);
        weights += group_size * 4 * sizeof(float);
    };
    auto finish = [&](const Sums& sums) {
        Quad m = skinning::columns_of(sums);
        constexpr unsigned lanes_of_sums = 0x8888;
        if ((sum_test.failures(m.w) & lanes_of_sums) != 0) [[unlikely]] {
            return false;
        }
        Quad p = spread(in);
        Floats posed =
            Math::mul_add(m.z, p.z, Math::mul_add(m.y, p.y, Math::mul_add(m.x, p.x, m.w)));
        Isa::store_first(out, triples.compress(posed), 3 * group_size);
        in += 3 * group_size;
        out += 3 * group_size;
        return true;
    };

    // Each start is a group ahead of its finish, as in `for_each_staggered`.
    Sums even;
    Sums odd;
    start(even);
    for (;;) {
        start(odd);
        if (!finish(even)) {
            break;
        }
        if (in + 3 * group_size == end) {
            finish(odd);
            break;
        }
        start(even);
        if (!finish(odd)) {
            break;
        }
    }
    return count - static_cast<std::size_t>(end - in) / 3;
}

template <class Math>
std::size_t skin_packed(const SkinRows& skin, const float* in, std::size_t count, float* out) {
    return skin.sets[0].joint_width == 1 ? skin_groups<Math, std::uint8_t>(skin, in, count, out)
                                         : skin_groups<Math, std::uint16_t>(skin, in, count, out);
}

template <class Math>
FRUSTA_KERNEL void add_target(const OutputArrays& arrays, const OutputArrays& target_arrays,
                              float weight, std::size_t count) {
    OutputArrays sums = arrays;
    OutputArrays target = target_arrays;
    Floats factor(weight);
    for (Whole batch{0}; batch.first < count; batch.first += width) {
        const auto add = [&](float* to, const float* step) {
            batch.store(to, Math::mul_add(batch.load(step), factor, batch.load(to)));
        };
        add(sums.x, target.x);
        add(sums.y, target.y);
        add(sums.z, target.z);
    }
}

template <class Math>
constexpr SkinKernels table = {
    .largest_joint = largest_joint,
    .widen_weights = widen_weights,
    .largest_magnitude = largest_magnitude,
    .blend = blend<Math>,
    .pose = pose<Math>,
    .skin_packed = skin_packed<Math>,
    .add_target = add_target<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(SkinKernels)
