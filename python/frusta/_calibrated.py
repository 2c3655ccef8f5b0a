"""The camera of computer vision: a calibration, its distortion and a pose."""

import math
from collections.abc import Hashable, Sequence
from typing import Any, Literal, NamedTuple, final, get_args

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import (
    Arithmetic,
    Matrix,
    PixelCenter,
    Size,
    as_matrix,
    calibration_matrix,
    code,
    flat,
    image_size,
    instance,
    matrix_rows,
    number,
    pinhole_lens,
    shaped,
    thread_count,
)
from ._conventions import Conventions, codes
from ._distortion import Distortion, Model, colmap_parameters
from ._lens_camera import LensCamera
from ._projector import Projector
from ._shutter import RollingShutter, numbers_of

DepthMeasure = Literal["z", "distance"]
Front = Literal["positive_w", "right_handed"]

_UPRIGHT = [1.0, 0.0, 0.0, 1.0]


class _Settings(NamedTuple):
    """What a camera passes on to those that are derived from it."""

    distortion: Distortion
    pixel_center: PixelCenter
    depth: DepthMeasure
    arithmetic: Arithmetic


@final
class CalibratedCamera(LensCamera):
    """Takes points to the pixels of a photograph, as OpenCV does, and pixels back to the world.

    Its frame has x to the right, y down and z forward. It sees nothing outside the field in which
    its lens is one-to-one.

    Args:
        K: The 3x3 calibration matrix, which may be padded to 3x4 or 4x4.
        size: The image's (width, height).
        distortion: The lens model, such as `Distortion.opencv(...)`.
        pose: 3x4 or 4x4, from the world to the camera. It may mirror.
        near, far: Limits on the distance, but on z with no distortion or with `Distortion.opencv`.
        pixel_center: The first pixel's centre is (0, 0) if "integer", and (0.5, 0.5) if "half".
        depth: Whether a depth is "z", or the "distance" along the ray. By default it is "z",
            unless the camera is spherical.
        image_depth: What its depth images hold. By default that is `depth`, but "distance" if the
            picture reaches 90 degrees off the axis. Derived cameras keep it.
        rolling_shutter: How it moves during its exposure.
        image_turn: The 2x2 rotation or mirror that `K` holds, if it is that of a `warped` camera.
        arithmetic: "unfused" gives the same bits on every CPU.
    """

    __slots__ = ("_settings",)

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
        depth: DepthMeasure | None = None,
        image_depth: DepthMeasure | None = None,
        rolling_shutter: RollingShutter | None = None,
        image_turn: ArrayLike | None = None,
        arithmetic: Arithmetic = "fastest",
    ) -> None:
        turn = _UPRIGHT
        if image_turn is not None:
            turn = flat(shaped("image_turn", image_turn, (2, 2)))
            K = _without_turn(calibration_matrix(K), turn)
        if distortion is None:
            distortion = Distortion()
        instance("distortion", distortion, Distortion)
        if depth is None:
            depth = "distance" if distortion.model in ("panorama", "range_image") else "z"
        self._core = _core.CalibratedCamera.create(
            pinhole_lens(K, size, near, far),
            code("pixel_center", pixel_center, PixelCenter),
            code("model", distortion.model, Model),
            distortion.coefficients,
            matrix_rows("pose", np.eye(4) if pose is None else pose),
            code("depth", depth, DepthMeasure),
            code("arithmetic", arithmetic, Arithmetic),
        )
        if turn != _UPRIGHT:
            self._core = self._core.with_image_turn(turn)
        if rolling_shutter is not None:
            self._core = _with_shutter(self._core, rolling_shutter)
        if image_depth is not None:
            measure = code("image_depth", image_depth, DepthMeasure)
            self._core = self._core.with_image_measure(measure)
        self._settings = _Settings(distortion, pixel_center, depth, arithmetic)

    @classmethod
    def from_projection(
        cls, P: ArrayLike, size: ArrayLike, *, front: Front | None = None, **settings: Any
    ) -> "CalibratedCamera":
        """The camera of a 3x4 matrix, such as KITTI's `P2`, at any scale.

        It may be padded to 4x4, as nuScenes' `lidar2img` and a NeRF's `world_mat` are.

        If the determinant of `P[:3, :3]` is negative, `front` must say which side is ahead:
        "positive_w" for a flipped image or a left-handed world, or "right_handed" for a matrix
        that may have either sign.

        `settings` are the constructor's keyword arguments, other than `pose`.
        """
        _refuse(settings, "pose", "P holds the pose, so multiply P by any further one")
        given = shaped("P", P, (3, 4), (4, 4))
        if len(given) == 4 and not np.all(np.abs(given[3, :3]) <= 1e-9 * np.abs(given[3, 3])):
            raise ValueError(
                "the last row of a 4x4 P must be 0, 0, 0, 1 (is it transposed?): "
                "a matrix that gives clip space is for a Projector"
            )
        rows = flat(given[:3])
        side = 0 if front is None else 1 + code("front", front, Front)
        split = _core.CalibratedCamera.from_projection(rows, *image_size(size), side)
        return cls(_calibration_matrix(split), size, pose=as_matrix(split.pose()), **settings)

    @classmethod
    def from_colmap(
        cls, model: str, size: ArrayLike, params: ArrayLike, **settings: Any
    ) -> "CalibratedCamera":
        """The camera of a line of COLMAP's `cameras.txt`, such as "SIMPLE_RADIAL".

        As there, the first pixel's centre is at (0.5, 0.5). `settings` are the constructor's
        keyword arguments, other than `distortion` and `pixel_center`.
        """
        _refuse(settings, "pixel_center", "COLMAP's first pixel has its centre at (0.5, 0.5)")
        values = colmap_parameters(model, params)
        made = _core.CalibratedCamera.from_colmap(model, *image_size(size), values)
        return cls._like(made, size, pixel_center="half", **settings)

    @classmethod
    def panorama(
        cls,
        size: ArrayLike,
        *,
        elevation: ArrayLike = (-math.pi / 2, math.pi / 2),
        azimuth: ArrayLike = (-math.pi, math.pi),
        **settings: Any,
    ) -> "CalibratedCamera":
        """An equirectangular picture, whose depths are distances. z is ahead, and y is down.

        `elevation` and `azimuth` are the (least, greatest) angles of the image's outer edges, in
        radians. Azimuth grows to the right. `settings` are the constructor's keyword arguments,
        other than `distortion`.
        """
        return cls._spherical(False, size, elevation, azimuth, settings)

    @classmethod
    def range_image(
        cls,
        size: ArrayLike,
        *,
        elevation: ArrayLike,
        azimuth: ArrayLike = (-math.pi, math.pi),
        **settings: Any,
    ) -> "CalibratedCamera":
        """A `panorama` in a LiDAR's frame, for its pose too: x is ahead, and z is up.

        Azimuth is `atan2(y, x)`, which grows to the left.
        """
        return cls._spherical(True, size, elevation, azimuth, settings)

    @classmethod
    def _spherical(
        cls,
        z_is_up: bool,
        size: ArrayLike,
        elevation: ArrayLike,
        azimuth: ArrayLike,
        settings: dict[str, Any],
    ) -> "CalibratedCamera":
        spans = flat(shaped("elevation", elevation, (2,))) + flat(shaped("azimuth", azimuth, (2,)))
        center = code("pixel_center", settings.get("pixel_center", "integer"), PixelCenter)
        made = _core.CalibratedCamera.spherical(z_is_up, *image_size(size), spans, center)
        return cls._like(made, size, **settings)

    @classmethod
    def _like(
        cls, made: _core.CalibratedCamera, size: ArrayLike, /, **settings: Any
    ) -> "CalibratedCamera":
        _refuse(settings, "distortion", "this kind of camera has its own lens model")
        distortion = Distortion(get_args(Model)[made.model()], tuple(made.coefficients()))
        return cls(_calibration_matrix(made), size, distortion=distortion, **settings)

    @property
    def K(self) -> Matrix:
        """A copy of the 3x3 calibration matrix. After a flip or a rotation it holds that too."""
        matrix = _calibration_matrix(self._core)
        if self._core.image_turn() != _UPRIGHT:
            matrix[:2, :2] = matrix[:2, :2] @ self.image_turn
        return matrix

    @property
    def image_turn(self) -> Matrix:
        """The 2x2 rotation or mirror that `warped` has put into `K`."""
        return np.array(self._core.image_turn()).reshape(2, 2)

    @property
    def rolling_shutter(self) -> RollingShutter | None:
        """How it moves, with the times of this image, after any warp."""
        values = self._core.rolling_shutter()
        return RollingShutter(values[:3], values[3:6], *values[6:]) if any(values) else None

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

    def with_rolling_shutter(self, rolling_shutter: RollingShutter | None) -> "CalibratedCamera":
        """The same camera with another motion, or at rest. The times are those of this image."""
        shutter = RollingShutter() if rolling_shutter is None else rolling_shutter
        return self._derived(_with_shutter(self._core, shutter))

    def pose_at(self, x: float, y: float) -> Matrix:
        """The 4x4 pose at the time of this pixel, from which the pixel's ray starts."""
        return as_matrix(self._core.pose_at(number("x", x), number("y", y)))

    def projector(
        self,
        conventions: Conventions | None = None,
        *,
        near: float | None = None,
        far: float | None = None,
    ) -> Projector:
        """The Projector that shows the same picture, if the camera neither distorts nor moves.

        Its window coordinates have the first pixel's centre at (0.5, 0.5). The limits are the
        camera's own unless they are given, and the near one must be above 0. A Projector tells
        front faces by their winding in the picture, which a mirror reverses.
        """
        api = Conventions() if conventions is None else conventions
        nearest = 0.0 if near is None else number("near", near)
        farthest = 0.0 if far is None else number("far", far)
        matrix = as_matrix(self._core.projector_matrix(codes(api), nearest, farthest))
        return Projector(matrix, self.size, api, arithmetic=self._settings.arithmetic)

    def warped(self, matrix: ArrayLike, size: ArrayLike) -> "CalibratedCamera":
        """The camera of the image after `cv2.warpAffine(image, matrix, size)`.

        The matrix is 2x3 or 3x3, and has pixels' centres at integers, whatever `pixel_center` is.
        The pose stays, each pixel keeps its time, and a mirror leaves the same faces in front.
        """
        rows = flat(shaped("matrix", matrix, (2, 3), (3, 3)))
        return self._derived(self._core.warped(rows, *image_size(size)))

    def resized(self, size: ArrayLike) -> "CalibratedCamera":
        """The camera of the image after `cv2.resize` to (width, height).

        That holds for any interpolation but `INTER_NEAREST`, which shifts the picture.
        """
        return self._derived(self._core.resized(*image_size(size)))

    def cropped(self, left: float, top: float, size: ArrayLike) -> "CalibratedCamera":
        """The camera of a part of the image. It may reach beyond the image, as padding does."""
        corner = number("left", left), number("top", top)
        return self._derived(self._core.cropped(*corner, *image_size(size)))

    def _origin(self) -> Sequence[float]:
        return self._core.position()

    def _placed(self, model: Matrix) -> "CalibratedCamera":
        return self.with_pose(self.pose @ model)

    def _rays_key(self) -> Hashable:
        return *self._core.lens(), *self._core.image_turn(), self._settings, self.image_depth

    def _has_plain_images(self) -> bool:
        is_pinhole = self.distortion.model in ("none", "opencv")
        return is_pinhole and self.image_depth == self._settings.depth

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
        if self._core.image_turn() != _UPRIGHT:
            lens["image_turn"] = self.image_turn.tolist()
        if self.rolling_shutter is not None:
            lens["rolling_shutter"] = self.rolling_shutter
        return {**lens, "pose": self.pose[:3].tolist(), **self._settings._asdict(), **images}


def _refuse(settings: dict[str, Any], name: str, reason: str) -> None:
    if name in settings:
        raise TypeError(f"{name} cannot be given here: {reason}")


def _with_shutter(
    camera: _core.CalibratedCamera, shutter: RollingShutter
) -> _core.CalibratedCamera:
    return camera.with_rolling_shutter(
        numbers_of(instance("rolling_shutter", shutter, RollingShutter))
    )


def _without_turn(K: Matrix, turn: list[float]) -> Matrix:
    upright = K.copy()
    with np.errstate(all="ignore"):  # What is not finite is refused later, by name.
        upright[:2, :2] = K[:2, :2] @ np.reshape(turn, (2, 2)).T
    return upright


def _calibration_matrix(camera: _core.CalibratedCamera) -> Matrix:
    fx, fy, cx, cy, skew = camera.lens()[:5]
    return np.array([[fx, skew, cx], [0, fy, cy], [0, 0, 1]])
