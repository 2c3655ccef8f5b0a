"""The arguments that describe a mesh, for clipping it and for drawing it."""

from numbers import Real
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import code, mask_of, masked_as_zero
from ._arrays import Array, Indices, index_table, positions, table

Cull = Literal["none", "back", "front"]
Winding = Literal["counter_clockwise", "clockwise"]


def mesh_arrays(
    vertices: ArrayLike, indices: ArrayLike, name: str = "faces", columns: int = 3
) -> tuple[Array, Indices]:
    """The vertices, and the checked rows of their indices, as the library reads them."""
    points, holes = positions(vertices, "vertices"), mask_of(indices)
    rows = table(name, masked_as_zero(indices), columns)
    corners = index_table(name, rows, len(points), np.uint32)
    if holes is None:
        return points, corners
    # A masked index names one more vertex, which is NaN and so removes what it is a corner of.
    corners[holes] = len(points)
    return np.vstack([points, np.full(3, np.nan, points.dtype)]), corners


def culling(cull: Cull, front: Winding) -> tuple[int, int]:
    return code("cull", cull, Cull), code("front", front, Winding)


def refuse_unless_default(where: str, **given_and_default: tuple[object, object]) -> None:
    """For arguments that only points have, or only faces."""
    for name, (given, default) in given_and_default.items():
        if not isinstance(given, str if isinstance(default, str) else Real) or given != default:
            raise ValueError(f"{name} has no meaning {where}")


def refuse_culling(cull: Cull, front: Winding) -> None:
    refuse_unless_default("without faces", cull=(cull, "none"), front=(front, "counter_clockwise"))
