// The bounds of objects in the world.
//
// Each is rounded outward, by about a millionth of its coordinates, so it holds the exact object
// and what `transform` gives for any point of it. An object that is not finite, or whose 4 by 4
// matrix is far from affine, gets the whole of space.
#pragma once

#include <frusta/objects.hpp>
#include <frusta/options.hpp>
#include <frusta/points.hpp>
#include <frusta/result.hpp>

namespace frusta {

/// Borrowed outputs, one element for each object. A default-constructed member is skipped.
struct WorldBoxes {
    Points min = {};
    Points max = {};

    /// Six floats in each element, as `Boxes::interleaved` reads them.
    static WorldBoxes interleaved(float* first, std::size_t count,
                                  std::size_t stride_bytes = 24) noexcept {
        // A box that would overlap the next gets a stride that every call refuses.
        const std::size_t stride = stride_bytes >= 24 ? stride_bytes : 0;
        return {Points::interleaved(first, count, stride),
                Points::interleaved(detail::advance(first, 12), count, stride)};
    }

    /// The same range of every member.
    WorldBoxes slice(std::size_t first, std::size_t count) const noexcept {
        return {min.slice(first, count), max.slice(first, count)};
    }
};

/// As `WorldBoxes`, for spheres.
struct WorldSpheres {
    Points centers = {};
    Strided<float> radii = {};

    /// Four floats in each element, as `Spheres::interleaved` reads them.
    static WorldSpheres interleaved(float* first, std::size_t count,
                                    std::size_t stride_bytes = 16) noexcept {
        const ClipPoints floats = ClipPoints::interleaved(first, count, stride_bytes);
        return {{floats.x, floats.y, floats.z}, floats.w};
    }

    /// The same range of every member.
    WorldSpheres slice(std::size_t first, std::size_t count) const noexcept {
        return {centers.slice(first, count), radii.slice(first, count)};
    }
};

/// The smallest world-aligned box around each object. The whole of space runs from minus infinity
/// to infinity.
FRUSTA_API Result<void> world_boxes(const Objects& objects, const WorldBoxes& out,
                                    const Options& options = {}) noexcept;

/// A sphere around each object. It is the smallest unless the matrix shears, and then at most 30%
/// larger. The whole of space has an infinite radius around the origin.
FRUSTA_API Result<void> world_spheres(const Objects& objects, const WorldSpheres& out,
                                      const Options& options = {}) noexcept;

} // namespace frusta
