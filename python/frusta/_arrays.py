"""The large arguments: inputs, converted only if they must be, and the arrays for results."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._arguments import mask_of, real_array, wrong_shape

Array = NDArray[Any]
Floats = NDArray[np.float32]
World = NDArray[np.float32 | np.float64]
Indices = NDArray[np.uint32]
Bytes = NDArray[np.uint8]

_READ_AS_THEY_ARE = (np.dtype(np.float32), np.dtype(np.float64))

# From here on, float32 is coarser than 4 mm in a world in metres.
_FAR_FROM_ORIGIN = 2**15


def table(name: str, value: ArrayLike, columns: int) -> Array:
    """Real numbers of shape (N, columns). An empty list has no rows."""
    array = real_array(name, value)
    shape = array.shape
    if len(shape) == 2 and shape[1] == columns:
        return array
    if shape == (0,):
        return array.reshape(0, columns)
    hint = ""
    if shape == (columns,):
        hint = f": pass [{name}] for a single one"
    elif len(shape) == 2 and shape[0] == columns:
        hint = f": pass {name}.T if each is a column"
    elif len(shape) == 2 and shape[1] > columns:
        hint = f": pass {name}[:, :{columns}] to leave out the other columns"
    elif len(shape) > 2 and shape[-1] == columns:
        hint = f": pass {name}.reshape(-1, {columns})"
    raise wrong_shape(name, f"(N, {columns})", shape, hint)


def positions(value: ArrayLike, name: str = "points") -> Array:
    """An (N, 3) array that the library can read: `value` itself, or else one copy of it."""
    array = table(name, value, 3)
    item = array.itemsize
    if array.dtype in _READ_AS_THEY_ARE and array.flags.aligned:
        down, across = array.strides
        whole_rows = across == item and down >= 3 * item and down % item == 0
        whole_columns = down == item and across % item == 0
        if whole_rows or whole_columns:
            return array
    narrow = array.dtype.kind == "f" and item <= 4
    return np.array(array, np.float32 if narrow else np.float64, order="C")


def dense(array: Array, dtype: DTypeLike) -> Array:
    return np.require(array, dtype, ("C", "A"))


def columns(**values: ArrayLike) -> Sequence[Array]:
    """Arrays of one length. A single number stands for that value throughout."""
    arrays = [np.atleast_1d(real_array(name, value)) for name, value in values.items()]
    longest = max((array.shape for array in arrays if array.shape != (1,)), default=(1,))
    for name, array in zip(values, arrays, strict=True):
        if array.ndim != 1:
            raise wrong_shape(name, "(N,)", array.shape)
        if array.shape not in ((1,), longest):
            raise wrong_shape(name, longest, array.shape)
    return [array if array.shape == longest else array.repeat(longest[0]) for array in arrays]


def index_table(name: str, array: Array, limit: int, dtype: DTypeLike) -> Array:
    """Checked before they are narrowed, which could wrap a wrong index round to a valid one."""
    if array.size:
        if array.dtype.kind == "f":
            raise TypeError(f"{name} must be an array of integers, not {array.dtype}")
        for extreme in (int(array.min()), int(array.max())):
            if not 0 <= extreme < limit:
                raise IndexError(f"{name} must be at least 0 and below {limit}, not {extreme}")
    return dense(array, dtype)


def matrices(name: str, value: ArrayLike) -> Floats:
    array = real_array(name, value)
    if array.shape == (0,):
        array = array.reshape(0, 4, 4)
    if array.shape[1:] not in ((4, 4), (3, 4)):
        raise wrong_shape(name, "(N, 4, 4) or (N, 3, 4)", array.shape)
    return dense(array, np.float32)


def depth_rows(depth: ArrayLike, kept: Sequence[DTypeLike]) -> Array:
    """An image with unbroken rows, in the first of the `kept` types unless it has another."""
    image = real_array("depth", depth)
    if image.ndim != 2:
        raise wrong_shape("depth", "(height, width)", image.shape)
    down, across = image.strides
    unbroken = across == image.itemsize and down >= image.shape[1] * across
    if image.dtype in kept and image.flags.aligned and unbroken:
        return image
    native = image.dtype.newbyteorder("=")
    return dense(image, native if native in kept else kept[0])


def output(
    out: Array | None,
    shape: tuple[int, ...] | None,
    dtype: DTypeLike,
    *,
    name: str = "out",
    gaps: bool = True,
) -> Array:
    """A new array, or `out` once it is checked. With no shape, it may have any length."""
    if out is None and shape is not None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray):
        raise TypeError(f"{name} must be a NumPy array, not {type(out).__name__}")
    if mask_of(out) is not None:
        raise TypeError(f"{name} has masked elements, which would hide their results")
    if out.dtype != dtype:
        raise TypeError(f"{name} must have dtype {np.dtype(dtype)}, not {out.dtype}")
    if out.shape != (shape or (out.size,)):
        raise wrong_shape(name, shape or "(N,)", out.shape)
    flags = out.flags
    if not flags.writeable:
        raise ValueError(f"{name} is read-only")
    if not gaps and not flags.c_contiguous:
        raise ValueError(f"{name} must be C-contiguous")
    if not flags.aligned or not (flags.c_contiguous or min(out.strides) > 0):
        raise ValueError(f"{name} must be aligned, with strides above zero")
    return out


def world_dtype(
    dtype: DTypeLike | None, out: object, doubles: bool, origin: Callable[[], Iterable[float]]
) -> DTypeLike:
    """The type for points that are measured from `origin()`, and were perhaps given as doubles."""
    if dtype is not None:
        if np.dtype(dtype) not in _READ_AS_THEY_ARE:
            raise TypeError(f"dtype must be float32 or float64, not {np.dtype(dtype)}")
        return dtype
    if isinstance(out, np.ndarray) and out.dtype in _READ_AS_THEY_ARE:
        return np.dtype(out.dtype)
    return np.float64 if doubles or max(map(abs, origin())) >= _FAR_FROM_ORIGIN else np.float32


def has_doubles(*values: ArrayLike) -> bool:
    """Whether any is float64. As in NumPy, a single number does not count beside an array."""
    arrays = [np.asarray(value) for value in values]
    counted = [array for array in arrays if array.ndim] or arrays
    return any(array.dtype.kind == "f" and array.itemsize > 4 for array in counted)


def outputs(
    out: Sequence[Array] | None,
    shape: tuple[int, ...] | None,
    fields: dict[str, DTypeLike],
    *,
    gaps: bool = True,
) -> list[Array]:
    """One array for each field of a result, as `output` gives it."""
    if out is None:
        return [output(None, shape, dtype) for dtype in fields.values()]
    if not isinstance(out, tuple | list) or len(out) != len(fields):
        raise TypeError(f"out must be a tuple of {len(fields)} arrays: {', '.join(fields)}")
    arrays = []
    for array, (field, dtype) in zip(out, fields.items(), strict=True):
        if array is None:
            raise TypeError(f"out.{field} must be a NumPy array, not None")
        arrays.append(output(array, shape, dtype, name=f"out.{field}", gaps=gaps))
        shape = array.shape
    if any(np.shares_memory(a, b) for a, b in combinations(arrays, 2)):
        raise ValueError("the arrays of out overlap one another")
    return arrays


def apart(array: Array, out: Sequence[Array] | Array | None) -> Array:
    """`array`, or a copy of it if writing the caller's `out` could change it."""
    if out is None:
        return array
    written = out if isinstance(out, tuple | list) else (out,)
    return array.copy() if any(np.may_share_memory(array, each) for each in written) else array


def apart_or_in_place(array: Array, out: Array | None) -> Array:
    """As `apart`, for the calls that can write each result over its own input."""
    if out is not None and array.__array_interface__ == out.__array_interface__:
        return array
    return apart(array, out)


def index_room(out: Indices | None, most: int) -> Indices:
    """Room for the indices that a call keeps, which `kept` then cuts to size."""
    if out is None:
        return np.empty(most, np.uint32)
    if len(output(out, None, np.uint32, gaps=False)) < most:
        raise ValueError(f"out must have room for all {most} indices, not {len(out)}")
    return out


def kept(room: Indices, count: int, out: Indices | None) -> Indices:
    """A view of the caller's array, or a copy that lets the worst-case room be freed."""
    return room[:count].copy() if out is None else room[:count]
