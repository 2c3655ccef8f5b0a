"""Point clouds that are arranged once and viewed many times."""

from numpy.typing import ArrayLike

from . import _core
from ._arguments import thread_count
from ._arrays import Array, apart, positions
from ._pickling import NotPickled


class BakedCloud(NotPickled):
    """A read-only copy of (N, 3) points in spatial order, so that a view costs only what it shows.

    It takes 16 bytes a point, or 28 for float64. It can stand for the points in
    `Projector.project_visible`, `depth_image`, `select`, `pick` and the calls of a PointImage.
    Indices are still places in the original array, but come in the cloud's own order.
    """

    __slots__ = ("_store",)

    def __init__(self, points: ArrayLike, *, threads: int = 1) -> None:
        self._store = _core.BakedStore.create(positions(points), thread_count(threads))

    def __len__(self) -> int:
        return len(self._store)

    def __repr__(self) -> str:
        return f"<BakedCloud of {len(self)} points>"


Cloud = ArrayLike | BakedCloud


def cloud(points: Cloud, out: Array | None = None) -> Array | _core.BakedStore:
    """The points in a form that the library reads, and that writing `out` does not change."""
    return points._store if isinstance(points, BakedCloud) else apart(positions(points), out)
