"""Sizes on screen, meshlets, world bounds, and what a lens's matrix says."""

import pickle

import numpy as np
import pytest

import frusta
from calls import MODEL, PROJECTOR, VOLUME, models
from scenes import METAL, assert_same, cloud

EYE = np.array([1, 2, 9])  # The projector's.
SPHERES = frusta.Spheres(cloud() / 2, np.linspace(0.01, 1, 2000))


def test_sizes_and_nearness_follow_their_formulas():
    centers, radii = SPHERES
    tangent = radii / np.sqrt(np.sum((centers - EYE) ** 2, axis=1) - radii**2)
    sizes = frusta.screen_sizes(PROJECTOR, SPHERES)
    np.testing.assert_allclose(sizes, 480 * tangent / np.tan(0.5), rtol=1e-4)
    along = (EYE - centers) @ EYE / np.linalg.norm(EYE)
    np.testing.assert_allclose(frusta.nearest_w(PROJECTOR, SPHERES), along - radii, rtol=1e-4)
    kept = VOLUME.cull(SPHERES)
    assert_same(frusta.cull_by_size(PROJECTOR, SPHERES, 40), kept[sizes[kept] >= 40])


def test_an_uneven_scale_is_not_taken_for_a_lens():
    spheres = frusta.Spheres(cloud(50) / 10, 0.1)
    wanted = frusta.screen_sizes(PROJECTOR, spheres, models=models(range(50)))
    placed = PROJECTOR.with_model(MODEL @ frusta.scaling(0.5)).with_model(frusta.scaling(2))
    for projector in (placed, pickle.loads(pickle.dumps(placed))):
        np.testing.assert_allclose(frusta.screen_sizes(projector, spheres, threads=2), wanted, 1e-3)


def test_meshlets_that_face_away_are_culled():
    toward = np.tile(EYE / np.linalg.norm(EYE), (3, 1))
    spheres = frusta.Spheres([(0, 0, 0), (0, 0, 0), (99, 0, 0)], 0.1)
    meshlets = frusta.Meshlets(spheres, toward * [[1], [-1], [1]], [0.5] * 3)
    assert frusta.cull_meshlets(PROJECTOR, meshlets).tolist() == [0]
    wide = meshlets._replace(cone_cutoffs=[1] * 3)
    assert frusta.cull_meshlets(PROJECTOR, wide).tolist() == [0, 1]
    with pytest.raises(ValueError, match=r"cone_axes must have shape \(3, 3\)"):
        frusta.cull_meshlets(PROJECTOR, meshlets._replace(cone_axes=toward[:2]))


def test_world_bounds():
    corners = frusta.transform(MODEL, np.indices((2, 2, 2)).T)
    box = frusta.world_boxes(frusta.Boxes([(0, 0, 0)], [(1, 1, 1)]), [MODEL])
    np.testing.assert_allclose(np.vstack(box), frusta.bounds_of(corners), atol=1e-4)
    sphere = frusta.world_spheres(frusta.Spheres([(0, 0, 0)], 2), [MODEL])
    np.testing.assert_allclose([*sphere.centers[0], *sphere.radii], [1, 2, 3, 6], rtol=1e-4)


def test_a_masked_bound_is_nowhere():
    spheres = frusta.Spheres(np.zeros((2, 3)), np.ma.array([1, 1], mask=[True, False]))
    assert frusta.screen_sizes(PROJECTOR, spheres)[0] == 0
    assert frusta.nearest_w(PROJECTOR, spheres)[0] == np.inf
    assert frusta.cull_by_size(PROJECTOR, spheres, 0).tolist() == [1]
    for world in (frusta.world_boxes, frusta.world_spheres):
        assert VOLUME.cull(world(spheres, [np.eye(4)] * 2)).tolist() == [1]


@pytest.mark.parametrize("conventions", [METAL.reversed(), frusta.Conventions.opengl()])
def test_a_lens_tells_its_conventions_and_distances(conventions):
    lens = frusta.perspective(1, 1, 0.5, 90, conventions=conventions)
    assert frusta.check_lens(lens, 0.5, 90, conventions=conventions).agrees
    check = frusta.check_lens(lens, 0.5, 90, conventions=METAL)
    assert not check.agrees
    assert "depth" in check.message
    assert frusta.check_lens(lens, 0.5, 90, conventions=check.found).agrees

    distances = np.array([[1, 2], [30, 80]])
    view = frusta.Viewport(width=9, height=9, min_depth=0.25)
    screen = frusta.Projector(lens, view, conventions).project(distances[..., None] * [0, 0, -1])
    got = frusta.linear_depth(lens, screen.depth, conventions=conventions, depth_limits=(0.25, 1))
    np.testing.assert_allclose(got, distances, rtol=1e-4)


def test_a_framed_cloud_is_in_view():
    points = cloud() + 100
    framing = frusta.frame_box(frusta.bounds_of(points), 0.8, 2, conventions=METAL)
    view = frusta.orbit(framing.target, framing.distance, 1, 0.5, conventions=METAL)
    for lens in (framing.perspective, framing.orthographic):
        seen = frusta.Projector(lens @ view, (200, 100), METAL).project_visible(points)
        assert len(seen.y) == len(points)
        assert np.ptp(seen.y) > 60
