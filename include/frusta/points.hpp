// Borrowed outputs of the one-to-one calls.
//
// A default-constructed member is skipped. Any other must have exactly the input's count. Outputs
// may overlay the input at the same stride, each within its own vertex, and must not otherwise
// overlap it or each other.
#pragma once

#include <frusta/detail/last_value.hpp>
#include <frusta/strided.hpp>

namespace frusta {

namespace detail {
template <class T>
Strided<T> component(T* first, std::size_t index, std::size_t count, std::size_t stride,
                     std::size_t components) noexcept {
    // Components that would overlap the next vertex get a stride that every call refuses.
    const bool fits = stride >= components * sizeof(T);
    return {advance(first, index * sizeof(T)), count, fits ? stride : 0};
}
} // namespace detail

/// Positions or directions in three dimensions.
struct Points {
    Strided<float> x = {};
    Strided<float> y = {};
    Strided<float> z = {};

    /// x, y, z inside a larger vertex. `first` is the first vertex's x.
    static Points interleaved(float* first, std::size_t count, std::size_t stride_bytes) noexcept {
        return {detail::component(first, 0, count, stride_bytes, 3),
                detail::component(first, 1, count, stride_bytes, 3),
                detail::component(first, 2, count, stride_bytes, 3)};
    }
    /// x, y, z, x, y, z, ... with no gaps.
    static Points packed(float* first, std::size_t count) noexcept {
        return interleaved(first, count, 3 * sizeof(float));
    }

    /// That of the first member that is wanted.
    constexpr std::size_t size() const noexcept { return detail::size_of_first(x, y, z); }
    /// The same range of every member.
    Points slice(std::size_t first, std::size_t count) const noexcept {
        return {x.slice(first, count), y.slice(first, count), z.slice(first, count)};
    }
};

/// Positions in double, for map coordinates. Skip a member with `Strided<double>()`.
struct DoublePoints {
    Strided<double> x;
    Strided<double> y;
    Strided<double> z;

    /// A template, so that braces which could mean either this or `Points` mean `Points`.
    template <class X, class Y, class Z>
    requires(
        std::is_convertible_v<X, Strided<double>>&& std::is_convertible_v<Y, Strided<double>>&&
            std::is_convertible_v<Z, Strided<double>>) constexpr DoublePoints(X&& x_out, Y&& y_out,
                                                                              Z&& z_out) noexcept
        : x(static_cast<X&&>(x_out)), y(static_cast<Y&&>(y_out)), z(static_cast<Z&&>(z_out)) {}

    /// As for `Points`.
    static DoublePoints interleaved(double* first, std::size_t count,
                                    std::size_t stride_bytes) noexcept {
        return {detail::component(first, 0, count, stride_bytes, 3),
                detail::component(first, 1, count, stride_bytes, 3),
                detail::component(first, 2, count, stride_bytes, 3)};
    }
    static DoublePoints packed(double* first, std::size_t count) noexcept {
        return interleaved(first, count, 3 * sizeof(double));
    }

    /// That of the first member that is wanted.
    constexpr std::size_t size() const noexcept { return detail::size_of_first(x, y, z); }
    /// The same range of every member.
    DoublePoints slice(std::size_t first, std::size_t count) const noexcept {
        return {x.slice(first, count), y.slice(first, count), z.slice(first, count)};
    }
};

/// Homogeneous clip coordinates.
struct ClipPoints {
    Strided<float> x = {};
    Strided<float> y = {};
    Strided<float> z = {};
    Strided<float> w = {};

    /// x, y, z, w inside a larger vertex. `first` is the first vertex's x.
    static ClipPoints interleaved(float* first, std::size_t count,
                                  std::size_t stride_bytes) noexcept {
        return {detail::component(first, 0, count, stride_bytes, 4),
                detail::component(first, 1, count, stride_bytes, 4),
                detail::component(first, 2, count, stride_bytes, 4),
                detail::component(first, 3, count, stride_bytes, 4)};
    }
    /// Four floats for each vertex, with no gaps.
    static ClipPoints packed(float* first, std::size_t count) noexcept {
        return interleaved(first, count, 4 * sizeof(float));
    }

    /// That of the first member that is wanted.
    constexpr std::size_t size() const noexcept { return detail::size_of_first(x, y, z, w); }
    /// The same range of every member.
    ClipPoints slice(std::size_t first, std::size_t count) const noexcept {
        return {x.slice(first, count), y.slice(first, count), z.slice(first, count),
                w.slice(first, count)};
    }
};

/// Window coordinates. They mean something only where `flags` is 0, or at least lacks
/// `flag::behind` and `flag::invalid`. A visible x may equal the viewport's right edge, so use
/// `to_pixels` rather than a cast to index a buffer.
struct ScreenPoints {
    Strided<float> x = {};
    Strided<float> y = {};
    Strided<float> depth = {};
    Strided<float> inv_w = {};        ///< 1 / w, for perspective-correct interpolation.
    Strided<std::uint8_t> flags = {}; ///< The bits of `flag`. 0 means visible.

    /// x, y, depth inside a larger vertex. Set `inv_w` and `flags` afterwards if they are wanted.
    static ScreenPoints interleaved(float* first, std::size_t count,
                                    std::size_t stride_bytes) noexcept {
        const Points points = Points::interleaved(first, count, stride_bytes);
        return {points.x, points.y, points.z};
    }
    /// x, y, depth, x, y, depth, ... with no gaps.
    static ScreenPoints packed(float* first, std::size_t count) noexcept {
        return interleaved(first, count, 3 * sizeof(float));
    }

    /// That of the first member that is wanted.
    constexpr std::size_t size() const noexcept {
        return detail::size_of_first(x, y, depth, inv_w, flags);
    }
    /// The same range of every member.
    ScreenPoints slice(std::size_t first, std::size_t count) const noexcept {
        return {x.slice(first, count), y.slice(first, count), depth.slice(first, count),
                inv_w.slice(first, count), flags.slice(first, count)};
    }
};

/// With `yes`, results have length 1, and a zero vector stays zero.
enum class Normalize : std::uint8_t { no = 0, yes = 1 };
template <>
inline constexpr auto detail::last_value<Normalize> = Normalize::yes;

} // namespace frusta
