// What is visible, in the order of its distance along the view.
//
// That distance is clip w under a perspective lens, and runs with clip z under a parallel one. It
// is worked out and compared in double, so the order is the same on every backend and any threads,
// and as sharp far away as near by. Of equal distances the lower index comes first, in both
// directions.
#pragma once

#include <frusta/objects.hpp>
#include <frusta/triangles.hpp>

namespace frusta {

/// For points, bounds and objects. The nearest comes first by default.
struct SortOptions {
    bool back_to_front = false;
    /// Also keeps what lies up to this many pixels beyond the viewport's sides. From 0 to 2^24.
    double margin = 0;
};

/// For a mesh. `cull` and `front` are as in `TriangleOptions`.
struct TriangleSortOptions {
    bool back_to_front = false;
    Cull cull = Cull::none;
    Winding front = Winding::counter_clockwise;
};

/// How many words of scratch memory sort this many points, bounds or objects. Calls that run at the
/// same time need scratch of their own.
constexpr std::size_t sort_scratch_size(std::size_t count) noexcept {
    return count > SIZE_MAX / 4 ? SIZE_MAX : 4 * count;
}

/// The same for the triangles of a mesh.
constexpr std::size_t sort_scratch_size(const Mesh& mesh) noexcept {
    const std::size_t triangles = mesh.triangle_count();
    const std::size_t to_sort = triangles > SIZE_MAX / 6 ? SIZE_MAX : 6 * triangles;
    return to_sort > scratch_size(mesh) ? to_sort : scratch_size(mesh);
}

/// Writes the indices of the points that `project_visible` keeps, nearest first unless asked
/// otherwise, and returns how many. Elements of `order` beyond that count hold nothing of meaning.
///
/// Less `scratch` than `sort_scratch_size(positions.size())` is `Error::scratch_too_small`. With
/// less room than for every point it counts first, and too little is `Error::output_too_small`. The
/// two overlap neither the input nor each other.
FRUSTA_API Result<std::size_t> sort_by_depth(const Projector& projector, const Positions& positions,
                                             std::span<std::uint32_t> scratch,
                                             std::span<std::uint32_t> order,
                                             const SortOptions& options = {}) noexcept;

/// The same for what `Frustum::cull` keeps, by the distances of the centres. A centre that is not
/// finite counts as nearest.
FRUSTA_API Result<std::size_t> sort_by_depth(const Projector& projector, const Spheres& spheres,
                                             std::span<std::uint32_t> scratch,
                                             std::span<std::uint32_t> order,
                                             const SortOptions& options = {}) noexcept;
FRUSTA_API Result<std::size_t> sort_by_depth(const Projector& projector, const Boxes& boxes,
                                             std::span<std::uint32_t> scratch,
                                             std::span<std::uint32_t> order,
                                             const SortOptions& options = {}) noexcept;

/// The same for what `cull_objects` keeps, by the centres of their bounds in the world.
FRUSTA_API Result<std::size_t> sort_by_depth(const Projector& projector, const Objects& objects,
                                             std::span<std::uint32_t> scratch,
                                             std::span<std::uint32_t> order,
                                             const SortOptions& options = {}) noexcept;

/// The same for what `cull_triangles` keeps, by the mean of each one's corners. It needs
/// `sort_scratch_size(mesh)`.
FRUSTA_API Result<std::size_t> sort_by_depth(const Projector& projector, const Mesh& mesh,
                                             std::span<std::uint32_t> scratch,
                                             std::span<std::uint32_t> order,
                                             const TriangleSortOptions& options = {}) noexcept;

} // namespace frusta
