"""Cameras that move during their exposure, follow warps of their images, or are linear."""

import pickle

import cv2
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import frusta
from frusta import CalibratedCamera, Distortion, RollingShutter
from scenes import EUROC, RVEC, SIZE, TVEC, K

POSE = frusta.pose_from_rodrigues(RVEC, TVEC)
LINEAR = CalibratedCamera(K, SIZE, pose=POSE)
BENT = CalibratedCamera(K, SIZE, distortion=Distortion.opencv(EUROC), pose=POSE)
DRIVING = RollingShutter((12, -1, 16), (0.2, -0.7, 0.3), 0.033)
WIDTH, HEIGHT = SIZE
WARPS = [
    (np.array([[-1, 0, WIDTH - 1], [0, 1, 0.0]]), SIZE),
    (np.array([[0, -1, HEIGHT - 1], [1, 0, 0], [0, 0, 1.0]]), (HEIGHT, WIDTH)),
    (cv2.getRotationMatrix2D((300, 200), 25, 0.8), (600, 500)),
]
LOW, HIGH = [0, 0, 3], [WIDTH - 1, HEIGHT - 1, 20]
POINTS = BENT.unproject(*np.random.default_rng(24).uniform(LOW, HIGH, (300, 3)).T)


def test_each_point_is_where_opencv_puts_it_at_the_time_of_its_row():
    camera = BENT.with_rolling_shutter(DRIVING)
    seen = camera.project_visible(POINTS)
    assert len(seen.index) > 250
    assert np.abs(seen.x - BENT.project(POINTS).x[seen.index]).max() > 20
    for x, y, point in zip(seen.x, seen.y, POINTS[seen.index], strict=True):
        time = ((float(y) + 0.5) / HEIGHT - 0.5) * DRIVING.readout_time
        back = cv2.Rodrigues(-time * np.array(DRIVING.angular_velocity))[0]
        then = back @ (POSE[:3] @ [*point, 1] - time * np.array(DRIVING.velocity))
        pixel = cv2.projectPoints(then, np.zeros(3), np.zeros(3), K, np.array(EUROC))[0]
        assert_allclose(pixel.ravel(), (x, y), atol=0.002)
        assert_allclose(camera.pose_at(x, y)[:3] @ [*point, 1], then, atol=1e-9)


def test_kept_rays_serve_each_motion_and_no_other_turn():
    centred = CalibratedCamera([[50, 0, 19.5], [0, 50, 14.5], [0, 0, 1]], (40, 30))
    flipped = centred.warped([[-1, 0, 39], [0, 1, 0]], (40, 30))
    rows, columns = np.indices((30, 40))
    for camera in centred, centred.with_rolling_shutter(DRIVING), flipped, centred:
        again = camera.project(camera.unproject_depth(np.full((30, 40), 5, np.float32)))
        assert_allclose(again.x, columns, atol=0.002)
        assert_allclose(again.y, rows, atol=0.002)


@pytest.mark.parametrize(("matrix", "size"), WARPS)
@pytest.mark.parametrize("shutter", [None, DRIVING])
def test_a_warped_camera_finds_its_points_in_the_warped_image(matrix, size, shutter):
    camera = BENT.with_rolling_shutter(shutter)
    ramps = np.dstack(np.indices((HEIGHT, WIDTH), np.float32)[::-1]) + 1
    image = cv2.warpAffine(ramps, matrix[:2], size, flags=cv2.INTER_NEAREST)
    warped = camera.warped(matrix, size)
    seen = warped.project_visible(POINTS)
    found = image[np.rint(seen.y).astype(int), np.rint(seen.x).astype(int)] - 1
    before = camera.project(POINTS[seen.index])
    inside = (before.flags == 0) & (found[:, 0] >= 0)
    assert inside.sum() > 200
    assert_allclose(found[inside], np.c_[before.x, before.y][inside], atol=1.4)
    assert_allclose(warped.K[:2], matrix[:2] @ K, atol=1e-9)

    for copy in pickle.loads(pickle.dumps(warped)), eval(repr(warped), vars(frusta)):
        assert copy.rolling_shutter == warped.rolling_shutter
        assert_array_equal(copy.project_visible(POINTS).x, seen.x)


