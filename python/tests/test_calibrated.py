"""CalibratedCamera, against OpenCV and published calibrations."""

import pickle

import cv2
import numpy as np
import pytest
from numpy.testing import assert_allclose

import frusta
from frusta import CalibratedCamera, Distortion, Flag
from scenes import EUROC, RVEC, SIZE, TVEC, K, assert_same, calibrated, cloud, homogeneous

PIXEL = 0.002
ALL_14 = [
    -0.15,
    0.04,
    8e-4,
    -5e-4,
    -3e-3,
    0.02,
    -4e-3,
    1e-3,
    1e-3,
    -2e-4,
    -8e-4,
    1e-4,
    0.01,
    -0.015,
]
TUM_VI = [0.003482389402, 0.000715034845, -0.002053236141, 0.000202936736]
KITTI_RAW = [-0.3691481, 0.1968681, 0.001353473, 0.0005677587, -0.06770705]
KITTI_P2 = [
    [721.5377, 0, 609.5593, 44.85728],
    [0, 721.5377, 172.854, 0.2163791],
    [0, 0, 1, 0.002745884],
]


def camera_of(fx, fy, cx, cy, size, distortion):
    return CalibratedCamera([[fx, 0, cx], [0, fy, cy], [0, 0, 1]], size, distortion=distortion)


def test_published_cameras():
    euroc = calibrated(pose=None)
    kitti = camera_of(
        959.791, 956.9251, 696.0217, 224.1806, (1392, 512), Distortion.opencv(KITTI_RAW)
    )
    tum = camera_of(
        190.978477, 190.973307, 254.931706, 256.897442, (512, 512), Distortion.fisheye(TUM_VI)
    )
    for camera, point, pixel in [
        (euroc, (1.8, -1, 2), (690.2414, 69.5458)),
        (kitti, (4, 1, 5), (1326.1469, 382.0299)),
        (tum, (2, 1, 1), (451.7543, 355.3061)),
        (tum, (1, 1, -0.1), (473.2885, 475.2483)),
    ]:
        x, y, depth, _ = camera.project_visible([point])
        assert_allclose([*x, *y, *depth], [*pixel, point[2]], rtol=0, atol=PIXEL)
    # OpenCV folds this point back into the picture.
    assert kitti.project([(8, 0, 5)]).flags.tolist() == [Flag.BEHIND]


@pytest.mark.parametrize("factor", [1, -1, 1e-3, -250])
def test_a_projection_matrix_at_any_scale(factor):
    P, front = factor * np.array(KITTI_P2), "right_handed" if factor < 0 else None
    camera = CalibratedCamera.from_projection(P, (1242, 375), front=front, far=20)
    seen = camera.project_visible([(2, 1, 10), (2, 1, 21)])
    assert_allclose([*seen.x, *seen.y], [758.1444, 244.9621], rtol=0, atol=PIXEL)
    assert_allclose(seen.depth, [10.00275], rtol=1e-6)
    assert_allclose(camera.K @ camera.pose[:3], KITTI_P2, atol=1e-9)


def test_a_mirrored_matrix_needs_its_front():
    flipped = [[-500, 0, 319.5, 0], [0, 500, 239.5, 0], [0, 0, 1, 0]]
    with pytest.raises(ValueError, match=r"mirrored.*front"):
        CalibratedCamera.from_projection(flipped, (640, 480))
    made = CalibratedCamera.from_projection(flipped, (640, 480), front="positive_w")
    for camera in (made, pickle.loads(pickle.dumps(made))):
        seen = camera.project_visible([(1, 0, 5), (1, 0, -5)])
        assert (seen.index.tolist(), seen.x.tolist()) == ([0], [219.5])


def test_a_left_handed_pose():
    pose = [(0, 1, 0, 0), (0, 0, -1, 1.5), (1, 0, 0, 0)]
    camera = camera_of(400, 400, 399.5, 299.5, (800, 600), None).with_pose(pose)
    assert_allclose(camera.project([(10, 2, 0.5)])[:2], [[479.5], [339.5]], atol=PIXEL)


