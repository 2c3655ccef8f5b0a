"""What a projection matrix says: its conventions, and the distances of its depths."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import flat, number, real_array, shaped, thread_count, vector
from ._arrays import Floats, Out, apart, dense, output
from ._conventions import Conventions, codes, from_codes


class LensCheck(NamedTuple):
    """What `check_lens` found.

    Attributes:
        agrees: Whether the matrix follows the conventions that were named.
        message: The first part that disagrees, in one line.
        found: The conventions that fit it best. No matrix tells `window_y`, so that is as named.
    """

    agrees: bool
    message: str
    found: Conventions


def check_lens(
    lens: ArrayLike, near: float, far: float = math.inf, *, conventions: Conventions
) -> LensCheck:
    """Whether a 4x4 projection matrix from elsewhere, with no view in it, follows `conventions`.

    `near` and `far` are the distances that it was built with.
    """
    rows, planes = flat(shaped("lens", lens, (4, 4))), (number("near", near), number("far", far))
    agrees, message, found = _core.check_lens(rows, *planes, codes(conventions))
    return LensCheck(agrees, message, from_codes(found))


def linear_depth(
    lens: ArrayLike,
    depth: ArrayLike,
    *,
    conventions: Conventions,
    depth_limits: ArrayLike = (0, 1),
    out: Out | None = None,
    threads: int = 1,
) -> Floats:
    """The distances along the view of a depth buffer's values, in any shape.

    `lens` is the 4x4 projection matrix without the view, and `depth_limits` are the viewport's
    `min_depth` and `max_depth`. A masked depth gives NaN.
    """
    rows, limits = flat(shaped("lens", lens, (4, 4))), vector("depth_limits", depth_limits, 2)
    depths = apart(dense(real_array("depth", depth), np.float32), out)
    distances = output(out, depths.shape, np.float32, rows=False)
    _core.linear_depth(rows, limits, codes(conventions), depths, distances, thread_count(threads))
    return distances
