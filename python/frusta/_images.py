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
from ._arrays import Array, Bytes, Floats, Indices, Out, apart, output
from ._camera import Camera
from ._clouds import Cloud, cloud, shaped_cloud
from ._meshes import (
    Cull,
    Winding,
    culling,
    mesh_arrays,
    mesh_of_cloud,
    refuse_culling,
    refuse_unless_default,
)
from ._pickling import NotPickled

Per = Literal["vertex", "corner", "face"]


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

        Through a fisheye that sees 180 degrees or more, its depths are distances along the rays.

        Args:
            camera: A CalibratedCamera of the image's size, or a Projector whose viewport fits it.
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
        viewer = instance("camera", camera, Camera)._on(threads)
        first_index = integer("first_index", first_index, 0, self.NO_POINT)
        if faces is not None:
            refuse_unless_default(
                "with faces",
                point_size=(point_size, 1),
                size_in_world=(size_in_world, 0),
                max_point_size=(max_point_size, 64),
                points_per_pixel=(points_per_pixel, math.inf),
            )
            arrays, codes = mesh_of_cloud(points, faces), culling(cull, front)
            with self._lock:
                _core.draw_triangles(viewer, *arrays, self._image, *codes, first_index)
            return
        refuse_culling(cull, front)
        source = cloud(points)
        with self._lock:
            viewer.draw(
                source,
                self._image,
                number("points_per_pixel", points_per_pixel),
                first_index,
                number("point_size", point_size),
                number("size_in_world", size_in_world),
                number("max_point_size", max_point_size),
            )

    def depth(self, *, empty: float = 0.0, out: Out | None = None, threads: int = 1) -> Floats:
        """The (height, width) depths, with `empty` where nothing was drawn."""
        depth = output(out, self._size[::-1], np.float32, gaps=False)
        with self._lock:
            self._image.read_depth(depth, number("empty", empty), thread_count(threads))
        return depth

    def index(self, *, out: Out | None = None, threads: int = 1) -> Indices:
        """The (height, width) indices of points or faces, with `NO_POINT` where there is none."""
        index = output(out, self._size[::-1], np.uint32, gaps=False)
        with self._lock:
            self._image.read_index(index, thread_count(threads))
        return index

    def weights(
        self,
        camera: Camera,
        vertices: ArrayLike,
        faces: ArrayLike,
        *,
        first_index: int = 0,
        out: Out | None = None,
        threads: int = 1,
    ) -> Floats:
        """The (height, width, 3) weights of the corners of each pixel's face.

        They are correct in perspective, and sum to 1. Where a pixel shows no face of this mesh they
        are 0. The camera, the mesh and `first_index` are those that `draw` had.
        """
        points, corners = mesh_arrays(vertices, faces)
        weights = output(out, (*self._size[::-1], 3), np.float32, gaps=False)
        arrays = apart(points, out), apart(corners, out)
        self._weigh(camera, arrays, first_index, weights, np.empty(0, np.uint32), threads)
        return weights

    def interpolate(
        self,
        camera: Camera,
        vertices: ArrayLike,
        faces: ArrayLike,
        values: ArrayLike,
        *,
        per: Per = "vertex",
        empty: ArrayLike = 0,
        first_index: int = 0,
        threads: int = 1,
    ) -> Array:
        """An attribute of a mesh at each pixel, as a (height, width, ...) array.

        The camera, the mesh and `first_index` are those that `draw` had.

        Args:
            values: (V, ...) for each vertex, such as colours; (F, 3, ...) for each corner, such as
                texture coordinates; or (F, ...) for each face, such as labels.
            per: Which of the three. The first two are blended, into floats. A face's values keep
                their type.
            empty: The value where a pixel shows no face of this mesh.
        """
        code("per", per, Per)
        given = np.asarray(values) if per == "face" else real_array("values", values)
        points, corners = mesh_arrays(vertices, faces)
        counts = {
            "vertex": np.shape(vertices)[:1],
            "corner": corners.shape,
            "face": corners.shape[:1],
        }
        leading = counts[per]
        if given.shape[: len(leading)] != leading:
            wanted = f"({', '.join(map(str, leading))}, ...) for per={per!r}"
            raise wrong_shape("values", wanted, given.shape)

        shown = np.empty(self._size[::-1], np.uint32)
        weights = np.empty((0, 3) if per == "face" else (shown.size, 3), np.float32)
        self._weigh(camera, (points, corners), first_index, weights, shown, threads)
        pixels = np.flatnonzero(shown != self.NO_POINT)
        face = shown.ravel()[pixels]
        if per == "face":
            found = given[face]
        else:
            at_corners = given.take(corners.take(face, 0), 0) if per == "vertex" else given[face]
            found = np.einsum("pk,pk...->p...", weights.take(pixels, 0), at_corners)
        image = np.empty((shown.size, *found.shape[1:]), _holding(found.dtype, empty))
        image[...] = empty
        image[pixels] = found
        return image.reshape(*shown.shape, *found.shape[1:])

    def _weigh(
        self,
        camera: Camera,
        arrays: tuple[Array, Indices],
        first_index: int,
        weights: Floats,
        shown: Indices,
        threads: int,
    ) -> None:
        viewer = instance("camera", camera, Camera)._on(threads)
        first_index = integer("first_index", first_index, 0, self.NO_POINT)
        with self._lock:
            _core.triangle_weights(viewer, *arrays, self._image, first_index, weights, shown)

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


def _holding(dtype: np.dtype[np.generic], empty: ArrayLike) -> np.dtype[np.generic]:
    """`dtype`, unless it would turn `empty` into something else, as unsigned labels would -1."""
    fill = np.asarray(empty)
    with np.errstate(invalid="ignore"):
        fits = dtype.kind == "f" or np.array_equal(fill.astype(dtype), fill)
    return dtype if fits else np.promote_types(dtype, fill.dtype)
