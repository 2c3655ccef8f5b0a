"""Which boxes, spheres, objects and points touch a convex volume."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NamedTuple, final

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import Matrix, instance, mask_of, real_array, thread_count, vector, wrong_shape
from ._arrays import (
    Array,
    Bytes,
    Indices,
    apart,
    dense,
    index_room,
    kept,
    matrices,
    output,
    positions,
    table,
)
from ._clouds import Cloud, cloud
from ._pickling import Pickled
from ._projector import Projector


class Boxes(NamedTuple):
    """Axis-aligned boxes, by two (N, 3) arrays of corners."""

    min: ArrayLike
    max: ArrayLike


class Spheres(NamedTuple):
    """(N, 3) centres, with N radii or one for all."""

    centers: ArrayLike
    radii: ArrayLike


class Containment(IntEnum):
    """Where a bound lies. OUTSIDE and INSIDE are certain, and CROSSING is everything else."""

    OUTSIDE = 0
    CROSSING = 1
    INSIDE = 2


@final
class ConvexVolume(Pickled):
    """What lies inside all of up to 32 planes. It need not be closed. Immutable, and safe to share.

    Each row of `planes` is (a, b, c, d), and a point is inside it if a x + b y + c z + d >= 0.
    """

    __slots__ = ("_core", "_recipe")

    def __init__(self, planes: ArrayLike) -> None:
        self._restore({"planes": table("planes", planes, 4).astype(np.float64).tolist()})

    @classmethod
    def of(cls, projector: Projector) -> "ConvexVolume":
        """The frustum that a projector sees: left, right, bottom, top, near and far."""
        volume = cls.__new__(cls)
        volume._restore({"projector": instance("projector", projector, Projector)})
        return volume

    @classmethod
    def casters(cls, projector: Projector, light_direction: ArrayLike) -> "ConvexVolume":
        """All that can cast a shadow into a projector's view, from light that travels this way."""
        volume = cls.of(projector)
        volume._restore({**volume._recipe, "light": vector("light_direction", light_direction)})
        return volume

    @property
    def planes(self) -> Matrix:
        """One row for each plane, with a normal of length 1 unless the plane is at infinity."""
        return np.array(self._core.planes(), np.float64).reshape(-1, 4)

    def cull(
        self,
        bounds: Boxes | Spheres,
        *,
        models: ArrayLike | None = None,
        out: Indices | None = None,
        threads: int = 1,
    ) -> Indices:
        """The ascending indices of the bounds that may touch the volume. None that does is dropped.

        Args:
            models: (N, 4, 4) or (N, 3, 4) affine matrices, which take each bound to the world.
            out: Room for N indices. The result is a view of its start.
        """
        volume, arrays = self._on(threads), _bound_arrays(bounds, out)
        room = index_room(out, len(arrays[0]))
        if models is None:
            count = volume.cull(arrays, room)
        else:
            count = volume.cull_objects(arrays, _models(models, arrays, out), room)
        holes = _holes(len(arrays[0]), *bounds, models)
        if holes.size:
            solid = np.setdiff1d(room[:count], holes, assume_unique=True)
            count = len(solid)
            room[:count] = solid
        return kept(room, count, out)

    def classify(
        self, bounds: Boxes | Spheres, *, out: Bytes | None = None, threads: int = 1
    ) -> Bytes:
        """A Containment for each bound."""
        arrays = _bound_arrays(bounds, out)
        classes = output(out, (len(arrays[0]),), np.uint8)
        self._on(threads).classify(arrays, classes)
        classes[_holes(len(classes), *bounds)] = Containment.OUTSIDE
        return classes

    def select(self, points: Cloud, *, out: Indices | None = None, threads: int = 1) -> Indices:
        """The indices of the points that are on or inside every plane."""
        source = cloud(points, out)
        room = index_room(out, len(source))
        return kept(room, self._on(threads).select(source, room), out)

    def _made_for(self, threads: int) -> _core.ConvexVolume:
        # Each kind of volume has its own margins for rounding, so its planes alone would not do.
        recipe = self._recipe
        if "planes" in recipe:
            return _core.ConvexVolume.from_planes(recipe["planes"], threads)
        projector = recipe["projector"]._on(threads)
        if "light" in recipe:
            return _core.ConvexVolume.from_casters(projector, recipe["light"])
        return _core.ConvexVolume.from_view(projector)

    def _on(self, threads: int) -> _core.ConvexVolume:
        count = thread_count(threads)
        return self._core if count == 1 else self._made_for(count)

    def _arguments(self) -> dict[str, Any]:
        return self._recipe

    def _restore(self, arguments: dict[str, Any]) -> None:
        self._recipe = arguments
        self._core = self._made_for(1)

    def __repr__(self) -> str:
        return f"<ConvexVolume of {len(self.planes)} planes>"


def view_masks(
    views: Iterable[ConvexVolume],
    bounds: Boxes | Spheres,
    *,
    models: ArrayLike | None = None,
    out: Indices | None = None,
    threads: int = 1,
) -> Indices:
    """Culls for up to 32 views in one pass: bit v of a bound's mask is set if view v keeps it."""
    volumes = [instance("each view", view, ConvexVolume)._on(threads) for view in views]
    arrays = _bound_arrays(bounds, out)
    masks = output(out, (len(arrays[0]),), np.uint32)
    if models is None:
        _core.view_masks(volumes, arrays, masks)
    else:
        _core.object_view_masks(volumes, arrays, _models(models, arrays, out), masks)
    masks[_holes(len(masks), *bounds, models)] = 0
    return masks


def bounds_of(points: ArrayLike, *, threads: int = 1) -> Matrix:
    """The (2, 3) least and greatest coordinates of the finite points; if none, inf and -inf."""
    return np.array(_core.bounds_of(positions(points), thread_count(threads)))


def _holes(count: int, *parts: ArrayLike | None) -> Array:
    """The indices of the bounds with a masked part. The library keeps a bound that has a NaN."""
    masks = [mask for mask in map(mask_of, parts) if mask is not None]
    if not masks:
        return np.empty(0, np.intp)
    rows = [np.broadcast_to(mask.any(axis=tuple(range(1, mask.ndim))), count) for mask in masks]
    return np.flatnonzero(np.any(rows, axis=0))


def _bound_arrays(bounds: Boxes | Spheres, out: Array | None) -> tuple[Array, Array]:
    if isinstance(bounds, Boxes):
        first, second = positions(bounds.min, "min"), positions(bounds.max, "max")
        if second.shape != first.shape:
            raise wrong_shape("max", first.shape, second.shape)
    elif isinstance(bounds, Spheres):
        first, radii = positions(bounds.centers, "centers"), real_array("radii", bounds.radii)
        if radii.shape not in ((), (len(first),)):
            raise wrong_shape("radii", (len(first),), radii.shape)
        second = dense(np.broadcast_to(radii, len(first)), np.float32)
    else:
        raise TypeError(f"bounds must be frusta.Boxes or Spheres, not {type(bounds).__name__}")
    return apart(first, out), apart(second, out)


def _models(models: ArrayLike, bounds: tuple[Array, Array], out: Array | None) -> Array:
    array, count = matrices("models", models), len(bounds[0])
    if len(array) != count:
        raise wrong_shape("models", (count, *array.shape[1:]), array.shape)
    return apart(array, out)