@pytest.mark.parametrize("zero", [3.9999, 4, 4.0001])
def test_a_wall_through_a_ringed_lens(zero):
    ringed = Distortion.opencv([0.1 - zero, -0.1 * zero, 0, 0, 0, -4, 0, 0])
    camera = camera_of(800, 800, 639.5, 359.5, (1280, 720), ringed)
    smooth = camera_of(800, 800, 639.5, 359.5, (1280, 720), Distortion.opencv([0.1, 0, 0, 0]))
    assert camera.project([(0.7, 0, 1)]).x == pytest.approx(1226.93, abs=0.05)
    wall = np.ones((720, 1280), np.float32)
    pixels_out = 800 * np.linalg.norm(
        camera.unproject_depth(wall) - smooth.unproject_depth(wall), axis=2
    )
    assert np.mean(pixels_out < 1) > 0.98


def test_a_visible_pixel_can_index_the_image():
    camera = camera_of(500, 500, 319.5, 239.5, (640, 480), None)
    seen = camera.project_visible([(16, 12, 25), (15.9999, 11.9999, 25)])
    assert (np.rint(seen.x).tolist(), np.rint(seen.y).tolist()) == ([639], [479])


@pytest.mark.parametrize("count", [4, 5, 8, 12, 14, "fisheye"])
def test_pixels_are_those_of_opencv(count):
    points = np.random.default_rng(3).uniform((-4, -3, 4), (4, 3, 9), (3000, 3))
    if count == "fisheye":
        distortion = Distortion.fisheye(np.reshape(TUM_VI, (4, 1)))
        wanted, _ = cv2.fisheye.projectPoints(points[None], RVEC, TVEC, K, np.array(TUM_VI))
    else:
        distortion = Distortion.opencv([ALL_14[:count]])
        wanted, _ = cv2.projectPoints(points, RVEC, TVEC, K, np.array(ALL_14[:count]))
    wanted = wanted.reshape(-1, 2)
    inside = np.flatnonzero(((wanted >= -0.5) & (wanted <= np.subtract(SIZE, 0.5))).all(axis=1))
    assert 0 < len(inside) < len(points)

    camera = calibrated(distortion=distortion)
    seen = camera.project_visible(points)
    assert seen.index.tolist() == inside.tolist()
    assert_allclose(np.c_[seen.x, seen.y], wanted[inside], rtol=0, atol=PIXEL)
    assert_allclose(seen.depth, (points @ cv2.Rodrigues(RVEC)[0].T + TVEC)[inside, 2], rtol=1e-5)
    assert np.flatnonzero(camera.project(points).visible).tolist() == inside.tolist()
    assert camera.count_visible(points, margin=20) > camera.count_visible(points) == len(inside)


def test_settings_reach_the_library():
    def camera(**settings):
        return CalibratedCamera([[100, 10, 50], [0, 100, 50], [0, 0, 1]], (100, 100), **settings)

    assert_allclose(camera().project([(0, 3, 10)]).x, [53])
    assert_allclose(camera(depth="distance").project([(3, 4, 12)]).depth, [13])
    limited = camera(near=2, far=4).project([(0, 0, 1), (0, 0, 3), (0, 0, 5)])
    assert limited.flags.tolist() == [Flag.TOO_NEAR, 0, Flag.TOO_FAR]
    edge = [(-0.5025, 0, 1)]
    assert (camera().count_visible(edge), camera(pixel_center="half").count_visible(edge)) == (1, 0)


def test_derived_cameras():
    camera, points = calibrated(), cloud()
    x, y, _, index = camera.project_visible(points)
    half = camera.resized((376, 120)).project(points[index])
    assert_allclose([half.x, half.y], [(x + 0.5) / 2 - 0.5, (y + 0.5) / 4 - 0.5], atol=PIXEL)
    part = camera.cropped(10, 20, (100, 50))
    assert (part.size, part.distortion) == ((100, 50), camera.distortion)
    assert_allclose(part.project(points[index])[:2], [x - 10, y - 20], atol=PIXEL)

    pose = frusta.translation((1, 2, 3))
    assert_same(camera.with_pose(pose[:3]).project(points), calibrated(pose=pose).project(points))
    assert camera.with_pose(pose).position.tolist() == [-1, -2, -3]


def test_doubles_keep_their_precision_far_from_the_origin():
    origin, points = np.array([5e5, 4e6, 100]), cloud(dtype=np.float64)
    far = calibrated(pose=frusta.translation(-origin)).project_visible(points + origin)
    assert_allclose(far, calibrated(pose=None).project_visible(points), atol=PIXEL)


