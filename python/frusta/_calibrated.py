"""The camera of computer vision: a calibration, its distortion and a pose."""

import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, final

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core, _spares
from ._arguments import (
    Arithmetic,
    Matrix,
    PixelCenter,
    Size,
    as_matrix,
    code,
    flat,
    image_size,
    instance,
    matrix_rows,
    number,
    pinhole_lens,
    shaped,
    thread_count,
    wrong_shape,
)
from ._arrays import (
    Array,
    Floats,
    World,
    apart,
    columns,
    dense,
    depth_rows,
    has_doubles,
    output,
    outputs,
    world_dtype,
)
from ._camera import Camera
from ._clouds import Cloud, cloud
from ._distortion import Distortion, Model
from ._meshes import Cull, Winding, culling, mesh_of_cloud, refuse_culling, refuse_unless_default
from ._results import PIXELS, Pixels

DepthMeasure = Literal["z", "distance"]
Front = Literal["positive_w", "right_handed"]

_MOST_PIXELS = 2**28  # As for a PointImage.


class _Settings(NamedTuple):
    """What a camera passes on to those that are derived from it."""

    distortion: Distortion
    pixel_center: PixelCenter
    depth: DepthMeasure
    arithmetic: Arithmetic


@final
class CalibratedCamera(Camera):
    """Takes points to the pixels of a photograph, as OpenCV does, and pixels back to the world.

    Its frame has x to the right, y down and z forward. It sees nothing outside the field in which
    its lens is one-to-one.

    Args:
        K: The 3x3 calibration matrix.
        size: The image's (width, height).
        distortion: From `Distortion.opencv` or `Distortion.fisheye`.
        pose: 3x4 or 4x4, from the world to the camera. It may mirror.
        near, far: Limits on z, or for a fisheye on the distance.
        pixel_center: The first pixel's centre is (0, 0) if "integer", and (0.5, 0.5) if "half".
        depth: Whether a depth is "z", or the "distance" along the ray.
        image_depth: What its depth images hold. By default that is `depth`, but "distance" if the
            picture reaches 90 degrees off the axis. Derived cameras keep it.
        arithmetic: "unfused" gives the same bits on every CPU.
    """

    __slots__ = ("_core", "_settings")

    def __init__(
        self,
        K: ArrayLike,
        size: ArrayLike,
        *,
        distortion: Distortion | None = None,
        pose: ArrayLike | None = None,
        near: float = 0.0,
        far: float = math.inf,
        pixel_center: PixelCenter = "integer",
        depth: DepthMeasure = "z",
        image_depth: DepthMeasure | None = None,
        arithmetic: Arithmetic = "fastest",
    ) -> None:
        if distortion is None:
            distortion = Distortion()
        instance("distortion", distortion, Distortion)
        self._core = _core.CalibratedCamera.create(
            pinhole_lens(K, size, near, far),
            code("pixel_center", pixel_center, PixelCenter),
            code("model", distortion.model, Model),
            distortion.coefficients,
            matrix_rows("pose", np.eye(4) if pose is None else pose),
            code("depth", depth, DepthMeasure),
            code("arithmetic", arithmetic, Arithmetic),
        )
        if image_depth is not None:
            measure = code("image_depth", image_depth, DepthMeasure)
            self._core = self._core.with_image_measure(measure)
        self._settings = _Settings(distortion, pixel_center, depth, arithmetic)

    @classmethod
    def from_projection(
        cls, P: ArrayLike, size: ArrayLike, *, front: Front | None = None, **settings: Any
    ) -> "CalibratedCamera":
        """The camera of a 3x4 matrix, such as KITTI's `P2`, at any scale.

        If the determinant of `P[:, :3]` is negative, `front` must say which side is ahead:
        "positive_w" for a flipped image or a left-handed world, or "right_handed" for a matrix
        that may have either sign.

        `settings` are the constructor's keyword arguments, other than `pose`.
        """
        rows = flat(shaped("P", P, (3, 4)))
        side = 0 if front is None else 1 + code("front", front, Front)
        split = _core.CalibratedCamera.from_projection(rows, *image_size(size), side)
        return cls(_calibration_matrix(split), size, pose=as_matrix(split.pose()), **settings)

    @property
    def K(self) -> Matrix:
        """A copy of the 3x3 calibration matrix."""
        return _calibration_matrix(self._core)

    @property
    def size(self) -> Size:
        """The image's (width, height)."""
        width, height = self._core.lens()[5:7]
        return int(width), int(height)

    @property
    def distortion(self) -> Distortion:
        """The lens model and its coefficients."""
        return self._settings.distortion

    @property
    def pose(self) -> Matrix:
        """A copy of the 4x4 matrix from the world to the camera."""
        return as_matrix(self._core.pose())

    @property
    def position(self) -> Matrix:
        """Where the camera is in the world."""
        return np.array(self._core.position())

    @property
    def image_depth(self) -> DepthMeasure:
        """Whether its depth images hold "z", or the "distance" along each ray."""
        return "distance" if self._core.image_measure() else "z"

    def with_pose(self, pose: ArrayLike) -> "CalibratedCamera":
        """The same camera somewhere else, for far less work than making a new one."""
        return self._derived(self._core.with_pose(matrix_rows("pose", pose)))

    def resized(self, size: ArrayLike) -> "CalibratedCamera":
        """The camera of the image after `cv2.resize` to (width, height).

        That holds for any interpolation but `INTER_NEAREST`, which shifts the picture.
        """
        return self._derived(self._core.resized(*image_size(size)))

    def cropped(self, left: float, top: float, size: ArrayLike) -> "CalibratedCamera":
        """The camera of a part of the image. It may reach beyond the image, as padding does."""
        corner = number("left", left), number("top", top)
        return self._derived(self._core.cropped(*corner, *image_size(size)))

    def depth_image(
        self,
        points: Cloud,
        *,
        faces: ArrayLike | None = None,
        cull: Cull = "none",
        front: Winding = "counter_clockwise",
        point_size: float = 1.0,
        out: Floats | None = None,
        threads: int = 1,
    ) -> Floats:
        """A (height, width) image of the nearest point's depth in each pixel, or else 0.

        Each point is a square of `point_size` pixels. A PointImage also tells which point it was.
        With (F, 3) `faces` the points are a mesh's vertices, as for `PointImage.draw`.
        The depths are measured as `image_depth` says.
        """
        camera, point_size = self._on(threads), number("point_size", point_size)
        width, height = self.size
        if width * height > _MOST_PIXELS:
            raise ValueError(f"a depth image has at most 2**28 pixels, not {width} by {height}")
        depth = output(out, (height, width), np.float32, gaps=False)
        if faces is not None:
            refuse_unless_default("with faces", point_size=(point_size, 1))
            arrays, codes = mesh_of_cloud(points, faces), culling(cull, front)
            # An image keeps the rays of one lens, so each lens has its own.
            lens = "mesh image", *camera.lens(), self._settings
            image = _spares.take(lens) or _core.PointImage.create(width, height)
            _core.draw_triangles(camera, *arrays, image, *codes, 0)
            return _read_and_keep(image, depth, threads, lens, 22)
        refuse_culling(cull, front)
        source = cloud(points, out)
        plain = point_size == 1 and threads == 1 and self._has_plain_images()
        if plain and isinstance(source, np.ndarray):
            _core.draw_depths(camera, source, depth)
            return depth
        key = "image", width, height
        image = _spares.take(key) or _core.PointImage.create(width, height)
        camera.draw(source, image, math.inf, 0, point_size, 0.0, 0.0)
        return _read_and_keep(image, depth, threads, key, 9)

    def unproject_depth(
        self,
        depth: ArrayLike,
        *,
        scale: float = 1.0,
        dtype: DTypeLike | None = None,
        out: World | None = None,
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
            rays.unproject(camera, apart(image, out), number("scale", scale), points.reshape(-1, 3))
        return points

    def register_depth(
        self,
        depth: ArrayLike,
        to: "CalibratedCamera",
        *,
        scale: float = 1.0,
        roughness: float = 0.02,
        out: Floats | None = None,
        threads: int = 1,
    ) -> Floats:
        """This camera's depth image, whose unit is `scale`, as `to` sees it.

        The result is a depth image of `to`, in the units of the poses, with 0 where this camera
        measured nothing. A surface has no holes, and nothing bridges a step in depth. Neighbours
        that differ by no more than the fraction `roughness` are always one surface.
        """
        image, width, height = self._depth_rows(depth), *instance("to", to, CalibratedCamera).size
        scale, roughness = number("scale", scale), number("roughness", roughness)
        key = "image", width, height
        drawn = _spares.take(key) or _core.PointImage.create(width, height)
        registered = output(out, (height, width), np.float32, gaps=False)
        with self._unprojector(threads) as rays:
            rays.register_depth(self._core, image, scale, to._core, drawn, roughness)
        return _read_and_keep(drawn, registered, threads, key, 9)

    def rays(
        self, x: ArrayLike, y: ArrayLike, *, out: Floats | None = None, threads: int = 1
    ) -> Floats:
        """For each pixel, the unit direction in the world from `position`, or NaN: (N, 3)."""
        xs, ys = _pixel_columns(x, y)
        directions = output(out, (len(xs), 3), np.float32)
        self._on(threads).rays(apart(xs, out), apart(ys, out), directions)
        return directions

    def map_pixels(
        self,
        x: ArrayLike,
        y: ArrayLike,
        to: "CalibratedCamera",
        *,
        out: Sequence[Array] | None = None,
        threads: int = 1,
    ) -> Pixels:
        """Where `to` sees the direction that this camera sees at each pixel, or NaN.

        The cameras' rotations count, but not their positions. With a `to` that has no distortion,
        this is `cv2.undistortPoints`.
        """
        other = instance("to", to, CalibratedCamera)._core
        xs, ys = _pixel_columns(x, y)
        mapped = outputs(out, xs.shape, PIXELS)
        self._on(threads).map_pixels(other, apart(xs, out), apart(ys, out), *mapped)
        return Pixels(*mapped)

    def remap_maps(
        self, to: "CalibratedCamera", *, out: Sequence[Array] | None = None, threads: int = 1
    ) -> Pixels:
        """The two maps with which `cv2.remap` turns this camera's image into that of `to`."""
        width, height = instance("to", to, CalibratedCamera).size
        maps = outputs(out, (height, width), PIXELS, gaps=False)
        to._on(threads).remap_maps_from(self._core, *maps)
        return Pixels(*maps)

    def _origin(self) -> Sequence[float]:
        return self._core.position()

    def _depth_rows(self, depth: ArrayLike) -> Array:
        image = depth_rows(depth, [np.float32, np.uint16])
        if image.shape != self.size[::-1]:
            raise wrong_shape("depth", self.size[::-1], image.shape)
        return image

    @contextmanager
    def _unprojector(self, threads: int) -> Iterator[_core.DepthUnprojector]:
        """Lends the rays of this lens. They may have any pose."""
        key = "rays", *self._core.lens(), self._settings, self.image_depth, thread_count(threads)
        rays = _spares.take(key) or _core.DepthUnprojector.create(self._on(threads))
        yield rays
        _spares.keep(key, rays, 12 * math.prod(self.size))

    def _has_plain_images(self) -> bool:
        """Whether a depth image is sure to hold the very depths that `project` gives."""
        return self.distortion.model != "fisheye" and self.image_depth == self._settings.depth

    def _on(self, threads: int) -> _core.CalibratedCamera:
        count = thread_count(threads)
        return self._core if count == 1 else self._core.on_threads(count)

    def _derived(self, core: _core.CalibratedCamera) -> "CalibratedCamera":
        camera = object.__new__(CalibratedCamera)
        camera._core, camera._settings = core, self._settings
        return camera

    def _arguments(self) -> dict[str, Any]:
        near, far = self._core.lens()[7:]
        lens = {"K": self.K.tolist(), "size": self.size, "near": near, "far": far}
        images = {} if self._has_plain_images() else {"image_depth": self.image_depth}
        return {**lens, "pose": self.pose[:3].tolist(), **self._settings._asdict(), **images}


def _calibration_matrix(camera: _core.CalibratedCamera) -> Matrix:
    fx, fy, cx, cy, skew = camera.lens()[:5]
    return np.array([[fx, skew, cx], [0, fy, cy], [0, 0, 1]])


def _pixel_columns(x: ArrayLike, y: ArrayLike) -> list[Floats]:
    return [dense(each, np.float32) for each in columns(x=x, y=y)]


def _read_and_keep(
    image: _core.PointImage, depth: Floats, threads: int, key: Hashable, bytes_a_pixel: int
) -> Floats:
    image.read_depth(depth, 0.0, thread_count(threads))
    image.clear()
    _spares.keep(key, image, bytes_a_pixel * depth.size)
    return depth
