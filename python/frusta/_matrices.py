"""Views, lenses and model matrices: 4x4 float64 arrays for column vectors, `lens @ view @ model`.

Angles are in radians. `near` and `far` are distances in front of the eye.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import (
    Matrix,
    PixelCenter,
    as_matrix,
    code,
    matrix_rows,
    number,
    pinhole_lens,
    shaped,
    vector,
)
from ._conventions import Conventions, codes


class Framing(NamedTuple):
    """A `target` and a `distance` for `orbit`, and two lenses. Either shows the whole box."""

    target: Matrix
    distance: float
    perspective: Matrix
    orthographic: Matrix


def _numbers(**values: float) -> list[float]:
    return [number(name, value) for name, value in values.items()]


def look_at(
    eye: ArrayLike, target: ArrayLike, up: ArrayLike = (0, 1, 0), *, conventions: Conventions
) -> Matrix:
    """The view from `eye` towards `target`. `up` must not lie along the line of sight."""
    aim = vector("eye", eye), vector("target", target), vector("up", up)
    return as_matrix(_core.look_at(*aim, codes(conventions)))


def look_along(
    eye: ArrayLike, direction: ArrayLike, up: ArrayLike = (0, 1, 0), *, conventions: Conventions
) -> Matrix:
    """As `look_at`, along a direction of any length."""
    aim = vector("eye", eye), vector("direction", direction), vector("up", up)
    return as_matrix(_core.look_along(*aim, codes(conventions)))


def orbit(
    target: ArrayLike,
    distance: float,
    azimuth: float = 0.0,
    elevation: float = 0.0,
    up: ArrayLike = (0, 1, 0),
    *,
    conventions: Conventions,
) -> Matrix:
    """The view of a camera that circles `target`: positive angles carry it to its right, and up."""
    view = _core.orbit(
        vector("target", target),
        number("distance", distance),
        number("azimuth", azimuth),
        number("elevation", elevation),
        vector("up", up),
        codes(conventions),
    )
    return as_matrix(view)


def opencv_view(pose: ArrayLike, *, conventions: Conventions) -> Matrix:
    """The view for a `pinhole` lens, from OpenCV's 3x4 or 4x4 world-to-camera matrix."""
    return as_matrix(_core.opencv_view(matrix_rows("pose", pose), codes(conventions)))


def pose_from_rodrigues(rvec: ArrayLike, tvec: ArrayLike) -> Matrix:
    """The world-to-camera matrix of the two vectors that `cv2.solvePnP` returns."""
    return as_matrix(_core.pose_from_rodrigues(vector("rvec", rvec), vector("tvec", tvec)))


def frame_box(
    box: ArrayLike, fov_y: float, aspect: float, *, margin: float = 0.05, conventions: Conventions
) -> Framing:
    """How to see all of a (2, 3) box, such as `bounds_of` gives, from any side.

    `margin` is room to spare, as a fraction of the box's size.
    """
    least, greatest = (vector("box", corner) for corner in shaped("box", box, (2, 3)))
    options = _numbers(fov_y=fov_y, aspect=aspect, margin=margin)
    target, distance, *lenses = _core.frame_box(least, greatest, options, codes(conventions))
    return Framing(np.array(target), distance, as_matrix(lenses[0]), as_matrix(lenses[1]))


def perspective(
    fov_y: float, aspect: float, near: float, far: float = math.inf, *, conventions: Conventions
) -> Matrix:
    """A lens from its full angle from bottom to top, in radians, and its width over its height."""
    lens = _numbers(fov_y=fov_y, aspect=aspect, near=near, far=far)
    return as_matrix(_core.perspective(lens, codes(conventions)))


def perspective_off_center(
    left: float,
    right: float,
    bottom: float,
    top: float,
    near: float,
    far: float = math.inf,
    *,
    conventions: Conventions,
) -> Matrix:
    """A lens from the edges of its window on the near plane, as for one eye of a stereo pair."""
    lens = _numbers(left=left, right=right, bottom=bottom, top=top, near=near, far=far)
    return as_matrix(_core.perspective_off_center(lens, codes(conventions)))


def orthographic(
    width: float, height: float, near: float, far: float, *, conventions: Conventions
) -> Matrix:
    """A parallel lens that shows this width and height, in the units of view space."""
    lens = _numbers(width=width, height=height, near=near, far=far)
    return as_matrix(_core.orthographic(lens, codes(conventions)))


def orthographic_off_center(
    left: float,
    right: float,
    bottom: float,
    top: float,
    near: float,
    far: float,
    *,
    conventions: Conventions,
) -> Matrix:
    """A parallel lens from the edges of what it shows. Edges in the other order flip it."""
    lens = _numbers(left=left, right=right, bottom=bottom, top=top, near=near, far=far)
    return as_matrix(_core.orthographic_off_center(lens, codes(conventions)))


def pinhole(
    K: ArrayLike,
    size: ArrayLike,
    near: float,
    far: float = math.inf,
    *,
    conventions: Conventions,
    pixel_center: PixelCenter = "integer",
) -> Matrix:
    """The lens of a 3x3 calibration matrix, for an image of `size` = (width, height).

    With integer pixel centres, a Projector gives the calibration's pixels plus 0.5.
    """
    center = code("pixel_center", pixel_center, PixelCenter)
    return as_matrix(_core.pinhole(pinhole_lens(K, size, near, far), center, codes(conventions)))


def translation(offset: ArrayLike) -> Matrix:
    """The matrix that adds `offset` to a point."""
    matrix = np.eye(4)
    matrix[:3, 3] = vector("offset", offset)
    return matrix


def scaling(factors: ArrayLike) -> Matrix:
    """The matrix that scales by one factor, or by one for each axis."""
    return np.diag([*np.broadcast_to(shaped("factors", factors, (), (3,)), 3), 1.0])


def rotation(axis: ArrayLike, angle: float) -> Matrix:
    """A turn about an axis of any length. A positive angle about +z takes +x towards +y."""
    return as_matrix(_core.rotation(vector("axis", axis), number("angle", angle)))


def rotation_from_quaternion(xyzw: ArrayLike) -> Matrix:
    """The turn of a quaternion of any length, with its scalar last as in glTF, ROS and SciPy."""
    return as_matrix(_core.rotation_from_quaternion(vector("xyzw", xyzw, 4)))
