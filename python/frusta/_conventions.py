"""The facts about a matrix that its numbers do not tell."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Literal, get_args

from ._arguments import code, instance, number
from ._pickling import Pickled

Handedness = Literal["right", "left"]
DepthRange = Literal["zero_to_one", "minus_one_to_one"]
YDirection = Literal["up", "down"]


@dataclass(frozen=True, kw_only=True)
class Conventions(Pickled):
    """Which way is forward, up and near. Use one value for a view, its lens and their Projector.

    Attributes:
        handedness: A right-handed view looks along -z, and a left-handed one along +z.
        depth_range: The range of clip z / w between the near and far planes.
        reversed_depth: The near plane is at clip depth 1.
        clip_y: Where y grows in clip space, in the picture as seen.
        window_y: Where the y of a pixel grows.
    """

    handedness: Handedness = "right"
    depth_range: DepthRange = "zero_to_one"
    reversed_depth: bool = False
    clip_y: YDirection = "up"
    window_y: YDirection = "down"

    def __post_init__(self) -> None:
        codes(self)

    @classmethod
    def opengl(cls) -> "Conventions":
        """Right-handed, with depth from -1 to 1 and pixels counted from the bottom."""
        return cls(depth_range="minus_one_to_one", window_y="up")

    @classmethod
    def direct3d(cls) -> "Conventions":
        """As `metal`, but left-handed."""
        return cls(handedness="left")

    @classmethod
    def vulkan(cls) -> "Conventions":
        """As `metal`, but with clip y downward."""
        return cls(clip_y="down")

    @classmethod
    def metal(cls) -> "Conventions":
        """Right-handed, with depth from 0 to 1 and pixels counted from the top."""
        return cls()

    @classmethod
    def webgpu(cls) -> "Conventions":
        """The same as `metal`."""
        return cls()

    def reversed(self) -> "Conventions":
        """A copy with near and far depth exchanged."""
        return replace(self, reversed_depth=not self.reversed_depth)


def codes(conventions: Conventions) -> list[int]:
    instance("conventions", conventions, Conventions)
    return [
        code("handedness", conventions.handedness, Handedness),
        code("depth_range", conventions.depth_range, DepthRange),
        int(bool(conventions.reversed_depth)),
        code("clip_y", conventions.clip_y, YDirection),
        code("window_y", conventions.window_y, YDirection),
    ]


def from_codes(values: Sequence[int]) -> Conventions:
    handedness, depth_range, reversed_depth, clip_y, window_y = values
    return Conventions(
        handedness=get_args(Handedness)[handedness],
        depth_range=get_args(DepthRange)[depth_range],
        reversed_depth=bool(reversed_depth),
        clip_y=get_args(YDirection)[clip_y],
        window_y=get_args(YDirection)[window_y],
    )


@dataclass(frozen=True, kw_only=True)
class Viewport(Pickled):
    """A rectangle of the window, in pixels, and the range of depths that a view is mapped to.

    Pixel centres lie at +0.5. A negative height flips the picture, as in Vulkan.
    """

    x: float = 0.0
    y: float = 0.0
    width: float
    height: float
    min_depth: float = 0.0
    max_depth: float = 1.0

    def __post_init__(self) -> None:
        for field in fields(self):
            object.__setattr__(self, field.name, number(field.name, getattr(self, field.name)))
