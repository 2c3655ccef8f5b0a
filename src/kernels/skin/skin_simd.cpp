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

/// Whole registers are stored, so the spare lanes of `out` repeat the last vertex.
template <class Math>
FRUSTA_KERNEL void blend(const SkinRows& rows, std::size_t count, BlendedBlock& out) {
    const SkinRows skin = rows; // A copy, which no store can alias.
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
        };
        store(0, &Quad::x);
        store(1, &Quad::y);
        store(2, &Quad::z);
        store(3, &Quad::w);
    });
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

enum class Posed { positions, directions, normals };

template <class Math, Posed what>
FRUSTA_KERNEL void pose(const BlendedBlock& matrices, const Arrays& in, std::size_t count,
                        const OutputArrays& arrays) {
    PlanarReader reader(in);
    OutputArrays out = {arrays.x, arrays.y, arrays.z, nullptr};
    Floats zero(-0.0f);
    Quad nothing = {zero, zero, zero, zero};
    for_each_batch(count, [&](auto batch) {
        auto column = [&](std::size_t i) {
            const auto& rows = matrices.elements[i];
            return PlanarReader({rows[0], rows[1], rows[2], nullptr}).read(Whole{batch.first});
        };
        Quad a = column(0);
        Quad b = column(1);
        Quad c = column(2);
        Quad v = reader.read(batch);
        if constexpr (what == Posed::normals) {
            Quad across = cross(b, c);
            Mask mirrors = a.x * across.x + a.y * across.y + a.z * across.z < Floats(0.0f);
            Quad n = combined<Math>(across, cross(c, a), cross(a, b), nothing, v);
            // Not by negating: xsimd 8.1 does that as 0 - x on AVX-512, which never gives -0.
            Floats sign = xsimd::select(mirrors, Floats(-1.0f), Floats(1.0f));
            write_arrays(batch, out, {n.x * sign, n.y * sign, n.z * sign, n.w});
        } else {
            write_arrays(
                batch, out,
                combined<Math>(a, b, c, what == Posed::positions ? column(3) : nothing, v));
        }
    });
}

/// Each vertex stays in its own row of lanes, so nothing is transposed.
template <class Math, class Joint>
FRUSTA_KERNEL void skin_groups(const SkinRows& skin, const float* in, std::size_t count,
                               float* out) {
    TripleSpreader spread;
    Isa::Selection triples(0x7777U >> (16 - width));
    const std::byte* palette = skin.palette;
    const std::byte* joints = skin.sets[0].joints;
    const std::byte* weights = skin.sets[0].weights;
    const float* const end = in + 3 * count;

    using Sums = skinning::MatrixSum[group_size];
    auto start = [&](Sums& sums) {
        skinning::blend_packed_group<Math, Joint>(sums, palette, joints, weights);
        joints += group_size * 4 * sizeof(Joint);
        weights += group_size * 4 * sizeof(float);
    };
    auto finish = [&](const Sums& sums) {
        Quad m = skinning::columns_of(sums);
        Quad p = spread(in);
        Floats posed =
            Math::mul_add(m.z, p.z, Math::mul_add(m.y, p.y, Math::mul_add(m.x, p.x, m.w)));
        Isa::store_first(out, triples.compress(posed), 3 * group_size);
        in += 3 * group_size;
        out += 3 * group_size;
    };

    // Each start is a group ahead of its finish, as in `for_each_staggered`.
    Sums even;
    Sums odd;
    start(even);
    for (;;) {
        start(odd);
        finish(even);
        if (in + 3 * group_size == end) {
            break;
        }
        start(even);
        finish(odd);
    }
    finish(odd);
}

template <class Math>
void skin_packed(const SkinRows& skin, const float* in, std::size_t count, float* out) {
    if (skin.sets[0].joint_width == 1) {
        skin_groups<Math, std::uint8_t>(skin, in, count, out);
    } else {
        skin_groups<Math, std::uint16_t>(skin, in, count, out);
    }
}

template <class Math>
FRUSTA_KERNEL void add_target(const Arrays& in, const Arrays& target, float weight,
                              std::size_t count, const OutputArrays& arrays) {
    PlanarReader sums(in);
    PlanarReader steps(target);
    OutputArrays out = {arrays.x, arrays.y, arrays.z, nullptr};
    Floats factor(weight);
    for_each_batch(count, [&](auto batch) {
        Quad sum = sums.read(batch);
        Quad step = steps.read(batch);
        write_arrays(batch, out,
                     {Math::mul_add(step.x, factor, sum.x), Math::mul_add(step.y, factor, sum.y),
                      Math::mul_add(step.z, factor, sum.z), sum.w});
    });
}

template <class Math>
constexpr SkinKernels table = {
    .largest_joint = largest_joint,
    .widen_weights = widen_weights,
    .blend = blend<Math>,
    .pose_positions = pose<Math, Posed::positions>,
    .pose_directions = pose<Math, Posed::directions>,
    .pose_normals = pose<Math, Posed::normals>,
    .skin_packed = skin_packed<Math>,
    .add_target = add_target<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(SkinKernels)
