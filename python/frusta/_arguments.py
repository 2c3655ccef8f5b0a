"""Checks of the small arguments: numbers, names, sizes and single matrices."""

import operator
from typing import Any, Literal, SupportsFloat, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._tensors import array_of

T = TypeVar("T")
Matrix = NDArray[np.float64]
Size = tuple[int, int]
Arithmetic = Literal["fastest", "fused", "unfused"]
PixelCenter = Literal["integer", "half"]

DOUBLE = np.dtype(np.float64)


def number(name: str, value: SupportsFloat) -> float:
    if type(value) is float:
        return value
    if not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return float(value)


def integer(name: str, value: int, least: int, most: int) -> int:
    try:
        value = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return value


def thread_count(threads: int) -> int:
    if type(threads) is int and threads == 1:
        return 1
    return integer("threads", threads, 1, _core.most_threads)


def code(name: str, value: str, literal: Any) -> int:
    """The value of a C++ enumeration, whose names `literal` lists in order."""
    names: tuple[str, ...] = literal.__args__  # `get_args` is slow enough to show in a small call.
    if not isinstance(value, str) or value not in names:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, names))}, not {value!r}")
    return names.index(value)


def instance(name: str, value: T, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a frusta.{kind.__name__}, not {type(value).__name__}")
    return value


def mask_of(value: object) -> NDArray[np.bool_] | None:
    """Which elements of a masked array are masked, if any is."""
    # NumPy imports `ma` on first use, which other arrays and lists need not wait for.
    if not hasattr(value, "mask"):
        return None
    if not isinstance(value, np.ma.MaskedArray) or not value.mask.any():
        return None
    return np.broadcast_to(value.mask, value.shape)


def masked_as_zero(value: ArrayLike) -> ArrayLike:
    """For indices and weights, where NaN would not do."""
    mask = mask_of(value)
    return value if mask is None else np.where(mask, 0, np.asarray(value))


def real_array(name: str, value: ArrayLike) -> NDArray[Any]:
    """`value` as an array of integers or floats, with no copy if it is one. Masked ones are NaN."""
    if type(value) is np.ndarray and value.dtype.kind in "fiu":
        return value
    array = array_of(name, value)
    if array.dtype.kind not in "fiu":
        given = array.dtype if array.ndim else type(value).__name__
        raise TypeError(f"{name} must be an array of real numbers, not {given}")
    mask = mask_of(value)
    if mask is not None:
        array = array.astype(np.promote_types(array.dtype, np.float32))
        array[mask] = np.nan
    return array


def wrong_shape(name: str, wanted: object, got: tuple[int, ...], hint: str = "") -> ValueError:
    return ValueError(f"{name} must have shape {wanted}, not {got}{hint}")


def shaped(name: str, value: ArrayLike, *shapes: tuple[int, ...]) -> Matrix:
    array = real_array(name, value)
    if array.shape not in shapes:
        raise wrong_shape(name, " or ".join(map(str, shapes)), array.shape)
    return array if array.dtype is DOUBLE else array.astype(np.float64, copy=False)


def flat(array: Matrix) -> list[float]:
    values: list[float] = array.ravel().tolist()
    return values


def vector(name: str, value: ArrayLike, length: int = 3) -> list[float]:
    """Also takes one row or one column, which is how OpenCV returns a vector."""
    return flat(shaped(name, value, (length,), (length, 1), (1, length)))


def matrix_rows(name: str, value: ArrayLike) -> list[float]:
    """The 16 numbers of a 4x4 matrix, or of a 3x4 one with 0, 0, 0, 1 below it."""
    if type(value) is np.ndarray and value.shape == (4, 4) and value.dtype is DOUBLE:
        rows: list[float] = value.ravel().tolist()
        return rows
    rows = flat(shaped(name, value, (4, 4), (3, 4)))
    return rows if len(rows) == 16 else [*rows, 0.0, 0.0, 0.0, 1.0]


def as_matrix(rows: list[float]) -> Matrix:
    return np.array(rows).reshape(4, 4)


def image_size(size: ArrayLike) -> Size:
    width, height = flat(shaped("size, which is (width, height),", size, (2,)))
    if not all(side.is_integer() and 1 <= side <= 2**23 for side in (width, height)):
        raise ValueError(f"size must be two whole numbers from 1 to 2**23, not {size!r}")
    return int(width), int(height)


def calibration_matrix(K: ArrayLike) -> Matrix:
    """The 3x3 matrix, which data sets often pad with a column, or with a row too."""
    given = shaped("K", K, (3, 3), (3, 4), (4, 4))
    padding = given - np.eye(4)[: len(given), : given.shape[1]]
    padding[:3, :3] = 0
    if not np.allclose(padding, 0, rtol=0, atol=1e-9):
        raise ValueError(
            "a padded K must be padded as the identity is: "
            "a matrix that holds a translation is for CalibratedCamera.from_projection"
        )
    return given[:3, :3]


def pinhole_lens(K: ArrayLike, size: ArrayLike, near: float, far: float) -> list[float]:
    """The numbers of the C++ PinholeLens, in its order."""
    fx, skew, cx, below_fx, fy, cy, *last_row = flat(calibration_matrix(K))
    if not np.allclose([below_fx, *last_row], [0, 0, 0, 1], rtol=0, atol=1e-6):
        raise ValueError("K must be [[fx, skew, cx], [0, fy, cy], [0, 0, 1]] (is it transposed?)")
    return [fx, fy, cx, cy, skew, *image_size(size), number("near", near), number("far", far)]
