// Objects against volumes, and their bounds in the world.
#include "kernels/bounds/simd_culling_loops.hpp"
#include "kernels/objects/simd_placed.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// Objects are large, and seldom in the nearer caches.
constexpr std::size_t objects_ahead = 64;

FRUSTA_INLINE void prefetch_objects(const ObjectSource& in, std::size_t first) {
    prefetch_rows(in.models.first + first * in.models.stride, in.models.stride, objects_ahead);
    if (in.local.form == BoundsForm::box_rows || in.local.form == BoundsForm::sphere_rows) {
        const Interleaved& rows = in.local.rows;
        prefetch_rows(rows.first + first * rows.stride, rows.stride, objects_ahead);
    }
}

template <class Placed>
FRUSTA_INLINE Placed place(const ObjectSource& in, Whole batch) {
    prefetch_objects(in, batch.first);
    return {in, batch};
}

/// Not inlined, so that the kernels share the long code for the end of a run.
template <class Placed>
FRUSTA_KERNEL Placed place(const ObjectSource& in, Partial batch) {
    return {in, batch};
}

/// A group of objects in the world. Only round ones use `spheres`.
struct StagedObjects {
    StagedBoxes boxes;
    StagedSpheres spheres;
};

template <class Placed, class Group>
FRUSTA_INLINE void stage_each_batch(const ObjectSource& source, Group group, StagedObjects& out) {
    FRUSTA_KEEP_ROLLED
    for (std::size_t i = 0; i < Group::size; ++i) {
        Placed placed = place<Placed>(source, group[i]);
        Floats magnitude = placed.magnitude_with_box();
        if constexpr (Placed::is_round) {
            out.spheres.put(Whole{i * width}, placed.sphere(), magnitude);
        }
        out.boxes.put(Whole{i * width}, placed.box(), magnitude);
    }
}

/// Not inlined, so that the kernels share this large body.
template <class Placed, class Group>
FRUSTA_KERNEL void stage_objects(const ObjectSource& source, Group group, StagedObjects& out) {
    ObjectSource in = source;
    if constexpr (Group::size > 1 && !Placed::is_round) {
        // The usual layout gets a copy of the loop in which every address is a constant offset.
        if (in.local.form == BoundsForm::box_rows && in.local.rows.stride == packed_box_bytes &&
            in.models.stride == 64 && in.models.rows == 4 && !in.models.row_major) {
            ObjectSource usual = {
                {BoundsForm::box_rows, {}, {in.local.rows.first, packed_box_bytes}},
                {in.models.first, 64, 4, false}};
            return stage_each_batch<Placed>(usual, group, out);
        }
    }
    stage_each_batch<Placed>(in, group, out);
}

template <class Math, LocalBound kind>
class ObjectTester {
public:
    FRUSTA_INLINE explicit ObjectTester(const ObjectSource& in) : in_(in) {}

    template <class Group>
    FRUSTA_INLINE void open(Group group) {
        stage_objects<PlacedLanes<Math, kind>>(in_, group, staged_);
    }

    template <class Group>
    FRUSTA_INLINE void find(const SideList& volume, Group, Mask (&outside)[Group::size]) const {
        find_outside<Math>(volume, staged_.boxes, staged_places<Group>, outside);
        if constexpr (kind == LocalBound::sphere) {
            Mask sphere_outside[Group::size];
            find_outside<Math>(volume, staged_.spheres, staged_places<Group>, sphere_outside);
            FRUSTA_UNROLL
            for (std::size_t i = 0; i < Group::size; ++i) {
                outside[i] = outside[i] | sphere_outside[i];
            }
        }
    }

private:
    StagedObjects staged_;
    const ObjectSource& in_;
};

template <class Math>
std::size_t keep_objects(const SideList& volume, const ObjectSource& in, std::size_t count,
                         const KeptList& out) {
    return holds_spheres(in.local)
               ? keep_with<ObjectTester<Math, LocalBound::sphere>>(volume, in, count, out)
               : keep_with<ObjectTester<Math, LocalBound::box>>(volume, in, count, out);
}

template <class Math>
void mark_objects(const ViewList& views, const ObjectSource& in, std::size_t count,
                  std::uint32_t* masks) {
    return holds_spheres(in.local)
               ? mark_with<ObjectTester<Math, LocalBound::sphere>>(views, in, count, masks)
               : mark_with<ObjectTester<Math, LocalBound::box>>(views, in, count, masks);
}

/// The coordinates of the lanes that are `bounded`, and `otherwise` for the rest.
template <class Batch>
FRUSTA_INLINE void store_bounded(Batch batch, const OutputArrays& out, Mask bounded,
                                 const Floats (&point)[3], Floats otherwise) {
    batch.store(out.x, xsimd::select(bounded, point[0], otherwise));
    batch.store(out.y, xsimd::select(bounded, point[1], otherwise));
    batch.store(out.z, xsimd::select(bounded, point[2], otherwise));
}

template <class Math>
FRUSTA_KERNEL void world_boxes(const ObjectSource& in, std::size_t count, const OutputArrays& low,
                               const OutputArrays& high) {
    StagedObjects staged;
    for_each_group_of_bounds(count, [&]<class Group>(Group group) {
        holds_spheres(in.local)
            ? stage_objects<PlacedLanes<Math, LocalBound::sphere>>(in, group, staged)
            : stage_objects<PlacedLanes<Math, LocalBound::box>>(in, group, staged);
        FRUSTA_KEEP_ROLLED
        for (std::size_t i = 0; i < Group::size; ++i) {
            Whole place = {i * width};
            BoxLanes boxes = staged.boxes.at(place);
            Mask bounded = is_below_infinity(staged.boxes.magnitude(place));
            store_bounded(group[i], low, bounded, boxes.low, -infinities());
            store_bounded(group[i], high, bounded, boxes.high, infinities());
        }
    });
}

/// Calls `use(batch, placed)` for each batch.
template <class Math, class Use>
FRUSTA_INLINE void for_each_placed(const ObjectSource& in, std::size_t count, Use use) {
    for_each_batch(count, [&](auto batch) {
        holds_spheres(in.local)
            ? use(batch, place<PlacedLanes<Math, LocalBound::sphere>>(in, batch))
            : use(batch, place<PlacedLanes<Math, LocalBound::box>>(in, batch));
    });
}

template <class Math>
FRUSTA_KERNEL void world_spheres(const ObjectSource& in, std::size_t count, bool with_margin,
                                 const OutputArrays& out) {
    for_each_placed<Math>(in, count, [&](auto batch, const auto& placed) {
        SphereLanes spheres = placed.sphere(with_margin);
        Mask bounded = is_below_infinity(placed.magnitude() + spheres.radius);
        store_bounded(batch, out, bounded, spheres.center, Floats(0.0f));
        if (out.w != nullptr) {
            batch.store(out.w, xsimd::select(bounded, spheres.radius, infinities()));
        }
    });
}

template <class Math>
FRUSTA_KERNEL void least_of_row(const float* row, const ObjectSource& in, std::size_t count,
                                float* out) {
    Floats spread[] = {Floats(row[0]), Floats(row[1]), Floats(row[2]), Floats(row[3])};
    for_each_placed<Math>(in, count, [&](auto batch, const auto& placed) {
        batch.store(out, finite_or_lowest(placed.least_of(spread), placed.magnitude()));
    });
}

template <class Math>
constexpr ObjectKernels table = {
    .keep_objects = keep_objects<Math>,
    .mark_objects = mark_objects<Math>,
    .world_boxes = world_boxes<Math>,
    .world_spheres = world_spheres<Math>,
    .least_of_row = least_of_row<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(ObjectKernels)