def test_a_depth_image_holds_the_nearest_depths():
    camera = calibrated()
    for points in (cloud(300_000), cloud(500, seed=2)):  # The second must not show the first.
        x, y, depth, _ = camera.project_visible(points)
        wanted = np.full(SIZE[::-1], np.inf, np.float32)
        rows, columns = (np.floor(each.astype(float) + 0.5).astype(int) for each in (y, x))
        np.minimum.at(wanted, (rows, columns), depth)
        wanted[np.isinf(wanted)] = 0
        assert_same(camera.depth_image(points), wanted)
        assert_same(camera.depth_image(frusta.BakedCloud(points)), wanted)
    assert np.count_nonzero(calibrated(pose=None).depth_image([(0, 0, 2)], point_size=3)) == 9


@pytest.mark.parametrize("pixel_center", ["integer", "half"])
@pytest.mark.parametrize("distortion", [None, Distortion.fisheye([0, 0, 0, 0])])
def test_a_depth_image_is_that_of_a_point_image(pixel_center, distortion):
    camera = CalibratedCamera(np.eye(3), (3, 2), distortion=distortion, pixel_center=pixel_center)
    edges = np.arange(-0.5, 3.5, 0.5, dtype=np.float32)
    near_edges = np.r_[np.nextafter(edges, -9), edges, np.nextafter(edges, 9)]
    clouds = [np.float32([(x, y, 1)]) for x in near_edges for y in near_edges]
    for points in [*clouds, [(0, 0, 0), (0, 0, 1)], [(1, 0, 0), (1, 0, 0.01)], cloud(5000)]:
        image = frusta.PointImage(camera.size)
        image.draw(camera, points)
        assert_same(camera.depth_image(points), image.depth())


def undistorted(pixels, **options):
    stop = (cv2.TERM_CRITERIA_COUNT, 200, 0)
    pixels = np.asarray(pixels, np.float64)[:, None]
    undistort = getattr(cv2, "undistortPointsIter", cv2.undistortPoints)  # In OpenCV 4, and in 5.
    found = undistort(pixels, K, np.array(EUROC), R=None, P=options.get("P"), criteria=stop)
    return found.reshape(-1, 2)


def test_the_way_back_is_that_of_opencv():
    camera, points = calibrated(), cloud()
    x, y, depth, index = camera.project_visible(points)
    assert_allclose(camera.unproject(x, y, depth), points[index], atol=1e-4)
    toward = points[index] - camera.position
    assert_allclose(camera.rays(x, y), toward / np.linalg.norm(toward, axis=1)[:, None], atol=1e-5)
    mapped = camera.map_pixels(x, y, calibrated(distortion=None))
    assert_allclose(np.c_[mapped], undistorted(np.c_[x, y], P=K), atol=PIXEL)

    small = calibrated(distortion=None).resized((94, 60))
    wanted = cv2.initUndistortRectifyMap(K, np.array(EUROC), None, small.K, (94, 60), cv2.CV_32FC1)
    assert_allclose(camera.remap_maps(small), wanted, atol=PIXEL)
    out = np.empty((2, 60, 94), np.float32)
    assert_same(camera.remap_maps(small, out=(*out,), threads=2), camera.remap_maps(small))
    assert_allclose(out, wanted, atol=PIXEL)


def test_a_sensors_depths_become_points():
    millimetres = np.random.default_rng(4).integers(0, 5000, SIZE[::-1], np.uint16)
    rows, columns = np.mgrid[0:480:37, 0:752:41].reshape(2, -1)
    millimetres[rows[5], columns[5]] = 0
    z = np.where(millimetres == 0, np.nan, millimetres / 1000)[rows, columns, None]
    local = np.c_[undistorted(np.c_[columns, rows]), np.ones(len(z))] * z
    for camera in (calibrated(), calibrated(pose=None)):  # They share their rays.
        points = camera.unproject_depth(millimetres, scale=0.001)
        assert (points.shape, points.dtype) == ((480, 752, 3), np.float32)
        wanted = (homogeneous(local) @ np.linalg.inv(camera.pose).T)[:, :3]
        assert_allclose(points[rows, columns], wanted, atol=1e-4)
        assert_same(np.isnan(points).any(axis=2), millimetres == 0)


