"""Baked clouds, point images, hidden points and picking."""

import pickle

import numpy as np
import pytest

import frusta
from calls import CAMERA, PROJECTOR, SLAB
from frusta import BakedCloud, PointImage, Sight
from scenes import SIZE, assert_same, calibrated, cloud, homogeneous, projector


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_baked_cloud_gives_the_same_points_and_outlives_its_source(dtype):
    points = cloud(20_000, dtype=dtype)
    wanted, within = PROJECTOR.project_visible(points, margin=5), SLAB.select(points)
    baked = BakedCloud(points, threads=2)
    points[:] = 0
    seen = PROJECTOR.project_visible(baked, margin=5)
    assert_same([array[np.argsort(seen.index)] for array in seen], wanted)
    assert (len(baked), PROJECTOR.count_visible(baked, margin=5)) == (20_000, len(wanted.x))
    assert_same(np.sort(SLAB.select(baked)), within)


def test_each_pixel_has_the_nearest_point():
    points, image = cloud(200_000), PointImage(SIZE)
    image.draw(PROJECTOR, points[:1000])
    image.draw(PROJECTOR, BakedCloud(points[1000:]), first_index=1000)

    x, y, depth, index = PROJECTOR.project_visible(points)
    away = homogeneous(points[index]) @ PROJECTOR.matrix[3]
    order = np.lexsort((index, away))
    pixels, first = np.unique((y.astype(int) * SIZE[0] + x.astype(int))[order], return_index=True)
    for got, values, empty in [
        (image.depth(empty=9), depth, 9),
        (image.index(), index, image.NO_POINT),
    ]:
        wanted = np.full(SIZE[::-1], empty, values.dtype)
        wanted.flat[pixels] = values[order[first]]
        np.testing.assert_allclose(got, wanted, rtol=0, atol=1e-6)

    with pytest.raises(ValueError, match="clear it first"):
        image.draw(projector(PROJECTOR.conventions.reversed()), points)
    image.clear()
    assert not image.depth().any()


def lit(camera, points, **options):
    image = PointImage(camera.size)
    image.draw(camera, points, **options)
    return np.count_nonzero(image.depth())


def test_sizes_and_detail():
    camera = frusta.CalibratedCamera([[100, 0, 50], [0, 100, 50], [0, 0, 1]], (101, 101))
    assert lit(camera, [(0, 0, 2)], point_size=3) == 9
    assert lit(camera, [(0, 0, 2)], size_in_world=0.14) == 49
    assert lit(camera, [(0, 0, 2)], size_in_world=0.14, max_point_size=5) == 25
    dense = BakedCloud(cloud(100_000) / 10 + (0, 0, 5))
    assert 0 < lit(camera, dense, points_per_pixel=0.1) < lit(camera, dense)


def test_hidden_points():
    camera, image = calibrated(distortion=None, pose=None), PointImage(SIZE)
    points = [(0, 0, 2), (0, 0, 2.5), (0, 0, 8), (0.035, 0, 8), (0, 0, -1)]
    image.draw(camera, points)
    seen, hidden, out = Sight.SEEN, Sight.HIDDEN, Sight.OUT_OF_VIEW
    for options, wanted in [
        ({}, [seen, hidden, hidden, seen, out]),
        ({"tolerance": 1}, [seen, seen, hidden, seen, out]),
        ({"relative_tolerance": 0.9}, [seen, seen, seen, seen, out]),
        ({"radius": 3}, [seen, hidden, hidden, hidden, out]),
    ]:
        assert image.find_hidden(camera, points, **options).tolist() == wanted
        assert image.find_hidden(camera, BakedCloud(points), **options).tolist() == wanted


def test_a_wall_hides_what_is_behind_it_and_not_itself():
    camera = frusta.CalibratedCamera([[500, 0, 49.5], [0, 500, 49.5], [0, 0, 1]], (100, 100))
    rays = np.random.default_rng(1).uniform((-0.09, -0.09, 1), (0.09, 0.09, 1), (150_000, 3))
    for slope in (0.1, 8):
        wall, image = rays * 5 / (1 - slope * rays[:, :1]), PointImage(camera.size)
        image.draw(camera, wall)
        assert (image.find_hidden(camera, wall) == Sight.SEEN).all()
        assert (image.find_hidden(camera, wall * 1.5) == Sight.HIDDEN).all()


