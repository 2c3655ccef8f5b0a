"""How a real lens bends the picture that a pinhole would give."""

from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

from ._arguments import code, real_array, wrong_shape
from ._pickling import Pickled

Model = Literal["none", "opencv", "fisheye"]

_COUNTS = {"none": (0,), "opencv": (4, 5, 8, 12, 14), "fisheye": (4,)}


def _listed(coefficients: ArrayLike) -> tuple[float, ...]:
    array = real_array("coefficients", coefficients)
    if array.squeeze().ndim > 1:
        raise wrong_shape("coefficients", "(N,), (N, 1) or (1, N)", array.shape)
    return tuple(map(float, array.flat))


@dataclass(frozen=True)
class Distortion(Pickled):
    """A lens model and its coefficients. `Distortion()` is that of a perfect pinhole."""

    model: Model = "none"
    coefficients: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        code("model", self.model, Model)
        object.__setattr__(self, "coefficients", _listed(self.coefficients))
        if len(self.coefficients) not in _COUNTS[self.model]:
            counts = " or ".join(map(str, _COUNTS[self.model]))
            given = len(self.coefficients)
            raise ValueError(f"the model {self.model!r} has {counts} coefficients, not {given}")

    @classmethod
    def opencv(cls, coefficients: ArrayLike) -> "Distortion":
        """The 4, 5, 8, 12 or 14 coefficients of `cv2.calibrateCamera`: k1, k2, p1, p2, k3, ...

        ROS calls this model `plumb_bob` or `rational_polynomial`.
        """
        return cls("opencv", _listed(coefficients))

    @classmethod
    def fisheye(cls, coefficients: ArrayLike) -> "Distortion":
        """k1 to k4 of `cv2.fisheye`, which ROS and Kalibr call `equidistant`."""
        return cls("fisheye", _listed(coefficients))
