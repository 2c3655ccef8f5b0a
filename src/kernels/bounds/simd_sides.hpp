// Groups of boxes and spheres against the sides of a volume.
//
// The corner that is farthest inside a plane is the same for every box, so it is picked once for a
// whole group of boxes. Bounds that are not in arrays are staged in small ones first.
//
// min is used freely here: a NaN comes only from a bound whose magnitude is not finite, and then
// both comparisons with the doubt fail whatever min answered.
#pragma once

#include "kernels/bounds/simd_bounds_readers.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// With several batches to each side, the side's constants are loaded less often. A group has at
/// most 64 elements, so that one word holds a bit for each.
constexpr std::size_t batches_to_a_side = width == 16 ? 4 : 8;
constexpr std::size_t staged_bounds = batches_to_a_side * width;

/// Which point of a bound is measured against a side.
enum class Extreme { innermost, outermost };

/// Whether that point has the low coordinate on `axis`.
template <Extreme extreme>
FRUSTA_INLINE bool takes_low(const Halfspace& side, std::size_t axis) {
    std::int32_t bits = 0;
    std::memcpy(&bits, &side.normal[axis], sizeof(bits));
    return (bits < 0) == (extreme == Extreme::innermost);
}

/// Calls `use(x, y, z)` with `takes_low` for each axis, from a branch of its own for each of the
/// eight corners. Branches are predicted, so no load waits for its address, and where there are
/// enough registers the boxes stay in them from one side to the next.
template <Extreme extreme, class Use>
FRUSTA_INLINE void with_constant_corner(const Halfspace& side, Use use) {
    const auto by_x = [&](bool y, bool z) {
        takes_low<extreme>(side, 0) ? use(true, y, z) : use(false, y, z);
    };
    const auto by_y = [&](bool z) { takes_low<extreme>(side, 1) ? by_x(true, z) : by_x(false, z); };
    takes_low<extreme>(side, 2) ? by_y(true) : by_y(false);
}

/// The same array. Where a group does not fit in the registers, this stops the compiler from
/// loading all of it once for all sides, only to keep it on the stack.
FRUSTA_INLINE const float* afresh(const float* array) {
#if defined(__GNUC__)
    if constexpr (width < 16) {
        __asm__ volatile("" : "+r"(array));
    }
#endif
    return array;
}

/// For each batch, the least over the sides of the distance of that point. `shapes` has
/// `coordinates(axis, low)`, whose second argument matters if it `has_corners`. If it `is_round`,
/// it also has `radius(batch)`.
template <class Math, Extreme extreme, class Shapes, class Group>
FRUSTA_INLINE void find_least(const SideList& volume, const Shapes& shapes, Group group,
                              Floats (&least)[Group::size]) {
    constexpr bool innermost = extreme == Extreme::innermost;
    FRUSTA_UNROLL
    for (std::size_t i = 0; i < Group::size; ++i) {
        least[i] = infinities();
    }
    FRUSTA_KEEP_ROLLED
    for (const Halfspace* side = volume.sides; side != volume.sides + volume.count; ++side) {
        const auto measure = [&](bool low_x, bool low_y, bool low_z) {
            const float* x = afresh(shapes.coordinates(0, low_x));
            const float* y = afresh(shapes.coordinates(1, low_y));
            const float* z = afresh(shapes.coordinates(2, low_z));
            FRUSTA_UNROLL
            for (std::size_t i = 0; i < Group::size; ++i) {
                Floats distance(innermost ? side->outer : side->inner);
                distance = Math::mul_add(Floats(side->normal[0]), group[i].load(x), distance);
                distance = Math::mul_add(Floats(side->normal[1]), group[i].load(y), distance);
                distance = Math::mul_add(Floats(side->normal[2]), group[i].load(z), distance);
                if constexpr (Shapes::is_round) {
                    Floats length(innermost ? side->normal_length : -side->normal_length);
                    distance = Math::mul_add(length, shapes.radius(group[i]), distance);
                }
                least[i] = xsimd::min(least[i], distance);
            }
        };
        if constexpr (Group::size > 1 && Shapes::has_corners) {
            with_constant_corner<extreme>(*side, measure);
        } else {
            measure(takes_low<extreme>(*side, 0), takes_low<extreme>(*side, 1),
                    takes_low<extreme>(*side, 2));
        }
    }
}

/// Which lanes of each batch are certainly outside. `shapes` also has `magnitude(batch)`.
template <class Math, class Shapes, class Group>
FRUSTA_INLINE void find_outside(const SideList& volume, const Shapes& shapes, Group group,
                                Mask (&outside)[Group::size]) {
    Floats least[Group::size];
    find_least<Math, Extreme::innermost>(volume, shapes, group, least);
    FRUSTA_UNROLL
    for (std::size_t i = 0; i < Group::size; ++i) {
        outside[i] = least[i] < Floats(-Volume::tolerance) * shapes.magnitude(group[i]);
    }
}

struct StagedBoxes {
    static constexpr bool is_round = false;
    static constexpr bool has_corners = true;
    alignas(cache_line) float ends[3][2][staged_bounds];
    float magnitudes[staged_bounds];

    FRUSTA_INLINE void put(Whole place, const BoxLanes& boxes, Floats largest) {
        FRUSTA_UNROLL
        for (std::size_t axis = 0; axis < 3; ++axis) {
            place.store(ends[axis][0], boxes.high[axis]);
            place.store(ends[axis][1], boxes.low[axis]);
        }
        place.store(magnitudes, largest);
    }
    FRUSTA_INLINE BoxLanes at(Whole place) const {
        return {{place.load(ends[0][1]), place.load(ends[1][1]), place.load(ends[2][1])},
                {place.load(ends[0][0]), place.load(ends[1][0]), place.load(ends[2][0])}};
    }
    FRUSTA_INLINE const float* coordinates(std::size_t axis, std::size_t end) const {
        return ends[axis][end];
    }
    FRUSTA_INLINE Floats magnitude(Whole place) const { return place.load(magnitudes); }
};

struct StagedSpheres {
    static constexpr bool is_round = true;
    static constexpr bool has_corners = false;
    alignas(cache_line) float centers[3][staged_bounds];
    float radii[staged_bounds];
    float magnitudes[staged_bounds];

    FRUSTA_INLINE void put(Whole place, const SphereLanes& spheres, Floats largest) {
        FRUSTA_UNROLL
        for (std::size_t axis = 0; axis < 3; ++axis) {
            place.store(centers[axis], spheres.center[axis]);
        }
        place.store(radii, spheres.radius);
        place.store(magnitudes, largest);
    }
    FRUSTA_INLINE const float* coordinates(std::size_t axis, std::size_t) const {
        return centers[axis];
    }
    FRUSTA_INLINE Floats radius(Whole place) const { return place.load(radii); }
    FRUSTA_INLINE Floats magnitude(Whole place) const { return place.load(magnitudes); }
};

/// Where the batches of a group are staged.
template <class Of>
constexpr Group<Whole, Of::size> staged_places = {{0}};

} // namespace frusta::detail::FRUSTA_ISA
