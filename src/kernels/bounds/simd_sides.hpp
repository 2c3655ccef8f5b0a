// Groups of boxes and spheres against the sides of a volume.
//
// The corner that is farthest inside a plane is the same for every box. So boxes are tested from
// arrays, where picking a corner is picking three addresses. Bounds that are not in arrays are
// staged in small ones first.
//
// min is used freely here: a NaN comes only from a bound whose magnitude is not finite, and then
// both comparisons with the doubt fail whatever min answered.
#pragma once

#include "kernels/bounds/simd_bounds_readers.hpp"
#include "kernels/common/simd_compactor.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// With several batches to each side, the side's constants are loaded less often.
constexpr std::size_t batches_to_a_side = 4;
constexpr std::size_t staged_bounds = batches_to_a_side * width;

/// Which point of a bound is measured against a side.
enum class Extreme { innermost, outermost };

/// 1 if that point has the low coordinate on `axis`, and 0 if the high one.
template <Extreme extreme>
FRUSTA_INLINE std::size_t end_toward(const Halfspace& side, std::size_t axis) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &side.normal[axis], sizeof(bits));
    return (extreme == Extreme::innermost ? bits : ~bits) >> 31;
}

/// For each batch, the least over the sides of the distance of that point. `shapes` has
/// `coordinates(axis, end)`, and if it `is_round`, `radius(batch)`.
template <class Math, Extreme extreme, class Shapes, class Group>
FRUSTA_INLINE void find_least(const SideList& volume, const Shapes& shapes, Group group,
                              Floats (&least)[Group::size]) {
    const auto measure = [&](const Halfspace& side, auto take) {
        constexpr bool innermost = extreme == Extreme::innermost;
        const float* x = shapes.coordinates(0, end_toward<extreme>(side, 0));
        const float* y = shapes.coordinates(1, end_toward<extreme>(side, 1));
        const float* z = shapes.coordinates(2, end_toward<extreme>(side, 2));
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            Floats distance(innermost ? side.outer : side.inner);
            distance = Math::mul_add(Floats(side.normal[0]), group[i].load(x), distance);
            distance = Math::mul_add(Floats(side.normal[1]), group[i].load(y), distance);
            distance = Math::mul_add(Floats(side.normal[2]), group[i].load(z), distance);
            if constexpr (Shapes::is_round) {
                Floats length(innermost ? side.normal_length : -side.normal_length);
                distance = Math::mul_add(length, shapes.radius(group[i]), distance);
            }
            take(least[i], distance);
        }
    };
    measure(volume.sides[0], [](Floats& to, Floats distance) { to = distance; });
    FRUSTA_KEEP_ROLLED
    for (std::size_t side = 1; side < volume.count; ++side) {
        measure(volume.sides[side],
                [](Floats& to, Floats distance) { to = xsimd::min(to, distance); });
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

// The two loops below take a tester. Its `open(group)` gets a group ready, and its
// `find(volume, group, outside)` then does as `find_outside`, for any number of volumes.

template <class Tester, class Input>
FRUSTA_KERNEL std::size_t keep_with(const SideList& sides, const Input& in, std::size_t count,
                                    const KeptList& list) {
    constexpr unsigned all_lanes = (1U << width) - 1;
    SideList volume = sides;
    Tester tester(in);
    KeptList out = list;
    Compactor compactor(out.room);
    for_each_group<batches_to_a_side>(count, [&]<class Group>(Group group) {
        Mask outside[Group::size];
        tester.open(group);
        tester.find(volume, group, outside);
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            compactor.add_numbers(group[i], group[i].live(Isa::bits(outside[i]) ^ all_lanes), out);
        }
    });
    return compactor.kept();
}

template <class Tester, class Input>
FRUSTA_KERNEL void mark_with(const ViewList& list, const Input& in, std::size_t count,
                             std::uint32_t* masks) {
    ViewList views = list;
    Tester tester(in);
    for_each_group<batches_to_a_side>(count, [&]<class Group>(Group group) {
        Ints marks[Group::size];
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            marks[i] = Ints(0);
        }
        tester.open(group);
        for (std::size_t v = 0; v < views.count; ++v) {
            Mask outside[Group::size];
            tester.find(views.views[v], group, outside);
            Ints bit(static_cast<std::int32_t>(std::uint32_t{1} << v));
            FRUSTA_UNROLL
            for (std::size_t i = 0; i < Group::size; ++i) {
                marks[i] = select_ints(outside[i], marks[i], marks[i] | bit);
            }
        }
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            store_ints(group[i], masks, marks[i]);
        }
    });
}

} // namespace frusta::detail::FRUSTA_ISA
