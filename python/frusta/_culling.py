"""Which boxes, spheres, objects and points touch a convex volume."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, final

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import Matrix, instance, thread_count, vector
from ._arrays import Bytes, Indices, Out, index_room, kept, output, shaped_points, table
from ._bounds import Boxes, Spheres, bound_arrays, drop_holes, holes_of, model_array
from ._camera import Camera
from ._clouds import Cloud, cloud
from ._pickling import NotPickled, Pickled
from ._projector import Projector


class Containment(IntEnum):
    """Where a bound lies. OUTSIDE and INSIDE are certain, and CROSSING is everything else."""

    OUTSIDE = 0
    CROSSING = 1
    INSIDE = 2


@final
class BakedBoxes(NotPickled):
    """A read-only copy of bounds that do not move, in a tree, so that a cull costs what it keeps.

    It can stand for them in `ConvexVolume.cull`. It takes 34 bytes a box, or with models 122.

    Args:
        bounds: Boxes, or with `models` Boxes or Spheres.
        models: (N, 4, 4) or (N, 3, 4) affine matrices, which take each bound to the world.
    """

    __slots__ = ("_holes", "_tree")

    def __init__(
        self, bounds: Boxes | Spheres, *, models: ArrayLike | None = None, threads: int = 1
    ) -> None:
        arrays, count = bound_arrays(bounds, None), thread_count(threads)
        if models is not None:
            self._tree = _core.BakedBoxes.of_objects(
                arrays, model_array(models, arrays, None), count
            )
        elif isinstance(bounds, Boxes):
            self._tree = _core.BakedBoxes.of_boxes(*arrays, count)
        else:
            raise TypeError("spheres are baked only with models: pass those, or frusta.Boxes")
        self._holes = holes_of(len(self), *bounds, models)

    def view_masks(
        self, views: Iterable["ConvexVolume"], *, threads: int = 1
    ) -> tuple[Indices, Indices]:
        """The indices that any of up to 32 views keeps, and for each a mask of those that do."""
        volumes = [instance("each view", view, ConvexVolume)._on(threads) for view in views]
        index, masks = np.empty((2, len(self)), np.uint32)
        count = self._tree.view_masks(volumes, index, masks)
        solid = np.isin(index[:count], self._holes, invert=True)
        return index[:count][solid], masks[:count][solid]

    def __len__(self) -> int:
        return len(self._tree)

    def __repr__(self) -> str:
        return f"<BakedBoxes of {len(self)} bounds>"


@final
class ConvexVolume(Pickled):
    """What lies inside all of up to 32 planes. It need not be closed. Immutable, and safe to share.

    Each row of `planes` is (a, b, c, d), and a point is inside it if a x + b y + c z + d >= 0.
    """

    __slots__ = ("_core", "_recipe")

    def __init__(self, planes: ArrayLike) -> None:
        self._restore({"planes": table("planes", planes, 4).astype(np.float64).tolist()})

    @classmethod
    def of(cls, projector: Camera) -> "ConvexVolume":
        """The frustum that a Projector sees: left, right, bottom, top, near and far.

        For a CalibratedCamera it holds all that is seen, and a little more. A view too wide to be
        convex is held by several parts, and then has no `planes` and cannot `select`.
        """
        volume = cls.__new__(cls)
        volume._restore({"projector": instance("projector", projector, Camera)})
        return volume

    @classmethod
    def casters(cls, projector: Projector, light_direction: ArrayLike) -> "ConvexVolume":
        """All that can cast a shadow into a projector's view, from light that travels this way."""
        volume = cls.of(instance("projector", projector, Projector))
        volume._restore({**volume._recipe, "light": vector("light_direction", light_direction)})
        return volume

    @property
    def planes(self) -> Matrix:
        """One row for each plane, with a normal of length 1 unless the plane is at infinity."""
        return np.array(self._core.planes(), np.float64).reshape(-1, 4)

    def cull(
        self,
        bounds: Boxes | Spheres | BakedBoxes,
        *,
        models: ArrayLike | None = None,
        out: Out | None = None,
        threads: int = 1,
    ) -> Indices:
        """The ascending indices of the bounds that may touch the volume. None that does is dropped.

        BakedBoxes give the same indices, in their own order.

        Args:
            models: (N, 4, 4) or (N, 3, 4) affine matrices, which take each bound to the world.
            out: Room for N indices. The result is a view of its start.
        """
        if isinstance(bounds, BakedBoxes):
            if models is not None:
                raise ValueError("baked boxes do not move: pass models to BakedBoxes instead")
            room = index_room(out, len(bounds))
            count = self._on(threads).cull_baked(bounds._tree, room)
            return kept(room, drop_holes(room, count, bounds._holes), out)
        volume, arrays = self._on(threads), bound_arrays(bounds, out)
        room = index_room(out, len(arrays[0]))
        if models is None:
            count = volume.cull(arrays, room)
        else:
            count = volume.cull_objects(arrays, model_array(models, arrays, out), room)
        return kept(room, drop_holes(room, count, holes_of(len(arrays[0]), *bounds, models)), out)

    def classify(
        self, bounds: Boxes | Spheres, *, out: Out | None = None, threads: int = 1
    ) -> Bytes:
        """A Containment for each bound."""
        arrays = bound_arrays(bounds, out)
        classes = output(out, (len(arrays[0]),), np.uint8)
        self._on(threads).classify(arrays, classes)
        classes[holes_of(len(classes), *bounds)] = Containment.OUTSIDE
        return classes

    def select(self, points: Cloud, *, out: Out | None = None, threads: int = 1) -> Indices:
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
    out: Out | None = None,
    threads: int = 1,
) -> Indices:
    """Culls for up to 32 views in one pass: bit v of a bound's mask is set if view v keeps it."""
    volumes = [instance("each view", view, ConvexVolume)._on(threads) for view in views]
    arrays = bound_arrays(bounds, out)
    masks = output(out, (len(arrays[0]),), np.uint32)
    if models is None:
        _core.view_masks(volumes, arrays, masks)
    else:
        _core.object_view_masks(volumes, arrays, model_array(models, arrays, out), masks)
    masks[holes_of(len(masks), *bounds, models)] = 0
    return masks


def bounds_of(points: ArrayLike, *, threads: int = 1) -> Matrix:
    """The (2, 3) least and greatest coordinates of the finite points; if none, inf and -inf."""
    return np.array(_core.bounds_of(shaped_points(points)[0], thread_count(threads)))
