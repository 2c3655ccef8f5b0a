"""A camera that moves while its rows are exposed, one after another."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from ._arguments import number, vector
from ._pickling import Pickled


@dataclass(frozen=True, init=False)
class RollingShutter(Pickled):
    """How a camera moves during an exposure. Times count from the instant of its pose.

    Both velocities are in the camera's own frame at that instant. `camera.pose[:3, :3] @ v` takes a
    velocity there from the world.

    Attributes:
        `velocity`: In the units of the pose, for each unit of time. It goes in a straight line.
        `angular_velocity`: The axis times radians for each unit of time, as a gyro gives.
        `readout_time`: From the image's top edge to its bottom edge. It may be negative.
        `readout_time_across`: The same from the left edge to the right, for a sensor on its side or
            a spinning LiDAR.
        `center_time`: When the middle of the image is exposed. For a pose at the top row, it is
            `readout_time / 2`.
    """

    velocity: tuple[float, ...]
    angular_velocity: tuple[float, ...]
    readout_time: float
    readout_time_across: float
    center_time: float

    def __init__(
        self,
        velocity: ArrayLike = (0, 0, 0),
        angular_velocity: ArrayLike = (0, 0, 0),
        readout_time: float = 0.0,
        readout_time_across: float = 0.0,
        center_time: float = 0.0,
    ) -> None:
        vars(self).update(
            velocity=tuple(vector("velocity", velocity)),
            angular_velocity=tuple(vector("angular_velocity", angular_velocity)),
            readout_time=number("readout_time", readout_time),
            readout_time_across=number("readout_time_across", readout_time_across),
            center_time=number("center_time", center_time),
        )


def numbers_of(shutter: RollingShutter) -> list[float]:
    """Those of the C++ RollingShutter, in its order."""
    times = shutter.readout_time, shutter.readout_time_across, shutter.center_time
    return [*shutter.velocity, *shutter.angular_velocity, *times]
