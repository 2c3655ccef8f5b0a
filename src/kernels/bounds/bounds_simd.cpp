// Boxes, spheres and points against convex volumes.
#include "kernels/bounds/simd_culling_loops.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

class BoxesInArrays {
public:
    static constexpr bool is_round = false;
    static constexpr bool has_corners = true;
    static constexpr bool must_be_finite = false;

    FRUSTA_INLINE explicit BoxesInArrays(const BoundsArrays& in)
        : ends_{{in.high.x, in.low.x}, {in.high.y, in.low.y}, {in.high.z, in.low.z}} {}

    FRUSTA_INLINE const float* coordinates(std::size_t axis, std::size_t end) const {
        return ends_[axis][end];
    }
    template <class Batch>
    FRUSTA_INLINE Floats magnitude(Batch batch) const {
        const auto at = [&](std::size_t axis, std::size_t end) {
            return batch.load(ends_[axis][end]);
        };
        return magnitude_of(
            BoxLanes{{at(0, 1), at(1, 1), at(2, 1)}, {at(0, 0), at(1, 0), at(2, 0)}});
    }

    template <class Change>
    FRUSTA_INLINE void change_arrays(Change change) {
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < 6; ++i) {
            change(ends_[i / 2][i % 2], i);
        }
    }

private:
    const float* ends_[3][2];
};

class PointsInArrays {
public:
    static constexpr bool is_round = false;
    static constexpr bool has_corners = false;
    static constexpr bool must_be_finite = true;

    FRUSTA_INLINE explicit PointsInArrays(const Arrays& in) : axes_{in.x, in.y, in.z} {}

    FRUSTA_INLINE const float* coordinates(std::size_t axis, std::size_t) const {
        return axes_[axis];
    }
    template <class Batch>
    FRUSTA_INLINE Floats magnitude(Batch batch) const {
        Floats point[] = {batch.load(axes_[0]), batch.load(axes_[1]), batch.load(axes_[2])};
        return as_floats(largest_bits(point));
    }

    template <class Change>
    FRUSTA_INLINE void change_arrays(Change change) {
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < 3; ++i) {
            change(axes_[i], i);
        }
    }

private:
    const float* axes_[3];
};

class SpheresInArrays {
public:
    static constexpr bool is_round = true;
    static constexpr bool has_corners = false;
    static constexpr bool must_be_finite = false;

    FRUSTA_INLINE explicit SpheresInArrays(const BoundsArrays& in)
        : centers_(in.low), radii_(in.radii) {}

    FRUSTA_INLINE const float* coordinates(std::size_t axis, std::size_t end) const {
        return centers_.coordinates(axis, end);
    }
    template <class Batch>
    FRUSTA_INLINE Floats radius(Batch batch) const {
        return xsimd::abs(batch.load(radii_));
    }
    template <class Batch>
    FRUSTA_INLINE Floats magnitude(Batch batch) const {
        return centers_.magnitude(batch) + radius(batch);
    }

    template <class Change>
    FRUSTA_INLINE void change_arrays(Change change) {
        centers_.change_arrays(change);
        change(radii_, 3);
    }

private:
    PointsInArrays centers_;
    const float* radii_;
};

/// Calls `use(shapes, group)` with whole batches. Part of a register is slow to load, so the end of
/// the arrays is copied once, and not loaded again for each side.
template <class Shapes, std::size_t size, class Use>
FRUSTA_INLINE void with_whole_batches(const Shapes& shapes, Group<Whole, size> group, Use use) {
    use(shapes, group);
}

template <class Shapes, class Use>
FRUSTA_INLINE void with_whole_batches(Shapes shapes, Group<Partial, 1> group, Use use) {
    alignas(cache_line) float copies[6][width];
    shapes.change_arrays([&](const float*& array, std::size_t i) {
        const Partial& batch = group.leader;
        Whole{0}.store(copies[i],
                       batch.count == width ? Whole{batch.first}.load(array) : batch.load(array));
        array = copies[i];
    });
    use(shapes, Group<Whole, 1>{{0}});
}

/// Tests the caller's arrays where they lie. They move along with the group, since x86 decodes a
/// load at a constant offset faster than one at an index.
template <class Math, class Shapes>
class DirectTester {
public:
    template <class Input>
    FRUSTA_INLINE explicit DirectTester(const Input& in) : shapes_(in) {}

    template <class Group>
    FRUSTA_INLINE void open(Group group) {
        shapes_.change_arrays(
            [&](const float*& array, std::size_t) { array += group.leader.first - skipped_; });
        skipped_ = group.leader.first;
    }

    template <class Group>
    FRUSTA_INLINE void find(const SideList& volume, Group group,
                            Mask (&outside)[Group::size]) const {
        group.leader.first = 0;
        with_whole_batches(shapes_, group, [&](const Shapes& shapes, auto whole) {
            find_outside<Math>(volume, shapes, whole, outside);
            if constexpr (Shapes::must_be_finite) {
                FRUSTA_UNROLL
                for (std::size_t i = 0; i < Group::size; ++i) {
                    outside[i] = outside[i] | ~is_below_infinity(shapes.magnitude(whole[i]));
                }
            }
        });
    }

private:
    Shapes shapes_;
    std::size_t skipped_ = 0;
};

