"""The code of docs/vision.md."""

# ruff: noqa: I001

from types import SimpleNamespace
from typing import Any

# [opencv]
import frusta
import numpy as np
from frusta import CalibratedCamera, Distortion

K = np.array([[458.654, 0, 367.215], [0, 457.296, 248.375], [0, 0, 1]])
lens = Distortion.opencv([-0.28340811, 0.07395907, 0.00019359, 1.76187114e-05])
pose = frusta.pose_from_rodrigues([0, 0, 0], [0, 0, 1])  # rvec, tvec
camera = CalibratedCamera(K, (752, 480), distortion=lens, pose=pose)
# [/opencv]

sweep = np.array([[0, 0, -9, 0.5], [1.8, -1, 1, 0.5]], np.float32)

# [visible]
seen = camera.project_visible(sweep[:, :3])  # seen.x, seen.y, seen.depth, seen.index
world = camera.unproject(seen.x, seen.y, seen.depth)
# [/visible]

assert np.allclose([*seen.x, *seen.y, *seen.index], [690.2414, 69.5458, 1], atol=1e-3)
assert np.allclose(world, sweep[1:, :3], atol=1e-4)


def sees(which: CalibratedCamera, point: list[float], x: float, y: float) -> bool:
    found = which.project([point])
    return bool(found.flags[0] == 0 and np.allclose([*found.x, *found.y], [x, y], 0, 2e-3))


# [colmap]
def colmap_camera(camera_line: str, image_line: str) -> CalibratedCamera:
    """From a line of cameras.txt, and the first of an image's two lines in images.txt."""
    _, model, width, height, *params = camera_line.split()
    qw, qx, qy, qz, *shift = map(float, image_line.split()[1:8])
    pose = frusta.translation(shift) @ frusta.rotation_from_quaternion([qx, qy, qz, qw])
    size = int(width), int(height)
    return CalibratedCamera.from_colmap(model, size, np.array(params, float), pose=pose)
    # [/colmap]


colmap = colmap_camera("1 SIMPLE_RADIAL 640 480 500 320 240 0.1", "7 1 0 0 1 0 0 2 1 a.jpg")
assert sees(colmap, [0, -1, 0], 320 + 500 * 0.5 * 1.025, 240)


# [ros]
def ros_cameras(info: Any, pose: Any) -> tuple[CalibratedCamera, CalibratedCamera]:
    """The raw and the rectified camera of a ROS 2 CameraInfo, cut to its region and binned."""
    model = Distortion.fisheye if info.distortion_model == "equidistant" else Distortion.opencv
    lens = model(info.d) if len(info.d) else None
    size, roi = (info.width, info.height), info.roi
    raw = CalibratedCamera(np.reshape(info.k, (3, 3)), size, distortion=lens, pose=pose)
    turned = np.reshape(info.r, (3, 3)) @ raw.pose[:3]
    rectified = CalibratedCamera(np.reshape(info.p, (3, 4))[:, :3], size, pose=turned)

    bins = np.maximum([info.binning_x, info.binning_y], 1)
    matrix = np.array([[1, 0, -roi.x_offset], [0, 1, -roi.y_offset]]) / bins[:, None]
    delivered = np.array([roi.width or info.width, roi.height or info.height]) // bins
    return raw.warped(matrix, delivered), rectified.warped(matrix, delivered)
    # [/ros]


raw, rectified = ros_cameras(
    SimpleNamespace(
        width=1280,
        height=720,
        distortion_model="plumb_bob",
        d=[0.1, 0, 0, 0, 0],
        k=[900, 0, 640, 0, 900, 360, 0, 0, 1],
        r=frusta.rotation([0, 1, 0], 0.1)[:3, :3].ravel(),
        p=[800, 0, 600, -96, 0, 800, 340, 0, 0, 0, 1, 0],
        binning_x=2,
        binning_y=2,
        roi=SimpleNamespace(x_offset=100, y_offset=40, width=1000, height=600),
    ),
    np.eye(4),
)
assert raw.size == (500, 300)
assert sees(raw, [1, 0, 4], 270 + 450 * 0.25 * 1.00625, 160)
assert sees(rectified, [0, 0, 4], 250 + 400 * np.tan(0.1), 150)


