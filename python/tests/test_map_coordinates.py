"""Points that come out in the world, as float32 or float64."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import frusta
from scenes import METAL, assert_same, calibrated, cloud, projector

SITE = np.array([431250.3, 5411730.7, 212.4])


def camera_at(place):
    return calibrated(pose=frusta.translation(-place)).resized((20, 15))


def projector_at(place):
    return frusta.Projector(projector().matrix @ frusta.translation(-place), (20, 15), METAL)


# Each takes where it is, and 300 rows of three numbers from 0 to 1.
CALLS = {
    "transform": lambda at, v, **o: frusta.transform(frusta.translation(at), v, **o),
    "camera.unproject": lambda at, v, **o: camera_at(at).unproject(*v.T, **o),
    "projector.unproject": lambda at, v, **o: projector_at(at).unproject(*v.T, **o),
    "camera.unproject_depth": lambda at, v, **o: camera_at(at).unproject_depth(
        v[:, 0].reshape(15, 20), **o
    ),
    "projector.unproject_depth": lambda at, v, **o: projector_at(at).unproject_depth(
        v[:, 0].reshape(15, 20), **o
    ),
}
VALUES = abs(cloud(300)) / 10
HOME = np.zeros(3)


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_map_coordinates_come_out_whole_or_rounded_once(call):
    wanted = call(HOME, VALUES, dtype=np.float64) + SITE
    doubles = call(SITE, VALUES)
    assert doubles.dtype == np.float64
    assert_allclose(doubles, wanted, rtol=0, atol=1e-6)
    floats = call(SITE, VALUES, dtype=np.float32)
    assert floats.dtype == np.float32
    assert (abs(floats - wanted) <= np.spacing(floats) / 2 + 1e-6).all()
    assert_same(call(SITE, VALUES, out=np.empty_like(floats)), floats)


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_near_the_origin_the_result_has_the_inputs_type(call):
    for dtype in (np.float32, np.float64):
        assert call(HOME, VALUES.astype(dtype)).dtype == dtype
    with pytest.raises(TypeError, match="dtype must be float32 or float64, not int32"):
        call(HOME, VALUES, dtype=np.int32)
    with pytest.raises(TypeError, match="out must have dtype float64"):
        call(HOME, VALUES, dtype=np.float64, out=call(HOME, VALUES))


def test_one_depth_for_all_pixels_does_not_widen_them():
    assert camera_at(HOME).unproject(VALUES[:, 0], VALUES[:, 1], 2.5).dtype == np.float32


def test_doubles_are_transformed_in_place():
    points = np.array([(1, 2.03, 0.5)])
    frusta.transform(frusta.translation(SITE), points, out=points)
    assert_same(points[0], np.add(SITE, (1, 2.03, 0.5)))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_depth_buffer_of_doubles_keeps_its_precision(dtype):
    lens = frusta.perspective(1.5, 1.5, 0.1, 10_000, conventions=METAL)
    distances = np.linspace(2000.3, 2000.8, 6).reshape(2, 3)
    depths = lens[2, 3] / distances - lens[2, 2]  # As float32, they are all but equal.
    points = frusta.Projector(lens, (3, 2), METAL).unproject_depth(depths, dtype=dtype)
    across, up = np.meshgrid([-2 / 3, 0, 2 / 3], [0.5, -0.5])
    rays = np.dstack([across / lens[0, 0], up / lens[1, 1], -np.ones((2, 3))])
    assert_allclose(points, rays * distances[..., None], rtol=0, atol=1e-3)


@pytest.mark.parametrize("parallel", [False, True])
def test_objects_on_the_map_are_measured_as_at_home(parallel):
    lens = np.diag([0.1, 0.1, 1e-3, 1]) if parallel else projector().matrix
    view = lens @ frusta.rotation((1, 0, 0), 0.5)  # So that a northing's rounding changes depths.
    home, there = (
        frusta.Projector(view @ frusta.translation(-at), (640, 480), METAL) for at in (HOME, SITE)
    )
    places = cloud(200).astype(np.float64)
    places[0] = np.nan
    models, far_models = np.tile(frusta.rotation((1, 2, 3), 0.4), (2, 200, 1, 1))
    models[:, :3, 3], far_models[:, :3, 3] = places, places + SITE
    low = np.full((200, 3), -0.1)
    for bounds in (frusta.Boxes(low, -2 * low), frusta.Spheres(low, 0.1)):
        for call in (frusta.screen_sizes, frusta.nearest_w):
            wanted = call(home, bounds, models=models)
            assert_allclose(call(there, bounds, models=far_models), wanted, rtol=1e-3, atol=1e-4)
        wanted = frusta.project_boxes(home, bounds, models=models)
        found = frusta.project_boxes(there, bounds, models=far_models)
        assert_allclose(found[:4], wanted[:4], atol=0.05)
        order = home.sort_by_depth(bounds, models=models)
        assert len(order) > 20
        assert_same(there.sort_by_depth(bounds, models=far_models), order)
        large = frusta.cull_by_size(home, bounds, 5, models=models)
        assert_same(frusta.cull_by_size(there, bounds, 5, models=far_models), large)
    for bounds in (lambda at: frusta.Boxes(at, at + 0.3), lambda at: frusta.Spheres(at, 0.3)):
        found = frusta.project_boxes(there, bounds(places + SITE))
        assert_allclose(found[:4], frusta.project_boxes(home, bounds(places))[:4], atol=0.05)
