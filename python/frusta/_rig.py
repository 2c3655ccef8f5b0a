"""Several cameras that look at the same points."""

from collections.abc import Iterable, Iterator
from typing import Any, final

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import code, instance
from ._arrays import Array, Floats, positions
from ._calibrated import CalibratedCamera
from ._clouds import BakedCloud, Cloud
from ._lookups import Interpolation, look_up
from ._pickling import Pickled
from ._results import Sampled, Visible
from ._survey import SurveyPoints


@final
class Rig(Pickled):
    """Calibrated cameras of any lenses and sizes that see one cloud. Safe to share.

    Each camera's pose starts from the frame of the points, which are converted at most once.
    """

    __slots__ = ("_cameras",)

    def __init__(self, cameras: Iterable[CalibratedCamera]) -> None:
        self._cameras = tuple(instance("each camera", each, CalibratedCamera) for each in cameras)
        if not self._cameras:
            raise ValueError("a rig needs at least one camera")

    def project_visible(
        self, points: Cloud, *, margin: float = 0.0, threads: int = 1
    ) -> list[Visible]:
        """What `project_visible` gives through each camera."""
        source = _converted(points)
        return [camera.project_visible(source, margin=margin, threads=threads) for camera in self]

    def depth_images(
        self, points: Cloud, *, point_size: float = 1.0, threads: int = 1
    ) -> list[Floats]:
        """What `depth_image` gives through each camera."""
        source = _converted(points)
        return [each.depth_image(source, point_size=point_size, threads=threads) for each in self]

    def sample(
        self,
        images: Iterable[ArrayLike],
        points: Cloud,
        *,
        interpolation: Interpolation = "nearest",
        threads: int = 1,
    ) -> Sampled:
        """As `Camera.sample`, with one image for each camera, and with ascending indices.

        A point in several pictures takes its value from the one whose middle it is nearest to, in
        shares of the width and the height; of equals, the first.
        """
        code("interpolation", interpolation, Interpolation)
        given, source = list(images), _converted(points)
        if len(given) != len(self):
            raise ValueError(
                f"images must hold one for each of {len(self)} cameras, not {len(given)}"
            )
        pictures = [camera._picture(image) for camera, image in zip(self, given, strict=True)]
        if len({picture.shape[2:] for picture, _ in pictures}) > 1:
            raise ValueError("images must all have the same channels")
        views = self.project_visible(source, threads=threads)
        values, indices, offsets = [], [], []
        for (picture, to_edge), seen in zip(pictures, views, strict=True):
            height, width = picture.shape[:2]
            values.append(look_up(picture, seen.x, seen.y, to_edge, interpolation))
            indices.append(seen.index)
            offsets.append(
                np.hypot((seen.x + to_edge) / width - 0.5, (seen.y + to_edge) / height - 0.5)
            )
        index = np.concatenate(indices)
        best = _first_of_each(index, np.concatenate(offsets))
        return Sampled(np.concatenate(values).take(best, axis=0), index[best])

    def __len__(self) -> int:
        return len(self._cameras)

    def __iter__(self) -> Iterator[CalibratedCamera]:
        return iter(self._cameras)

    def __getitem__(self, index: int) -> CalibratedCamera:
        return self._cameras[index]

    def __repr__(self) -> str:
        return f"<Rig of {len(self)} cameras>"

    def _arguments(self) -> dict[str, Any]:
        return {"cameras": self._cameras}


def _converted(points: Cloud) -> Cloud:
    return points if isinstance(points, BakedCloud | SurveyPoints) else positions(points)


def _first_of_each(index: Array, offset: Array) -> Array:
    """For each distinct index in turn, the place where it has its least float32 offset."""
    # Floats that are not negative are ordered as their bits are. A stable sort merges sorted runs.
    keys = index.astype(np.uint64) << np.uint64(32) | offset.view(np.uint32)
    order = np.argsort(keys, kind="stable")
    first = np.ones(len(order), bool)
    first[1:] = np.diff(index[order]) != 0
    best: Array = order[first]
    return best
