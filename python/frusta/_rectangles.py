"""Boxes on the screen: the rectangles around them, and their edges."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._arguments import instance
from ._arrays import Array, Bytes, Floats, Indices, Out, apart, outputs
from ._bounds import (
    Boxes,
    Spheres,
    about_centers,
    bound_arrays,
    holes_of,
    in_double,
    measured_from,
    model_array,
)
from ._calibrated import CalibratedCamera
from ._camera import Camera
from ._projector import Projector
from ._results import Flag

_FIELDS: dict[str, DTypeLike] = {
    **dict.fromkeys(("min_x", "min_y", "max_x", "max_y", "nearest_depth"), np.float32),
    "flags": np.uint8,
    "nearest_w": np.float32,
}
# Corner i is at the box's max on each axis whose bit is set in i.
_AT_MAX = np.array([[i >> axis & 1 for axis in range(3)] for i in range(8)], bool)
_EDGES = np.array([(i, i | bit) for bit in (1, 2, 4) for i in range(8) if not i & bit], np.uint32)


class Rects(NamedTuple):
    """A rectangle for each bound. One that cannot be seen has `flags`, and zeros for the rest.

    Attributes:
        min_x, min_y, max_x, max_y: In pixels, and cut to the image.
        nearest_depth: No visible point of the bound has a nearer depth.
        nearest_w: The same for a Projector's clip w, which keeps its precision far away.
    """

    min_x: Floats
    min_y: Floats
    max_x: Floats
    max_y: Floats
    nearest_depth: Floats
    flags: Bytes
    nearest_w: Floats

    @property
    def visible(self) -> NDArray[np.bool_]:
        """True for each bound that has no flag."""
        return np.logical_not(self.flags)


def project_boxes(
    camera: Camera,
    bounds: Boxes | Spheres,
    *,
    models: ArrayLike | None = None,
    out: Sequence[Out] | None = None,
    threads: int = 1,
) -> Rects:
    """The rectangle around what a camera sees of each bound, even one that it sees only in part.

    Args:
        models: (N, 4, 4) or (N, 3, 4) affine matrices, which take each bound to the world.
        out: An earlier result for as many bounds.
    """
    instance("camera", camera, Camera)
    first, second = (apart(array, out) for array in bound_arrays(bounds, None))
    placed = None if models is None else apart(model_array(models, (first, second), None), out)
    # Only a CalibratedCamera's plain boxes may be doubles. The other calls take floats.
    with np.errstate(all="ignore"):  # What is not finite gets the whole image.
        if isinstance(camera, CalibratedCamera):
            if models is not None or isinstance(bounds, Spheres):
                (first, second), rows = about_centers((first, second), models)
                placed = measured_from(camera.position, rows)
                camera = camera.with_pose(camera.pose[:3] * (1, 1, 1, 0))
        elif isinstance(camera, Projector) and camera._needs_doubles(first, models):
            camera, (first, second), placed = camera._among((first, second), models)
        elif models is None and isinstance(bounds, Spheres):
            placed = np.tile(np.eye(4, dtype=np.float32), (len(first), 1, 1))
            second = (np.abs(second) + _rounding(first).sum(axis=1)).astype(np.float32)
        elif models is None:
            first = (first - 2 * _rounding(first)).astype(np.float32)
            second = (second + 2 * _rounding(second)).astype(np.float32)
    arrays = outputs(out, (len(first),), _FIELDS)
    _core.project_boxes(camera._on(threads), (first, second), placed, *arrays)
    holes = holes_of(len(first), *bounds, models)
    for field, array in zip(_FIELDS, arrays, strict=True):
        array[holes] = Flag.INVALID if field == "flags" else 0
    return Rects._make(arrays)


def box_edges(
    boxes: Boxes, *, models: ArrayLike | None = None
) -> tuple[NDArray[np.float64], Indices]:
    """The (8 N, 3) corners and (12 N, 2) edges of boxes, as `clip_lines` takes them.

    Edge e belongs to box `e // 12`. Four run along the box's own x, then four along y, then z.

    Args:
        models: (N, 4, 4) or (N, 3, 4) affine matrices, which take each box to the world.
    """
    low, high = bound_arrays(instance("boxes", boxes, Boxes), None)
    corners = np.where(_AT_MAX, high[:, None], low[:, None]).astype(np.float64)
    if models is not None:
        model_array(models, (low, high), None)
        rows = in_double(models, len(low))
        if np.any(np.abs(rows[:, 3] - (0, 0, 0, 1)) > 1e-6):
            raise ValueError("the last row of a model must be 0, 0, 0, 1 (is it transposed?)")
        with np.errstate(all="ignore"):  # An edge that is not finite is never drawn.
            corners = corners @ rows[:, :3, :3].transpose(0, 2, 1) + rows[:, None, :3, 3]
    firsts = 8 * np.arange(len(low), dtype=np.uint32)
    return corners.reshape(-1, 3), (firsts[:, None, None] + _EDGES).reshape(-1, 2)


def _rounding(values: Array) -> Array:
    """The most by which narrowing to float32 moves each value, and so by which a bound grows."""
    if values.dtype == np.float32:
        return np.zeros_like(values)
    return np.where(np.isfinite(values), np.abs(values) * 2.0**-24, 0)
