"""Point clouds that are arranged once and viewed many times."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike

from . import _core
from ._arguments import thread_count
from ._arrays import Out, Shape, Source, shaped_points
from ._pickling import NotPickled


class BakedCloud(NotPickled):
    """A read-only copy of (..., 3) points in spatial order, so a view costs only what it shows.

    It takes 16 bytes a point, or 28 for float64. It can stand for the points in `project_visible`,
    `depth_image`, `sample`, `paint`, `select`, `pick` and the calls of a PointImage or a Rig.
    Indices are still places in the original array, but come in the cloud's own order.
    """

    __slots__ = ("_shape", "_store")

    def __init__(self, points: ArrayLike, *, threads: int = 1) -> None:
        source, self._shape = shaped_points(points)
        self._store = _core.BakedStore.create(source, thread_count(threads))

    def __len__(self) -> int:
        return len(self._store)

    def __repr__(self) -> str:
        return f"<BakedCloud of {len(self)} points>"


Cloud = ArrayLike | BakedCloud


def shaped_cloud(
    points: Cloud, out: Sequence[Out] | Out | None = None
) -> tuple[Source | _core.BakedStore, Shape]:
    """As `shaped_points`, for the calls that take a baked cloud too."""
    if isinstance(points, BakedCloud):
        return points._store, points._shape
    return shaped_points(points, out)


def cloud(points: Any, out: Sequence[Out] | Out | None = None) -> Source | _core.BakedStore:
    """The points in a form that the library reads, and that writing `out` does not change."""
    plain: Source = points
    return plain if out is None and _core.is_plain_table(points) else shaped_cloud(points, out)[0]
