"""From clouds and meshes to an image of depths and indices, and what that shows and hides."""

import math
from enum import IntEnum
from threading import Lock
from typing import Final, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import (
    Size,
    code,
    image_size,
    instance,
    integer,
    number,
    real_array,
    thread_count,
    wrong_shape,
)
from ._arrays import Array, Bytes, Floats, Indices, Out, Shape, output
from ._camera import Camera
from ._clouds import Cloud, shaped_cloud
from ._draws import Draws
from ._lookups import attribute, filled, rows_of, shown
from ._meshes import Cull, Winding, culling, refuse_culling, refuse_unless_default
from ._pickling import NotPickled
from ._surfaces import Surface

Per = Literal["vertex", "corner"]


class Sight(IntEnum):
    """What `PointImage.find_hidden` says of a point."""

    OUT_OF_VIEW = 0
    HIDDEN = 1
    SEEN = 2


class PointImage(NotPickled):
    """For each pixel, the nearest point or face drawn there; of equally near ones, the first.

    `size` is (width, height), with at most 65,536 on a side and 2**28 pixels. Row r holds window y
    from r to r + 1, whichever way y runs. Threads that share an image take turns.
    """

    NO_POINT: Final = 0xFFFFFFFF
    """The index in a pixel where nothing was drawn."""

    __slots__ = ("_drawn", "_image", "_lock", "_size")

    def __init__(self, size: ArrayLike) -> None:
        self._size = image_size(size)
        self._image = _core.PointImage.create(*self._size)
        self._lock = Lock()
        self._drawn: dict[int, Shape] = {}  # The points or faces last drawn at each first index.

    @property
    def size(self) -> Size:
        """(width, height)."""
        return self._size

    def clear(self) -> None:
        """Empties every pixel."""
        with self._lock:
            self._image.clear()
            self._drawn.clear()

    def draw(
        self,
        camera: Camera,
        points: Cloud | Draws,
        *,
        faces: ArrayLike | None = None,
        cull: Cull = "none",
        front: Winding = "counter_clockwise",
        point_size: float = 1.0,
        size_in_world: float = 0.0,
        max_point_size: float = 64.0,
        points_per_pixel: float = math.inf,
        first_index: int = 0,
        threads: int = 1,
    ) -> None:
        """Adds the visible points to the image, or the faces between them.

        Through a CalibratedCamera, its depths are measured as `image_depth` says.

        Args:
            camera: A CalibratedCamera of the image's size, or a Projector whose viewport fits it.
            points: A cloud, a mesh's vertices, or Draws that have faces. Those are numbered through
                the list: see `Draws.face_starts`.
            faces: (F, 3) indices of the points. A pixel then gets the depth and the index of the
                face that the ray through its centre meets first.
            cull: Which faces to drop.
            front: The order of a front face's corners, in the picture as seen.
            point_size: The side of each point's square, in pixels, up to 256.
            size_in_world: A side in the points' units, so that near ones are larger.
            max_point_size: As far as `size_in_world` may grow a point, in pixels.
            points_per_pixel: For a BakedCloud, draws only about this many. 5 leaves no holes.
            first_index: Added to each index, to tell apart the clouds and meshes in one image.
        """
        instance("camera", camera, Camera)
        first_index = integer("first_index", first_index, 0, self.NO_POINT)
        if faces is not None or isinstance(points, Draws):
            refuse_unless_default(
                "with faces",
                point_size=(point_size, 1),
                size_in_world=(size_in_world, 0),
                max_point_size=(max_point_size, 64),
                points_per_pixel=(points_per_pixel, math.inf),
            )
            surface, codes = Surface(points, faces), culling(cull, front)
            viewer = surface.viewer(camera, threads)
            with self._lock:
                _core.draw_triangles(viewer, surface.core, self._image, *codes, first_index)
                self._drawn[first_index] = (surface.count,)
            return
        refuse_culling(cull, front)
        source, shape = shaped_cloud(points)
        with self._lock:
            camera._on(threads).draw(
                source,
                self._image,
                number("points_per_pixel", points_per_pixel),
                first_index,
                number("point_size", point_size),
                number("size_in_world", size_in_world),
                number("max_point_size", max_point_size),
            )
            self._drawn[first_index] = shape

    def depth(self, *, empty: float = 0.0, out: Out | None = None, threads: int = 1) -> Floats:
        """The (height, width) depths, with `empty` where nothing was drawn."""
        depth = output(out, self._size[::-1], np.float32, gaps=False)
        with self._lock:
            self._image.read_depth(depth, number("empty", empty), thread_count(threads))
        return depth

    def index(self, *, out: Out | None = None, threads: int = 1) -> Indices:
        """The (height, width) indices of points or faces, with `NO_POINT` where there is none."""
        with self._lock:
            return self._read_index(out, threads)

    def paint(
        self, values: ArrayLike, *, empty: ArrayLike = 0, first_index: int = 0, threads: int = 1
    ) -> Array:
        """The value of each pixel's point or face, as a (height, width, ...) array of their type.

        Args:
            values: One for each point or face that was drawn at `first_index`, such as (N, 3)
                colours or (N,) labels. They may go on through those of later draws.
            empty: The value where a pixel shows none of those, or an image to paint over.
        """
        first_index = integer("first_index", first_index, 0, self.NO_POINT)
        given = attribute("values", values)
        with self._lock:
            rows = rows_of(given, self._shape_at(first_index, given.shape[:1]))
            index = self._read_index(None, threads)
        pixels, things = shown(index, first_index, len(rows))
        return filled(index.shape, pixels, rows.take(things, axis=0), empty)

    def weights(
        self,
        camera: Camera,
        vertices: ArrayLike | Draws,
        faces: ArrayLike | None = None,
        *,
        first_index: int = 0,
        out: Out | None = None,
        threads: int = 1,
    ) -> Floats:
        """The (height, width, 3) weights of the corners of each pixel's face.

        They are correct in perspective, and sum to 1. Where a pixel shows no face of this mesh they
        are 0. The camera, the mesh or the draws, and `first_index` are those that `draw` had.
        """
        instance("camera", camera, Camera)
        first_index = integer("first_index", first_index, 0, self.NO_POINT)
        surface = Surface(vertices, faces)
        viewer = surface.viewer(camera, threads)
        weights = output(out, (*self._size[::-1], 3), np.float32, gaps=False)
        with self._lock:
            _core.triangle_weights(viewer, surface.apart(out), self._image, first_index, weights)
        return weights

    def interpolate(
        self,
        camera: Camera,
        vertices: ArrayLike | Draws,
        faces: ArrayLike | None = None,
        values: ArrayLike | None = None,
        *,
        per: Per = "vertex",
        empty: ArrayLike = 0,
        first_index: int = 0,
        threads: int = 1,
    ) -> Array:
        """An attribute of a mesh, blended across each face, as (height, width, ...) floats.

        The camera, the mesh or the draws, and `first_index` are those that `draw` had.

        Args:
            values: (V, ...) for each vertex, such as colours, or (F, 3, ...) for each corner, such
                as texture coordinates. For Draws, those of draw after draw.
            per: Which of the two. For a value that belongs to a whole face, see `paint`.
            empty: The value where a pixel shows no face of this mesh, or an image to paint over.
        """
        instance("camera", camera, Camera)
        first_index = integer("first_index", first_index, 0, self.NO_POINT)
        code("per", per, Per)
        if values is None:
            raise TypeError("interpolate needs values")
        surface, given = Surface(vertices, faces), real_array("values", values)
        viewer = surface.viewer(camera, threads)
        if per == "vertex":
            given = rows_of(given, surface.vertices)
        elif given.shape[:2] != (surface.count, 3):
            raise wrong_shape("values", f"({surface.count}, 3, ...) for per={per!r}", given.shape)
        weights = np.empty((math.prod(self._size), 3), np.float32)
        with self._lock:
            _core.triangle_weights(viewer, surface.core, self._image, first_index, weights)
            index = self._read_index(None, threads)
        pixels, face = shown(index, first_index, surface.count)
        at_corners = given.take(surface.corners(face) if per == "vertex" else face, axis=0)
        found = np.einsum("pk,pk...->p...", weights.take(pixels, axis=0), at_corners)
        return filled(index.shape, pixels, found, empty)

    def _shape_at(self, first_index: int, offered: Shape) -> Shape:
        """That of what was drawn there, unless the values reach just to the end of a later draw."""
        if self._drawn and first_index not in self._drawn:
            raise ValueError(f"nothing was drawn at first_index={first_index}")
        later = [(first, shape) for first, shape in self._drawn.items() if first > first_index]
        if any(offered == (first + math.prod(shape) - first_index,) for first, shape in later):
            return offered
        return self._drawn.get(first_index, offered)

    def _read_index(self, out: Out | None, threads: int) -> Indices:
        index = output(out, self._size[::-1], np.uint32, gaps=False)
        self._image.read_index(index, thread_count(threads))
        return index

    def find_hidden(
        self,
        camera: Camera,
        points: Cloud,
        *,
        tolerance: float = 0.0,
        relative_tolerance: float = 0.0,
        radius: int = 0,
        out: Out | None = None,
        threads: int = 1,
    ) -> Bytes:
        """A Sight for each point, in an image that was drawn through the same camera.

        A point is hidden if a pixel within `radius` of its own holds something nearer by more than
        `tolerance + relative_tolerance * distance`, in the units of the points. If both are 0, each
        point gets a tolerance for the slope of the surface around it, so no surface hides itself.
        """
        viewer = instance("camera", camera, Camera)._on(threads)
        source, shape = shaped_cloud(points, out)
        sights = output(out, shape, np.uint8, rows=False)
        with self._lock:
            viewer.find_hidden(
                source,
                self._image,
                sights,
                number("tolerance", tolerance),
                number("relative_tolerance", relative_tolerance),
                integer("radius", radius, 0, 64),
            )
        return sights

    def __repr__(self) -> str:
        return f"<PointImage of {self._size[0]} by {self._size[1]} pixels>"