def test_a_depth_image_is_registered_to_another_camera():
    sensor = CalibratedCamera([[100, 0, 39.5], [0, 100, 29.5], [0, 0, 1]], (80, 60))
    colour = CalibratedCamera(
        [[300, 0, 74.5], [0, 300, 49.5], [0, 0, 1]],
        (150, 100),
        pose=frusta.translation((-0.08, 0, 0)),
    )
    millimetres = np.full((60, 80), 4000, np.uint16)
    millimetres[:, 35:45] = 1000
    # The post moves by 24 pixels and the wall by 6, which leaves 18 that the sensor could not see.
    wanted = np.tile(np.repeat([4, 1, 0, 4], [36, 30, 18, 66]), (100, 1))
    assert_allclose(sensor.register_depth(millimetres, colour, scale=0.001), wanted, rtol=1e-5)

    out, moved = np.empty((100, 150), np.float32), frusta.translation((5e5, 4e6, 0))
    sensor, colour = sensor.with_pose(moved), colour.with_pose(colour.pose @ moved)
    assert sensor.register_depth(millimetres / 1000, colour, out=out, threads=2) is out
    assert_allclose(out, wanted, rtol=1e-5)
    assert sensor.register_depth(millimetres, colour, scale=0.001, roughness=4).all()
    with pytest.raises(ValueError, match=r"shape \(60, 80\), not \(80, 60\)"):
        sensor.register_depth(millimetres.T, colour)


def test_each_lens_has_its_own_rays():
    ones = np.ones(SIZE[::-1], np.float32)
    other_focus = CalibratedCamera(K * [[2], [2], [1]], SIZE, distortion=Distortion.opencv(EUROC))
    for camera in (
        calibrated(),
        calibrated(distortion=Distortion.fisheye(TUM_VI)),
        calibrated(depth="distance"),
        calibrated(pixel_center="half"),
        other_focus,
    ):
        centre = 0.5 if "half" in repr(camera) else 0
        wanted = camera.unproject(np.float32(20 + centre), np.float32(10 + centre), np.float32(1))
        assert_same(camera.unproject_depth(ones)[10, 20], wanted[0])


def test_depths_in_any_layout():
    camera = calibrated().resized((47, 30))
    depths = np.random.default_rng(5).integers(0, 5000, (30, 47), np.uint16)
    wanted = camera.unproject_depth(depths, scale=0.001)
    for same in (
        np.pad(depths, 3)[3:-3, 3:-3],
        np.asfortranarray(depths),
        depths[::-1].copy()[::-1],
        depths.astype(">u2"),
        depths.astype(np.float32),
        depths.astype(np.float64),
        depths.tolist(),
    ):
        out = np.empty_like(wanted)
        assert camera.unproject_depth(same, scale=0.001, out=out, threads=2) is out
        assert_same(out, wanted)
    with pytest.raises(ValueError, match=r"shape \(30, 47\), not \(47, 30\)"):
        camera.unproject_depth(depths.T)


def test_depths_that_the_camera_cannot_see_are_holes():
    limited = CalibratedCamera(np.eye(3), (3, 1), near=0.3, far=8)
    points = limited.unproject_depth(np.uint16([[65535, 100, 8000]]), scale=0.001)
    assert_allclose(points[0, :, 2], [np.nan, np.nan, 8])

    wide = camera_of(10, 10, 19.5, 19.5, (40, 40), Distortion.fisheye([0, 0, 0, 0]))
    assert np.isnan(wide.unproject_depth(np.full((40, 40), -1))).all()
    ball = wide.unproject_depth(np.full((40, 40), 2)).reshape(-1, 3)
    assert_allclose(np.linalg.norm(ball, axis=1), 2, rtol=1e-6)
    assert_allclose(wide.depth_image(ball), 2, rtol=1e-6)


def test_metres_at_the_principal_point():
    camera = CalibratedCamera([[100, 0, 1], [0, 100, 0], [0, 0, 1]], (2, 1))
    assert_allclose(camera.unproject_depth([[0, 3.14]]), [[[np.nan] * 3, [0, 0, 3.14]]], rtol=1e-6)
