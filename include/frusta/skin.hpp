// Linear blend skinning, as glTF defines it.
#pragma once

#include <frusta/influences.hpp>
#include <frusta/model_matrices.hpp>
#include <frusta/morph.hpp>
#include <frusta/tangents.hpp>

namespace frusta {

/// A vertex moves by the mean of its joints' matrices, by their weights. If those sum to 0, it
/// follows its first joint. An influence whose weight is 0 has no effect, whatever joint it names;
/// any other joint past the last matrix is `Error::index_out_of_range`.
struct Skin {
    /// For each joint, its pose times its inverse bind matrix. A fourth row is ignored.
    ModelMatrices joints;
    /// Element i is for element i of the vertices, also where those are a subset.
    Influences influences = {};
};

/// Doubles are narrowed to floats first, in all of these calls.
FRUSTA_API Result<void> skin_positions(const Skin& skin, const Positions& positions,
                                       const Points& out, const Options& options = {}) noexcept;

/// By the inverse transpose of each vertex's matrix, so that joints may scale and mirror. Results
/// have length 1, or are zero where no direction is left.
FRUSTA_API Result<void> skin_normals(const Skin& skin, const Positions& normals, const Points& out,
                                     const Options& options = {}) noexcept;

/// One attribute of a mesh on its way through `skin_vertices`. The morph comes before the skin.
struct SkinnedAttribute {
    Positions rest = {};
    Points out = {};
    Morph morph = {};
};

/// A default-constructed member is skipped.
struct SkinnedVertices {
    SkinnedAttribute positions = {};
    SkinnedAttribute normals = {};
    /// By each vertex's matrix without its translation, and then to length 1.
    SkinnedAttribute tangents = {};
    /// Their fourth parts, which are negated where a vertex's matrix mirrors.
    TangentSigns tangent_signs = {};
    /// Moves the normals as the tangents are moved, as most shaders do. That is faster, and they
    /// stay at right angles to the surface only where a vertex's matrix scales all axes alike.
    bool normals_as_directions = false;
};

/// The bits of the separate calls, for less work: each vertex's matrix is blended once.
FRUSTA_API Result<void> skin_vertices(const Skin& skin, const SkinnedVertices& vertices,
                                      const Options& options = {}) noexcept;

} // namespace frusta
