"""From a mesh to the triangles and lines that reach the screen."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _spares
from ._arguments import instance, integer, number
from ._arrays import Array, Floats, Indices, Out, apart, index_room, kept
from ._camera import Camera
from ._meshes import Cull, Winding, culling, mesh_arrays
from ._projector import Projector

# ScreenVertex, ScreenTriangle and ScreenLine of the C++ library.
_VERTEX = np.dtype(
    [("x", "f4"), ("y", "f4"), ("depth", "f4"), ("inv_w", "f4"), ("weights", "f4", 3)]
)
_TRIANGLE = np.dtype([("corners", _VERTEX, 3), ("source", "u4"), ("front", "?")], align=True)
_LINE = np.dtype([("corners", _VERTEX, 2), ("source", "u4")])
_PIECES_PER_CLAMPED_LINE = 3


class Triangles(NamedTuple):
    """Clipped triangles, in the order of their sources, ready for a rasteriser.

    Attributes:
        x, y, depth, inv_w: (T, 3), with one value for each corner.
        weights: (T, 3, 3). An attribute at the corners is `weights @ values[faces[source]]`.
        source: (T,), the row of `faces` that each is a piece of.
        front_facing: (T,).
    """

    x: Floats
    y: Floats
    depth: Floats
    inv_w: Floats
    weights: Floats
    source: Indices
    front_facing: NDArray[np.bool_]


class Lines(NamedTuple):
    """Clipped lines, in the order of their sources.

    Attributes:
        x, y, depth, inv_w: (L, 2), with one value for each end.
        weights: (L, 2, 2). An attribute at the ends is `weights @ values[edges[source]]`.
        source: (L,), the row of `edges` that each is a part of.
    """

    x: Floats
    y: Floats
    depth: Floats
    inv_w: Floats
    weights: Floats
    source: Indices

    @property
    def starts(self) -> NDArray[np.intp]:
        """The first line of each polyline: of each run of lines that are joined, on one edge."""
        is_first = np.ones(len(self.source), bool)
        is_first[1:] = self.source[1:] != self.source[:-1]
        for ends in (self.x, self.y):
            is_first[1:] |= ends[1:, 0] != ends[:-1, 1]
        return np.flatnonzero(is_first)

    def polylines(self, *, shift: int | None = None) -> list[Array]:
        """A (K, 2) array of x and y for each polyline, as matplotlib's LineCollection takes them.

        With `shift`, they are int32 with that many bits of fraction, for `cv2.polylines` with the
        same `shift`. At 0 they are whole pixels.
        """
        ends, starts = np.stack([self.x, self.y], axis=-1), self.starts
        points = np.insert(ends[:, 1], starts, ends[starts, 0], axis=0)
        if shift is not None:
            points = np.rint(points * 2.0 ** integer("shift", shift, 0, 16)).astype(np.int32)
        return np.split(points, starts + np.arange(len(starts)))[1:]


def cull_triangles(
    projector: Projector,
    vertices: ArrayLike,
    faces: ArrayLike,
    *,
    cull: Cull = "none",
    front: Winding = "counter_clockwise",
    depth_clamp: bool = False,
    out: Out | None = None,
    threads: int = 1,
) -> Indices:
    """The indices of the (F, 3) faces that may be seen.

    Args:
        cull: Which faces to drop, besides those out of view or with no area.
        front: The order of a front face's corners, in the picture as seen.
        depth_clamp: Also keep faces beyond the near or far plane.
        out: Room for F indices. The result is a view of its start.
    """
    camera, points, corners = _mesh(projector, vertices, faces, threads)
    room = index_room(out, len(corners))
    options = _triangle_options(cull, front, 0.0, depth_clamp)
    count = _core.cull_triangles(camera, apart(points, out), apart(corners, out), options, room)
    return kept(room, count, out)


def sort_triangles_by_depth(
    projector: Projector,
    vertices: ArrayLike,
    faces: ArrayLike,
    *,
    back_to_front: bool = False,
    cull: Cull = "none",
    front: Winding = "counter_clockwise",
    out: Out | None = None,
    threads: int = 1,
) -> Indices:
    """What `cull_triangles` keeps, by the distance of each centre along the view, then by index."""
    camera, points, corners = _mesh(projector, vertices, faces, threads)
    room = index_room(out, len(corners))
    mesh = apart(points, out), apart(corners, out)
    options = _triangle_options(cull, front, 0.0, depth_clamp=False)
    with _spares.words(_core.triangle_sort_scratch_size(*mesh)) as scratch:
        count = _core.sort_triangles(camera, *mesh, bool(back_to_front), options, scratch, room)
    return kept(room, count, out)


def clip_triangles(
    projector: Projector,
    vertices: ArrayLike,
    faces: ArrayLike,
    *,
    cull: Cull = "none",
    front: Winding = "counter_clockwise",
    guard_band: float = 0.0,
    depth_clamp: bool = False,
    threads: int = 1,
) -> Triangles:
    """Culls as `cull_triangles` does, and cuts what is left to the view.

    Triangles may reach `guard_band` pixels beyond the viewport's sides before they are cut. With
    `depth_clamp`, what lies beyond the near or far plane is kept, at that plane's depth.
    """
    mesh = _mesh(projector, vertices, faces, threads)
    options = _triangle_options(cull, front, guard_band, depth_clamp)
    room = np.empty(_core.count_clipped_triangles(*mesh, options), _TRIANGLE)
    pieces = room[: _core.clip_triangles(*mesh, options, room.view(np.uint8))]
    return Triangles._make([*_fields(pieces), pieces["front"].copy()])


def clip_lines(
    projector: Camera,
    vertices: ArrayLike,
    edges: ArrayLike,
    *,
    guard_band: float = 0.0,
    depth_clamp: bool = False,
    tolerance: float = 0.25,
    threads: int = 1,
) -> Lines:
    """The parts in view of the lines between (E, 2) pairs of vertices.

    A CalibratedCamera bends them, so it gives polylines within `tolerance` pixels of the curves.
    With a Projector and `depth_clamp`, a line is split at the near and far planes, and keeps what
    lies beyond them.
    """
    camera = instance("projector", projector, Camera)._on(threads)
    points, ends = mesh_arrays(vertices, edges, "edges", 2)
    band, clamped = number("guard_band", guard_band), bool(depth_clamp)
    if isinstance(camera, _core.CalibratedCamera):
        if clamped:
            raise ValueError("depth_clamp needs a Projector: make the camera without near and far")
        error = number("tolerance", tolerance)
        records = _core.trace_lines(camera, points, ends, band, error, threads == 1)
        return Lines._make(_fields(np.frombuffer(records, _LINE)))
    room = np.empty(len(ends) * (_PIECES_PER_CLAMPED_LINE if clamped else 1), _LINE)
    count = _core.clip_lines(camera, points, ends, band, clamped, room.view(np.uint8))
    return Lines._make(_fields(room[:count]))


def _mesh(
    projector: Projector, vertices: ArrayLike, faces: ArrayLike, threads: int
) -> tuple[_core.Projector, Array, Indices]:
    camera = instance("projector", projector, Projector)._on(threads)
    return camera, *mesh_arrays(vertices, faces)


def _triangle_options(
    cull: Cull, front: Winding, guard_band: float, depth_clamp: bool
) -> tuple[int, int, float, bool]:
    return *culling(cull, front), number("guard_band", guard_band), bool(depth_clamp)


def _fields(records: Array) -> list[Array]:
    corners = records["corners"]
    views = [corners[name] for name in ("x", "y", "depth", "inv_w")]
    weights = corners["weights"][:, :, : corners.shape[1]]
    return [view.copy() for view in (*views, weights, records["source"])]
