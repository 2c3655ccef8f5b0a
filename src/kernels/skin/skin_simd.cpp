// Skinning and morphing.
#include "kernels/common/simd_largest.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/skin/simd_positions.hpp"
#include "kernels/transform/simd_normalize.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

using skinning::group_size;

/// Takes 16 bytes from each vertex, and at the end looks only at the lanes that held joints.
template <class Joint>
FRUSTA_KERNEL std::uint32_t largest_among_gaps(const InfluenceRows& rows, std::size_t vertices) {
    using Joints = xsimd::batch<Joint, Isa::Arch>;
    const std::size_t stride = rows.joint_stride;
    const std::size_t slack = stride < 16 ? 16 : 1;
    const std::byte* next = rows.joints;
    Joints most(Joint{0});
    for (; vertices >= group_size + slack; vertices -= group_size, next += group_size * stride) {
        Floats group =
            Isa::join([&](std::size_t k) { return Isa::load_row<16>(next + k * stride); });
        most = xsimd::max(most, std::bit_cast<Joints>(group));
    }
    Joint lanes[Joints::size];
    most.store_unaligned(lanes);
    std::size_t largest = 0;
    FRUSTA_KEEP_ROLLED
    for (std::size_t i = 0; i < group_size + vertices; ++i) {
        const std::byte* joints = i < group_size ? reinterpret_cast<std::byte*>(lanes) + 16 * i
                                                 : next + (i - group_size) * stride;
        FRUSTA_KEEP_ROLLED
        for (std::size_t slot = 0; slot < rows.per_vertex % 16; ++slot) { // Too few to vectorise.
            const std::size_t offset = skinning::matrix_offset<Joint>(joints, slot);
            largest = offset > largest ? offset : largest;
        }
    }
    return static_cast<std::uint32_t>(largest / joint_matrix_bytes);
}

std::uint32_t largest_joint(const InfluenceRows& rows, std::size_t vertices) {
    if (rows.joint_stride != rows.per_vertex * rows.joint_width) {
        return rows.joint_width == 1 ? largest_among_gaps<std::uint8_t>(rows, vertices)
                                     : largest_among_gaps<std::uint16_t>(rows, vertices);
    }
    const std::size_t count = vertices * rows.per_vertex;
    return rows.joint_width == 1 ? largest_word<std::uint8_t>(rows.joints, count, 0xFF)
                                 : largest_word<std::uint16_t>(rows.joints, count, 0xFFFF);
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

FRUSTA_KERNEL bool is_finite_palette(const std::byte* matrices, std::size_t count) {
    using Words = xsimd::batch<std::uint32_t, Isa::Arch>;
    const auto with_last = [](std::uint32_t others, std::uint32_t last) {
        std::uint32_t lanes[width];
        for (std::size_t lane = 0; lane < width; ++lane) {
            lanes[lane] = lane == width - 1 ? last : others;
        }
        return Words::load_unaligned(lanes);
    };
    // A matrix's last lane becomes 0 if it holds 1, and each other lane its magnitude.
    Words flipped = with_last(0, 0x3F800000);
    Words kept = with_last(0x7FFFFFFF, 0xFFFFFFFF);
    Words last_limits = with_last(0x7F7FFFFF, 0);
    Words limits(0x7F7FFFFF);
    Words last_most = last_limits;
    Words most = limits;
    const auto* words = reinterpret_cast<const std::uint32_t*>(matrices);
    for (; count != 0; --count, words += 16) {
        FRUSTA_UNROLL
        for (std::size_t i = 0; i != 16 - width; i += width) {
            most = xsimd::max(most, Words::load_unaligned(words + i) & Words(0x7FFFFFFF));
        }
        last_most =
            xsimd::max(last_most, (Words::load_unaligned(words + 16 - width) ^ flipped) & kept);
    }
    return Isa::or_lanes(std::bit_cast<Ints>((most ^ limits) | (last_most ^ last_limits))) == 0;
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

// The last batch of triples passes through arrays. Its spare lanes repeat the last vertex.

using LaneArrays = float[3][width];

FRUSTA_INLINE void read_last(const std::byte* start, std::size_t stride, std::size_t count,
                             LaneArrays& arrays) {
    FRUSTA_KEEP_ROLLED
    for (std::size_t lane = 0; lane < width; start += ++lane < count ? stride : 0) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            std::memcpy(&arrays[axis][lane], start + axis * sizeof(float), sizeof(float));
        }
    }
}

