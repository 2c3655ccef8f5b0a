"""The records of a LAS file, as points."""

from typing import Any, final

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._arguments import vector, wrong_shape
from ._pickling import Pickled
from ._tensors import array_of


@final
class SurveyPoints(Pickled):
    """Points stored as 32-bit integers, each standing for `integer * scale + offset` in float64.

    It can stand for (N, 3) points in any call. Projecting, drawing, selecting, sorting, baking and
    transforming read the records where they lie. With laspy:

        frusta.SurveyPoints(las.points.array, las.header.scales, las.header.offsets)

    Args:
        records: N records with int32 fields "X", "Y" and "Z", or (N, 3) int32.
        scale, offset: One number for each axis.
    """

    __slots__ = ("_integers", "_offset", "_scale")

    def __init__(self, records: ArrayLike, scale: ArrayLike, offset: ArrayLike) -> None:
        self._scale, self._offset = vector("scale", scale), vector("offset", offset)
        if not np.isfinite([self._scale, self._offset]).all():
            raise ValueError("scale and offset must be finite")
        if hasattr(records, "mask") and isinstance(records, np.ma.MaskedArray):
            raise TypeError("survey records have no holes: leave out those that are masked")
        array = array_of("records", records)
        integers = _coordinates(array) if array.dtype.names else array
        if integers.dtype.newbyteorder("=") != np.int32:
            raise TypeError(f"records must hold int32 coordinates, not {integers.dtype}")
        if integers.shape[1:] != (3,):
            raise wrong_shape("records", "(N,) with fields, or (N, 3)", array.shape)
        down, across = integers.strides
        readable = integers.dtype == np.int32 and across == 4 and down >= 12
        self._integers = integers if readable else np.array(integers, np.int32, order="C")

    def __len__(self) -> int:
        return len(self._integers)

    def __getitem__(self, index: Any) -> "SurveyPoints":
        """The points that a slice, an array of indices or a mask chooses."""
        if isinstance(index, tuple) and len(index) > 1:
            raise IndexError("an index chooses whole points: for coordinates, use np.asarray first")
        return SurveyPoints(self._integers[index].reshape(-1, 3), self._scale, self._offset)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("survey records cannot be decoded without a copy")
        return np.asarray(self._integers * np.array(self._scale) + self._offset, dtype)

    def __repr__(self) -> str:
        return f"<SurveyPoints of {len(self)} records>"

    def _source(self, integers: NDArray[np.int32]) -> _core.Survey:
        """For `_integers`, or a copy of them."""
        return _core.Survey.create(integers, self._scale, self._offset)

    def _arguments(self) -> dict[str, Any]:
        return {"records": self._integers, "scale": self._scale, "offset": self._offset}


def _coordinates(records: NDArray[Any]) -> NDArray[Any]:
    """The fields X, Y and Z as a last axis: a view if they lie side by side, as in a LAS file."""
    fields: Any = records.dtype.fields or {}
    if not {"X", "Y", "Z"} <= fields.keys():
        raise ValueError(f"records must have fields X, Y and Z, not {', '.join(fields)}")
    kind, start = fields["X"][:2]
    if [fields[name][:2] for name in "YZ"] != [(kind, start + 4), (kind, start + 8)]:
        return np.stack([records[name] for name in "XYZ"], axis=-1)
    return as_strided(records["X"], (*records.shape, 3), (*records.strides, 4), writeable=False)
