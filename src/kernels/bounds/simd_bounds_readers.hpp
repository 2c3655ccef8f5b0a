// Ways to get a batch of boxes or spheres into registers.
#pragma once

#include "kernels/bounds/table.hpp"
#include "kernels/common/simd.hpp"

namespace frusta::detail::FRUSTA_ISA {

struct BoxLanes {
    Floats low[3];
    Floats high[3];
};

struct SphereLanes {
    Floats center[3];
    Floats radius; ///< Never negative.
};

constexpr std::size_t packed_box_bytes = 6 * sizeof(float);

#if defined(__AVX512F__)

/// One axis of eight packed boxes, which fill three registers: the eight mins, then the eight
/// maxes. The axis has different lanes in each register, so the first two can be blended.
struct BoxRoute {
    std::int32_t places[16];
    __mmask16 from_second;
};

consteval BoxRoute find_box_route(int axis) {
    BoxRoute route = {};
    for (int lane = 0; lane < 16; ++lane) {
        const int place = 6 * (lane % 8) + 3 * (lane / 8) + axis;
        route.places[lane] = place % 16 + (place < 32 ? 0 : 16);
        route.from_second |= static_cast<__mmask16>(place / 16 == 1 ? 1 << place % 16 : 0);
    }
    return route;
}

inline constexpr BoxRoute box_routes[] = {find_box_route(0), find_box_route(1), find_box_route(2)};

FRUSTA_INLINE BoxLanes load_packed_boxes(const std::byte* first) {
    Floats lines[6];
    FRUSTA_UNROLL
    for (std::size_t i = 0; i < 6; ++i) {
        lines[i] = Isa::held(_mm512_loadu_ps(first + 64 * i));
    }
    BoxLanes boxes;
    FRUSTA_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const BoxRoute& route = box_routes[axis];
        const auto eight = [&](std::size_t i) {
            return _mm512_permutex2var_ps(
                _mm512_mask_blend_ps(route.from_second, lines[i], lines[i + 1]),
                _mm512_loadu_si512(route.places), lines[i + 2]);
        };
        const __m512 early = eight(0);
        const __m512 late = eight(3);
        boxes.low[axis] = _mm512_shuffle_f32x4(early, late, 0x44);
        boxes.high[axis] = _mm512_shuffle_f32x4(early, late, 0xEE);
    }
    return boxes;
}

#else

/// Each group of four lanes takes four boxes. Two rounds of zips undo their interleaving.
FRUSTA_INLINE BoxLanes load_packed_boxes(const std::byte* first) {
    const auto floats_from = [&](std::size_t i) {
        return Isa::join([&](std::size_t k) { return Isa::load_row<16>(first + 96 * k + 16 * i); });
    };
    Floats halves[6]; // Of boxes 0 and 2, then of boxes 1 and 3: two values each.
    FRUSTA_UNROLL
    for (std::size_t i = 0; i < 3; ++i) {
        Floats early = floats_from(i);
        Floats late = floats_from(i + 3);
        halves[2 * i] = Isa::zip_low(early, late);
        halves[2 * i + 1] = Isa::zip_high(early, late);
    }
    return {{Isa::zip_low(halves[0], halves[3]), Isa::zip_high(halves[0], halves[3]),
             Isa::zip_low(halves[1], halves[4])},
            {Isa::zip_high(halves[1], halves[4]), Isa::zip_low(halves[2], halves[5]),
             Isa::zip_high(halves[2], halves[5])}};
}

#endif

template <class Batch>
FRUSTA_INLINE BoxLanes read_boxes(const BoundsSource& in, Batch batch) {
    if (in.form == BoundsForm::box_arrays) {
        const Arrays& low = in.arrays.low;
        const Arrays& high = in.arrays.high;
        return {{batch.load(low.x), batch.load(low.y), batch.load(low.z)},
                {batch.load(high.x), batch.load(high.y), batch.load(high.z)}};
    }
    if (Batch::whole && in.rows.stride == packed_box_bytes) {
        return load_packed_boxes(in.rows.first + batch.first * packed_box_bytes);
    }
    const auto four_floats = [&](std::size_t skipped) {
        return Isa::load_rows<16>([&](std::size_t lane) {
            return in.rows.first + batch.element(lane) * in.rows.stride + skipped * sizeof(float);
        });
    };
    Quad head = four_floats(0);
    Quad tail = four_floats(2);
    return {{head.x, head.y, head.z}, {head.w, tail.z, tail.w}};
}

template <class Batch>
FRUSTA_INLINE SphereLanes read_spheres(const BoundsSource& in, Batch batch) {
    if (in.form == BoundsForm::sphere_arrays) {
        const Arrays& center = in.arrays.low;
        return {{batch.load(center.x), batch.load(center.y), batch.load(center.z)},
                xsimd::abs(batch.load(in.arrays.radii))};
    }
    Quad row = Isa::load_rows<16>(
        [&](std::size_t lane) { return in.rows.first + batch.element(lane) * in.rows.stride; });
    return {{row.x, row.y, row.z}, xsimd::abs(row.w)};
}

FRUSTA_INLINE bool holds_spheres(const BoundsSource& in) {
    return in.form == BoundsForm::sphere_arrays || in.form == BoundsForm::sphere_rows;
}

/// Halved first, so that no sum overflows.
FRUSTA_INLINE void split_into_halves(const BoxLanes& boxes, Floats (&center)[3],
                                     Floats (&half)[3]) {
    FRUSTA_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Floats low = Floats(0.5f) * boxes.low[axis];
        Floats high = Floats(0.5f) * boxes.high[axis];
        center[axis] = high + low;
        half[axis] = high - low;
    }
}

/// As integers, magnitudes keep their order and NaN is the largest.
FRUSTA_INLINE Ints largest_bits(const Floats (&values)[3]) {
    const auto bits = [&](std::size_t axis) { return as_ints(xsimd::abs(values[axis])); };
    return xsimd::max(xsimd::max(bits(0), bits(1)), bits(2));
}

/// No coordinate of the bound is larger. Not finite if the bound is not.
FRUSTA_INLINE Floats magnitude_of(const BoxLanes& boxes) {
    return as_floats(xsimd::max(largest_bits(boxes.low), largest_bits(boxes.high)));
}

FRUSTA_INLINE Floats magnitude_of(const SphereLanes& spheres) {
    return as_floats(largest_bits(spheres.center)) + spheres.radius;
}

/// `start` plus the dot product of three values with three.
template <class Math>
FRUSTA_INLINE Floats sum_of_products(const Floats* a, const Floats* b, Floats start) {
    return Math::mul_add(a[2], b[2], Math::mul_add(a[1], b[1], Math::mul_add(a[0], b[0], start)));
}

FRUSTA_INLINE Floats infinities() {
    return as_floats(Ints(0x7F800000));
}

/// False for NaN. `values` are not negative.
FRUSTA_INLINE Mask is_below_infinity(Floats values) {
    return values <= Floats(0x1.fffffep127f);
}

/// Minus infinity where a value, or the magnitude of the bound that it came from, is not finite.
FRUSTA_INLINE Floats finite_or_lowest(Floats values, Floats magnitude) {
    return xsimd::select(is_below_infinity(xsimd::abs(values)) & is_below_infinity(magnitude),
                         values, -infinities());
}

} // namespace frusta::detail::FRUSTA_ISA
