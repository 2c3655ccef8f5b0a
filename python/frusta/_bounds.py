"""Boxes, spheres and their model matrices, as the calls that cull and sort them take them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import mask_of, real_array, wrong_shape
from ._arrays import Array, Indices, Out, apart, dense, matrices, positions, table
from ._core import is_plain_table

_NO_HOLES = np.empty(0, np.intp)


class Boxes(NamedTuple):
    """Axis-aligned boxes, by two (N, 3) arrays of corners."""

    min: ArrayLike
    max: ArrayLike


class Spheres(NamedTuple):
    """(N, 3) centres, with N radii or one for all."""

    centers: ArrayLike
    radii: ArrayLike


def holes_of(count: int, *parts: ArrayLike | None) -> Array:
    """The indices of the bounds with a masked part. The library keeps a bound that has a NaN."""
    masks = [mask for mask in map(mask_of, parts) if mask is not None]
    if not masks:
        return _NO_HOLES
    rows = [np.broadcast_to(mask.any(axis=tuple(range(1, mask.ndim))), count) for mask in masks]
    return np.flatnonzero(np.any(rows, axis=0))


def _rows(name: str, value: Any) -> Array:
    rows: Array = value if is_plain_table(value) else positions(table(name, value, 3))
    return rows


def bound_arrays(bounds: Boxes | Spheres, out: Out | None) -> tuple[Array, Array]:
    if isinstance(bounds, Boxes):
        first, second = _rows("min", bounds.min), _rows("max", bounds.max)
        if second.shape != first.shape:
            raise wrong_shape("max", first.shape, second.shape)
    elif isinstance(bounds, Spheres):
        first, radii = _rows("centers", bounds.centers), real_array("radii", bounds.radii)
        if radii.shape not in ((), (len(first),)):
            raise wrong_shape("radii", (len(first),), radii.shape)
        second = dense(np.broadcast_to(radii, len(first)), np.float32)
    else:
        raise TypeError(f"bounds must be frusta.Boxes or Spheres, not {type(bounds).__name__}")
    return apart(first, out), apart(second, out)


def model_array(models: ArrayLike, bounds: tuple[Array, Array], out: Out | None) -> Array:
    array, count = matrices("models", models), len(bounds[0])
    if len(array) != count:
        raise wrong_shape("models", (count, *array.shape[1:]), array.shape)
    return apart(array, out)


def in_double(models: ArrayLike | None, count: int) -> Array:
    """A (count, 4, 4) copy of matrices whose shape was checked, or of the identity."""
    rows = np.tile(np.eye(4), (count, 1, 1))
    if models is not None and count:
        given = real_array("models", models)
        rows[:, : given.shape[1]] = given
    return rows


def about_centers(
    bounds: tuple[Array, Array], models: ArrayLike | None
) -> tuple[tuple[Array, Array], Array]:
    """Bounds about their own centres, and the matrices in double that put them back."""
    first, second = bounds
    is_sphere = second.ndim == 1
    centers = first if is_sphere else np.add(first, second, dtype=np.float64) / 2
    rows = in_double(models, len(first))
    rows[:, :, 3] += np.einsum("nij,nj->ni", rows[:, :, :3], centers)
    return (first - centers, second if is_sphere else second - centers), rows


def measured_from(origin: Array, rows: Array) -> Array:
    """Makes 4x4 `rows` lead to a world that starts at `origin`, and returns them as floats."""
    rows[:, :3] -= origin[:, None] * rows[:, None, 3]
    return rows.astype(np.float32)


def drop_holes(room: Indices, count: int, holes: Array) -> int:
    """Takes them out of the first `count` indices, keeping their order. Returns the new count."""
    if not holes.size:
        return count
    solid = room[:count][np.isin(room[:count], holes, invert=True)]
    room[: len(solid)] = solid
    return len(solid)
