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
    const auto bits = [&](const float* array) { return as_ints<V>(xsimd::abs(batch.load(array))); };
    return xsimd::max(xsimd::max(bits(in.x), bits(in.y)), bits(in.z));
}

template <class V, class Batch>
FRUSTA_INLINE Floats<V> distance_of(Batch batch, const Halfspace& side, const Arrays& point,
                                    float offset) {
    using F = Floats<V>;
    const F along_x = V::mul_add(F(side.normal[0]), batch.load(point.x), F(offset));
    const F along_y = V::mul_add(F(side.normal[1]), batch.load(point.y), along_x);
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
            const auto corner = [&](const Arrays& toward, const Arrays& away) {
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
        const Floats<V> length(innermost ? side.normal_length : -side.normal_length);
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

/// The least, over the sides, of the distance of each volume's innermost or outermost point.
template <class V, bool innermost, class Tests, class Batch>
FRUSTA_INLINE Floats<V> least_distance(const Volume& volume, const Tests& tests, Batch batch) {
    const auto to_side = [&](std::size_t i) {
        return tests.template distance<innermost>(batch, volume.sides[i], i);
    };
    Floats<V> least = to_side(0);
    if constexpr (Batch::whole) {
        FRUSTA_UNROLL
        for (std::size_t i = 1; i < 6; ++i) {
            least = xsimd::min(least, to_side(i));
        }
    } else {
        for (std::size_t i = 1; i < 6; ++i) {
            least = xsimd::min(least, to_side(i));
        }
    }
    return least;
}

template <class V, class Tests>
FRUSTA_KERNEL void classify_with(const Volume& shared, const BoundsArrays& in, std::size_t count,
                                 std::uint8_t* out) {
    using F = Floats<V>;
    const Volume volume = shared;
    const Tests tests(volume, in);
    for_each_batch<V>(count, [&](auto batch) {
        const F magnitude = tests.magnitude(batch);
        const F doubt = F(Volume::tolerance) * magnitude;
        const Mask<V> outside = least_distance<V, true>(volume, tests, batch) < -doubt;
        const Mask<V> inside = (doubt < least_distance<V, false>(volume, tests, batch)) &
                               (magnitude <= F(volume.largest_inside));
        const Ints<V> if_kept = select_ints<V>(inside, Ints<V>(2), Ints<V>(1));
        batch.store_bytes(out, select_ints<V>(outside, Ints<V>(0), if_kept));
    });
}

template <class V, class Tests>
FRUSTA_KERNEL std::size_t keep_with(const Volume& shared, const BoundsArrays& in, std::size_t count,
                                    const KeptList& list) {
    constexpr unsigned all_lanes = (1U << V::width) - 1;
    const Volume volume = shared;
    const Tests tests(volume, in);
    const KeptList out = list;
    Compactor<V> compactor(out.room);
    for_each_batch<V>(count, [&](auto batch) {
        const Floats<V> limit = Floats<V>(-Volume::tolerance) * tests.magnitude(batch);
        const unsigned outside = V::bits(least_distance<V, true>(volume, tests, batch) < limit);
        compactor.add_numbers(batch, batch.live(outside ^ all_lanes), out);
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
