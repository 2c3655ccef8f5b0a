"""Points, directions and normals times one matrix."""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core
from ._arguments import matrix_rows, thread_count
from ._arrays import (
    Array,
    Floats,
    Out,
    Source,
    World,
    apart_or_in_place,
    output,
    shaped_points,
    world_dtype,
)


def _prepared(
    matrix: ArrayLike, name: str, points: ArrayLike, out: Out | None, width: int = 3
) -> tuple[list[float], Source, Floats]:
    source, shape = shaped_points(points, None, name)
    result = output(out, (*shape, width), np.float32)
    return (
        matrix_rows("matrix", matrix),
        source if out is None else _safe(points, source, result),
        result,
    )


def _safe(points: ArrayLike, source: Source, result: Array) -> Source:
    if isinstance(source, np.ndarray):
        return apart_or_in_place(source, result)
    return shaped_points(points, result)[0]


def transform(
    matrix: ArrayLike,
    points: ArrayLike,
    *,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    threads: int = 1,
) -> World:
    """(..., 3) points moved by an affine 4x4 or 3x4 matrix. `out` may be `points`.

    Unless `dtype` or `out` says otherwise, the result is float32 only if the points are, and the
    translation is below 32,768.
    """
    rows = matrix_rows("matrix", matrix)
    source, shape = shaped_points(points)
    doubles = not isinstance(source, np.ndarray) or source.itemsize == 8
    result = output(out, (*shape, 3), world_dtype(dtype, out, doubles, lambda: rows[3:12:4]))
    if out is not None:
        source = _safe(points, source, result)
    _core.transform(rows, source, result, thread_count(threads))
    return result


def transform_to_clip(
    matrix: ArrayLike, points: ArrayLike, *, out: Out | None = None, threads: int = 1
) -> Floats:
    """The (..., 4) products `matrix @ (x, y, z, 1)` for any matrix, with no division."""
    rows, source, result = _prepared(matrix, "points", points, out, width=4)
    _core.transform_to_clip(rows, source, result, thread_count(threads))
    return result


def transform_directions(
    matrix: ArrayLike,
    directions: ArrayLike,
    *,
    normalize: bool = False,
    out: Out | None = None,
    threads: int = 1,
) -> Floats:
    """As `transform`, in float32 and with no translation: for tangents and velocities."""
    rows, source, result = _prepared(matrix, "directions", directions, out)
    _core.transform_directions(rows, source, result, bool(normalize), thread_count(threads))
    return result


def transform_normals(
    matrix: ArrayLike,
    normals: ArrayLike,
    *,
    normalize: bool = True,
    out: Out | None = None,
    threads: int = 1,
) -> Floats:
    """Surface normals, by the inverse transpose of the matrix that moves the points."""
    rows, source, result = _prepared(matrix, "normals", normals, out)
    _core.transform_normals(rows, source, result, bool(normalize), thread_count(threads))
    return result
