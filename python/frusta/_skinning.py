"""Linear blend skinning, as glTF defines it."""

from typing import Any, NamedTuple, final

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import mask_of, masked_as_zero, real_array, thread_count, wrong_shape
from ._arrays import (
    Floats,
    Out,
    Source,
    apart,
    index_table,
    matrices,
    output,
    shaped_points,
)
from ._pickling import Pickled

MOST_JOINTS = 2**16

Attribute = tuple[Source, Floats]  # Rest vectors, and room for the posed ones.


class SkinnedVertices(NamedTuple):
    """The posed attributes of a mesh. One that was not given is None."""

    positions: Floats
    normals: Floats | None
    tangents: Floats | None


@final
class Skin(Pickled):
    """Which joints move each vertex of a mesh, and by how much. Immutable, and safe to share.

    Args:
        joints: (N, K) integers below 65,536, with K from 1 to 8. One whose weight is 0 has no
            effect, and may be any integer. A masked one has none either.
        weights: (N, K), each taken as a share of its row's sum. A vertex whose weights are all 0
            follows its first joint.
        last_weight_implied: `weights` is (N, K - 1), and each vertex's last joint takes what the
            others leave of 1.
    """

    __slots__ = ("_joints", "_last_joint", "_weights")

    def __init__(
        self, joints: ArrayLike, weights: ArrayLike, *, last_weight_implied: bool = False
    ) -> None:
        holes = [mask for mask in map(mask_of, (joints, weights)) if mask is not None]
        joints, weights = masked_as_zero(joints), masked_as_zero(weights)
        indices, shares = real_array("joints", joints), real_array("weights", weights)
        if indices.ndim != 2 or not 1 <= indices.shape[1] <= 8:
            raise wrong_shape("joints", "(N, K) with K from 1 to 8", indices.shape)
        stored = len(indices), indices.shape[1] - (1 if last_weight_implied else 0)
        if shares.shape != stored:
            raise wrong_shape("weights", stored, shares.shape)
        if shares.dtype.kind == "u" and shares.itemsize <= 2:
            shares = shares / np.iinfo(shares.dtype).max
        self._weights = np.zeros(indices.shape, np.float32)
        self._weights[:, : stored[1]] = shares
        if last_weight_implied:
            left = 1 - np.cumsum(self._weights, axis=1)[:, -1]
            self._weights[:, -1] = np.where(np.abs(left) <= 2**-19, 0, left)  # Only rounding.
        for mask in holes:
            self._weights[:, : mask.shape[1]][mask] = 0
        used = self._weights != 0
        # Files mark an unused place with -1, or with the largest value of their type.
        kept = used | ((indices >= 0) & (indices < MOST_JOINTS))
        self._joints = index_table("joints", np.where(kept, indices, 0), MOST_JOINTS, np.uint16)
        self._last_joint = int(self._joints[used].max(initial=0)) if len(indices) else -1

    def positions(
        self, poses: ArrayLike, rest: ArrayLike, *, out: Out | None = None, threads: int = 1
    ) -> Floats:
        """The (..., 3) `rest` positions, each moved by its blend of the joints' matrices.

        `poses` is (J, 4, 4) or (J, 3, 4): each joint's matrix times its inverse bind matrix.
        """
        source, result = self._attribute("rest", rest, out)
        self._pose(poses, ((source, result), None, None), None, False, out, threads)
        return result

    def normals(
        self,
        poses: ArrayLike,
        rest: ArrayLike,
        *,
        as_directions: bool = False,
        out: Out | None = None,
        threads: int = 1,
    ) -> Floats:
        """As `positions`, for normals. Joints may scale and mirror, and results have length 1.

        With `as_directions` they move by each vertex's matrix, as in most shaders, and not by its
        inverse transpose.
        """
        source, result = self._attribute("rest", rest, out)
        self._pose(poses, (None, (source, result), None), None, as_directions, out, threads)
        return result

    def vertices(
        self,
        poses: ArrayLike,
        rest: ArrayLike,
        normals: ArrayLike | None = None,
        tangents: ArrayLike | None = None,
        *,
        normals_as_directions: bool = False,
        threads: int = 1,
    ) -> SkinnedVertices:
        """Positions, normals and tangents together, for less work than one at a time.

        Tangents are (N, 3), or (N, 4) as in glTF, whose w is negated where a vertex is mirrored.
        """
        places = self._attribute("rest", rest)
        facing = None if normals is None else self._attribute("normals", normals)
        along = posed = signs = None
        if tangents is not None:
            given = real_array("tangents", tangents)
            parts = 4 if given.shape[-1:] == (4,) else 3
            shape = given.shape if parts == 4 else (*shaped_points(given, None, "tangents")[1], 3)
            posed = np.array(given.reshape(shape), np.float32, order="C")
            along = self._attribute("tangents", posed[..., :3])[0], posed[..., :3]
            signs = posed[..., 3] if parts == 4 else None
        self._pose(poses, (places, facing, along), signs, normals_as_directions, None, threads)
        return SkinnedVertices(places[1], None if facing is None else facing[1], posed)

    def _attribute(self, name: str, rest: ArrayLike, out: Out | None = None) -> Attribute:
        source, shape = shaped_points(rest, out, name)
        if len(source) != len(self):
            raise wrong_shape(name, (len(self), 3), (*shape, 3))
        return source, output(out, (*shape, 3), np.float32)

    def _pose(
        self,
        poses: ArrayLike,
        attributes: tuple[Attribute | None, Attribute | None, Attribute | None],
        signs: Floats | None,
        as_directions: bool,
        out: Out | None,
        threads: int,
    ) -> None:
        joints = apart(matrices("poses", poses), out)
        if self._last_joint >= len(joints):
            raise IndexError(
                f"the skin uses joint {self._last_joint}, but there are only {len(joints)} poses"
            )
        # glTF stores matrices column by column, and the library would ignore their translations.
        last_rows = np.abs(joints[:, 3:, :3])
        if ((last_rows > 1e-4) & (last_rows < np.inf)).any():
            raise ValueError("the last row of each pose must be 0, 0, 0, 1 (are they transposed?)")
        plain, workers = bool(as_directions), thread_count(threads)
        _core.skin(joints, self._joints, self._weights, attributes, signs, plain, workers)

    def _arguments(self) -> dict[str, Any]:
        return {"joints": self._joints, "weights": self._weights}

    def __len__(self) -> int:
        return len(self._joints)

    def __repr__(self) -> str:
        return f"<Skin of {len(self)} vertices, with {self._joints.shape[1]} joints each>"
