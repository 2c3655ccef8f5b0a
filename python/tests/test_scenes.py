"""Culling, skinning and clipping, against NumPy."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

import frusta
from calls import CASTERS, PROJECTOR, SLAB, VOLUME
from frusta import Boxes, Containment, Spheres
from scenes import METAL, SIZE, assert_same, cloud, homogeneous, window

CORNERS = np.array(list(product([-1, 1], repeat=3)))


def distances(volume, points):
    return points @ volume.planes[:, :3].T + volume.planes[:, 3]


def random_models(count):
    models = np.tile(np.eye(4), (count, 1, 1))
    models[:, :3, :3] += np.random.default_rng(7).uniform(-0.5, 0.5, (count, 3, 3))
    models[:, :3, 3] = cloud(count, seed=8)
    return models


def test_a_frustums_planes_hold_what_is_visible():
    points = cloud()
    visible = window(PROJECTOR, points)[3]
    assert (distances(VOLUME, points) >= 0).all(axis=1).tolist() == visible.tolist()
    assert VOLUME.select(points).tolist() == np.flatnonzero(visible).tolist()
    assert frusta.ConvexVolume([]).select(points).tolist() == list(range(len(points)))


@pytest.mark.parametrize("volume", [VOLUME, CASTERS, SLAB])
def test_boxes_and_spheres(volume):
    centers, radii = cloud(), np.linspace(0.1, 2, 2000)
    corners = distances(volume, centers[:, None] + CORNERS)
    middles = distances(volume, centers)
    for bounds, least, most in [
        (Boxes(centers - 1, centers + 1), corners.min(axis=1), corners.max(axis=1)),
        (Spheres(centers, radii), middles - radii[:, None], middles + radii[:, None]),
    ]:
        wanted = np.full(len(centers), Containment.CROSSING)
        wanted[(most < 0).any(axis=1)] = Containment.OUTSIDE
        wanted[(least > 0).all(axis=1)] = Containment.INSIDE
        assert set(wanted) == set(Containment)
        assert volume.classify(bounds).tolist() == wanted.tolist()
        assert volume.cull(bounds).tolist() == np.flatnonzero(wanted).tolist()


def test_a_caster_above_the_view_is_kept():
    above_and_below = Spheres([(0, 50, 0), (0, -50, 0)], 1)
    assert frusta.view_masks([VOLUME, CASTERS], above_and_below).tolist() == [0b10, 0]


@pytest.mark.parametrize("rows", [3, 4])
def test_objects_are_culled_by_their_boxes_in_the_world(rows):
    models = random_models(500)
    world = np.einsum("nij,cj->nci", models[:, :3], homogeneous(CORNERS))
    local = Boxes(np.full((500, 3), -1), np.full((500, 3), 1))
    masks = frusta.view_masks([VOLUME, SLAB], local, models=models[:, :rows])
    for bit, volume in enumerate([VOLUME, SLAB]):
        wanted = volume.cull(Boxes(world.min(axis=1), world.max(axis=1)))
        assert 0 < len(wanted) < 500
        assert_same(volume.cull(local, models=models[:, :rows]), wanted)
        assert np.flatnonzero(masks >> bit & 1).tolist() == wanted.tolist()


def test_bounds_leave_out_what_is_not_finite():
    points = cloud(dtype=np.float64)
    wanted = np.array([points.min(axis=0), points.max(axis=0)])
    assert_same(frusta.bounds_of(np.r_[points, [[np.nan, 99, 99]]]), wanted)


@pytest.mark.parametrize("per_vertex", [1, 4, 8])
@pytest.mark.parametrize("whole", [None, np.uint8, np.uint16])
def test_skinning(per_vertex, whole):
    random, rest, poses = np.random.default_rng(9), cloud(500), random_models(20)
    joints = random.integers(0, 20, (500, per_vertex))
    given = weights = random.dirichlet(np.ones(per_vertex), 500)
    if whole:
        given = (weights * np.iinfo(whole).max).astype(whole)
        weights = given / given.sum(axis=1, keepdims=True)
    blend = np.einsum("nk,nkij->nij", weights, poses[joints])[:, :3]
    normals = np.einsum("nji,nj->ni", np.linalg.inv(blend[:, :, :3]), rest)

    skin = frusta.Skin(joints, given)
    wanted = np.einsum("nij,nj->ni", blend, homogeneous(rest))
    assert_allclose(skin.positions(poses, rest), wanted, atol=1e-4)
    wanted = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    assert_allclose(skin.normals(poses[:, :3], rest), wanted, atol=1e-4)


@pytest.mark.parametrize("weights", [[0.6, 0.38], np.array([127, 127], np.uint8), [0, 0]])
def test_weights_need_not_sum_to_one(weights):
    poses = [frusta.translation([100, 0, 0])] * 2
    posed = frusta.Skin([[0, 1]], [weights]).positions(poses, [(0, 1.5, 0)])
    assert_allclose(posed, [(100, 1.5, 0)], atol=2e-5)


@pytest.mark.parametrize("unused", [1, 2, 255, 65535, 2**32 - 1, -1])
def test_an_influence_with_no_weight_has_no_effect(unused):
    poses = [frusta.translation([100, 0, 0]), np.full((4, 4), np.nan), np.full((4, 4), np.inf)]
    skin = frusta.Skin([[unused, 0]], [[0, 1]])
    assert skin.positions(poses, [(0, 1.5, 0)]).tolist() == [[100, 1.5, 0]]
    assert skin.normals(poses, [(0, 1, 0)]).tolist() == [[0, 1, 0]]


def test_attributes_are_skinned_together_with_an_implied_weight():
    poses = [np.diag([-1.0, 1, 1, 1]), np.diag([-5.0, 1, 1, 1]), np.eye(4)]
    skin = frusta.Skin([[0, 1], [2, 255]], [[0.25], [1 - 1e-7]], last_weight_implied=True)
    rest, tangents = [(1, 3, 0)] * 2, [(1, 3, 0, 1)] * 2
    posed = skin.vertices(poses, rest, rest, tangents)
    assert_allclose(posed.positions, [(-4, 3, 0), (1, 3, 0)], atol=1e-6)
    assert_allclose(posed.tangents, [(-0.8, 0.6, 0, -1), (0.1**0.5, 0.9**0.5, 0, 1)], atol=1e-6)
    assert_allclose(posed.normals[0], np.array([-1, 12, 0]) / 145**0.5, atol=1e-6)

    plain = skin.vertices(poses, rest, rest, normals_as_directions=True)
    assert plain.tangents is None
    assert (plain.normals == posed.tangents[:, :3]).all()
    assert (plain.normals == skin.normals(poses, rest, as_directions=True)).all()


def test_a_flattened_model_has_the_normal_of_its_plane():
    normal = [(0.6, 0, 0.8)]
    assert_allclose(frusta.transform_normals(np.diag([1, 1, 0, 1]), normal), [(0, 0, 1)], atol=1e-6)
    assert frusta.transform_normals(np.diag([0, 0, 0, 1]), normal).tolist() == [[0, 0, 0]]


@pytest.mark.parametrize(("clip", "corners"), [(frusta.clip_triangles, 3), (frusta.clip_lines, 2)])
def test_clipped_corners_are_the_projections_of_their_blends(clip, corners):
    vertices = cloud(300, dtype=np.float64)
    indices = np.random.default_rng(10).permutation(300).reshape(-1, corners)
    pieces = clip(PROJECTOR, vertices, indices)
    assert ((pieces.weights > 0.01) & (pieces.weights < 0.99)).any()
    blends = (pieces.weights @ vertices[indices[pieces.source]]).reshape(-1, 3)
    wanted = window(PROJECTOR, blends)[:3]
    assert_allclose([each.ravel() for each in pieces[:3]], wanted, atol=0.01)
    assert_allclose(1 / pieces.inv_w.ravel(), homogeneous(blends) @ PROJECTOR.matrix[3], rtol=1e-4)
    assert (pieces.x.min(), pieces.x.max()) == (0, SIZE[0])
    assert clip(PROJECTOR, vertices, indices, guard_band=50).x.min() == pytest.approx(-50, abs=0.01)


def test_depth_clamp_keeps_what_is_beyond_the_near_and_far_planes():
    light = frusta.Projector(np.eye(4), (100, 100), conventions=frusta.Conventions.direct3d())
    vertices = [[0, 0, -1], [0.5, 0, -1], [0, 0.5, -2], [0.6, 0, 2]]
    assert len(frusta.cull_triangles(light, vertices, [[0, 1, 2]])) == 0
    assert frusta.cull_triangles(light, vertices, [[0, 1, 2]], depth_clamp=True).tolist() == [0]
    caster = frusta.clip_triangles(light, vertices, [[0, 1, 2]], depth_clamp=True)
    assert caster.depth.tolist() == [[0, 0, 0]]
    parts = frusta.clip_lines(light, vertices, [[0, 3]], depth_clamp=True)
    assert parts.depth.tolist() == [[0, 0], [0, 1], [1, 1]]


def test_facing():
    camera = frusta.Projector(np.eye(4), (100, 100), METAL)
    vertices = [(0, 0, 0.5), (0.5, 0, 0.5), (0, 0.5, 0.5), (5, 0, 0), (6, 0, 0), (5, 1, 0)]
    mesh = camera, vertices, [(0, 1, 2), (0, 2, 1), (3, 4, 5)]
    assert frusta.cull_triangles(*mesh).tolist() == [0, 1]
    assert frusta.cull_triangles(*mesh, cull="back").tolist() == [0]
    assert frusta.cull_triangles(*mesh, cull="front").tolist() == [1]
    assert frusta.clip_triangles(*mesh, cull="back", front="clockwise").source.tolist() == [1]
    assert frusta.clip_triangles(*mesh).front_facing.tolist() == [True, False]
