"""Other libraries' tensors, as NumPy arrays of the same memory."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

_CPU_MEMORY = (1, 3, 11)  # DLPack's codes for ordinary memory, and that pinned by CUDA or ROCm.


def array_of(name: str, value: Any) -> NDArray[Any]:
    """`np.asarray`, which also takes what has only DLPack."""
    if type(value) is np.ndarray:
        return value
    if hasattr(value, "__dlpack__") and not isinstance(value, np.ndarray):
        _refuse_unless_plain(name, value)
        if not hasattr(value, "__array__"):
            return np.from_dlpack(value)
    try:
        return np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not a rectangular array: {error}") from None


def memory_of(name: str, value: Any) -> NDArray[Any]:
    """An array to write to. `__array__` is not asked, because it may give a copy."""
    if isinstance(value, np.ndarray):
        return value
    if hasattr(value, "__dlpack__"):
        _refuse_unless_plain(name, value)
    if hasattr(value, "__array_interface__"):
        return np.asarray(value)
    with suppress(TypeError):  # Before DLPack, whose first version cannot say "read-only".
        return np.asarray(memoryview(value))
    if not hasattr(value, "__dlpack__"):
        raise TypeError(f"{name} must be a NumPy array or a CPU tensor, not {type(value).__name__}")
    try:
        return _core.writable_view(value)
    except (TypeError, RuntimeError):
        raise TypeError(f"{name} is read-only, or has a dtype or layout that NumPy lacks") from None


def _refuse_unless_plain(name: str, tensor: Any) -> None:
    if getattr(tensor, "requires_grad", False):
        raise TypeError(f"{name} requires a gradient, which frusta cannot give: use .detach()")
    try:
        on_cpu = tensor.__dlpack_device__()[0] in _CPU_MEMORY
    except ValueError:  # PyTorch's answer for a device that DLPack has no code for.
        on_cpu = False
    if not on_cpu:
        device = getattr(tensor, "device", "another device")
        raise TypeError(f"{name} is on {device}, and frusta runs on the CPU: use .cpu()")