# [kalibr]
def kalibr_camera(cam: dict[str, Any]) -> CalibratedCamera:
    """From an entry of a camchain's YAML, such as `cam0`, for points in the IMU's frame."""
    *shape, fx, fy, cx, cy = cam["intrinsics"]
    terms = cam["distortion_coeffs"]
    match cam["camera_model"], cam["distortion_model"]:
        case "pinhole", "none" | "radtan":
            lens = Distortion.opencv(terms or [0, 0, 0, 0])
        case "pinhole", "equidistant":
            lens = Distortion.fisheye(terms)
        case "pinhole", "fov":
            lens = Distortion.fov(*terms)
        case "omni", "none" | "radtan":
            lens = Distortion.unified(shape[0], terms or [0, 0, 0, 0])
        case "ds", "none":
            lens = Distortion.double_sphere(*shape)
        case "eucm", "none":
            lens = Distortion.extended_unified(*shape)
        case other:
            raise ValueError(f"no lens for {other}")
    K = [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]
    return CalibratedCamera(K, cam["resolution"], distortion=lens, pose=cam.get("T_cam_imu"))
    # [/kalibr]


# The point (3, 0, 4) is 5 away. Each row ends with where its model puts it, in focal lengths.
for model, shape, distortion, terms, expected in [
    ("pinhole", [], "radtan", [0.1, 0, 0, 0], 0.75 * (1 + 0.1 * 0.75**2)),
    ("pinhole", [], "equidistant", [0, 0, 0, 0], np.arctan(0.75)),
    ("pinhole", [], "fov", [0.9], np.arctan(1.5 * np.tan(0.45)) / 0.9),
    ("omni", [0.8], "none", [], 3 / (4 + 0.8 * 5)),
    ("ds", [-0.2, 0.6], "none", [], 3 / (0.6 * np.hypot(3, 3) + 0.4 * 3)),
    ("eucm", [0.6, 1.1], "none", [], 3 / (0.6 * np.sqrt(1.1 * 9 + 16) + 0.4 * 4)),
]:
    entry = {
        "camera_model": model,
        "intrinsics": [*shape, 200, 200, 256, 250],
        "distortion_model": distortion,
        "distortion_coeffs": terms,
        "resolution": [512, 512],
        "T_cam_imu": frusta.translation([1, 0, 0]).tolist(),
    }
    assert sees(kalibr_camera(entry), [2, 0, 4], 256 + 200 * expected, 250), model


# [kitti]
def kitti_camera(text: str, size: tuple[int, int]) -> CalibratedCamera:
    """Camera 2 of a frame's calib file, for the LiDAR's points."""
    values = dict(line.split(":", 1) for line in text.splitlines() if line.strip())
    product = np.eye(4)
    for name in "P2", "R0_rect", "Tr_velo_to_cam":
        rows, padded = np.array(values[name].split(), float).reshape(3, -1), np.eye(4)
        padded[:3, : rows.shape[1]] = rows
        product = product @ padded
    return CalibratedCamera.from_projection(product, size)
    # [/kitti]


CALIB = """P2: 721.5377 0 609.5593 44.85728 0 721.5377 172.854 0.2163791 0 0 1 0.002745884
R0_rect: 1 0 0 0 1 0 0 0 1
Tr_velo_to_cam: 0 -1 0 0 0 0 -1 0 1 0 0 0

"""
assert sees(kitti_camera(CALIB, (1242, 375)), [10, -2, -1], 758.1444, 244.9621)

# [warped]
flipped = camera.warped([[-1, 0, 751], [0, 1, 0]], (752, 480))  # As image[:, ::-1]
# [/warped]

assert sees(flipped, [1.8, -1, 1], 751 - 690.2414, 69.5458)

# [shutter]
shutter = frusta.RollingShutter(
    velocity=(20, 0, 0), angular_velocity=(0, 0.1, 0), readout_time=0.03
)
moving = camera.with_rolling_shutter(shutter)
# [/shutter]

assert moving.project([[0, 1, 2]]).x[0] < camera.project([[0, 1, 2]]).x[0] - 20

millimetres = np.full((480, 752), 3140, np.uint16)
colour_camera = camera.resized((376, 240))

# [depth]
points = camera.unproject_depth(millimetres, scale=0.001)  # (480, 752, 3), NaN at holes
registered = camera.register_depth(millimetres, colour_camera, scale=0.001)
# [/depth]

assert np.allclose(points[..., 2], 2.14)
assert np.allclose(registered, 3.14)

# [maps]
straight = CalibratedCamera(K, camera.size, pose=camera.pose)
map_x, map_y = camera.remap_maps(straight)
# [/maps]

assert map_x[0, 0] > 50
