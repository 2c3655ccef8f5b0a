"""What a Projector and a CalibratedCamera both do."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core
from ._arguments import Matrix, code, number, real_array, wrong_shape
from ._arrays import (
    Array,
    Indices,
    Out,
    World,
    apart,
    columns,
    dense,
    has_doubles,
    index_room,
    kept,
    output,
    outputs,
    shaped_points,
    world_dtype,
)
from ._clouds import Cloud, cloud
from ._lookups import Interpolation, look_up
from ._pickling import Pickled
from ._results import PROJECTED, VISIBLE, Picked, Projected, Sampled, Visible

FillRule = Literal["even_odd", "nonzero"]
Prefer = Literal["nearest_cursor", "nearest_camera"]

_new_tuple = tuple.__new__  # A NamedTuple's own constructor would be a fifth of a small call.


class Camera(Pickled):
    """The base of Projector and CalibratedCamera. Both are immutable, and safe to share."""

    __slots__ = ()

    def _on(self, threads: int) -> _core.Projector | _core.CalibratedCamera:
        """The library's camera, set to run on this many threads."""
        raise TypeError("Camera is only a base: make a Projector or a CalibratedCamera")

    def _origin(self) -> Sequence[float]:
        """A place in the world at which the view starts."""
        raise NotImplementedError

    def _placed(self, model: Matrix) -> "Camera":
        """The camera for points that this rigid 4x4 matrix takes to the world."""
        raise NotImplementedError

    def _picture(self, image: ArrayLike) -> tuple[Array, float]:
        """An image that fits this camera, and what measures a pixel from its edge when added."""
        raise NotImplementedError

    def project(
        self, points: ArrayLike, *, out: Sequence[Out] | None = None, threads: int = 1
    ) -> Projected:
        """The pixel, depth and flags of each of (..., 3) points, as arrays of shape (...).

        `out` is an earlier result for as many points, or four such arrays.
        """
        source, shape = shaped_points(points, out)
        if out is None:
            return _new_tuple(Projected, self._on(threads).project_anew(source, shape))
        arrays = outputs(out, shape, PROJECTED)
        self._on(threads).project(source, *arrays)
        return _new_tuple(Projected, arrays)

    def project_visible(
        self,
        points: Cloud,
        *,
        margin: float = 0.0,
        out: Sequence[Out] | None = None,
        threads: int = 1,
    ) -> Visible:
        """The pixel, depth and index of those of (..., 3) points that can be seen, in order.

        An index is a row of `points.reshape(-1, 3)`. A BakedCloud gives the same points, in its own
        order.

        Args:
            margin: Also keeps points up to this many pixels beyond the sides.
            out: Room for the result, such as `Visible.empty(N)`. The result is a view of its start.
        """
        camera, source, margin = self._on(threads), cloud(points, out), number("margin", margin)
        if out is None:
            return _new_tuple(Visible, camera.project_visible_anew(source, margin))
        room = outputs(out, None, VISIBLE)
        count = camera.project_visible(source, margin, *room)
        return _new_tuple(Visible, [array[:count] for array in room])

    def count_visible(self, points: Cloud, *, margin: float = 0.0, threads: int = 1) -> int:
        """How many points `project_visible` would give."""
        return self._on(threads).count_visible(cloud(points), number("margin", margin))

    def sample(
        self,
        image: ArrayLike,
        points: Cloud,
        *,
        interpolation: Interpolation = "nearest",
        threads: int = 1,
    ) -> Sampled:
        """The values of a (height, width, ...) image at the points that `project_visible` gives.

        "nearest" takes the pixel that holds each point, and keeps the image's type. "linear" blends
        four pixels, into floats. A point in view counts even if something hides it: see
        `PointImage.find_hidden`.
        """
        code("interpolation", interpolation, Interpolation)
        picture, to_edge = self._picture(image)
        seen = self.project_visible(points, threads=threads)
        return Sampled(look_up(picture, seen.x, seen.y, to_edge, interpolation), seen.index)

    def unproject(
        self,
        x: ArrayLike,
        y: ArrayLike,
        depth: ArrayLike,
        *,
        dtype: DTypeLike | None = None,
        out: Out | None = None,
        threads: int = 1,
    ) -> World:
        """The (..., 3) points that `project` takes to pixels and depths of shape (...).

        Behind a real lens, a point is NaN if its pixel has no ray or its depth is 0. Unless
        `dtype` or `out` says otherwise, the result is float64 if an input is, or if the camera is
        32,768 or more from the origin along an axis.
        """
        (xs, ys, zs), shape = columns(x=x, y=y, depth=depth)
        narrow = np.promote_types(np.promote_types(xs.dtype, ys.dtype), zs.dtype).char in "ef"
        window = np.empty((3, *shape), np.float32 if narrow else np.float64)
        window[0], window[1], window[2] = xs, ys, zs
        dtype = world_dtype(dtype, out, has_doubles(x, y, depth), self._origin)
        points = output(out, (*shape, 3), dtype)
        self._on(threads).unproject(window.reshape(3, -1).T, points)
        return points

    def select(
        self,
        points: Cloud,
        area: ArrayLike,
        *,
        rule: FillRule = "even_odd",
        out: Out | None = None,
        threads: int = 1,
    ) -> Indices:
        """The indices of the visible points within `area`, or on its outline.

        `area` is a rectangle (x0, y0, x1, y1) in pixels, or the (N, 2) corners of a lasso. Where
        that crosses itself, "even_odd" selects what it goes around an odd number of times, and
        "nonzero" what it goes around more often one way than the other.
        """
        corners, fill = real_array("area", area), code("rule", rule, FillRule)
        source = cloud(points, out)
        room = index_room(out, len(source))
        if corners.shape in ((4,), (4, 1), (1, 4)):
            count = self._on(threads).select(corners.ravel().tolist(), source, room)
        elif corners.shape[1:] == (2,) or corners.shape == (0,):
            outline = apart(dense(corners, np.float64), out)
            count = self._on(threads).select_lasso(outline, fill, source, room)
        else:
            raise wrong_shape("area", "(4,) or (N, 2)", corners.shape)
        return kept(room, count, out)

    def pick(
        self,
        points: Cloud,
        x: float,
        y: float,
        *,
        radius: float = 8.0,
        prefer: Prefer = "nearest_cursor",
        threads: int = 1,
    ) -> Picked | None:
        """One of the visible points within `radius` pixels of (x, y), or None if there is none."""
        cursor = number("x", x), number("y", y), number("radius", radius)
        point = self._on(threads).pick(cloud(points), *cursor, code("prefer", prefer, Prefer))
        return None if point is None else Picked(*point)

    def __repr__(self) -> str:
        """The call that makes this camera, less the arguments that have their defaults."""
        defaults = type(self).__init__.__kwdefaults__ or {}
        given = self._arguments().items()
        listed = (f"{name}={value!r}" for name, value in given if value != defaults.get(name))
        return f"{type(self).__name__}({', '.join(listed)})"
