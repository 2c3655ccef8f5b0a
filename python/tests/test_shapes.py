"""Points and pixels of any shape give results of that shape."""

import numpy as np
import pytest

import frusta
from calls import ALL, CAMERA, MODEL, PROJECTOR, STRAIGHT, arrays_of
from scenes import assert_same, cloud

ONE_EACH = [
    *("camera.project", "projector.project", "find_hidden"),
    *("transform", "transform_to_clip", "transform_directions", "transform_normals"),
]
BY_INDEX = [
    *("camera.project_visible", "projector.project_visible", "baked", "count_visible", "pick"),
    *("camera.select", "volume.select", "sort_by_depth", "bounds_of", "depth_image", "draw"),
    *("sample", "rig.sample", "project_draws"),
]
ARRANGED = {
    "image": lambda p: p.reshape(20, 30, 3),
    "OpenCV": lambda p: p[:, None],
    "batch": lambda p: p.reshape(2, 3, 100, 3),
    "image[..., :3]": lambda p: np.column_stack([p, p]).reshape(20, 30, 6)[..., :3],
    "planes": lambda p: p.T.copy().reshape(3, 20, 30).transpose(1, 2, 0),
    "cropped": lambda p: np.pad(p.reshape(20, 30, 3), ((0, 0), (0, 5), (0, 0)))[:, :30],
    "Fortran": lambda p: np.asfortranarray(p.reshape(20, 30, 3)),
    "lists": lambda p: p.reshape(20, 30, 3).tolist(),
}


@pytest.mark.parametrize("arrangement", ARRANGED)
def test_results_have_the_shape_of_the_points_and_indices_count_rows(arrangement):
    rows = cloud(600, dtype=np.float64)
    points = ARRANGED[arrangement](rows)
    shape = np.shape(points)[:-1]
    for name in ONE_EACH:
        for got, flat in zip(*(arrays_of(ALL[name](p)) for p in (points, rows)), strict=True):
            assert_same(got, flat.reshape(*shape, *flat.shape[1:]))
    for name in BY_INDEX:
        assert_same(ALL[name](points), ALL[name](rows))


@pytest.mark.parametrize("shape", [(), (0, 4), (4, 0), (1, 1)])
def test_one_point_and_none(shape):
    points = np.broadcast_to(np.float32([0, 0, 4]), (*shape, 3))
    screen = CAMERA.project(points)
    assert {array.shape for array in screen} == {shape}
    assert np.all(screen.x == CAMERA.project([(0, 0, 4)]).x.astype(np.float32)[0])
    assert CAMERA.project(points, out=screen).x is screen.x
    assert frusta.transform(MODEL, points).shape == points.shape


def test_a_depth_images_points_go_straight_back_in():
    camera = CAMERA.resized((40, 30))
    depth = np.random.default_rng(0).uniform(1, 9, (30, 40)).astype(np.float32)
    depth[5:9] = 0
    points = camera.unproject_depth(depth)
    screen, solid = camera.project(points), depth > 0
    assert_same(screen.visible, solid)
    np.testing.assert_allclose(screen.x[solid], np.nonzero(solid)[1], atol=1e-3)
    assert_same(camera.project_visible(points).index, np.flatnonzero(solid).astype(np.uint32))
    image = frusta.PointImage(camera.size)
    image.draw(camera, points)
    assert image.find_hidden(camera, frusta.BakedCloud(points)).shape == (30, 40)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_depth_image_without_its_holes(dtype):
    camera = CAMERA.resized((40, 30))
    depth = np.random.default_rng(0).integers(0, 4, (30, 40)).astype(np.uint16)
    every = camera.unproject_depth(depth, scale=0.5, dtype=dtype)
    wanted = every[depth > 0], np.flatnonzero(depth).astype(np.uint32)
    assert_same(camera.unproject_valid(depth, scale=0.5, dtype=dtype, threads=2), wanted)
    room = np.empty((1200, 3), dtype), np.empty(1200, np.uint32)
    got = camera.unproject_valid(depth, scale=0.5, out=room)
    assert_same(got, wanted)
    assert got.points.base is room[0]
    with pytest.raises(ValueError, match="too little room"):
        camera.unproject_valid(depth, out=(room[0][:9], room[1][:9]))
    assert camera.unproject_valid(0 * depth).points.shape == (0, 3)


def test_pixels_broadcast():
    x, y = np.arange(4.0) * 100, np.arange(3.0)[:, None] * 100
    flat = [each.ravel() for each in np.broadcast_arrays(x, y)]
    assert_same(CAMERA.rays(x[None], y), CAMERA.rays(*flat).reshape(3, 4, 3))
    mapped = CAMERA.map_pixels(x[None], y, STRAIGHT)
    assert_same(mapped.y, CAMERA.map_pixels(*flat, STRAIGHT).y.reshape(3, 4))
    for camera in (CAMERA, PROJECTOR):
        wanted = camera.unproject(*flat, 0.5).reshape(3, 4, 3)
        assert_same(camera.unproject(x, y, np.full((3, 4), 0.5)), wanted)
    assert CAMERA.rays(1, 2).shape == (1, 3)
    with pytest.raises(ValueError, match=r"must have shape \(4,\), not \(3, 1\)"):
        CAMERA.rays(x, y)


def test_a_shaped_out_may_have_even_gaps():
    points = cloud(600).reshape(20, 30, 3)
    table = np.full((20, 30, 5), 7, np.float32)
    out = (table[..., 0], table[..., 1], table[..., 2], np.empty((20, 30), np.uint8))
    assert_same(CAMERA.project(points, out=out), CAMERA.project(points))
    wanted = frusta.transform(MODEL, points)
    assert_same(frusta.transform(MODEL, points, out=table[..., 1:4]), wanted)
    assert (table[..., 4] == 7).all()
    assert_same(frusta.transform(MODEL, points, out=points), wanted)

    wider = np.full((20, 31, 3), 7, np.float32)
    with pytest.raises(ValueError, match="evenly spaced"):
        frusta.transform(MODEL, points, out=wider[:, :30])
    with pytest.raises(ValueError, match="evenly spaced"):
        CAMERA.project(points, out=(wider[:, :30, 0], *out[1:]))
    assert (wider == 7).all()


def test_a_skin_keeps_the_shape_of_its_vertices():
    skin, rest = frusta.Skin(np.zeros((6, 1), int), np.ones((6, 1))), cloud(6)
    tangents = np.column_stack([rest, np.ones(6)])
    grid = skin.vertices([MODEL], *(each.reshape(2, 3, -1) for each in (rest, rest, tangents)))
    for got, flat in zip(grid, skin.vertices([MODEL], rest, rest, tangents), strict=True):
        assert_same(got, flat.reshape(2, 3, -1))