def test_a_linear_camera_has_a_projector():
    camera = LINEAR.warped(*WARPS[2])
    own = camera.project_visible(POINTS)
    other = camera.projector(frusta.Conventions.vulkan(), near=0.1).project_visible(POINTS)
    assert_array_equal(other.index, own.index)
    assert_allclose([other.x - 0.5, other.y - 0.5], [own.x, own.y], atol=0.002)
    for unfit in BENT, LINEAR.with_rolling_shutter(DRIVING):
        with pytest.raises(ValueError, match="no matrix describes"):
            unfit.projector(near=0.1)


def test_matrices_may_be_padded():
    padded = np.eye(4)
    padded[:3, :3] = K
    expected = LINEAR.project(POINTS).x
    for each in padded, padded[:3]:
        assert_array_equal(CalibratedCamera(each, SIZE, pose=POSE).project(POINTS).x, expected)
    whole = padded @ POSE
    split = CalibratedCamera.from_projection(whole, SIZE)
    assert_allclose(split.project(POINTS).x, expected, atol=0.002)

    padded[0, 3] = 44.9  # The baseline of a stereo pair.
    with pytest.raises(ValueError, match="from_projection"):
        CalibratedCamera(padded, SIZE)
    for other in whole.T, LINEAR.projector(near=1).matrix:
        with pytest.raises(ValueError, match="last row"):
            CalibratedCamera.from_projection(other, SIZE)


def test_an_image_holds_one_measure():
    image = frusta.PointImage(SIZE)
    image.draw(LINEAR, POINTS)
    with pytest.raises(ValueError, match="another kind"):
        image.draw(CalibratedCamera(K, SIZE, depth="distance"), POINTS)


def test_a_spinning_lidar_sees_each_point_from_where_it_then_is():
    shutter = RollingShutter((20, 0, 0), (0, 0, 0.3), readout_time_across=0.1)
    lidar = CalibratedCamera.range_image((360, 16), elevation=(-0.4, 0.1), rolling_shutter=shutter)
    rows, columns = np.indices((16, 360))
    points = lidar.unproject_depth(np.full((16, 360), 10, np.float32))
    again = lidar.project(points[:, 10:-10])  # Those at the seam may be seen twice.
    assert_allclose([again.x, again.y], [columns[:, 10:-10], rows[:, 10:-10]], atol=0.002)
    assert lidar.count_visible(points[:, 10:-10]) == again.x.size


def test_baking_changes_no_selection_and_no_image_of_a_moving_camera():
    camera = BENT.with_rolling_shutter(RollingShutter((90, 0, 0), (0, 3, 0), 0.033))
    camera = camera.resized((188, 120))
    rng = np.random.default_rng(5)
    layers = [rng.uniform([0, 0, z], [187, 119, z], (60_000, 3)) for z in (3, 3.2)]
    points = camera.unproject(*np.concatenate(layers).T)
    baked = frusta.BakedCloud(points)
    lasso = [(20, 2), (150, 8), (90, 30)]
    plain = camera.select(points, lasso)
    assert len(plain) > 1000
    assert_array_equal(np.sort(camera.select(baked, lasso)), np.sort(plain))
    drawn = camera.depth_image(points, point_size=3)
    assert_array_equal(camera.depth_image(baked, point_size=3), drawn)


@pytest.mark.parametrize("speed", [-15, 15])
def test_what_falls_in_the_gap_of_a_sweep_is_not_registered_elsewhere(speed):
    rolled = frusta.rotation((1, 0, 0), 0.6)
    sensor = CalibratedCamera.range_image((64, 32), elevation=(-1.5, 1.5), pose=rolled)
    shutter = RollingShutter((0, speed, 0), readout_time_across=0.1)
    lidar = CalibratedCamera.range_image((192, 48), elevation=(-1, 1), rolling_shutter=shutter)
    band = np.zeros((32, 64), np.float32)
    band[13:19] = 8
    points = lidar.unproject_valid(sensor.register_depth(band, lidar)).points
    assert len(points) > 2000
    assert_allclose(sensor.project(points).y, 15.5, atol=4.5)
