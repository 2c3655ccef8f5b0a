"""The large arguments: inputs, converted only if they must be, and the arrays for results."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations, pairwise
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._arguments import mask_of, real_array, wrong_shape
from ._core import Survey, are_apart, are_plain_outputs, is_plain_table
from ._survey import SurveyPoints
from ._tensors import array_of, memory_of

Array = NDArray[Any]
Floats = NDArray[np.float32]
World = NDArray[np.float32 | np.float64]
Indices = NDArray[np.uint32]
Bytes = NDArray[np.uint8]
Shape = tuple[int, ...]
Source: TypeAlias = Array | Survey


class Tensor(Protocol):
    """Memory of another library, such as PyTorch."""

    def __dlpack_device__(self) -> tuple[Any, int]: ...


Out: TypeAlias = Array | Tensor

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
    hint = _hint(name, shape, columns)
    if shape == (columns,):
        hint = f": pass [{name}] for a single one"
    elif len(shape) > 2 and shape[-1] == columns:
        hint = f": pass {name}.reshape(-1, {columns})"
    raise wrong_shape(name, f"(N, {columns})", shape, hint)


def _hint(name: str, shape: Shape, columns: int) -> str:
    if len(shape) == 2 and shape[0] == columns:
        return f": pass {name}.T if each is a column"
    if len(shape) >= 2 and shape[-1] > columns and shape[0] != columns:
        return f": pass {name}[..., :{columns}] to leave out the other columns"
    return ""


def positions_and_shape(value: ArrayLike, name: str) -> tuple[Array, Shape]:
    """As `positions`, with the shape that has one element for each point."""
    array = real_array(name, value)
    if array.shape == (0,):
        array = array.reshape(0, 3)
    if array.shape[-1:] != (3,):
        raise wrong_shape(name, "(..., 3)", array.shape, _hint(name, array.shape, 3))
    if not (_is_evenly_spaced(array, array.ndim - 1) and is_plain_table(array.reshape(-1, 3))):
        narrow = array.dtype.kind == "f" and array.itemsize <= 4
        array = np.array(array, np.float32 if narrow else np.float64, order="C")
    return array.reshape(-1, 3), array.shape[:-1]


def positions(value: Any, name: str = "points") -> Array:
    """(..., 3) points as (N, 3) rows that the library can read: a view, or else one copy."""
    rows: Array = value if is_plain_table(value) else positions_and_shape(value, name)[0]
    return rows


def shaped_points(
    value: Any, out: Sequence[Out] | Out | None = None, name: str = "points"
) -> tuple[Source, Shape]:
    """As `positions_and_shape`, but survey records stay, and writing `out` changes nothing."""
    if is_plain_table(value) and (out is None or are_apart(value, out)):
        return value, (len(value),)
    if isinstance(value, SurveyPoints):
        return value._source(apart(value._integers, out)), (len(value),)
    rows, shape = positions_and_shape(value, name)
    return apart(rows, out), shape


def _is_evenly_spaced(array: Array, axes: int) -> bool:
    """Whether one stride steps through the first `axes` axes."""
    if axes < 2 or array.flags.c_contiguous:
        return True
    steps = [step for step in zip(array.shape[:axes], array.strides, strict=False) if step[0] != 1]
    return all(outer == length * inner for (_, outer), (length, inner) in pairwise(steps))


def dense(array: Array, dtype: DTypeLike) -> Array:
    array = np.asarray(array, dtype, "C")
    return array if array.flags.aligned else array.copy()


def columns(**values: ArrayLike) -> tuple[list[Array], Shape]:
    """Arrays that broadcast together, and their common shape. Single numbers alone give (1,)."""
    arrays = [real_array(name, value) for name, value in values.items()]
    shapes = [array.shape for array in arrays]
    if shapes[0] and shapes.count(shapes[0]) == len(shapes):
        return arrays, shapes[0]
    try:
        shape = np.broadcast_shapes((1,), *shapes)
    except ValueError:
        shape = None
    # A row and a column make a grid, but (N,) beside (N, 1) is far more often a slip.
    ranks = {array.ndim for array in arrays if array.size != 1}
    if shape is None or (len(ranks) > 1 and shape not in shapes):
        largest = max(shapes, key=lambda each: (each not in ((), (1,)), math.prod(each)))
        for name, each in zip(values, shapes, strict=True):
            if each not in (largest, (), (1,)):
                raise wrong_shape(name, largest, each)
    assert shape is not None
    return arrays, shape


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
    out: Out | None,
    shape: Shape | None,
    dtype: DTypeLike,
    *,
    name: str = "out",
    gaps: bool = True,
    rows: bool = True,
) -> Array:
    """A new array, or the memory of `out` once it is checked. With no shape, it has any length.

    With `rows` the last axis holds the parts of one result, such as x, y and z.
    """
    if out is None and shape is not None:
        return np.empty(shape, dtype)
    array = memory_of(name, out)
    if are_plain_outputs((array,), shape, (dtype,)):
        return array
    if mask_of(array) is not None:
        raise TypeError(f"{name} has masked elements, which would hide their results")
    if array.dtype != dtype:
        if dtype is not np.uint32 or array.dtype != np.int32:  # PyTorch indexes by the second.
            raise TypeError(f"{name} must have dtype {np.dtype(dtype)}, not {array.dtype}")
        array = array.view(np.uint32)
    if array.shape != ((array.size,) if shape is None else shape):
        raise wrong_shape(name, "(N,)" if shape is None else shape, array.shape)
    flags = array.flags
    if not flags.writeable:
        raise ValueError(f"{name} is read-only")
    if flags.c_contiguous and flags.aligned:
        return array
    if not gaps and flags.aligned:
        raise ValueError(f"{name} must be C-contiguous")
    steps = zip(array.strides, array.shape, strict=True)
    if not flags.aligned or any(stride <= 0 for stride, length in steps if length > 1):
        raise ValueError(f"{name} must be aligned, with strides above zero")
    if not _is_evenly_spaced(array, array.ndim - rows):
        raise ValueError(f"{name} must have its results evenly spaced: pass a contiguous array")
    return array


def world_dtype(
    dtype: DTypeLike | None, out: object, doubles: bool, origin: Callable[[], Iterable[float]]
) -> DTypeLike:
    """The type for points that are measured from `origin()`, and were perhaps given as doubles."""
    if dtype is not None:
        if np.dtype(dtype) not in _READ_AS_THEY_ARE:
            raise TypeError(f"dtype must be float32 or float64, not {np.dtype(dtype)}")
        return dtype
    if out is not None and (given := memory_of("out", out).dtype) in _READ_AS_THEY_ARE:
        return np.dtype(given)
    if doubles:
        return np.float64
    x, y, z = origin()
    near = abs(x) < _FAR_FROM_ORIGIN and abs(y) < _FAR_FROM_ORIGIN and abs(z) < _FAR_FROM_ORIGIN
    return np.float32 if near else np.float64


def has_doubles(*values: ArrayLike) -> bool:
    """Whether any is float64. As in NumPy, a single number does not count beside an array."""
    single = several = None
    for value in values:
        array = value if type(value) is np.ndarray else array_of("the input", value)
        doubles = array.itemsize > 4 and array.dtype.kind == "f"
        if array.ndim:
            several = several or doubles
        else:
            single = single or doubles
    return bool(single if several is None else several)


def outputs(
    out: Sequence[Out] | None,
    shape: Shape | None,
    fields: dict[str, DTypeLike],
    *,
    gaps: bool = True,
) -> list[Array]:
    """One array for each field of a result, as `output` gives it."""
    if out is None and shape is not None:
        return [np.empty(shape, dtype) for dtype in fields.values()]
    if are_plain_outputs(out, shape, (*fields.values(),)) and are_apart(out, ()):
        return [*out]  # type: ignore[misc]
    arrays = []
    for each, (field, dtype) in zip(parts_of(out, fields), fields.items(), strict=True):
        arrays.append(output(each, shape, dtype, name=f"out.{field}", gaps=gaps, rows=False))
        shape = arrays[-1].shape
    refuse_overlaps(arrays)
    return arrays


def parts_of(out: object, fields: Collection[str]) -> list[Array]:
    """The memory of each part of an `out` that has several."""
    if not isinstance(out, tuple | list) or len(out) != len(fields):
        raise TypeError(f"out must be a tuple of {len(fields)} arrays: {', '.join(fields)}")
    return [memory_of(f"out.{field}", each) for each, field in zip(out, fields, strict=True)]


def refuse_overlaps(arrays: Iterable[Array]) -> None:
    if any(np.shares_memory(a, b) for a, b in combinations(arrays, 2)):
        raise ValueError("the arrays of out overlap one another")


def apart(array: Array, out: Sequence[Out] | Out | None) -> Array:
    """`array`, or a copy of it if writing the caller's `out` could change it."""
    if out is None or are_apart(array, out):
        return array
    written = [memory_of("out", each) for each in (out if isinstance(out, tuple | list) else [out])]
    return array.copy() if any(np.may_share_memory(array, each) for each in written) else array


def apart_or_in_place(source: Array, result: Array) -> Array:
    """As `apart`, for the calls that can write each result over its own input."""
    if are_apart(source, result):
        return source
    same = source.__array_interface__ == result.reshape(-1, result.shape[-1]).__array_interface__
    return source if same else source.copy()


def index_room(out: Out | None, most: int) -> Indices:
    """Room for the indices that a call keeps, which `kept` then cuts to size."""
    if out is None:
        return np.empty(most, np.uint32)
    room = output(out, None, np.uint32, gaps=False)
    if len(room) < most:
        raise ValueError(f"out must have room for all {most} indices, not {len(room)}")
    return room


def kept(room: Indices, count: int, out: Out | None) -> Indices:
    """A view of the caller's array, or a copy that lets the worst-case room be freed."""
    return room[:count].copy() if out is None else room[:count]
