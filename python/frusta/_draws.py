"""Many meshes, each under its own matrix, in one call."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import (
    as_matrix,
    flat,
    instance,
    matrix_rows,
    real_array,
    thread_count,
    wrong_shape,
)
from ._arrays import (
    Array,
    Floats,
    Indices,
    Out,
    apart,
    index_table,
    matrices,
    output,
    outputs,
    positions,
)
from ._bounds import in_double, measured_from
from ._camera import Camera
from ._matrices import translation
from ._meshes import mesh_arrays
from ._pickling import Pickled
from ._projector import Projector
from ._results import PROJECTED, Projected

AnyCamera = TypeVar("AnyCamera", bound=Camera)


class _Meshes:
    """Converted once, and shared by every list that is made from the same meshes."""

    def __init__(
        self, meshes: Iterable[ArrayLike], faces: Iterable[ArrayLike] | None = None
    ) -> None:
        self.arrays = [positions(mesh, f"meshes[{i}]") for i, mesh in enumerate(meshes)]
        self.sizes = np.array([len(array) for array in self.arrays], np.int64)
        self.core = _core.MeshList.create(self.arrays)
        self.faces = None if faces is None else _Faces(self.arrays, list(faces))

    @cached_property
    def reach(self) -> Array:
        """The largest magnitude among each mesh's coordinates."""
        return np.array([np.fmax.reduce(np.abs(each), None, initial=0) for each in self.arrays])


class _Faces:
    """The triangles of those meshes."""

    def __init__(self, vertices: list[Array], faces: list[ArrayLike]) -> None:
        if len(faces) != len(vertices):
            raise ValueError(
                f"faces must hold an array for each of {len(vertices)} meshes, not {len(faces)}"
            )
        self.given = faces
        self.pairs = [mesh_arrays(vertices[i], f, f"faces[{i}]") for i, f in enumerate(faces)]
        self.sizes = np.array([len(corners) for _, corners in self.pairs], np.int64)
        self.core = _core.SurfaceList.create(self.pairs)


@final
class Draws(Pickled):
    """A frame's draws: draw i is `meshes[mesh_of[i]]` under `models[i]`. Safe to share.

    Args:
        meshes: (..., 3) arrays of any lengths, which are read where they lie.
        mesh_of: One integer for each draw.
        models: (D, 4, 4) or (D, 3, 4) matrices, which are rounded to float32. Doubles at a map's
            coordinates are first measured from one of them, and refused only if rounding would
            still move a mesh by 1/128 of its unit.
        faces: An (F, 3) array for each mesh. With these, `PointImage.draw` and `depth_image` take
            the list in place of a mesh.
    """

    __slots__ = ("_mesh_of", "_meshes", "_models", "_origin")

    def __init__(
        self,
        meshes: Iterable[ArrayLike],
        mesh_of: ArrayLike,
        models: ArrayLike,
        *,
        faces: Iterable[ArrayLike] | None = None,
    ) -> None:
        self._meshes = _Meshes(meshes, faces)
        self._mesh_of = _numbers("mesh_of", mesh_of, len(self._meshes.arrays)).copy()
        self._models, self._origin = self._rounded(models)

    def subset(self, indices: ArrayLike) -> "Draws":
        """The draws that `indices` name, in that order, such as those that a cull kept."""
        chosen = _numbers("indices", indices, len(self))
        return _assembled(self._meshes, self._mesh_of[chosen], self._models[chosen], self._origin)

    def with_models(self, models: ArrayLike) -> "Draws":
        """The same draws under other matrices, at no cost for each mesh."""
        return _assembled(self._meshes, self._mesh_of, *self._rounded(models))

    def with_meshes(self, normals: Iterable[ArrayLike]) -> "Draws":
        """The same draws, of another attribute: `normals[m]` takes the place of mesh m."""
        draws = Draws(normals, self._mesh_of, self._models)
        draws._origin = self._origin
        return draws

    @property
    def starts(self) -> NDArray[np.int64]:
        """Draw i's results lie from `starts[i]` to `starts[i + 1]`, so the last is their count."""
        return _starts(self._meshes.sizes[self._mesh_of])

    @property
    def face_starts(self) -> NDArray[np.int64]:
        """As `starts`, for the numbers that an image gives the faces of draw after draw."""
        faces = self._meshes.faces
        return _starts(
            np.zeros(len(self), np.int64) if faces is None else faces.sizes[self._mesh_of]
        )

    def __len__(self) -> int:
        return len(self._mesh_of)

    def __repr__(self) -> str:
        return f"<Draws: {len(self)} of {len(self._meshes.arrays)} meshes>"

    def _rounded(self, models: ArrayLike) -> tuple[Floats, Array | None]:
        """The models as floats, and the place that they are measured from unless it is zero."""
        given = real_array("models", models)
        array = matrices("models", given)
        if len(array) != len(self):
            raise wrong_shape("models", (len(self), *array.shape[1:]), array.shape)
        if not len(array) or given.dtype == np.float32:
            return array, None
        with np.errstate(invalid="ignore"):  # A matrix that is not finite is left to the flags.
            far = _first_moved(given, array, 0)
            if far is None:
                return array, None
            origin = array[far, :3, 3].astype(np.float64)  # A float, so the identity stays exact.
            nearer = in_double(given, len(given))
            array = measured_from(origin, nearer)
            far = _first_moved(nearer, array, self._meshes.reach[self._mesh_of, None])
        if far is not None:
            raise ValueError(
                f"float32 would move the mesh of models[{far}]: measure each mesh from a point "
                "near it, and give models that lie far apart to separate lists"
            )
        return array, origin

    def _seen_by(self, camera: AnyCamera) -> AnyCamera:
        """The camera for `_models`."""
        if self._origin is None:
            return camera
        return cast(AnyCamera, camera._placed(translation(self._origin)))

    def _vertices(self) -> int:
        return int(self._meshes.sizes[self._mesh_of].sum())

    def _faces(self) -> _Faces:
        if self._meshes.faces is None:
            raise ValueError("these draws have no faces: pass faces= to Draws")
        return self._meshes.faces

    def _corners(self, numbers: Array) -> Array:
        """The (N, 3) places, among the vertices of draw after draw, of these faces' corners."""
        faces, firsts = self._faces(), self.face_starts
        draw = np.searchsorted(firsts, numbers, side="right") - 1
        rows = _starts(faces.sizes)[self._mesh_of[draw]] + numbers - firsts[draw]
        table = np.concatenate([np.empty((0, 3), np.uint32), *(each for _, each in faces.pairs)])
        corners: Array = table.take(rows, axis=0) + self.starts[draw, None]
        return corners

    def _apart(self, out: Sequence[Out] | Out | None) -> tuple[_core.MeshList, Indices, Floats]:
        """The library's arguments, copied where writing `out` could change them."""
        meshes = self._meshes
        if out is not None:
            safe = [apart(array, out) for array in meshes.arrays]
            if any(a is not b for a, b in zip(safe, meshes.arrays, strict=True)):
                meshes = _Meshes(safe)
        return meshes.core, self._mesh_of, apart(self._models, out)

    def _arguments(self) -> dict[str, Any]:
        meshes = self._meshes
        faces = {} if meshes.faces is None else {"faces": meshes.faces.given}
        models = {"mesh_of": self._mesh_of, "models": self._models, "origin": self._origin}
        return {"meshes": meshes.arrays, **models, **faces}

    def _restore(self, arguments: dict[str, Any]) -> None:
        origin = arguments.pop("origin", None)
        super()._restore(arguments)
        self._origin = origin


