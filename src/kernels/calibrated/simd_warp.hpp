// A batch of points of the ideal plane, through the steps of reference_warp.hpp.
#pragma once

#include "kernels/common/simd.hpp"

#include <frusta/detail/prepared_lens.hpp>

namespace frusta::detail::FRUSTA_ISA {

struct Planar {
    Floats x, y;
};

/// Points of a plane, which mean something only in the lanes that `exist`.
struct MaybePlanar {
    Planar point;
    Mask exist;
};

FRUSTA_INLINE bool any_lane(Mask mask) {
    return Isa::bits(mask) != 0;
}

FRUSTA_INLINE Floats quiet_nans() {
    return as_floats(Ints(0x7FC00000));
}

/// Lanes that have dropped out go on with harmless values, so that they raise no exception.
FRUSTA_INLINE Floats or_zero(Mask mask, Floats values) {
    return xsimd::select(mask, values, Floats(0.0f));
}
FRUSTA_INLINE Floats or_one(Mask mask, Floats values) {
    return xsimd::select(mask, values, Floats(1.0f));
}

template <class Math, std::size_t size>
FRUSTA_INLINE Floats horner(const float (&terms)[size], Floats at) {
    Floats sum(terms[size - 1]);
    FRUSTA_UNROLL
    for (std::size_t i = 2; i <= size; ++i) {
        sum = Math::mul_add(sum, at, Floats(terms[size - i]));
    }
    return sum;
}

template <class Math>
FRUSTA_INLINE Floats squared_length(const Planar& p) {
    return Math::mul_add(p.x, p.x, p.y * p.y);
}

template <class Math>
FRUSTA_INLINE Quad times_rows(const float (&rows)[3][4], Floats x, Floats y, Floats z) {
    const auto times = [&](const float* row) {
        return Math::mul_add(
            Floats(row[2]), z,
            Math::mul_add(Floats(row[1]), y, Math::mul_add(Floats(row[0]), x, Floats(row[3]))));
    };
    return {times(rows[0]), times(rows[1]), times(rows[2]), Floats(1.0f)};
}

FRUSTA_INLINE Mask in_ring(const LensRing& ring, Floats square) {
    return (Floats(ring.from) < square) & (square < Floats(ring.to));
}

template <class Math>
class WarpAt {
public:
    struct Jacobian {
        Floats xx, xy, yx, yy;
        Floats determinant;
        Mask unfolded;
    };

    /// `square` is the squared length of `p`.
    FRUSTA_INLINE WarpAt(const LensWarp& warp, const Planar& p, Floats square)
        : warp_(warp), p_(p), square_(square), radial_(horner<Math>(warp.radial, square) * square),
          divisor_(1.0f) {
        if (warp.rational) {
            divisor_ = Math::mul_add(horner<Math>(warp.divisor, square), square, Floats(1.0f));
            radial_ = Isa::divide(radial_, divisor_);
        }
        stretch_ = radial_;
        if (warp.asymmetric) {
            stretch_ = Math::mul_add(Floats(warp.tangential[0]), p.x,
                                     Math::mul_add(Floats(warp.tangential[1]), p.y, radial_));
        }
    }

    FRUSTA_INLINE Planar warped() const {
        Planar moved = {Math::mul_add(p_.x, stretch_, p_.x), Math::mul_add(p_.y, stretch_, p_.y)};
        if (warp_.asymmetric) {
            moved.x = Math::mul_add(square_, horner<Math>(warp_.shift[0], square_), moved.x);
            moved.y = Math::mul_add(square_, horner<Math>(warp_.shift[1], square_), moved.y);
        }
        return moved;
    }

    FRUSTA_INLINE Jacobian jacobian() const {
        Floats slope = twice_slope(warp_.radial);
        if (warp_.rational) {
            slope = Isa::divide(slope - radial_ * twice_slope(warp_.divisor), divisor_);
        }
        Floats stretch_x = Math::mul_add(slope, p_.x, Floats(warp_.tangential[0]));
        Floats stretch_y = Math::mul_add(slope, p_.y, Floats(warp_.tangential[1]));
        Floats shift_x = twice_slope(warp_.shift[0]);
        Floats shift_y = twice_slope(warp_.shift[1]);
        Floats scale = Floats(1.0f) + stretch_;
        Floats xx = Math::mul_add(p_.x, stretch_x + shift_x, scale);
        Floats yy = Math::mul_add(p_.y, stretch_y + shift_y, scale);
        Floats xy = Math::mul_add(p_.x, stretch_y, shift_x * p_.y);
        Floats yx = Math::mul_add(p_.y, stretch_x, shift_y * p_.x);
        Floats determinant = xx * yy - xy * yx;
        return {xx, xy, yx, yy, determinant, (Floats(0.0f) < scale) & (Floats(0.0f) < determinant)};
    }

    /// Those of `lanes` that are in the field.
    FRUSTA_INLINE Mask in_field(Mask lanes) const {
        const LensField& field = warp_.field;
        Mask on_rim = lanes & (Floats(field.inner) <= square_);
        if (!any_lane(on_rim)) [[likely]] {
            return lanes;
        }
        // A point short of a barrier is not moved. So the outer limit, taken as one more barrier,
        // tests each point itself.
        Mask open = on_rim;
        for (std::size_t i = 0; i <= field.barrier_count; ++i) {
            Floats barrier(i < field.barrier_count ? field.barriers[i] : field.outer);
            Floats shrink = Isa::sqrt(Isa::divide(barrier, xsimd::max(square_, barrier)));
            Planar crossing = {or_zero(on_rim, p_.x * shrink), or_zero(on_rim, p_.y * shrink)};
            WarpAt there(warp_, crossing, squared_length<Math>(crossing));
            open = open & there.jacobian().unfolded;
        }
        return open | (lanes & ~on_rim);
    }

private:
    template <std::size_t size>
    FRUSTA_INLINE Floats twice_slope(const float (&terms)[size]) const {
        float slopes[size];
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < size; ++i) {
            slopes[i] = static_cast<float>(2 * i + 2) * terms[i];
        }
        return horner<Math>(slopes, square_);
    }

    const LensWarp& warp_;
    Planar p_;
    Floats square_;
    Floats radial_;
    Floats divisor_;
    Floats stretch_;
};

} // namespace frusta::detail::FRUSTA_ISA
