// A batch of vertices through the steps of reference_vertex.hpp.
#pragma once

#include "kernels/common/simd.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// A Projection with each constant in every lane. Where `shape` is a constant in the caller, the
/// other shapes' code and constants vanish.
template <class Math>
class Projecting {
public:
    FRUSTA_INLINE Projecting(const Projection& projection, Shape shape)
        : scale_{Floats(projection.scale[0]), Floats(projection.scale[1]),
                 Floats(projection.scale[2])},
          offset_{Floats(projection.offset[0]), Floats(projection.offset[1]),
                  Floats(projection.offset[2])},
          shape_(shape), reversed_(projection.reversed_depth) {
        set_matrix([&](std::size_t row,
                       std::size_t column) { return Floats(projection.rows[row][column]); },
                   Floats(projection.z_per_w));
    }

    /// With another matrix of the same shape, which may differ from lane to lane.
    template <class Element>
    FRUSTA_INLINE Projecting with_matrix(Element element, Floats z_per_w) const {
        Projecting other = *this;
        other.set_matrix(element, z_per_w);
        return other;
    }

    FRUSTA_INLINE Shape shape() const { return shape_; }

    FRUSTA_INLINE Quad to_clip(const Quad& p) const {
        Floats x = times(x_, p);
        Floats y = times(y_, p);
        if (shape_ == Shape::perspective) [[likely]] {
            Floats ahead = Math::mul_add(w_.z, p.z, Math::mul_add(w_.y, p.y, w_.x * p.x));
            return {x, y, Math::mul_add(z_per_w_, ahead, z_.w), ahead + w_.w};
        }
        return {x, y, times(z_, p), shape_ == Shape::parallel ? Floats(1.0f) : times(w_, p)};
    }

    FRUSTA_INLINE Floats to_window(std::size_t axis, Floats normalized) const {
        return Math::mul_add(normalized, scale_[axis], offset_[axis]);
    }

    /// x, y, depth and 1 / w.
    FRUSTA_INLINE Quad to_screen(const Quad& clip) const {
        if (shape_ == Shape::parallel) [[unlikely]] {
            return {to_window(0, clip.x), to_window(1, clip.y), clip.z, Floats(1.0f)};
        }
        Floats inv_w = Isa::divide(Floats(1.0f), clip.w);
        Floats depth = clip.z * inv_w;
        return {to_window(0, clip.x * inv_w), to_window(1, clip.y * inv_w),
                shape_ == Shape::general ? to_window(2, depth) : depth, inv_w};
    }

    /// The flags are each lane's low byte; its other bytes mean nothing.
    FRUSTA_INLINE Ints flags_of(const Quad& clip) const {
        Floats minus_w = -clip.w;
        Ints flags(0);
        flags = Isa::add_flag<flag::left>(flags, clip.x < minus_w);
        flags = Isa::add_flag<flag::right>(flags, clip.w < clip.x);
        flags = Isa::add_flag<flag::bottom>(flags, clip.y < minus_w);
        flags = Isa::add_flag<flag::top>(flags, clip.w < clip.y);
        auto add_depth = [&](Mask too_near, Mask too_far) {
            flags = Isa::add_flag<flag::too_near>(flags, too_near);
            flags = Isa::add_flag<flag::too_far>(flags, too_far);
        };
        if (reversed_) {
            add_depth(clip.w < clip.z, clip.z < Floats(0.0f));
        } else {
            add_depth(clip.z < Floats(0.0f), clip.w < clip.z);
        }
        flags = Isa::add_flag<flag::behind>(flags, clip.w < Floats(smallest_w));
        return Isa::finish_flags(flags, is_valid(clip));
    }

    FRUSTA_INLINE static Mask is_valid(const Quad& clip) {
        using xsimd::abs;
        return (abs(clip.x) + abs(clip.y)) + (abs(clip.z) + abs(clip.w)) < Floats(clip_limit);
    }

private:
    template <class Element>
    FRUSTA_INLINE void set_matrix(Element element, Floats z_per_w) {
        const auto row = [&](std::size_t i) {
            return Quad{element(i, 0), element(i, 1), element(i, 2), element(i, 3)};
        };
        x_ = row(0);
        y_ = row(1);
        z_ = row(2);
        w_ = row(3);
        z_per_w_ = z_per_w;
    }

    FRUSTA_INLINE static Floats times(const Quad& row, const Quad& p) {
        return Math::mul_add(row.z, p.z,
                             Math::mul_add(row.y, p.y, Math::mul_add(row.x, p.x, row.w)));
    }

    Quad x_, y_, z_, w_;
    Floats z_per_w_;
    Floats scale_[3];
    Floats offset_[3];
    Shape shape_;
    bool reversed_;
};

} // namespace frusta::detail::FRUSTA_ISA
