"""What a CalibratedCamera does with its pixels and images. _calibrated.py makes the cameras."""

import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core, _spares
from ._arguments import Size, number, thread_count, wrong_shape
from ._arrays import (
    Array,
    Floats,
    Out,
    World,
    apart,
    columns,
    dense,
    depth_rows,
    has_doubles,
    output,
    outputs,
    parts_of,
    refuse_overlaps,
    world_dtype,
)
from ._camera import Camera
from ._clouds import Cloud, cloud, shaped_cloud
from ._core import CalibratedCamera as CoreCamera
from ._core import DepthUnprojector
from ._draws import Draws
from ._lookups import attribute, filled, rows_of, shown
from ._meshes import Cull, Winding, culling, refuse_culling, refuse_unless_default
from ._results import PIXELS, DepthPoints, Pixels
from ._surfaces import Surface

if TYPE_CHECKING:
    from ._calibrated import CalibratedCamera

_MOST_PIXELS = 2**28  # As for a PointImage.


class LensCamera(Camera):
    """The calls of a CalibratedCamera that a Projector lacks."""

    __slots__ = ("_core",)
    _core: CoreCamera

    @property
    def size(self) -> Size:
        """The image's (width, height)."""
        raise NotImplementedError

    def _on(self, threads: int) -> CoreCamera:
        raise NotImplementedError

    def _rays_key(self) -> Hashable:
        """Equal for cameras that differ only in their poses, and so may share kept rays."""
        raise NotImplementedError

    def _has_plain_images(self) -> bool:
        """Whether a depth image is sure to hold the very depths that `project` gives."""
        raise NotImplementedError

    def depth_image(
        self,
        points: Cloud | Draws,
        *,
        faces: ArrayLike | None = None,
        cull: Cull = "none",
        front: Winding = "counter_clockwise",
        point_size: float = 1.0,
        out: Out | None = None,
        threads: int = 1,
    ) -> Floats:
        """A (height, width) image of the nearest point's depth in each pixel, or else 0.

        Each point is a square of `point_size` pixels. A PointImage also tells which point it was.
        With (F, 3) `faces` the points are a mesh's vertices, and Draws are many meshes, as for
        `PointImage.draw`. The depths are measured as `image_depth` says.
        """
        camera, point_size = self._on(threads), number("point_size", point_size)
        width, height = self.size
        if width * height > _MOST_PIXELS:
            raise ValueError(f"a depth image has at most 2**28 pixels, not {width} by {height}")
        depth = output(out, (height, width), np.float32, gaps=False)
        if faces is not None or isinstance(points, Draws):
            refuse_unless_default("with faces", point_size=(point_size, 1))
            surface, codes = Surface(points, faces), culling(cull, front)
            # An image keeps the rays of one lens, so each lens has its own.
            lens = "mesh image", self._rays_key()
            image = _spares.take(lens) or _core.PointImage.create(width, height)
            _core.draw_triangles(surface.viewer(self, threads), surface.core, image, *codes, 0)
            return _read_and_keep(image, depth, threads, lens, 22)
        refuse_culling(cull, front)
        source = cloud(points, out)
        plain = point_size == 1 and threads == 1 and self._has_plain_images()
        if plain and not isinstance(source, _core.BakedStore):
            _core.draw_depths(camera, source, depth)
            return depth
        key = "image", width, height
        image = _spares.take(key) or _core.PointImage.create(width, height)
        camera.draw(source, image, math.inf, 0, point_size, 0.0, 0.0)
        return _read_and_keep(image, depth, threads, key, 9)

    def paint(
        self,
        points: Cloud,
        values: ArrayLike,
        *,
        point_size: float = 1.0,
        empty: ArrayLike = 0,
        threads: int = 1,
    ) -> Array:
        """As `depth_image`, with the nearest point's value: (height, width, ...), of their type.

        Args:
            values: One for each point, such as (N, 3) colours or (N,) labels.
            empty: The value where there is no point, or an image to paint over.
        """
        camera, point_size = self._on(threads), number("point_size", point_size)
        source, shape = shaped_cloud(points)
        rows, (width, height) = rows_of(values, shape), self.size
        key = "image", width, height
        image = _spares.take(key) or _core.PointImage.create(width, height)
        camera.draw(source, image, math.inf, 0, point_size, 0.0, 0.0)
        index = np.empty((height, width), np.uint32)
        image.read_index(index, thread_count(threads))
        image.clear()
        _spares.keep(key, image, 9 * index.size)
        pixels, things = shown(index, 0, len(rows))
        return filled(index.shape, pixels, rows.take(things, axis=0), empty)

    def unproject_depth(
        self,
        depth: ArrayLike,
        *,
        scale: float = 1.0,
        dtype: DTypeLike | None = None,
        out: Out | None = None,
        threads: int = 1,
    ) -> World:
        """The (height, width, 3) points in the world of a depth image, whose unit is `scale`.

        This undoes `depth_image`. A point is NaN where the depth is zero, negative, not finite,
        masked or beyond `near` and `far`, or the pixel has no ray. Its type is as for `unproject`.
        """
        camera, image = self._on(threads), self._depth_rows(depth)
        dtype = world_dtype(dtype, out, has_doubles(depth), self._origin)
        points = output(out, (*image.shape, 3), dtype, gaps=False)
        with self._unprojector(threads) as rays:
            rays.unproject(camera, apart(image, out), number("scale", scale), points)
        return points

    def unproject_valid(
        self,
        depth: ArrayLike,
        *,
        scale: float = 1.0,
        dtype: DTypeLike | None = None,
        out: Sequence[Out] | None = None,
        threads: int = 1,
    ) -> DepthPoints:
        """The points of `unproject_depth` that are not NaN, in order, and the pixel of each.

        `out` is room for the result: (N, 3) points and N indices. The result is a view of that.
        """
        scale = number("scale", scale)
        camera, image = self._on(threads), apart(self._depth_rows(depth), out)
        room = None if out is None else parts_of(out, DepthPoints._fields)
        dtype = world_dtype(dtype, room and room[0], has_doubles(depth), self._origin)
        with self._unprojector(threads) as rays:
            if room is None:
                count = rays.count_valid(image, scale)
                points, index = output(None, (count, 3), dtype), output(None, (count,), np.uint32)
            else:
                index = output(room[1], None, np.uint32, name="out.index")
                points = output(room[0], (len(index), 3), dtype, name="out.points")
                refuse_overlaps(room)
            count = rays.unproject_valid(camera, image, scale, points, index)
        if room is None and count == len(index):
            return DepthPoints(points, index)
        return DepthPoints(points[:count], index[:count])

    def register_depth(
        self,
        depth: ArrayLike,
        to: "CalibratedCamera",
        *,
        scale: float = 1.0,
        roughness: float = 0.02,
        out: Out | None = None,
        threads: int = 1,
    ) -> Floats:
        """This camera's depth image, whose unit is `scale`, as `to` sees it.

        The result is a depth image of `to`, in the units of the poses, with 0 where this camera
        measured nothing. A surface has no holes, and nothing bridges a step in depth. Neighbours
        that differ by no more than the fraction `roughness` are always one surface.
        """
        image, width, height = self._depth_rows(depth), *_calibrated(to).size
        scale, roughness = number("scale", scale), number("roughness", roughness)
        key = "image", width, height
        drawn = _spares.take(key) or _core.PointImage.create(width, height)
        registered = output(out, (height, width), np.float32, gaps=False)
        with self._unprojector(threads) as rays:
            rays.register_depth(self._core, image, scale, to._core, drawn, roughness)
        return _read_and_keep(drawn, registered, threads, key, 9)

    def rays(
        self, x: ArrayLike, y: ArrayLike, *, out: Out | None = None, threads: int = 1
    ) -> Floats:
        """For each pixel, the unit direction in the world, or NaN: (..., 3).

        A ray starts at `position`, or with a rolling shutter where `pose_at` puts the camera.
        """
        xs, ys = _pixel_columns(x, y)
        directions = output(out, (*xs.shape, 3), np.float32)
        self._on(threads).rays(apart(xs, out), apart(ys, out), directions)
        return directions

    def map_pixels(
        self,
        x: ArrayLike,
        y: ArrayLike,
        to: "CalibratedCamera",
        *,
        out: Sequence[Out] | None = None,
        threads: int = 1,
    ) -> Pixels:
        """Where `to` sees the direction that this camera sees at each pixel, or NaN.

        The cameras' rotations count, but not their positions. With a `to` that has no distortion,
        this is `cv2.undistortPoints`.
        """
        other = _calibrated(to)._core
        xs, ys = _pixel_columns(x, y)
        mapped = outputs(out, xs.shape, PIXELS)
        self._on(threads).map_pixels(other, apart(xs, out), apart(ys, out), *mapped)
        return Pixels(*mapped)

    def remap_maps(
        self, to: "CalibratedCamera", *, out: Sequence[Out] | None = None, threads: int = 1
    ) -> Pixels:
        """The two maps with which `cv2.remap` turns this camera's image into that of `to`."""
        width, height = _calibrated(to).size
        maps = outputs(out, (height, width), PIXELS, gaps=False)
        to._on(threads).remap_maps_from(self._core, *maps)
        return Pixels(*maps)

    def _picture(self, image: ArrayLike) -> tuple[Array, float]:
        picture, (width, height) = attribute("image", image), self.size
        if picture.shape[:2] != (height, width):
            hint = ": for an image of another size, use resized"
            if picture.shape[-2:] == (height, width):
                hint = ": move its channels to the last axis"
            raise wrong_shape("image", f"({height}, {width}, ...)", picture.shape, hint)
        return picture, self._core.to_edge()

    def _depth_rows(self, depth: ArrayLike) -> Array:
        image = depth_rows(depth, [np.float32, np.uint16])
        if image.shape != self.size[::-1]:
            raise wrong_shape("depth", self.size[::-1], image.shape)
        return image

    @contextmanager
    def _unprojector(self, threads: int) -> Iterator[DepthUnprojector]:
        """Lends the rays of this lens. They may have any pose."""
        key = "rays", self._rays_key(), thread_count(threads)
        rays = _spares.take(key) or DepthUnprojector.create(self._on(threads))
        yield rays
        _spares.keep(key, rays, 12 * math.prod(self.size))


def _calibrated(to: LensCamera) -> LensCamera:
    if not isinstance(to, LensCamera):
        raise TypeError(f"to must be a frusta.CalibratedCamera, not {type(to).__name__}")
    return to


def _pixel_columns(x: ArrayLike, y: ArrayLike) -> list[Floats]:
    arrays, shape = columns(x=x, y=y)
    return [dense(a if a.shape == shape else np.broadcast_to(a, shape), np.float32) for a in arrays]


def _read_and_keep(
    image: _core.PointImage, depth: Floats, threads: int, key: Hashable, bytes_a_pixel: int
) -> Floats:
    image.read_depth(depth, 0.0, thread_count(threads))
    image.clear()
    _spares.keep(key, image, bytes_a_pixel * depth.size)
    return depth
