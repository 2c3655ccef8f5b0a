"""Values from an image at pixels, and into an image by its indices."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import mask_of, real_array, wrong_shape
from ._arrays import Array, Floats, Indices, Shape
from ._tensors import array_of

Interpolation = Literal["nearest", "linear"]


def attribute(name: str, value: ArrayLike) -> Array:
    """Values that are only copied, and so may have any type. Masked ones are NaN."""
    return array_of(name, value) if mask_of(value) is None else real_array(name, value)


def rows_of(values: ArrayLike, shape: Shape) -> Array:
    """One row for each element of `shape`."""
    array = attribute("values", values)
    count = int(np.prod(shape))
    if array.shape[: len(shape)] == shape:
        return array.reshape(count, *array.shape[len(shape) :])
    if array.shape[:1] != (count,):
        raise wrong_shape("values", f"({''.join(f'{side}, ' for side in shape)}...)", array.shape)
    return array


def look_up(image: Array, x: Floats, y: Floats, to_edge: float, how: Interpolation) -> Array:
    """`x + to_edge` is measured from the image's edge. The outermost pixels extend to that edge."""
    height, width = image.shape[:2]
    # In float32, the sum could round a pixel just short of an edge across it.
    across, down = np.add(x, to_edge, dtype=np.float64), np.add(y, to_edge, dtype=np.float64)
    if how == "nearest":
        return _pixels(image, _clamped(down, height), _clamped(across, width))
    left, top = np.floor(across - 0.5), np.floor(down - 0.5)
    columns = _clamped(left, width), _clamped(left + 1, width)
    dtype, each = np.promote_types(image.dtype, np.float32), (-1, *[1] * (image.ndim - 2))
    rightward = (across - 0.5 - left).astype(dtype).reshape(each)
    downward = (down - 0.5 - top).astype(dtype).reshape(each)
    above, below = (
        _blend(_pixels(image, row, columns[0]), _pixels(image, row, columns[1]), rightward)
        for row in (_clamped(top, height), _clamped(top + 1, height))
    )
    return _blend(above, below, downward)


def _clamped(from_edge: Array, side: int) -> Array:
    return from_edge.astype(np.intp).clip(0, side - 1)


def _pixels(image: Array, rows: Array, columns: Array) -> Array:
    if not image.flags.c_contiguous:
        found: Array = image[rows, columns]
        return found
    height, width, *channels = image.shape
    return image.reshape(height * width, *channels).take(rows * width + columns, axis=0)


def _blend(first: Array, second: Array, share: Array) -> Array:
    blended: Array = first * (1 - share) + second * share
    return blended


def shown(index: Indices, first_index: int, count: int) -> tuple[Array, Array]:
    """The pixels of an index image that show one of `count` things, and which thing each shows."""
    things = index.ravel() - np.uint32(first_index) if first_index else index.ravel()
    pixels = np.flatnonzero(things < count)  # Lower indices, too, have wrapped around to high ones.
    return pixels, things[pixels].astype(np.intp)


def filled(shape: Shape, pixels: Array, found: Array, empty: ArrayLike) -> Array:
    """An image with `found` at these pixels, and `empty` elsewhere."""
    fill, channels = attribute("empty", empty), found.shape[1:]
    if fill.shape == shape:  # Such as a grey photograph behind coloured points.
        fill = fill.reshape(*shape, *[1] * len(channels))
    image = np.empty((*shape, *channels), _holding(found.dtype, fill))
    try:
        image[...] = fill
    except ValueError:
        raise wrong_shape("empty", f"(), {channels} or {image.shape}", fill.shape) from None
    image.reshape(shape[0] * shape[1], *channels)[pixels] = found
    return image


def _holding(dtype: np.dtype[np.generic], fill: Array) -> np.dtype[np.generic]:
    """`dtype`, unless it would turn `fill` into something else, as unsigned labels would -1."""
    if dtype.kind == "f" or dtype == fill.dtype:
        return dtype
    with np.errstate(invalid="ignore"):
        fits = np.array_equal(fill.astype(dtype), fill)
    return dtype if fits else np.promote_types(dtype, fill.dtype)
