"""Lists of draws, against a call for each draw and against NumPy."""

import pickle

import numpy as np
import pytest

import frusta
from calls import CAMERA, PROJECTOR, runs
from scenes import cloud

POINTS = cloud(100)
MESHES = [POINTS[:5].astype(np.float32), [], POINTS[5:60].astype(np.float64), POINTS[::3]]
MESH_OF = [3, 0, 1, 2, 0]
MODELS = np.array(
    [frusta.translation((i, 0, 1)) @ frusta.scaling((1, 2, -1 - i)) for i in range(5)], np.float32
)
DRAWS = frusta.Draws(MESHES, MESH_OF, MODELS)


def parts(draws, result):
    return np.split(result, draws.starts[1:-1])


@pytest.mark.parametrize("kept", [range(5), [3, 3, 0], []])
def test_each_draw_is_its_mesh_under_its_model(kept):
    draws = DRAWS.subset(kept)
    screen = frusta.project_draws(PROJECTOR, draws)
    clip = frusta.transform_draws_to_clip(PROJECTOR.matrix, draws)
    normals = frusta.transform_draw_normals(np.eye(4), draws.with_meshes(MESHES))
    assert len(draws) == len(kept)
    assert len(screen.x) == len(clip) == len(normals) == draws.starts[-1]
    for place, i in enumerate(kept):
        mesh, model = np.reshape(MESHES[MESH_OF[i]], (-1, 3)), MODELS[i]
        alone = PROJECTOR.with_model(model).project(mesh)
        seen = alone.visible
        assert np.array_equal(parts(draws, screen.flags)[place], alone.flags)
        np.testing.assert_allclose(parts(draws, screen.x)[place][seen], alone.x[seen], atol=1e-2)
        exact = np.c_[mesh, np.ones(len(mesh))] @ (PROJECTOR.matrix @ model).T
        np.testing.assert_allclose(parts(draws, clip)[place], exact, atol=1e-3)
        assert np.array_equal(parts(draws, normals)[place], frusta.transform_normals(model, mesh))


def test_a_masked_model_spoils_only_its_own_draw():
    models = np.ma.array(MODELS, mask=False)
    models[1, 0, 0] = np.ma.masked
    flags = frusta.project_draws(PROJECTOR, DRAWS.with_models(models)).flags
    invalid = [set(part == frusta.Flag.INVALID) for part in parts(DRAWS, flags)]
    assert invalid == [{False}, {True}, set(), {False}, {False}]


def test_a_pickle_opens_whole():
    again = pickle.loads(pickle.dumps(DRAWS.subset([4, 0])))
    expected = frusta.project_draws(PROJECTOR, DRAWS.subset([4, 0]))
    assert np.array_equal(frusta.project_draws(PROJECTOR, again).x, expected.x)
    assert repr(again) == "<Draws: 2 of 4 meshes>"


def test_bad_lists_are_refused():
    with pytest.raises(IndexError, match="mesh_of must be at least 0 and below 4, not 4"):
        frusta.Draws(MESHES, [4], MODELS[:1])
    with pytest.raises(IndexError, match="indices must be at least 0 and below 5, not -1"):
        DRAWS.subset([-1])
    with pytest.raises(TypeError, match="indices must be an array of real numbers"):
        DRAWS.subset(np.ones(5, bool))
    with pytest.raises(ValueError, match=r"models must have shape \(5, 4, 4\)"):
        DRAWS.with_models(MODELS[:2])
    with pytest.raises(ValueError, match=r"meshes\[1\] must have shape \(\.\.\., 3\)"):
        frusta.Draws([POINTS, POINTS[:, :2]], [], [])


SITE = np.array([431250.3, 5411730.7, 212.4])
THERE, BACK = frusta.translation(SITE), frusta.translation(-SITE)
TURN = frusta.rotation((1, 2, 3), 0.4)


def scene_at(place, rows=4):
    """Two objects under their poses, and a ground that has the place's coordinates itself."""
    mesh, faces = cloud(30, dtype=np.float64) / 4, runs(range(30), 3)
    poses = [frusta.translation(np.add(place, (i, 0.1, 4))) @ TURN for i in (-1.2, 0.7)]
    models = np.array([np.eye(4), *poses])[:, :rows]
    return frusta.Draws([mesh, mesh + place], [1, 0, 0], models, faces=[faces, faces])


@pytest.mark.parametrize("rows", [3, 4])
def test_models_at_map_coordinates_keep_their_precision(rows):
    near, far = scene_at(np.zeros(3)).subset([2, 0]), scene_at(SITE, rows).subset([2, 0])
    projector, wanted = PROJECTOR.with_model(BACK), frusta.project_draws(PROJECTOR, near)
    clip = frusta.transform_draws_to_clip(PROJECTOR.matrix, near)
    for draws in far, pickle.loads(pickle.dumps(far)), far.with_meshes(far._meshes.arrays):
        np.testing.assert_allclose(frusta.project_draws(projector, draws), wanted, atol=0.002)
        found = frusta.transform_draws_to_clip(projector.matrix, draws)
        np.testing.assert_allclose(found, clip, atol=1e-5)
    home = far.with_models([np.eye(4)] * 2).subset([0])
    np.testing.assert_array_equal(
        frusta.project_draws(PROJECTOR, home), PROJECTOR.project(far._meshes.arrays[0])
    )


@pytest.mark.parametrize("camera", [CAMERA, PROJECTOR])
def test_draws_at_map_coordinates_give_the_same_images(camera):
    moved = CAMERA.with_pose(CAMERA.pose @ BACK) if camera is CAMERA else camera.with_model(BACK)
    images = []
    for viewer, draws in (camera, scene_at(np.zeros(3))), (moved, scene_at(SITE)):
        image = frusta.PointImage(CAMERA.size)
        image.draw(viewer, draws)
        blended = image.interpolate(viewer, draws, values=np.linspace(0, 1, 90))
        images.append(np.dstack([image.depth(), image.weights(viewer, draws), blended]))
        if camera is CAMERA:
            np.testing.assert_array_equal(viewer.depth_image(draws), image.depth())
    assert images[0].any(axis=2).mean() > 0.1
    assert np.isclose(*images, rtol=0, atol=1e-3).mean() > 0.9999


def test_a_model_that_floats_cannot_hold_is_refused_rather_than_moved():
    with pytest.raises(ValueError, match=r"float32 would move the mesh of models\[1\]"):
        frusta.Draws([POINTS], [0, 0], [THERE, BACK])
    with pytest.raises(ValueError, match=r"float32 would move the mesh of models\[0\]"):
        frusta.Draws([POINTS + SITE], [0], [THERE @ TURN @ BACK])
    assert len(frusta.Draws([POINTS], [0, 0], np.float32([THERE, BACK]))) == 2
