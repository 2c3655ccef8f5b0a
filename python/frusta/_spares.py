"""Working memory that is slow to make, kept from one call to the next.

It belongs to the process and not to a camera, so that a data set of many cameras stays small.
A thing is taken out while it is in use, so threads never share one, and there is no lock to be
held across a fork.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_BYTES = 128 * 2**20
MOST_THINGS = 32

_kept: dict[Hashable, tuple[Any, int]] = {}


def take(key: Hashable) -> Any:
    """What was kept under this key, or None."""
    return _kept.pop(key, (None, 0))[0]


def keep(key: Hashable, thing: object, size: int) -> None:
    """Keeps a thing of `size` bytes, and drops those unused for longest to stay within limits."""
    if size > MOST_BYTES:
        return
    _kept[key] = thing, size
    total = 0
    for place, (other, (_, other_size)) in enumerate(reversed(_kept.copy().items())):
        total += other_size
        if total > MOST_BYTES or place >= MOST_THINGS:
            _kept.pop(other, None)


@contextmanager
def words(count: int) -> Iterator[NDArray[np.uint32]]:
    """At least this much scratch. Fresh pages would cost a sort as long as the sorting does."""
    scratch = take("words")
    if scratch is None or len(scratch) < count:
        scratch = np.empty(count, np.uint32)
    yield scratch
    keep("words", scratch, scratch.nbytes)
