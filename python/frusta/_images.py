"""From point clouds to an image of depths and indices, and which points it hides."""

import math
from enum import IntEnum
from threading import Lock
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import Size, image_size, instance, integer, number, thread_count
from ._arrays import Bytes, Floats, Indices, output
from ._camera import Camera
from ._clouds import Cloud, cloud
from ._pickling import NotPickled


class Sight(IntEnum):
    """What `PointImage.find_hidden` says of a point."""

    OUT_OF_VIEW = 0
    HIDDEN = 1
    SEEN = 2


class PointImage(NotPickled):
    """For each pixel, the nearest point drawn there; of equally near ones, the lowest index.

    `size` is (width, height), with at most 65,536 on a side and 2**28 pixels. Row r holds window y
    from r to r + 1, whichever way y runs. Threads that share an image take turns.
    """

    NO_POINT: Final = 0xFFFFFFFF
    """The index in a pixel where nothing was drawn."""

    __slots__ = ("_image", "_lock", "_size")

    def __init__(self, size: ArrayLike) -> None:
        self._size = image_size(size)
        self._image = _core.PointImage.create(*self._size)
        self._lock = Lock()

    @property
    def size(self) -> Size:
        """(width, height)."""
        return self._size

    def clear(self) -> None:
        """Empties every pixel."""
        with self._lock:
            self._image.clear()

    def draw(
        self,
        camera: Camera,
        points: Cloud,
        *,
        point_size: float = 1.0,
        size_in_world: float = 0.0,
        max_point_size: float = 64.0,
        points_per_pixel: float = math.inf,
        first_index: int = 0,
        threads: int = 1,
    ) -> None:
        """Adds the visible points to the image.

        Through a fisheye that sees 180 degrees or more, its depths are distances along the rays.

        Args:
            camera: A CalibratedCamera of the image's size, or a Projector whose viewport fits it.
            point_size: The side of each point's square, in pixels, up to 256.
            size_in_world: A side in the points' units, so that near ones are larger.
            max_point_size: As far as `size_in_world` may grow a point, in pixels.
            points_per_pixel: For a BakedCloud, draws only about this many. 5 leaves no holes.
            first_index: Added to each index, to tell apart the clouds in one image.
        """
        viewer, source = instance("camera", camera, Camera)._on(threads), cloud(points)
        with self._lock:
            viewer.draw(
                source,
                self._image,
                number("points_per_pixel", points_per_pixel),
                integer("first_index", first_index, 0, self.NO_POINT),
                number("point_size", point_size),
                number("size_in_world", size_in_world),
                number("max_point_size", max_point_size),
            )

    def depth(self, *, empty: float = 0.0, out: Floats | None = None, threads: int = 1) -> Floats:
        """The (height, width) depths, with `empty` where nothing was drawn."""
        depth = output(out, self._size[::-1], np.float32, gaps=False)
        with self._lock:
            self._image.read_depth(depth, number("empty", empty), thread_count(threads))
        return depth

    def index(self, *, out: Indices | None = None, threads: int = 1) -> Indices:
        """The (height, width) indices of the points, with `NO_POINT` where nothing was drawn."""
        index = output(out, self._size[::-1], np.uint32, gaps=False)
        with self._lock:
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
        out: Bytes | None = None,
        threads: int = 1,
    ) -> Bytes:
        """A Sight for each point, in an image that was drawn through the same camera.

        A point is hidden if a pixel within `radius` of its own holds something nearer by more than
        `tolerance + relative_tolerance * distance`, in the units of the points. If both are 0, each
        point gets a tolerance for the slope of the surface around it, so no surface hides itself.
        """
        viewer, source = instance("camera", camera, Camera)._on(threads), cloud(points, out)
        sights = output(out, (len(source),), np.uint8)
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
