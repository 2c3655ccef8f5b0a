// Boxes and spheres against a view volume.
//
// min is used freely here: a NaN comes only from a volume whose magnitude is not finite, and then
// both comparisons with the doubt fail whatever min answered.
#include "kernels/bounds/table.hpp"
#include "kernels/common/simd_compactor.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// As integers, magnitudes keep their order and NaN is the largest.
template <class Batch>
FRUSTA_INLINE Ints largest_magnitude_of(Batch batch, const Arrays& in) {
    auto bits = [&](const float* array) { return as_ints(xsimd::abs(batch.load(array))); };
    return xsimd::max(xsimd::max(bits(in.x), bits(in.y)), bits(in.z));
}

template <class Math, class Batch>
FRUSTA_INLINE Floats distance_of(Batch batch, const Halfspace& side, const Arrays& point,
                                 float offset) {
    Floats along_x = Math::mul_add(Floats(side.normal[0]), batch.load(point.x), Floats(offset));
    Floats along_y = Math::mul_add(Floats(side.normal[1]), batch.load(point.y), along_x);
    return Math::mul_add(Floats(side.normal[2]), batch.load(point.z), along_y);
}

template <class Math>
class BoxTests {
public:
    /// The corner that is farthest inside a plane is the same for every box, so its arrays are
    /// chosen once and the loop needs no selects.
    FRUSTA_INLINE BoxTests(const Volume& volume, const BoundsArrays& in) : in_(in) {
        for (std::size_t i = 0; i < 6; ++i) {
            const float* normal = volume.sides[i].normal;
            auto corner = [&](const Arrays& toward, const Arrays& away) {
                return Arrays{normal[0] < 0 ? away.x : toward.x, normal[1] < 0 ? away.y : toward.y,
                              normal[2] < 0 ? away.z : toward.z, nullptr};
            };
            innermost_[i] = corner(in.high, in.low);
            outermost_[i] = corner(in.low, in.high);
        }
    }

    template <class Batch>
    FRUSTA_INLINE Floats magnitude(Batch batch) const {
        return as_floats(xsimd::max(largest_magnitude_of(batch, in_.low),
                                    largest_magnitude_of(batch, in_.high)));
    }

    template <bool innermost, class Batch>
    FRUSTA_INLINE Floats distance(Batch batch, const Halfspace& side, std::size_t i) const {
        return innermost ? distance_of<Math>(batch, side, innermost_[i], side.outer)
                         : distance_of<Math>(batch, side, outermost_[i], side.inner);
    }

private:
    BoundsArrays in_;
    Arrays innermost_[6];
    Arrays outermost_[6];
};

template <class Math>
class SphereTests {
public:
    FRUSTA_INLINE SphereTests(const Volume&, const BoundsArrays& in) : in_(in) {}

    template <class Batch>
    FRUSTA_INLINE Floats magnitude(Batch batch) const {
        return as_floats(largest_magnitude_of(batch, in_.low)) + radius(batch);
    }

    template <bool innermost, class Batch>
    FRUSTA_INLINE Floats distance(Batch batch, const Halfspace& side, std::size_t) const {
        Floats length(innermost ? side.normal_length : -side.normal_length);
        return Math::mul_add(
            length, radius(batch),
            distance_of<Math>(batch, side, in_.low, innermost ? side.outer : side.inner));
    }

private:
    template <class Batch>
    FRUSTA_INLINE Floats radius(Batch batch) const {
        return xsimd::abs(batch.load(in_.radii));
    }

    BoundsArrays in_;
};

/// With four batches to each side, the side's constants are loaded a quarter as often.
constexpr std::size_t batches_together = 4;

/// For each batch, the least over the sides of the distance of its innermost or outermost points.
template <bool innermost, class Tests, class Group>
FRUSTA_INLINE void find_least(const Volume& volume, const Tests& tests, Group group,
                              Floats (&least)[Group::size]) {
    const auto distance = [&](std::size_t side, std::size_t i) {
        return tests.template distance<innermost>(group[i], volume.sides[side], side);
    };
    FRUSTA_UNROLL
    for (std::size_t i = 0; i < Group::size; ++i) {
        least[i] = distance(0, i);
    }
    FRUSTA_KEEP_ROLLED
    for (std::size_t side = 1; side < 6; ++side) {
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            least[i] = xsimd::min(least[i], distance(side, i));
        }
    }
}

template <class Tests>
FRUSTA_KERNEL void classify_with(const Volume& volume, const BoundsArrays& in, std::size_t count,
                                 std::uint8_t* out) {
    Tests tests(volume, in);
    for_each_group<batches_together>(count, [&]<class Group>(Group group) {
        Floats innermost[Group::size];
        Floats outermost[Group::size];
        find_least<true>(volume, tests, group, innermost);
        find_least<false>(volume, tests, group, outermost);
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            Floats magnitude = tests.magnitude(group[i]);
            Floats doubt = Floats(Volume::tolerance) * magnitude;
            Mask inside = (doubt < outermost[i]) & (magnitude <= Floats(volume.largest_inside));
            Ints if_kept = select_ints(inside, Ints(2), Ints(1));
            group[i].store_bytes(out, select_ints(innermost[i] < -doubt, Ints(0), if_kept));
        }
    });
}

template <class Tests>
FRUSTA_KERNEL std::size_t keep_with(const Volume& volume, const BoundsArrays& in, std::size_t count,
                                    const KeptList& list) {
    constexpr unsigned all_lanes = (1U << width) - 1;
    Tests tests(volume, in);
    KeptList out = list;
    Compactor compactor(out.room);
    for_each_group<batches_together>(count, [&]<class Group>(Group group) {
        Floats innermost[Group::size];
        find_least<true>(volume, tests, group, innermost);
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            Floats limit = Floats(-Volume::tolerance) * tests.magnitude(group[i]);
            const unsigned outside = Isa::bits(innermost[i] < limit);
            compactor.add_numbers(group[i], group[i].live(outside ^ all_lanes), out);
        }
    });
    return compactor.kept();
}

template <class Math>
void classify(const Volume& volume, const BoundsArrays& in, std::size_t count, std::uint8_t* out) {
    return in.radii != nullptr ? classify_with<SphereTests<Math>>(volume, in, count, out)
                               : classify_with<BoxTests<Math>>(volume, in, count, out);
}

template <class Math>
std::size_t keep_bounds(const Volume& volume, const BoundsArrays& in, std::size_t count,
                        const KeptList& out) {
    return in.radii != nullptr ? keep_with<SphereTests<Math>>(volume, in, count, out)
                               : keep_with<BoxTests<Math>>(volume, in, count, out);
}

template <class Math>
constexpr BoundsKernels table = {
    .classify = classify<Math>,
    .keep_bounds = keep_bounds<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(BoundsKernels)
