"""Linear blend skinning, as glTF defines it."""

from collections.abc import Callable
from typing import Any, final

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import mask_of, masked_as_zero, real_array, thread_count, wrong_shape
from ._arrays import Array, Floats, apart, index_table, matrices, output, positions
from ._pickling import Pickled

MOST_JOINTS = 2**16


@final
class Skin(Pickled):
    """Which joints move each vertex of a mesh, and by how much. Immutable, and safe to share.

    Args:
        joints: (N, K) integers below 65,536, with K from 1 to 8. One whose weight is 0 has no
            effect, and may be any integer. A masked one has none either.
        weights: (N, K), each taken as a share of its row's sum. A vertex whose weights are all 0
            follows its first joint.
    """

    __slots__ = ("_joints", "_last_joint", "_weights")

    def __init__(self, joints: ArrayLike, weights: ArrayLike) -> None:
        holes = [mask for mask in map(mask_of, (joints, weights)) if mask is not None]
        joints, weights = masked_as_zero(joints), masked_as_zero(weights)
        indices, shares = real_array("joints", joints), real_array("weights", weights)
        if indices.ndim != 2 or not 1 <= indices.shape[1] <= 8:
            raise wrong_shape("joints", "(N, K) with K from 1 to 8", indices.shape)
        if shares.shape != indices.shape:
            raise wrong_shape("weights", indices.shape, shares.shape)
        if shares.dtype.kind == "u" and shares.itemsize <= 2:
            shares = shares / np.iinfo(shares.dtype).max
        self._weights = np.array(shares, np.float32, order="C")
        for mask in holes:
            self._weights[mask] = 0
        used = self._weights != 0
        # Files mark an unused place with -1, or with the largest value of their type.
        kept = used | ((indices >= 0) & (indices < MOST_JOINTS))
        self._joints = index_table("joints", np.where(kept, indices, 0), MOST_JOINTS, np.uint16)
        self._last_joint = int(self._joints[used].max(initial=0)) if len(indices) else -1

    def positions(
        self, poses: ArrayLike, rest: ArrayLike, *, out: Floats | None = None, threads: int = 1
    ) -> Floats:
        """The (N, 3) `rest` positions, each moved by its blend of the joints' matrices.

        `poses` is (J, 4, 4) or (J, 3, 4): each joint's matrix times its inverse bind matrix.
        """
        return self._posed(_core.skin_positions, poses, rest, out, threads)

    def normals(
        self, poses: ArrayLike, rest: ArrayLike, *, out: Floats | None = None, threads: int = 1
    ) -> Floats:
        """As `positions`, for normals. Joints may scale and mirror, and results have length 1."""
        return self._posed(_core.skin_normals, poses, rest, out, threads)

    def _posed(
        self,
        skin: Callable[[Array, Array, Array, Array, Array, int], None],
        poses: ArrayLike,
        rest: ArrayLike,
        out: Floats | None,
        threads: int,
    ) -> Floats:
        source, joints = positions(rest, "rest"), matrices("poses", poses)
        if len(source) != len(self):
            raise wrong_shape("rest", (len(self), 3), source.shape)
        if self._last_joint >= len(joints):
            raise IndexError(
                f"the skin uses joint {self._last_joint}, but there are only {len(joints)} poses"
            )
        # glTF stores matrices column by column, and the library would ignore their translations.
        last_rows = np.abs(joints[:, 3:, :3])
        if ((last_rows > 1e-4) & (last_rows < np.inf)).any():
            raise ValueError("the last row of each pose must be 0, 0, 0, 1 (are they transposed?)")
        result = output(out, source.shape, np.float32)
        joints, source = apart(joints, out), apart(source, out)
        skin(joints, self._joints, self._weights, source, result, thread_count(threads))
        return result

    def _arguments(self) -> dict[str, Any]:
        return {"joints": self._joints, "weights": self._weights}

    def __len__(self) -> int:
        return len(self._joints)

    def __repr__(self) -> str:
        return f"<Skin of {len(self)} vertices, with {self._joints.shape[1]} joints each>"
