// A batch of vertices through the steps of reference/vertex.hpp.
#pragma once

#include "kernels/simd/batch.hpp"

namespace frusta::kernels::simd {

/// A Projection with each constant in every lane. Where `shape` is a constant in the caller, the
/// other shapes' code and constants vanish.
template <class V>
class Projecting {
    using F = Floats<V>;

public:
    FRUSTA_INLINE Projecting(const Projection& projection, Shape shape)
        : scale_{F(projection.scale[0]), F(projection.scale[1]), F(projection.scale[2])},
          offset_{F(projection.offset[0]), F(projection.offset[1]), F(projection.offset[2])},
          shape_(shape), reversed_(projection.reversed_depth) {
        set_matrix(
            [&](std::size_t row, std::size_t column) { return F(projection.rows[row][column]); },
            F(projection.z_per_w));
    }

    /// With another matrix of the same shape, which may differ from lane to lane.
    template <class Element>
    FRUSTA_INLINE Projecting with_matrix(Element element, F z_per_w) const {
        Projecting other = *this;
        other.set_matrix(element, z_per_w);
        return other;
    }

    FRUSTA_INLINE Quad<F> to_clip(const Quad<F>& p) const {
        F x = times(x_, p);
        F y = times(y_, p);
        if (shape_ == Shape::perspective) [[likely]] {
            F ahead = V::mul_add(w_.z, p.z, V::mul_add(w_.y, p.y, w_.x * p.x));
            return {x, y, V::mul_add(z_per_w_, ahead, z_.w), ahead + w_.w};
        }
        return {x, y, times(z_, p), shape_ == Shape::parallel ? F(1.0f) : times(w_, p)};
    }

    FRUSTA_INLINE F to_window(std::size_t axis, F normalized) const {
        return V::mul_add(normalized, scale_[axis], offset_[axis]);
    }

    /// x, y, depth and 1 / w.
    FRUSTA_INLINE Quad<F> to_screen(const Quad<F>& clip) const {
        if (shape_ == Shape::parallel) [[unlikely]] {
            return {to_window(0, clip.x), to_window(1, clip.y), clip.z, F(1.0f)};
        }
        F inv_w = V::divide(F(1.0f), clip.w);
        F depth = clip.z * inv_w;
        return {to_window(0, clip.x * inv_w), to_window(1, clip.y * inv_w),
                shape_ == Shape::general ? to_window(2, depth) : depth, inv_w};
    }

    /// The flags are each lane's low byte; its other bytes mean nothing.
    FRUSTA_INLINE Ints<V> flags_of(const Quad<F>& clip) const {
        F minus_w = -clip.w;
        Ints<V> flags(0);
        flags = V::template add_flag<flag::left>(flags, clip.x < minus_w);
        flags = V::template add_flag<flag::right>(flags, clip.w < clip.x);
        flags = V::template add_flag<flag::bottom>(flags, clip.y < minus_w);
        flags = V::template add_flag<flag::top>(flags, clip.w < clip.y);
        auto add_depth = [&](Mask<V> too_near, Mask<V> too_far) {
            flags = V::template add_flag<flag::too_near>(flags, too_near);
            flags = V::template add_flag<flag::too_far>(flags, too_far);
        };
        if (reversed_) {
            add_depth(clip.w < clip.z, clip.z < F(0.0f));
        } else {
            add_depth(clip.z < F(0.0f), clip.w < clip.z);
        }
        flags = V::template add_flag<flag::behind>(flags, clip.w < F(smallest_w));
        return V::finish_flags(flags, is_valid(clip));
    }

    FRUSTA_INLINE static Mask<V> is_valid(const Quad<F>& clip) {
        using xsimd::abs;
        return (abs(clip.x) + abs(clip.y)) + (abs(clip.z) + abs(clip.w)) < F(clip_limit);
    }

private:
    template <class Element>
    FRUSTA_INLINE void set_matrix(Element element, F z_per_w) {
        const auto row = [&](std::size_t i) {
            return Quad<F>{element(i, 0), element(i, 1), element(i, 2), element(i, 3)};
        };
        x_ = row(0);
        y_ = row(1);
        z_ = row(2);
        w_ = row(3);
        z_per_w_ = z_per_w;
    }

    FRUSTA_INLINE static F times(const Quad<F>& row, const Quad<F>& p) {
        return V::mul_add(row.z, p.z, V::mul_add(row.y, p.y, V::mul_add(row.x, p.x, row.w)));
    }

    Quad<F> x_, y_, z_, w_;
    F z_per_w_;
    F scale_[3];
    F offset_[3];
    Shape shape_;
    bool reversed_;
};

} // namespace frusta::kernels::simd
