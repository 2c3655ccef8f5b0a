// Boxes and spheres against a view volume.
//
// min is used freely here: a NaN comes only from a volume whose magnitude is not finite, and then
// both comparisons with the doubt fail whatever min answered.
#pragma once

#include "kernels/simd/batch.hpp"

namespace frusta::kernels::simd {

/// As integers, magnitudes keep their order and NaN is the largest.
template <class V, class Batch>
FRUSTA_INLINE Ints<V> largest_magnitude_of(Batch batch, const Arrays& in) {
    auto bits = [&](const float* array) { return as_ints<V>(xsimd::abs(batch.load(array))); };
    return xsimd::max(xsimd::max(bits(in.x), bits(in.y)), bits(in.z));
}

template <class V, class Batch>
FRUSTA_INLINE Floats<V> distance_of(Batch batch, const Halfspace& side, const Arrays& point,
                                    float offset) {
    using F = Floats<V>;
    F along_x = V::mul_add(F(side.normal[0]), batch.load(point.x), F(offset));
    F along_y = V::mul_add(F(side.normal[1]), batch.load(point.y), along_x);
    return V::mul_add(F(side.normal[2]), batch.load(point.z), along_y);
}

template <class V>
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
    FRUSTA_INLINE Floats<V> magnitude(Batch batch) const {
        return as_floats<V>(xsimd::max(largest_magnitude_of<V>(batch, in_.low),
                                       largest_magnitude_of<V>(batch, in_.high)));
    }

    template <bool innermost, class Batch>
    FRUSTA_INLINE Floats<V> distance(Batch batch, const Halfspace& side, std::size_t i) const {
        return innermost ? distance_of<V>(batch, side, innermost_[i], side.outer)
                         : distance_of<V>(batch, side, outermost_[i], side.inner);
    }

private:
    BoundsArrays in_;
    Arrays innermost_[6];
    Arrays outermost_[6];
};

template <class V>
class SphereTests {
public:
    FRUSTA_INLINE SphereTests(const Volume&, const BoundsArrays& in) : in_(in) {}

    template <class Batch>
    FRUSTA_INLINE Floats<V> magnitude(Batch batch) const {
        return as_floats<V>(largest_magnitude_of<V>(batch, in_.low)) + radius(batch);
    }

    template <bool innermost, class Batch>
    FRUSTA_INLINE Floats<V> distance(Batch batch, const Halfspace& side, std::size_t) const {
        Floats<V> length(innermost ? side.normal_length : -side.normal_length);
        return V::mul_add(
            length, radius(batch),
            distance_of<V>(batch, side, in_.low, innermost ? side.outer : side.inner));
    }

private:
    template <class Batch>
    FRUSTA_INLINE Floats<V> radius(Batch batch) const {
        return xsimd::abs(batch.load(in_.radii));
    }

    BoundsArrays in_;
};

/// With four batches to each side, the side's constants are loaded a quarter as often.
constexpr std::size_t batches_together = 4;

/// For each batch, the least over the sides of the distance of its innermost or outermost points.
template <class V, bool innermost, class Tests, class Group>
FRUSTA_INLINE void find_least(const Volume& volume, const Tests& tests, Group group,
                              Floats<V> (&least)[Group::size]) {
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

template <class V, class Tests>
FRUSTA_KERNEL void classify_with(const Volume& volume, const BoundsArrays& in, std::size_t count,
                                 std::uint8_t* out) {
    using F = Floats<V>;
    Tests tests(volume, in);
    for_each_group<V, batches_together>(count, [&]<class Group>(Group group) {
        F innermost[Group::size];
        F outermost[Group::size];
        find_least<V, true>(volume, tests, group, innermost);
        find_least<V, false>(volume, tests, group, outermost);
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            F magnitude = tests.magnitude(group[i]);
            F doubt = F(Volume::tolerance) * magnitude;
            Mask<V> inside = (doubt < outermost[i]) & (magnitude <= F(volume.largest_inside));
            Ints<V> if_kept = select_ints<V>(inside, Ints<V>(2), Ints<V>(1));
            group[i].store_bytes(out, select_ints<V>(innermost[i] < -doubt, Ints<V>(0), if_kept));
        }
    });
}

template <class V, class Tests>
FRUSTA_KERNEL std::size_t keep_with(const Volume& volume, const BoundsArrays& in, std::size_t count,
                                    const KeptList& list) {
    constexpr unsigned all_lanes = (1U << V::width) - 1;
    Tests tests(volume, in);
    KeptList out = list;
    Compactor<V> compactor(out.room);
    for_each_group<V, batches_together>(count, [&]<class Group>(Group group) {
        Floats<V> innermost[Group::size];
        find_least<V, true>(volume, tests, group, innermost);
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            Floats<V> limit = Floats<V>(-Volume::tolerance) * tests.magnitude(group[i]);
            const unsigned outside = V::bits(innermost[i] < limit);
            compactor.add_numbers(group[i], group[i].live(outside ^ all_lanes), out);
        }
    });
    return compactor.kept();
}

template <class V>
void classify(const Volume& volume, const BoundsArrays& in, std::size_t count, std::uint8_t* out) {
    return in.radii != nullptr ? classify_with<V, SphereTests<V>>(volume, in, count, out)
                               : classify_with<V, BoxTests<V>>(volume, in, count, out);
}

template <class V>
std::size_t keep_bounds(const Volume& volume, const BoundsArrays& in, std::size_t count,
                        const KeptList& out) {
    return in.radii != nullptr ? keep_with<V, SphereTests<V>>(volume, in, count, out)
                               : keep_with<V, BoxTests<V>>(volume, in, count, out);
}

} // namespace frusta::kernels::simd