/// Tests bounds of any form, by way of `Staged` arrays.
template <class Math, class Staged>
class StagingTester {
public:
    FRUSTA_INLINE explicit StagingTester(const BoundsSource& in) : in_(in) {}

    template <class Group>
    FRUSTA_INLINE void open(Group group) {
        FRUSTA_KEEP_ROLLED
        for (std::size_t i = 0; i < Group::size; ++i) {
            if constexpr (Staged::is_round) {
                SphereLanes spheres = read_spheres(in_, group[i]);
                staged_.put(Whole{i * width}, spheres, magnitude_of(spheres));
            } else {
                BoxLanes boxes = read_boxes(in_, group[i]);
                staged_.put(Whole{i * width}, boxes, magnitude_of(boxes));
            }
        }
    }

    template <class Group>
    FRUSTA_INLINE void find(const SideList& volume, Group, Mask (&outside)[Group::size]) const {
        find_outside<Math>(volume, staged_, staged_places<Group>, outside);
    }

private:
    Staged staged_;
    BoundsSource in_;
};

/// The same for boxes with no gaps between them, which can go straight from memory to the tests.
template <class Math>
class PackedBoxTester {
public:
    FRUSTA_INLINE explicit PackedBoxTester(const BoundsSource& in) : first_(in.rows.first) {}

    template <class Group>
    FRUSTA_INLINE void open(Group) {}

    template <class Group>
    FRUSTA_INLINE void find(const SideList& volume, Group group,
                            Mask (&outside)[Group::size]) const {
        BoundsSource in = {BoundsForm::box_rows, {}, {first_, packed_box_bytes}};
        StagedBoxes staged;
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            BoxLanes boxes = read_boxes(in, group[i]);
            staged.put(Whole{i * width}, boxes, magnitude_of(boxes));
        }
        find_outside<Math>(volume, staged, staged_places<Group>, outside);
    }

private:
    const std::byte* first_;
};

template <class Math, class Shapes, class Input>
FRUSTA_KERNEL void classify_with(const SideList& sides, const Input& in, std::size_t count,
                                 std::uint8_t* out) {
    SideList volume = sides;
    Shapes all(in);
    const auto classify_group = [&]<class Group>(const Shapes& shapes, Group group, auto places) {
        Floats innermost[Group::size];
        Floats outermost[Group::size];
        find_least<Math, Extreme::innermost>(volume, shapes, group, innermost);
        find_least<Math, Extreme::outermost>(volume, shapes, group, outermost);
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            Floats magnitude = shapes.magnitude(group[i]);
            Floats doubt = Floats(Volume::tolerance) * magnitude;
            Mask inside = (doubt < outermost[i]) & (magnitude <= Floats(volume.largest_inside));
            Mask outside = innermost[i] < -doubt;
            if constexpr (Shapes::must_be_finite) {
                outside = outside | ~is_below_infinity(magnitude);
            }
            Ints if_kept = select_ints(inside, Ints(2), Ints(1));
            places[i].store_bytes(out, select_ints(outside, Ints(0), if_kept));
        }
    };
    for_each_group_of_bounds(count, [&](auto group) {
        with_whole_batches(all, group, [&](const Shapes& shapes, auto whole) {
            classify_group(shapes, whole, group);
        });
    });
}

template <class Math>
void classify(const SideList& volume, const BoundsArrays& in, std::size_t count,
              std::uint8_t* out) {
    return in.radii != nullptr ? classify_with<Math, SpheresInArrays>(volume, in, count, out)
                               : classify_with<Math, BoxesInArrays>(volume, in, count, out);
}

template <class Math>
std::size_t keep_bounds(const SideList& volume, const BoundsSource& in, std::size_t count,
                        const KeptList& out) {
    switch (in.form) {
    case BoundsForm::box_arrays:
        return keep_with<DirectTester<Math, BoxesInArrays>>(volume, in.arrays, count, out);
    case BoundsForm::box_rows:
        return in.rows.stride == packed_box_bytes
                   ? keep_with<PackedBoxTester<Math>>(volume, in, count, out)
                   : keep_with<StagingTester<Math, StagedBoxes>>(volume, in, count, out);
    case BoundsForm::sphere_arrays:
    case BoundsForm::sphere_rows:
        break;
    }
    return keep_with<StagingTester<Math, StagedSpheres>>(volume, in, count, out);
}

template <class Math>
void mark_views(const ViewList& views, const BoundsSource& in, std::size_t count,
                std::uint32_t* masks) {
    return holds_spheres(in)
               ? mark_with<StagingTester<Math, StagedSpheres>>(views, in, count, masks)
               : mark_with<StagingTester<Math, StagedBoxes>>(views, in, count, masks);
}

template <class Math>
constexpr BoundsKernels table = {
    .classify = classify<Math>,
    .classify_points = classify_with<Math, PointsInArrays, Arrays>,
    .keep_bounds = keep_bounds<Math>,
    .keep_points = keep_with<DirectTester<Math, PointsInArrays>, Arrays>,
    .mark_views = mark_views<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(BoundsKernels)
