// The distortion of one point of the ideal plane. Both ways through a lens use it.
#pragma once

#include "kernels/common/reference.hpp"

#include <frusta/detail/prepared_lens.hpp>

#include <algorithm>
#include <cmath>

namespace frusta::detail::reference {

struct Planar {
    float x, y;
};

struct Spatial {
    float x, y, z;
};

/// Horner's rule. The constant comes first.
template <class Math, std::size_t size>
float horner(const float (&terms)[size], float at) {
    float sum = terms[size - 1];
    for (std::size_t i = size - 1; i-- > 0;) {
        sum = Math::mul_add(sum, at, terms[i]);
    }
    return sum;
}

template <class Math>
float squared_length(const Planar& p) {
    return Math::mul_add(p.x, p.x, p.y * p.y);
}

template <class Math>
Spatial times_rows(const float (&rows)[3][4], const Spatial& p) {
    const auto times = [&](const float* row) {
        return Math::mul_add(row[2], p.z,
                             Math::mul_add(row[1], p.y, Math::mul_add(row[0], p.x, row[3])));
    };
    return {times(rows[0]), times(rows[1]), times(rows[2])};
}

inline bool is_in_ring(const LensRing& ring, float square) {
    return ring.from < square && square < ring.to;
}

/// Whether the warp may be worked out at this squared radius.
inline bool is_in_bounds(const LensField& field, float square) {
    return square < field.outer &&
           std::none_of(field.rings.each, field.rings.each + field.rings.count,
                        [&](const LensRing& ring) { return is_in_ring(ring, square); });
}

/// The warp at a point that is in its field's bounds.
template <class Math>
class WarpAt {
public:
    struct Jacobian {
        float xx, xy, yx, yy;
        float determinant;
        bool unfolded;
    };

    WarpAt(const LensWarp& warp, const Planar& p)
        : warp_(warp), p_(p), square_(squared_length<Math>(p)),
          radial_(horner<Math>(warp.radial, square_) * square_) {
        if (warp.rational) {
            divisor_ = Math::mul_add(horner<Math>(warp.divisor, square_), square_, 1);
            radial_ = radial_ / divisor_;
        }
        stretch_ = radial_;
        if (warp.asymmetric) {
            stretch_ = Math::mul_add(warp.tangential[0], p.x,
                                     Math::mul_add(warp.tangential[1], p.y, radial_));
        }
    }

    Planar warped() const {
        const auto along = [&](float value, const float(&shift)[2]) {
            const float stretched = Math::mul_add(value, stretch_, value);
            return warp_.asymmetric
                       ? Math::mul_add(square_, horner<Math>(shift, square_), stretched)
                       : stretched;
        };
        return {along(p_.x, warp_.shift[0]), along(p_.y, warp_.shift[1])};
    }

    Jacobian jacobian() const {
        float slope = twice_slope(warp_.radial);
        if (warp_.rational) {
            slope = (slope - radial_ * twice_slope(warp_.divisor)) / divisor_;
        }
        const float stretch_x = Math::mul_add(slope, p_.x, warp_.tangential[0]);
        const float stretch_y = Math::mul_add(slope, p_.y, warp_.tangential[1]);
        const float shift_x = twice_slope(warp_.shift[0]);
        const float shift_y = twice_slope(warp_.shift[1]);
        const float scale = 1 + stretch_;
        const float xx = Math::mul_add(p_.x, stretch_x + shift_x, scale);
        const float yy = Math::mul_add(p_.y, stretch_y + shift_y, scale);
        const float xy = Math::mul_add(p_.x, stretch_y, shift_x * p_.y);
        const float yx = Math::mul_add(p_.y, stretch_x, shift_y * p_.x);
        const float determinant = xx * yy - xy * yx;
        return {xx, xy, yx, yy, determinant, scale > 0 && determinant > 0};
    }

    bool is_in_field() const {
        const LensField& field = warp_.field;
        if (square_ < field.inner) {
            return true;
        }
        for (std::size_t i = 0; i < field.barrier_count; ++i) {
            if (square_ > field.barriers[i]) {
                const float shrink = std::sqrt(field.barriers[i] / square_);
                if (!WarpAt(warp_, {p_.x * shrink, p_.y * shrink}).jacobian().unfolded) {
                    return false;
                }
            }
        }
        return jacobian().unfolded;
    }

private:
    /// Twice the derivative of `square * terms(square)`.
    template <std::size_t size>
    float twice_slope(const float (&terms)[size]) const {
        float slopes[size];
        for (std::size_t i = 0; i < size; ++i) {
            slopes[i] = static_cast<float>(2 * i + 2) * terms[i];
        }
        return horner<Math>(slopes, square_);
    }

    const LensWarp& warp_;
    Planar p_;
    float square_;
    float radial_;
    float divisor_ = 1;
    float stretch_ = 0;
};

} // namespace frusta::detail::reference