def project_draws(
    projector: Projector, draws: Draws, *, out: Sequence[Out] | None = None, threads: int = 1
) -> Projected:
    """The pixel, depth and flags of the vertices of draw after draw: see `Draws.starts`.

    Under a matrix that is not finite, every vertex has `Flag.INVALID`.
    """
    instance("projector", projector, Projector)
    camera = instance("draws", draws, Draws)._seen_by(projector)._on(threads)
    arrays = outputs(out, (draws._vertices(),), PROJECTED)
    meshes, mesh_of, models = draws._apart(out)
    meshes.project(mesh_of, models, camera, *arrays)
    return Projected(*arrays)


def transform_draws_to_clip(
    matrix: ArrayLike, draws: Draws, *, out: Out | None = None, threads: int = 1
) -> Floats:
    """As `transform_to_clip`, by `matrix @ model`, for the vertices of draw after draw."""
    result = output(out, (instance("draws", draws, Draws)._vertices(), 4), np.float32)
    meshes, mesh_of, models = draws._apart(out)
    rows = matrix_rows("matrix", matrix)
    if draws._origin is not None:
        rows = flat(as_matrix(rows) @ translation(draws._origin))
    meshes.to_clip(mesh_of, models, rows, result, thread_count(threads))
    return result


def transform_draw_normals(
    matrix: ArrayLike,
    normals: Draws,
    *,
    normalize: bool = True,
    out: Out | None = None,
    threads: int = 1,
) -> Floats:
    """As `transform_normals`, by `matrix @ model`, for `draws.with_meshes(normals)`."""
    result = output(out, (instance("normals", normals, Draws)._vertices(), 3), np.float32)
    meshes, mesh_of, models = normals._apart(out)
    rows = matrix_rows("matrix", matrix)
    meshes.turn_normals(mesh_of, models, rows, result, bool(normalize), thread_count(threads))
    return result


def _first_moved(exact: Array, rounded: Floats, reach: Array | int) -> int | None:
    """The first matrix whose rounding visibly moves a point with coordinates up to `reach`."""
    error = np.abs(exact[:, :3] - rounded[:, :3])
    moved = (error[:, :, :3].sum(axis=2) * reach + error[:, :, 3]).max(axis=1)
    unit = np.maximum(np.abs(rounded[:, :3, :3]).max(axis=(1, 2)), 1)
    far = np.flatnonzero(np.isfinite(moved) & (moved > unit / 128))
    return int(far[0]) if len(far) else None


def _starts(sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:])
    return starts


def _numbers(name: str, value: ArrayLike, limit: int) -> Indices:
    array = real_array(name, value)
    if array.ndim != 1:
        raise wrong_shape(name, "(D,)", array.shape)
    return index_table(name, array, limit, np.uint32)


def _assembled(meshes: _Meshes, mesh_of: Indices, models: Floats, origin: Array | None) -> Draws:
    draws = Draws.__new__(Draws)
    draws._meshes, draws._mesh_of, draws._models, draws._origin = meshes, mesh_of, models, origin
    return draws