FRUSTA_INLINE void write_last(std::byte* start, std::size_t stride, std::size_t count,
                              const LaneArrays& arrays) {
    FRUSTA_KEEP_ROLLED
    for (std::size_t lane = 0; lane < count; ++lane, start += stride) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            std::memcpy(start + axis * sizeof(float), &arrays[axis][lane], sizeof(float));
        }
    }
}

// These two take a register's worth of the `left` vertices from `first` on.

FRUSTA_INLINE Quad read_triples(const Interleaved& in, std::size_t first, std::size_t left) {
    const std::size_t stride = in.stride;
    const std::byte* start = in.first + first * stride;
    const auto* floats = reinterpret_cast<const float*>(start);
    if (stride == packed_stride && left >= width) {
        return Isa::load_packed(floats);
    }
    LaneArrays last;
    std::size_t apart = skin_block;
    if (stride != staged_stride) {
        if (left > width) [[likely]] { // The last vertex has no gap after it to read.
            return Isa::load_rows<16>([&](std::size_t lane) { return start + lane * stride; });
        }
        read_last(start, stride, left, last);
        floats = last[0];
        apart = width;
    }
    return {Whole{0}.load(floats), Whole{apart}.load(floats), Whole{2 * apart}.load(floats),
            Floats(1.0f)};
}

FRUSTA_INLINE void write_triples(const AnyOutput& out, std::size_t first, std::size_t left,
                                 const Quad& values) {
    std::byte* start = out.first + first * out.stride;
    auto* floats = reinterpret_cast<float*>(start);
    if (out.stride == packed_stride && left >= width) {
        Isa::store_packed(floats, values, false);
    } else if (out.stride == staged_stride) {
        write_arrays(Whole{0}, {floats, floats + skin_block, floats + 2 * skin_block, nullptr},
                     values);
    } else if (left >= width) [[likely]] {
        write_rows<12>(Whole{0}, start, out.stride, values);
    } else {
        LaneArrays last;
        write_arrays(Whole{0}, {last[0], last[1], last[2], nullptr}, values);
        write_last(start, out.stride, left, last);
    }
}

/// From vertex `first` on, with a vertex in each lane. Returns where it stopped.
template <class Math>
FRUSTA_KERNEL std::size_t skin_batches(const SkinRows& rows, const PosedAttributes& attributes,
                                       std::size_t first, std::size_t count) {
    skinning::Lanes lanes;
    Floats zero(-0.0f);
    Quad nothing = {zero, zero, zero, zero};
    const PosedAttribute* const end = attributes.of + attributes.count;
    for (const std::size_t start = first; first < count; first += width) {
        const std::size_t left = count - first;
        if (first == start || left < width) [[unlikely]] {
            lanes.start(rows, first, left);
        } else {
            lanes.advance();
        }
        auto [a, b, c, translation] = skinning::blend<Math>(rows.palette, lanes);
        Floats divisors(1.0f);
        const bool divides =
            Isa::bits(skinning::is_within(sums_of_one, translation.w)) != skinning::every_lane;
        if (divides && !skinning::find_divisors(translation.w, divisors) && !rows.moderated) {
            return first;
        }
        FRUSTA_KEEP_ROLLED
        for (const PosedAttribute* attribute = attributes.of; attribute != end; ++attribute) {
            Quad v = read_triples(attribute->in, first, left);
            if (attribute->kind == Posed::positions) {
                v = combined<Math>(a, b, c, translation, v);
                if (divides) [[unlikely]] {
                    v = {Isa::divide(v.x, divisors), Isa::divide(v.y, divisors),
                         Isa::divide(v.z, divisors), v.w};
                }
            } else {
                if (attribute->kind == Posed::directions) {
                    v = combined<Math>(a, b, c, nothing, v);
                } else {
                    // Not by negating: xsimd 8.1 does that as 0 - x on AVX-512, never giving -0.
                    Floats sign = handedness(a, b, c);
                    v = combined<Math>(cross(b, c), cross(c, a), cross(a, b), nothing, v);
                    v = {v.x * sign, v.y * sign, v.z * sign, v.w};
                }
                v = normalized<Math>(v);
            }
            write_triples(attribute->out, first, left, v);
        }
        if (attributes.handedness != nullptr) {
            Whole{first}.store(attributes.handedness, handedness(a, b, c));
        }
    }
    return count;
}

template <class Math>
std::size_t skin(const SkinRows& rows, const PosedAttributes& attributes, std::size_t count) {
    return skin_batches<Math>(rows, attributes,
                              skinning::skin_positions_alone<Math>(rows, attributes, count), count);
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
    .is_finite_palette = is_finite_palette,
    .skin = skin<Math>,
    .add_target = add_target<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(SkinKernels)
