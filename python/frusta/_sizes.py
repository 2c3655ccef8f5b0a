"""How large and how near bounds are, where they lie in the world, and which meshlets show."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import instance, number, real_array, thread_count, wrong_shape
from ._arrays import Array, Floats, Indices, Out, apart, dense, index_room, kept, output, positions
from ._bounds import Boxes, Spheres, bound_arrays, drop_holes, holes_of, model_array
from ._projector import Projector


class Meshlets(NamedTuple):
    """The bounds of small clusters of triangles, as meshoptimizer computes them.

    Attributes:
        spheres: Around each meshlet.
        cone_axes: (N, 3), the unit vector that each one's normals lie around.
        cone_cutoffs: (N,), the sine of the widest angle between that axis and a normal. With 1,
            the cone culls nothing.
    """

    spheres: Spheres
    cone_axes: ArrayLike
    cone_cutoffs: ArrayLike


def screen_sizes(
    projector: Projector,
    bounds: Boxes | Spheres,
    *,
    models: ArrayLike | None = None,
    out: Out | None = None,
    threads: int = 1,
) -> Floats:
    """The diameter in pixels of the sphere around each bound, if the camera looked straight at it.

    It does not change as the camera turns, so it suits choosing a level of detail. It is infinite
    for a sphere that holds the eye or is not finite, and 0 for a masked one.
    """
    return _measure(_core.screen_sizes, 0.0, projector, bounds, models, out, threads)


def nearest_w(
    projector: Projector,
    bounds: Boxes | Spheres,
    *,
    models: ArrayLike | None = None,
    out: Out | None = None,
    threads: int = 1,
) -> Floats:
    """The least clip w of each bound: under a perspective lens, its distance along the view.

    It is never NaN. A bound that is not finite gets minus infinity, and a masked one infinity.
    """
    return _measure(_core.nearest_w, np.inf, projector, bounds, models, out, threads)


def cull_by_size(
    projector: Projector,
    bounds: Boxes | Spheres,
    least_pixels: float,
    *,
    models: ArrayLike | None = None,
    out: Out | None = None,
    threads: int = 1,
) -> Indices:
    """The indices of the bounds that may be in view, and whose `screen_sizes` reach this."""
    camera, arrays, placed = _objects(projector, bounds, models, out, threads)
    least = number("least_pixels", least_pixels)
    total = len(arrays[0])
    room = index_room(out, total)
    count = _core.cull_by_size(camera, arrays, placed, least, room)
    return kept(room, drop_holes(room, count, holes_of(total, *bounds, models)), out)


def cull_meshlets(
    projector: Projector, meshlets: Meshlets, *, out: Out | None = None, threads: int = 1
) -> Indices:
    """The ascending indices of the meshlets that may be in view with a triangle facing the eye.

    The projector takes the mesh's own space, as `with_model` makes it.
    """
    camera = instance("projector", projector, Projector)._with_model_apart(threads)
    spheres, cone_axes, cone_cutoffs = instance("meshlets", meshlets, Meshlets)
    arrays = bound_arrays(instance("spheres", spheres, Spheres), out)
    total = len(arrays[0])
    axes, cutoffs = real_array("cone_axes", cone_axes), real_array("cone_cutoffs", cone_cutoffs)
    if axes.shape != (total, 3) and (total or axes.size):
        raise wrong_shape("cone_axes", (total, 3), axes.shape)
    if cutoffs.shape != (total,):
        raise wrong_shape("cone_cutoffs", (total,), cutoffs.shape)
    cones = apart(positions(axes), out), apart(dense(cutoffs, np.float32), out)
    room = index_room(out, total)
    count = _core.cull_meshlets(camera, arrays, *cones, room)
    holes = holes_of(total, *spheres, cone_axes, cone_cutoffs)
    return kept(room, drop_holes(room, count, holes), out)


def world_boxes(bounds: Boxes | Spheres, models: ArrayLike, *, threads: int = 1) -> Boxes:
    """The smallest world-aligned box around each bound under its matrix, rounded outward.

    One that is not finite gets the whole of space, and a masked one stays masked.
    """
    arrays = bound_arrays(bounds, None)
    least, greatest = (np.empty(arrays[0].shape, np.float32) for _ in range(2))
    placed = model_array(models, arrays, None)
    _core.world_boxes(arrays, placed, least, greatest, thread_count(threads))
    holes = holes_of(len(least), *bounds, models)
    return Boxes(_masked(least, holes), _masked(greatest, holes))


def world_spheres(bounds: Boxes | Spheres, models: ArrayLike, *, threads: int = 1) -> Spheres:
    """As `world_boxes`, with a sphere. It is the smallest unless the matrix shears."""
    arrays = bound_arrays(bounds, None)
    centers, radii = np.empty(arrays[0].shape, np.float32), np.empty(len(arrays[0]), np.float32)
    placed = model_array(models, arrays, None)
    _core.world_spheres(arrays, placed, centers, radii, thread_count(threads))
    holes = holes_of(len(radii), *bounds, models)
    return Spheres(_masked(centers, holes), _masked(radii, holes))


def _objects(
    projector: Projector,
    bounds: Boxes | Spheres,
    models: ArrayLike | None,
    out: Out | None,
    threads: int,
) -> tuple[_core.Projector, tuple[Array, Array], Array | None]:
    viewer, arrays, placed = instance("projector", projector, Projector)._objects(
        bounds, models, out
    )
    return viewer._with_model_apart(threads), arrays, placed


def _measure(
    call: Callable[..., None],
    at_holes: float,
    projector: Projector,
    bounds: Boxes | Spheres,
    models: ArrayLike | None,
    out: Out | None,
    threads: int,
) -> Floats:
    camera, arrays, placed = _objects(projector, bounds, models, out, threads)
    result = output(out, (len(arrays[0]),), np.float32)
    call(camera, arrays, placed, result)
    result[holes_of(len(result), *bounds, models)] = at_holes
    return result


def _masked(array: Array, holes: Array) -> Array:
    """Only a mask keeps a bound out of every volume: the library keeps one that is NaN."""
    if not holes.size:
        return array
    mask = np.zeros(array.shape, bool)
    mask[holes] = True
    return np.ma.MaskedArray(array, mask)  # type: ignore[no-untyped-call, unused-ignore]
