"""Triangles to draw: one mesh, or a list of draws."""

from typing import Any

from numpy.typing import ArrayLike

from . import _core
from ._arrays import Array, Out, Shape, apart, positions_and_shape
from ._camera import Camera
from ._clouds import BakedCloud, Cloud
from ._draws import Draws
from ._meshes import mesh_arrays


class Surface:
    """Its faces, and its vertices, are numbered from 0 through draw after draw."""

    def __init__(self, points: Cloud | Draws, faces: ArrayLike | None) -> None:
        self.core: tuple[Any, ...]
        self.vertices: Shape
        self._faces: Draws | Array
        if isinstance(points, Draws):
            if faces is not None:
                raise TypeError("a list of draws holds its own faces: pass them to Draws")
            self.core = points._faces().core, points._mesh_of, points._models
            self.vertices, self.count = (points._vertices(),), int(points.face_starts[-1])
            self._faces = points
        elif isinstance(points, BakedCloud):
            raise TypeError("faces need an array of vertices: a BakedCloud has an order of its own")
        elif faces is None:
            raise TypeError("vertices need their faces")
        else:
            rows, self.vertices = positions_and_shape(points, "vertices")
            self.core = mesh_arrays(rows, faces)
            self._faces, self.count = self.core[1], len(self.core[1])

    def viewer(self, camera: Camera, threads: int) -> _core.Projector | _core.CalibratedCamera:
        """The library's camera for `core`."""
        draws = self._faces
        return (draws._seen_by(camera) if isinstance(draws, Draws) else camera)._on(threads)

    def apart(self, out: Out | None) -> tuple[Any, ...]:
        """`core`, copied where writing `out` could change it."""
        if out is None:
            return self.core
        if isinstance(self._faces, Draws):
            meshes, mesh_of, models = self.core
            pairs = [(apart(a, out), apart(b, out)) for a, b in self._faces._faces().pairs]
            return type(meshes).create(pairs), mesh_of, apart(models, out)
        return tuple(apart(array, out) for array in self.core)

    def corners(self, faces: Array) -> Array:
        """The (N, 3) vertices of these faces."""
        if isinstance(self._faces, Draws):
            return self._faces._corners(faces)
        corners: Array = self._faces.take(faces, axis=0)
        return corners
