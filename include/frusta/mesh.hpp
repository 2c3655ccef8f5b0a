// What the triangle and line calls take and give.
#pragma once

#include <frusta/positions.hpp>
#include <frusta/result.hpp>

#include <array>

namespace frusta {

/// How a run of indices makes primitives, as in OpenGL. Primitive i takes these of the run:
enum class Topology : std::uint8_t {
    list = 0,  ///< 3i, 3i + 1 and 3i + 2; for a line, 2i and 2i + 1.
    strip = 1, ///< i, i + 1 and i + 2, the first two swapped for an odd i; for a line, i and i + 1.
    fan = 2,   ///< 0, i + 1 and i + 2. Triangles only.
    loop = 3,  ///< As a strip, and then from the last back to the first. Lines only.
};
template <>
inline constexpr auto detail::last_value<Topology> = Topology::loop;

/// Borrowed triangles or lines. At most 2^32 - 1 vertices, and as many primitives.
struct Mesh {
    Positions positions = {};
    Indices indices = {}; ///< Left out, it is `Error::missing_indices`: see `unindexed`.
    Topology topology = Topology::list; ///< How the indices, or else the vertices, are joined.
    /// The largest value of the indices' type ends a run, and the next index starts another.
    /// Primitives are numbered as if no run ended, so some numbers then name none.
    bool primitive_restart = false;
    std::int64_t base_vertex = 0; ///< Added to every index but those that restart.
    /// If not, the vertices are taken in order, and `indices`, `primitive_restart` and
    /// `base_vertex` are not used.
    bool indexed = true;

    /// A mesh that takes its vertices in order, as `glDrawArrays` does.
    static Mesh unindexed(const Positions& vertices, Topology joined = Topology::list) noexcept {
        return {.positions = vertices, .topology = joined, .indexed = false};
    }

    /// Every `source` is below these, so they size the worst case of an output.
    constexpr std::size_t triangle_count() const noexcept { return internal_count(3); }
    constexpr std::size_t line_count() const noexcept { return internal_count(2); }

    /// The vertices of primitive `source`, in the order of `ScreenVertex::weights`. A number that
    /// names none is `Error::index_out_of_range`. With `primitive_restart`, each call searches
    /// back to the start of the run.
    FRUSTA_API Result<std::array<std::uint32_t, 3>>
    triangle_vertices(std::size_t source) const noexcept;
    FRUSTA_API Result<std::array<std::uint32_t, 2>>
    line_vertices(std::size_t source) const noexcept;

    /// Not part of the API.
    constexpr std::size_t internal_count(std::size_t corners) const noexcept {
        const std::size_t length = indexed ? indices.size() : positions.size();
        if (length < corners) {
            return 0;
        }
        if (topology == Topology::list) {
            return corners == 3 ? length / 3 : length / 2;
        }
        return topology == Topology::loop ? length : length - corners + 1;
    }
};

namespace detail {
inline constexpr std::size_t scratch_floats_per_vertex = 5;
}

/// How many floats of scratch memory a call on this mesh needs. It depends on the count of
/// positions alone, so it serves every draw from them; a small draw touches little of it. Calls
/// that run at the same time need scratch of their own.
constexpr std::size_t scratch_size(const Mesh& mesh) noexcept {
    constexpr std::size_t floats_per_vertex = detail::scratch_floats_per_vertex;
    const std::size_t vertices = mesh.positions.size();
    return vertices > SIZE_MAX / floats_per_vertex ? SIZE_MAX : floats_per_vertex * vertices;
}

/// A corner of a clipped triangle, or an end of a clipped line. One that clipping left alone has
/// the bits that `project` gives it.
struct ScreenVertex {
    float x = 0;
    float y = 0;
    float depth = 0;
    float inv_w = 0;
    /// An attribute's value here is the sum of its values at the source's vertices times these.
    /// The third is 0 for a line.
    float weights[3] = {};
};

} // namespace frusta
