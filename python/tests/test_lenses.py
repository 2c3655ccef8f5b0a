"""COLMAP's models, the other wide lenses, and spherical cameras."""

import pickle

import numpy as np
import pytest

import frusta
from frusta import CalibratedCamera, Distortion

K = [[300, 0, 320], [0, 310, 240], [0, 0, 1]]
SIZE = (640, 480)
POSE = [[1, 0, 0, 0.2], [0, 1, 0, 0], [0, 0, 1, 1]]
POINTS = np.random.default_rng(1).normal(size=(500, 3)) * 3

CAMERAS = [
    *(
        CalibratedCamera(K, SIZE, distortion=distortion, pose=POSE)
        for distortion in [
            Distortion.thin_prism_fisheye([0.01, 0, 0.001, 0.002, 0, 0, 0.003, 0]),
            Distortion.fisheye624([0.01, 0, 0, 0, 0, 0, 0.001, 0.002, 0.003, 0, 0, 0]),
            Distortion.fov(0.9),
            Distortion.division(-0.4),
            Distortion.unified(1.2, [-0.1, 0.02, 0.001, 0]),
            Distortion.extended_unified(0.6, 1.1),
            Distortion.double_sphere(-0.2, 0.55),
        ]
    ),
    CalibratedCamera.from_colmap("EQUIRECTANGULAR", (64, 32), [64, 32], pose=POSE),
    CalibratedCamera.panorama((64, 32), azimuth=(0, 4), pixel_center="half", far=7),
    CalibratedCamera.range_image((64, 16), elevation=(-0.5, 0.1), pose=POSE),
]


@pytest.mark.parametrize("camera", CAMERAS, ids=lambda camera: camera.distortion.model)
def test_points_come_back_and_pickles_keep_the_camera(camera):
    seen = camera.project_visible(POINTS)
    assert len(seen.index) > 50
    back = camera.unproject(seen.x, seen.y, seen.depth)
    ahead = np.abs(seen.depth) > 0.1
    np.testing.assert_allclose(back[ahead], POINTS[seen.index][ahead], atol=2e-3)

    copy = pickle.loads(pickle.dumps(camera))
    assert (copy.distortion, copy.image_depth) == (camera.distortion, camera.image_depth)
    np.testing.assert_array_equal(copy.depth_image(POINTS), camera.depth_image(POINTS))


def test_a_depth_image_holds_the_measure_that_the_camera_names():
    camera = CalibratedCamera(K, SIZE, distortion=Distortion.unified(2), image_depth="z")
    assert camera.depth_image([[3, 0, 4]]).max() == pytest.approx(4, abs=0.05)


def test_from_colmap_has_colmaps_pixels():
    camera = CalibratedCamera.from_colmap("EUCM", SIZE, [300, 310, 320, 240, 0.6, 1.1], pose=POSE)
    divisor = 0.6 * np.sqrt(1.1 * 5 + 4) + 0.4 * 2
    screen = camera.project([[0.8, 2, 1]])
    assert screen.x[0] == pytest.approx(320 + 300 / divisor, abs=0.002)
    assert screen.y[0] == pytest.approx(240 + 620 / divisor, abs=0.002)
    assert camera.distortion == Distortion.extended_unified(0.6, 1.1)

    corner = CalibratedCamera.from_colmap("SIMPLE_PINHOLE", (4, 4), [1, 0, 0])
    assert list(corner.project_visible([[-0.1, 1, 1], [3.9, 1, 1]]).index) == [1]


def test_from_colmap_names_what_is_wrong():
    with pytest.raises(ValueError, match="THIN_PRISM_FISHEYE has 12 parameters, not 4"):
        CalibratedCamera.from_colmap("THIN_PRISM_FISHEYE", SIZE, [1, 1, 0, 0])
    with pytest.raises(ValueError, match="no camera model named 'BARREL'"):
        CalibratedCamera.from_colmap("BARREL", SIZE, [1, 1, 0, 0])
    with pytest.raises(TypeError, match="name of a COLMAP model"):
        CalibratedCamera.from_colmap(1, SIZE, [1, 1, 0, 0])


def test_a_range_image_is_in_the_lidars_frame():
    lidar = frusta.CalibratedCamera.range_image((360, 40), elevation=np.radians([-30, 10]))
    screen = lidar.project([[5, 0, 0], [0, 5, 0], [0, -4, -4 * np.tan(np.radians(20))]])
    np.testing.assert_allclose(screen.x, [179.5, 89.5, 269.5], atol=0.002)
    np.testing.assert_allclose(screen.y, [9.5, 9.5, 29.5], atol=0.002)
    np.testing.assert_allclose(screen.depth[:2], 5)
    with pytest.raises(ValueError, match="degrees"):
        CalibratedCamera.range_image((360, 40), elevation=(-30, 10))
