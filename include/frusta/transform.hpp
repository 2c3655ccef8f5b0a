// Positions, directions and normals times a matrix, with no divide.
#pragma once

#include <frusta/mat4.hpp>
#include <frusta/options.hpp>
#include <frusta/points.hpp>
#include <frusta/positions.hpp>

namespace frusta {

/// `matrix * (x, y, z, 1)`, as a vertex shader would give it.
FRUSTA_API Result<void> transform_to_clip(const Mat4& matrix, const Positions& positions,
                                          const ClipPoints& out,
                                          const Options& options = {}) noexcept;

/// The same for a matrix whose last row is (0, 0, 0, 1); any other is `Error::matrix_not_affine`.
/// It works in double, and rounds once, if the input or the output is doubles, or the translation
/// reaches 32,768.
FRUSTA_API Result<void> transform(const Mat4& matrix, const Positions& positions, const Points& out,
                                  const Options& options = {}) noexcept;
FRUSTA_API Result<void> transform(const Mat4& matrix, const Positions& positions,
                                  const DoublePoints& out, const Options& options = {}) noexcept;

/// Velocities and the like: an affine `matrix` without its translation. See also tangents.hpp.
FRUSTA_API Result<void> transform_directions(const Mat4& matrix, const Positions& directions,
                                             const Points& out, Normalize normalize = Normalize::no,
                                             const Options& options = {}) noexcept;

/// Surface normals, by the inverse transpose of an affine `matrix`. Pass the matrix that moves the
/// positions. One that flattens them gives the normal of their plane, or zero if none is left.
FRUSTA_API Result<void> transform_normals(const Mat4& matrix, const Positions& normals,
                                          const Points& out, Normalize normalize = Normalize::yes,
                                          const Options& options = {}) noexcept;

} // namespace frusta
