"""Points, directions and normals times one matrix."""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core
from ._arguments import matrix_rows, thread_count
from ._arrays import Array, Floats, World, apart_or_in_place, output, positions, world_dtype


def _prepared(
    matrix: ArrayLike, source: Array, out: Floats | None, width: int = 3
) -> tuple[list[float], Array, Floats]:
    result = output(out, (len(source), width), np.float32)
    return matrix_rows("matrix", matrix), apart_or_in_place(source, out), result


def transform(
    matrix: ArrayLike,
    points: ArrayLike,
    *,
    dtype: DTypeLike | None = None,
    out: World | None = None,
    threads: int = 1,
) -> World:
    """(N, 3) points moved by an affine 4x4 or 3x4 matrix. `out` may be `points`.

    Unless `dtype` or `out` says otherwise, the result is float32 only if the points are, and the
    translation is below 32,768.
    """
    rows, source = matrix_rows("matrix", matrix), positions(points)
    dtype = world_dtype(dtype, out, source.itemsize == 8, lambda: rows[3::4])
    result = output(out, source.shape, dtype)
    _core.transform(rows, apart_or_in_place(source, out), result, thread_count(threads))
    return result


def transform_to_clip(
    matrix: ArrayLike, points: ArrayLike, *, out: Floats | None = None, threads: int = 1
) -> Floats:
    """The (N, 4) products `matrix @ (x, y, z, 1)` for any matrix, with no division."""
    rows, source, result = _prepared(matrix, positions(points), out, width=4)
    _core.transform_to_clip(rows, source, result, thread_count(threads))
    return result


def transform_directions(
    matrix: ArrayLike,
    directions: ArrayLike,
    *,
    normalize: bool = False,
    out: Floats | None = None,
    threads: int = 1,
) -> Floats:
    """As `transform`, in float32 and with no translation: for tangents and velocities."""
    rows, source, result = _prepared(matrix, positions(directions, "directions"), out)
    _core.transform_directions(rows, source, result, bool(normalize), thread_count(threads))
    return result


def transform_normals(
    matrix: ArrayLike,
    normals: ArrayLike,
    *,
    normalize: bool = True,
    out: Floats | None = None,
    threads: int = 1,
) -> Floats:
    """Surface normals, by the inverse transpose of the matrix that moves the points."""
    rows, source, result = _prepared(matrix, positions(normals, "normals"), out)
    _core.transform_normals(rows, source, result, bool(normalize), thread_count(threads))
    return result
