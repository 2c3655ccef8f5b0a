"""Baked clouds, point images, hidden points and picking."""

import numpy as np
import pytest

import frusta
from calls import CAMERA, PROJECTOR, SLAB
from frusta import BakedCloud, PointImage, Sight
from scenes import SIZE, assert_same, calibrated, cloud, projector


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
    order = np.lexsort((index, depth))
    pixels, first = np.unique((y.astype(int) * SIZE[0] + x.astype(int))[order], return_index=True)
    for got, values, empty in [
        (image.depth(empty=9), depth, 9),
        (image.index(), index, image.NO_POINT),
    ]:
        wanted = np.full(SIZE[::-1], empty, values.dtype)
        wanted.flat[pixels] = values[order[first]]
        assert_same(got, wanted)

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
