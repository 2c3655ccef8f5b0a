"""What cameras return. Each unpacks like a tuple."""

from enum import IntFlag
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._arrays import Array, Bytes, Floats, Indices, World

PIXELS: dict[str, DTypeLike] = {"x": np.float32, "y": np.float32}
PROJECTED: dict[str, DTypeLike] = {**PIXELS, "depth": np.float32, "flags": np.uint8}
VISIBLE: dict[str, DTypeLike] = {**PIXELS, "depth": np.float32, "index": np.uint32}


class Flag(IntFlag):
    """Why a point cannot be seen. Sides are named for the picture as seen.

    BEHIND also marks a point outside the field of a real lens, and INVALID one that is not finite.
    """

    LEFT = 0x01
    RIGHT = 0x02
    BOTTOM = 0x04
    TOP = 0x08
    TOO_NEAR = 0x10
    TOO_FAR = 0x20
    BEHIND = 0x40
    INVALID = 0x80


class Projected(NamedTuple):
    """A pixel, a depth and flags for every point.

    The pixel means nothing where the flags have `Flag.BEHIND` or `Flag.INVALID`.
    """

    x: Floats
    y: Floats
    depth: Floats
    flags: Bytes

    @property
    def visible(self) -> NDArray[np.bool_]:
        """True for each point that has no flag."""
        return np.logical_not(self.flags)


class Visible(NamedTuple):
    """The pixel and depth of each visible point, and its `index` in `points.reshape(-1, 3)`."""

    x: Floats
    y: Floats
    depth: Floats
    index: Indices  # type: ignore[assignment]  # It hides the method of tuples.

    @classmethod
    def empty(cls, room: int) -> "Visible":
        """Uninitialised arrays for this many points, to pass as `out`."""
        return cls._make(np.empty(room, dtype) for dtype in VISIBLE.values())


class Sampled(NamedTuple):
    """An image's `values` at the visible points, and the `index` of each, as in a Visible."""

    values: Array
    index: Indices  # type: ignore[assignment]  # It hides the method of tuples.


class DepthPoints(NamedTuple):
    """The (N, 3) points of a depth image, and the pixel of each, as `row * width + column`."""

    points: World
    index: Indices  # type: ignore[assignment]  # It hides the method of tuples.


class Pixels(NamedTuple):
    """Pixel coordinates, as two arrays of one shape."""

    x: Floats
    y: Floats


class Picked(NamedTuple):
    """One point, as `project_visible` gives it."""

    x: float
    y: float
    depth: float
    index: int  # type: ignore[assignment]  # It hides the method of tuples.


class Ray(NamedTuple):
    """The visible part of a line of sight: from the near plane, along a unit direction."""

    origin: NDArray[np.float64]
    direction: NDArray[np.float64]
    length: float
