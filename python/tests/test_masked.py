"""A masked element is a hole."""

import numpy as np
import pytest

import frusta
from calls import ALL, CAMERA, PROJECTOR, VOLUME, models, runs, spheres
from scenes import SIZE, assert_same, cloud

POINTS = cloud(600)
HOLES = np.arange(600) % 5 == 0
ON_BOUNDS = {
    "classify",
    "view_masks",
    "object masks",
    "cull",
    "cull objects",
    "cull baked",
    "sort objects",
    "screen_sizes",
    "nearest_w",
    "cull_by_size",
    "cull_meshlets",
    "project_boxes",
}


def masked(values, holes=HOLES):
    """With the first element of each of those rows masked."""
    mask = np.zeros(np.shape(values), bool)
    mask.reshape(len(mask), -1)[holes, 0] = True
    return np.ma.array(values, mask=mask)


@pytest.mark.parametrize("name", sorted(ALL.keys() - ON_BOUNDS))
def test_a_masked_point_is_nan(name):
    points = masked(POINTS)
    assert_same(ALL[name](points), ALL[name](points.filled(np.nan)))
    assert_same(points.data, POINTS)
    assert_same(ALL[name](np.ma.array(POINTS)), ALL[name](POINTS))


@pytest.mark.parametrize("dtype", [np.uint16, np.int64, np.float32])
def test_a_masked_depth_is_a_hole(dtype):
    depths = masked(np.ones(SIZE[::-1], dtype), [7])
    for camera in (CAMERA, PROJECTOR):
        wanted = camera.unproject_depth(depths.data)
        wanted[7, 0] = np.nan
        assert_same(camera.unproject_depth(depths), wanted)


def test_a_masked_bound_is_outside():
    points, radii, placed = POINTS, np.full(600, 0.5), models(POINTS)
    for bounds, matrices in [
        (spheres(masked(points)), None),
        (frusta.Spheres(points, masked(radii)), placed),
        (spheres(points), masked(placed)),
    ]:
        plain = None if matrices is None else placed
        every = VOLUME.cull(spheres(points), models=plain)
        assert HOLES[every].any()
        assert_same(VOLUME.cull(bounds, models=matrices), every[~HOLES[every]])
        masks = frusta.view_masks([VOLUME], bounds, models=matrices)
        assert np.flatnonzero(masks).tolist() == every[~HOLES[every]].tolist()
        order = PROJECTOR.sort_by_depth(spheres(points), models=plain)
        assert_same(PROJECTOR.sort_by_depth(bounds, models=matrices), order[~HOLES[order]])
    baked = frusta.BakedBoxes(spheres(points), models=masked(placed))
    for index in (VOLUME.cull(baked), baked.view_masks([VOLUME])[0]):
        assert_same(np.sort(index), every[~HOLES[every]])
    wanted = VOLUME.classify(frusta.Boxes(points, points))
    wanted[HOLES] = frusta.Containment.OUTSIDE
    assert_same(VOLUME.classify(frusta.Boxes(points, masked(points))), wanted)


@pytest.mark.parametrize(("clip", "corners"), [(frusta.clip_triangles, 3), (frusta.clip_lines, 2)])
def test_a_masked_face_or_edge_is_left_out(clip, corners):
    indices = runs(POINTS, corners).astype(np.uint32)
    holes = HOLES[: len(indices)]
    every = clip(PROJECTOR, POINTS, indices).source
    assert holes[every].any()
    assert_same(clip(PROJECTOR, POINTS, masked(indices, holes)).source, every[~holes[every]])
    assert indices.max() < len(POINTS)


def test_a_masked_influence_has_no_effect():
    joints, weights = np.array([[0, 1]]), np.array([[0.5, 0.5]])
    poses = [frusta.translation((9, 0, 0)), frusta.translation((0, 4, 0))]
    for skin in (frusta.Skin(masked(joints, 0), weights), frusta.Skin(joints, masked(weights, 0))):
        assert skin.positions(poses, [(0, 0, 1)]).tolist() == [[0, 4, 1]]
