// Which way is forward, up and near: the facts about a matrix that its numbers do not tell.
#pragma once

#include <frusta/detail/last_value.hpp>

#include <cstdint>

namespace frusta {

/// View space has x to the right and y up. Right-handed looks along -z, left-handed along +z.
enum class Handedness : std::uint8_t { right = 0, left = 1 };
template <>
inline constexpr auto detail::last_value<Handedness> = Handedness::left;

/// The range of clip z / w between the near and far planes.
enum class DepthRange : std::uint8_t { zero_to_one = 0, minus_one_to_one = 1 };
template <>
inline constexpr auto detail::last_value<DepthRange> = DepthRange::minus_one_to_one;

/// Where y grows, in the picture as seen.
enum class YDirection : std::uint8_t { up = 0, down = 1 };
template <>
inline constexpr auto detail::last_value<YDirection> = YDirection::down;

/// Describes the matrix that it is passed with. Use one value for cameras, projection and culling.
struct Conventions {
    Handedness handedness = Handedness::right;
    DepthRange depth_range = DepthRange::zero_to_one;
    bool reversed_depth = false;            ///< The near plane is at clip depth 1.
    YDirection clip_y = YDirection::up;     ///< In clip space.
    YDirection window_y = YDirection::down; ///< In the pixels that come out.

    /// Left-handed, with depth from 0 to 1, clip y up and window y down.
    static constexpr Conventions direct3d() noexcept { return {.handedness = Handedness::left}; }
    /// Right-handed, with depth from -1 to 1, and both ys up.
    static constexpr Conventions opengl() noexcept {
        return {.depth_range = DepthRange::minus_one_to_one, .window_y = YDirection::up};
    }
    /// Right-handed, with depth from 0 to 1, and both ys down.
    static constexpr Conventions vulkan() noexcept { return {.clip_y = YDirection::down}; }
    /// The defaults: right-handed, with depth from 0 to 1, clip y up and window y down.
    static constexpr Conventions metal() noexcept { return {}; }
    static constexpr Conventions webgpu() noexcept { return {}; }

    /// A copy with near and far depth exchanged.
    constexpr Conventions reversed() const noexcept {
        Conventions copy = *this;
        copy.reversed_depth = !reversed_depth;
        return copy;
    }

    /// Member by member, so `metal() == webgpu()`.
    constexpr bool operator==(const Conventions&) const noexcept = default;
};

} // namespace frusta
