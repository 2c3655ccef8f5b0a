"""The camera of computer graphics: one matrix and a viewport."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any, final

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core, _spares
from ._arguments import (
    Arithmetic,
    Matrix,
    as_matrix,
    code,
    flat,
    number,
    shaped,
    thread_count,
)
from ._arrays import (
    Array,
    Indices,
    Out,
    World,
    apart,
    depth_rows,
    has_doubles,
    index_room,
    kept,
    output,
    shaped_points,
    world_dtype,
)
from ._bounds import (
    Boxes,
    Spheres,
    about_centers,
    bound_arrays,
    drop_holes,
    holes_of,
    measured_from,
    model_array,
)
from ._camera import Camera
from ._conventions import Conventions, Viewport, codes
from ._lookups import attribute
from ._matrices import translation
from ._results import Ray


@final
class Projector(Camera):
    """Takes points to window coordinates and depth-buffer values, as a graphics API does.

    Args:
        matrix: 4x4, from the points to clip space: `lens @ view`, or `lens @ view @ model`.
        viewport: (width, height) in pixels, or a Viewport.
        conventions: Those that the matrix was made for.
        arithmetic: "unfused" gives the same bits on every CPU.
    """

    __slots__ = ("_arithmetic", "_conventions", "_core", "_parts", "_rows", "_viewport")

    def __init__(
        self,
        matrix: ArrayLike,
        viewport: ArrayLike | Viewport,
        conventions: Conventions,
        *,
        arithmetic: Arithmetic = "fastest",
    ) -> None:
        if not isinstance(viewport, Viewport):
            width, height = flat(shaped("viewport", viewport, (2,)))
            viewport = Viewport(width=width, height=height)
        self._rows = flat(shaped("matrix", matrix, (4, 4)))
        self._core = _core.Projector.create(
            self._rows,
            astuple(viewport),
            codes(conventions),
            code("arithmetic", arithmetic, Arithmetic),
        )
        self._viewport = viewport
        self._conventions = conventions
        self._arithmetic = arithmetic
        self._parts: tuple[Matrix, Matrix] | None = None  # The world's matrix, and the model.

    @property
    def matrix(self) -> Matrix:
        """A copy of the 4x4 matrix."""
        return as_matrix(self._rows)

    @property
    def viewport(self) -> Viewport:
        """The part of the window that the view fills."""
        return self._viewport

    @property
    def conventions(self) -> Conventions:
        """Those that the matrix was made for."""
        return self._conventions

    def with_model(self, model: ArrayLike) -> "Projector":
        """The projector for points that this 4x4 matrix takes to the world."""
        last = shaped("model", model, (4, 4))
        world, earlier = self._parts or (self.matrix, np.eye(4))
        placed = self._of(self.matrix @ last)
        placed._parts = world, earlier @ last
        return placed

    def sort_by_depth(
        self,
        points: ArrayLike | Boxes | Spheres,
        *,
        models: ArrayLike | None = None,
        back_to_front: bool = False,
        margin: float = 0.0,
        out: Out | None = None,
        threads: int = 1,
    ) -> Indices:
        """The indices of what is visible, by distance along the view and then by index.

        Args:
            points: (..., 3), or Boxes or Spheres, which are sorted by their centres.
            models: (N, 4, 4) or (N, 3, 4) affine matrices, which take each bound to the world.
            margin: Also keeps what lies up to this many pixels beyond the sides.
            out: Room for N indices. The result is a view of its start.
        """
        how = bool(back_to_front), number("margin", margin)
        if not isinstance(points, Boxes | Spheres):
            if models is not None:
                raise TypeError("models are for Boxes or Spheres: for points, use with_model")
            camera, source = self._on(threads), shaped_points(points, out)[0]
            room = index_room(out, len(source))
            with _spares.words(_core.sort_scratch_size(len(source))) as scratch:
                return kept(room, _core.sort_points(camera, source, *how, scratch, room), out)
        viewer, arrays, placed = self._objects(points, models, out)
        camera, total = viewer._on(threads), len(arrays[0])
        room = index_room(out, total)
        with _spares.words(_core.sort_scratch_size(total)) as scratch:
            if placed is None:
                count = _core.sort_bounds(camera, arrays, *how, scratch, room)
            else:
                count = _core.sort_objects(camera, arrays, placed, *how, scratch, room)
        return kept(room, drop_holes(room, count, holes_of(total, *points, models)), out)

    def unproject_depth(
        self,
        depth: ArrayLike,
        *,
        dtype: DTypeLike | None = None,
        out: Out | None = None,
        threads: int = 1,
    ) -> World:
        """The (height, width, 3) points of a depth buffer, with the type that `unproject` gives.

        `depth[row, column]` is the value at window coordinates (column + 0.5, row + 0.5).
        """
        doubles = has_doubles(depth)
        image = depth_rows(depth, [np.float64 if doubles else np.float32])
        dtype = world_dtype(dtype, out, doubles, self._origin)
        points = output(out, (*image.shape, 3), dtype, gaps=False)
        projector = self._on(threads)
        if doubles:  # The library's images are floats, which blur far depths.
            y, x = np.indices(image.shape, sparse=True)
            self.unproject(x + 0.5, y + 0.5, image, out=points, threads=threads)
        elif image.size:
            projector.unproject_depth(apart(image, out), points)
        return points

    def pick_ray(self, x: float, y: float) -> Ray:
        """The ray through these window coordinates. A pixel's centre is its index plus 0.5."""
        origin, direction, length = self._core.pick_ray(number("x", x), number("y", y))
        return Ray(np.array(origin), np.array(direction), length)

    def _of(self, matrix: Matrix) -> "Projector":
        return Projector(matrix, self._viewport, self._conventions, arithmetic=self._arithmetic)

    def _placed(self, model: Matrix) -> "Projector":
        return self.with_model(model)

    def _objects(
        self, bounds: Boxes | Spheres, models: ArrayLike | None, out: Out | None
    ) -> tuple["Projector", tuple[Array, Array], Array | None]:
        """Bounds and any matrices as the library takes them, and the projector that sees those."""
        arrays = bound_arrays(bounds, out)
        placed = None if models is None else model_array(models, arrays, out)
        if models is not None and self._needs_doubles(arrays[0], models):
            return self._among(arrays, models)
        return self, arrays, placed

    def _needs_doubles(self, bounds: Array, models: ArrayLike | None) -> bool:
        """Whether there are doubles, and the view is so far out that floats would blur them."""
        sizes = [abs(value) for value in self._rows]
        is_far = max(sizes[3::4]) >= 2**12 * max(sizes[0::4] + sizes[1::4] + sizes[2::4])
        given = [bounds] if models is None else [bounds, models]
        return is_far and len(bounds) > 0 and has_doubles(*given)

    def _among(
        self, bounds: tuple[Array, Array], models: ArrayLike | None
    ) -> tuple["Projector", tuple[Array, Array], Array]:
        """The same scene from the object nearest the view. A parallel lens has no eye to use."""
        with np.errstate(all="ignore"):  # What is not finite is left to the library.
            local, rows = about_centers(bounds, models)
            aside = np.abs(rows[:, :, 3] @ self.matrix[[0, 1, 3]].T).sum(axis=1)
            nearest = np.nan_to_num(aside, nan=np.inf).argmin()
            origin = np.nan_to_num(rows[nearest, :3, 3].astype(np.float32), posinf=0, neginf=0)
            return self.with_model(translation(origin)), local, measured_from(origin, rows)

    def _with_model_apart(self, threads: int) -> _core.Projector:
        """For sizes on screen: a product of matrices cannot tell an uneven scale from a lens."""
        if self._parts is None:
            return self._on(threads)
        world, model = self._parts
        return self._of(world)._on(threads).with_model(flat(model))

    def __getstate__(self) -> dict[str, Any]:
        parts = {} if self._parts is None else {"parts": [part.tolist() for part in self._parts]}
        return super().__getstate__() | parts

    def _restore(self, arguments: dict[str, Any]) -> None:
        parts = arguments.pop("parts", None)
        super()._restore(arguments)
        if parts is not None:
            self._parts = np.array(parts[0]), np.array(parts[1])

    def _picture(self, image: ArrayLike) -> tuple[Array, float]:
        picture, view = attribute("image", image), self._viewport
        top, bottom = sorted((view.y, view.y + view.height))
        height, width = (*picture.shape, 0, 0)[:2]
        if min(view.x, top) < 0 or view.x + view.width > width or bottom > height:
            raise ValueError(f"an image of shape {picture.shape} does not hold {view}")
        return picture, 0.0

    def _origin(self) -> Sequence[float]:
        view = self._viewport
        return self._core.pick_ray(view.x + view.width / 2, view.y + view.height / 2)[0]

    def _on(self, threads: int) -> _core.Projector:
        count = thread_count(threads)
        return self._core if count == 1 else self._core.on_threads(count)

    def _arguments(self) -> dict[str, Any]:
        return {
            "matrix": self.matrix.tolist(),
            "viewport": self._viewport,
            "conventions": self._conventions,
            "arithmetic": self._arithmetic,
        }
