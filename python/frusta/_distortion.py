"""How a real lens bends the picture that a pinhole would give."""

from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

from . import _core
from ._arguments import code, real_array, wrong_shape
from ._pickling import Pickled

Model = Literal[
    "none",
    "opencv",
    "fisheye",
    "thin_prism_fisheye",
    "fisheye624",
    "fov",
    "division",
    "unified",
    "extended_unified",
    "double_sphere",
    "panorama",
    "range_image",
]

_COUNTS = {
    "none": (0,),
    "opencv": (4, 5, 8, 12, 14),
    "fisheye": (4,),
    "thin_prism_fisheye": (8,),
    "fisheye624": (12,),
    "fov": (1,),
    "division": (1,),
    "unified": (5,),
    "extended_unified": (2,),
    "double_sphere": (2,),
    "panorama": (0,),
    "range_image": (0,),
}


def _listed(coefficients: ArrayLike, name: str = "coefficients") -> tuple[float, ...]:
    array = real_array(name, coefficients)
    if array.squeeze().ndim > 1:
        raise wrong_shape(name, "(N,), (N, 1) or (1, N)", array.shape)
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

    @classmethod
    def thin_prism_fisheye(cls, coefficients: ArrayLike) -> "Distortion":
        """COLMAP's fisheye with tangential and prism terms: k1, k2, p1, p2, k3, k4, sx1, sy1."""
        return cls("thin_prism_fisheye", _listed(coefficients))

    @classmethod
    def fisheye624(cls, coefficients: ArrayLike) -> "Distortion":
        """Project Aria's k0 to k5, p0, p1 and s0 to s3. COLMAP: `RAD_TAN_THIN_PRISM_FISHEYE`."""
        return cls("fisheye624", _listed(coefficients))

    @classmethod
    def fov(cls, omega: float) -> "Distortion":
        """Devernay and Faugeras's field-of-view model. `omega` is in radians, and at most 3."""
        return cls("fov", _listed(omega))

    @classmethod
    def division(cls, k: float) -> "Distortion":
        """Fitzgibbon's: a distorted point at the radius r sees along (x, y, 1 + k r^2)."""
        return cls("division", _listed(k))

    @classmethod
    def unified(cls, xi: float, coefficients: ArrayLike = (0, 0, 0, 0)) -> "Distortion":
        """Mei's, with k1, k2, p1 and p2, as in `cv2.omnidir`, KITTI-360 and Kalibr's `omni`."""
        return cls("unified", _listed(xi) + _listed(coefficients))

    @classmethod
    def extended_unified(cls, alpha: float, beta: float) -> "Distortion":
        """The EUCM of COLMAP and Kalibr. `alpha` is from 0 to 1, and `beta` above 0."""
        return cls("extended_unified", _listed(alpha) + _listed(beta))

    @classmethod
    def double_sphere(cls, xi: float, alpha: float) -> "Distortion":
        """Kalibr's and Basalt's `ds`. `xi` is above -1, and `alpha` from 0 to 1."""
        return cls("double_sphere", _listed(xi) + _listed(alpha))


def colmap_parameters(model: str, params: ArrayLike) -> tuple[float, ...]:
    """`params`, if they are as many as COLMAP's model of that name has."""
    if not isinstance(model, str):
        raise TypeError(f"model must be the name of a COLMAP model, not {type(model).__name__}")
    wanted = _core.colmap_parameter_count(model) if model.isascii() and model.isidentifier() else 0
    if wanted == 0:
        raise ValueError(f"COLMAP has no camera model named {model!r}")
    values = _listed(params, "params")
    if len(values) != wanted:
        raise ValueError(f"COLMAP's {model} has {wanted} parameters, not {len(values)}")
    return values
