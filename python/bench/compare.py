"""Times the installed package against NumPy, on a LiDAR sweep and one thread.

The usual lines multiply homogeneous points by a float64 matrix, and apply a mask. The careful ones
stay in float32, work on whole columns, and gather by index. The contenders take turns, and each
figure is a median.
"""

import argparse
import json
import os
import statistics
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy reads it on import.

import numpy as np
from numpy.typing import NDArray

import frusta

Array = NDArray[Any]
Size = tuple[int, int]
Seen = tuple[Array, Array, Array, Array]
Contenders = list[Callable[[], Any]]

# The camera of the C++ comparison, and that of KITTI: the image's size, and the focal length.
CAMERAS = [((1920, 1080), 935.3), ((1242, 375), 721.5)]
SMALL_CALL = "project_visible, 8 points"


def make_sweep() -> Array:
    """120,000 points of x, y, z and reflectance, in 64 rings, as in the C++ comparison."""
    angles = np.meshgrid(np.linspace(0, 360, 1875), np.linspace(-2, 22, 64))
    around, down = np.radians(angles).reshape(2, -1)
    distance = np.random.default_rng(1).uniform(5, 60, len(down))
    columns = [distance * np.sin(around), distance * np.tan(down), distance * np.cos(around)]
    return np.column_stack([*columns, np.ones(len(down))]).astype(np.float32)


def in_picture(x: Array, y: Array, z: Array, size: Size) -> Array:
    return (z > 0) & (x >= -0.5) & (x < size[0] - 0.5) & (y >= -0.5) & (y < size[1] - 0.5)


def usual_visible(P: Array, size: Size, points: Array) -> Seen:
    projected = np.hstack([points, np.ones((len(points), 1))]) @ P.T
    uv, z = projected[:, :2] / projected[:, 2:], projected[:, 2]
    inside = in_picture(uv[:, 0], uv[:, 1], z, size)
    uv = uv[inside]
    return uv[:, 0], uv[:, 1], z[inside], np.flatnonzero(inside)


def careful_visible(P: Array, size: Size, points: Array) -> Seen:
    narrow = P.astype(np.float32)
    x, y, z = narrow[:, :3] @ points.T + narrow[:, 3:]
    x, y = x / z, y / z
    index = np.flatnonzero(in_picture(x, y, z, size))
    return x[index], y[index], z[index], index


def depth_image(visible: Callable[[], Seen], size: Size) -> Array:
    x, y, z, _ = visible()
    far_first = np.argsort(-z)
    image = np.zeros(size[::-1], np.float32)
    image[np.rint(y).astype(int)[far_first], np.rint(x).astype(int)[far_first]] = z[far_first]
    return image


def same_answer(ours: Any, theirs: Any) -> bool:
    if isinstance(theirs, tuple):
        return np.array_equal(ours[3], theirs[3]) and np.allclose(ours, theirs, atol=0.002)
    # Rounding puts a few points on the other side of a pixel's edge.
    return bool(np.count_nonzero(abs(ours - theirs) > 1e-3) <= np.count_nonzero(theirs) / 500)


def contests() -> dict[str, Contenders]:
    """For each job: frusta, the usual lines and the careful lines."""
    points = make_sweep()[:, :3]
    pose = frusta.pose_from_rodrigues((0.01, 0.02, 0), (0.06, -0.08, -0.27))
    made: dict[str, Contenders] = {}
    for size, focal in CAMERAS:
        K = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])
        camera = frusta.CalibratedCamera(K, size, pose=pose)
        peers = [partial(lines, K @ pose[:3], size) for lines in (usual_visible, careful_visible)]
        projections: list[Callable[[Array], Any]] = [camera.project_visible, *peers]
        name = f"{size[0]} by {size[1]}"
        made[f"project_visible, {name}"] = [partial(call, points) for call in projections]
        made[f"depth_image, {name}"] = [
            partial(camera.depth_image, points),
            *(partial(depth_image, partial(peer, points), size) for peer in peers),
        ]
    made[SMALL_CALL] = [partial(call, points[:8]) for call in projections]
    return made


def microseconds(calls: Contenders) -> list[float]:
    rounds = [[timeit.timeit(call, number=5) / 5 for call in calls] for _ in range(21)]
    return [1e6 * statistics.median(times) for times in zip(*rounds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare answers, and time nothing")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the row there")
    arguments = parser.parse_args()

    jobs = contests()
    for name, (ours, *peers) in jobs.items():
        if not all(same_answer(ours(), peer()) for peer in peers):
            raise SystemExit(f"{name}: frusta and NumPy disagree")
    if arguments.check:
        return

    print(f"frusta {frusta.__version__} on {frusta.backend()}, NumPy {np.__version__}")
    print(f"{'':32}{'frusta':>12}{'usual':>9}{'careful':>9}")
    times = {name: microseconds(calls) for name, calls in jobs.items()}
    for name, (time, usual, careful) in times.items():
        print(f"{name:32}{time:9.1f} us{usual / time:8.1f}x{careful / time:8.1f}x")
    if arguments.json:
        row = {"small_call_us": times.pop(SMALL_CALL)[0]}
        row["ratio"] = min(usual / time for time, usual, _ in times.values())
        arguments.json.write_text(json.dumps({"python": row}) + "\n")


if __name__ == "__main__":
    main()