def test_the_nearer_point_wins_where_window_depths_tie():
    conventions = frusta.Conventions.direct3d()
    lens = frusta.perspective(np.pi / 2, 1, 0.1, 10_000, conventions=conventions)
    camera, image = frusta.Projector(lens, (100, 100), conventions), PointImage((100, 100))
    points = np.outer([2001, 2000, 1000.05, 1000], [0.11, 0.11, 1])
    points[2:, 0] *= -1
    image.draw(camera, points)
    assert set(image.index().flat) == {1, 3, image.NO_POINT}
    sights = image.find_hidden(camera, points, tolerance=0.5)
    assert sights.tolist() == [Sight.HIDDEN, Sight.SEEN, Sight.SEEN, Sight.SEEN]
    assert camera.pick(points, 50, 50, radius=20, prefer="nearest_camera").index == 3


def test_a_fisheye_past_180_degrees_keeps_the_nearer_point():
    fisheye = frusta.Distortion.fisheye([0, 0, 0, 0])
    camera = frusta.CalibratedCamera(
        [[250, 0, 449.5], [0, 250, 449.5], [0, 0, 1]], (900, 900), distortion=fisheye
    )
    rear, side = np.radians([100, 89])
    points = np.outer([50, 2], [np.sin(rear), 0.001, np.cos(rear)])
    depth = camera.depth_image(points)
    assert depth[depth != 0] == pytest.approx([2])
    assert camera.pick(points, 0, 0, radius=np.inf, prefer="nearest_camera").index == 1
    assert lit(camera, [(10 * np.sin(side), 0.01, 10 * np.cos(side))], size_in_world=0.08) == 4


@pytest.mark.parametrize(("side", "border", "holds"), [(180, -60, "distance"), (60, 60, "z")])
def test_a_fisheye_and_its_depth_image_are_cropped_or_padded_together(side, border, holds):
    lens = [[50, 0, side / 2], [0, 50, side / 2], [0, 0, 1]]
    fisheye = frusta.Distortion.fisheye([0, 0, 0, 0])
    camera = frusta.CalibratedCamera(lens, (side, side), distortion=fisheye)
    point = camera.unproject([side / 2 + 25], [side / 2], [2.0])
    depth = np.pad(camera.depth_image(point), 60)[60 - border :, 60 - border :]
    size = (side + 2 * border,) * 2
    depth = depth[: size[1], : size[0]]
    part = camera.cropped(-border, -border, size)
    # A new camera with the same lens must not lend its rays.
    frusta.CalibratedCamera(part.K, size, distortion=fisheye).unproject_depth(depth)
    for each in part, pickle.loads(pickle.dumps(part)), part.resized(size).with_pose(np.eye(4)):
        assert each.image_depth == holds
        assert each.unproject_depth(depth)[depth != 0] == pytest.approx(point, abs=1e-5)
        assert each.depth_image(point) == pytest.approx(depth, abs=1e-5)


def test_any_camera_can_draw_distances_and_measure_z():
    camera = frusta.CalibratedCamera(np.eye(3), (2, 1), image_depth="distance")
    assert camera.depth_image([(3, 0, 4)]).tolist() == [[0, 5]]
    assert camera.project([(3, 0, 4)]).depth == [4]


@pytest.mark.parametrize("camera", [CAMERA, PROJECTOR])
def test_selecting_and_picking(camera):
    points = cloud(20_000)
    seen = camera.project_visible(points)
    within = (seen.x >= 100) & (seen.x <= 300) & (seen.y >= 50) & (seen.y <= 400)
    assert_same(camera.select(points, (100, 50, 300, 400)), seen.index[within])

    away = np.hypot(seen.x - 300, seen.y - 200)
    assert camera.pick(points, 300, 200, radius=50) == tuple(a[away.argmin()] for a in seen)
    nearest = np.where(away <= 50, seen.depth, np.inf).argmin()
    picked = camera.pick(BakedCloud(points), 300, 200, radius=50, prefer="nearest_camera")
    assert picked.index == seen.index[nearest]
    assert camera.pick(points, -500, -500) is None


@pytest.mark.parametrize("camera", [CAMERA, PROJECTOR])
def test_selecting_with_a_lasso(camera):
    points = cloud(20_000)
    seen = camera.project_visible(points)
    x, y = seen.x.astype(float), seen.y.astype(float)
    triangle = [(100, 50), (400, 50), (100, 350)]
    within = seen.index[(x >= 100) & (y >= 50) & (x + y <= 450)]
    assert len(within) > 10
    assert_same(camera.select(points, triangle), within)
    assert_same(np.sort(camera.select(BakedCloud(points), triangle * 2, rule="nonzero")), within)
    assert len(camera.select(points, triangle * 2)) == len(camera.select(points, [])) == 0
