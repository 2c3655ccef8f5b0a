"""Lists of draws, against a call for each draw and against NumPy."""

import pickle

import numpy as np
import pytest

import frusta
from calls import PROJECTOR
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


def test_a_model_at_map_coordinates_is_refused_rather_than_moved():
    on_a_map = frusta.translation((431250.3, 5411730.7, 212.4))
    with pytest.raises(ValueError, match=r"models\[1\] is too far from the origin.* by 0.2\."):
        frusta.Draws(MESHES, [0, 0], [np.eye(4), on_a_map])
    near_enough = [frusta.translation((20000.3, 0, 0)), frusta.translation((5411730, 0, 0))]
    assert len(frusta.Draws(MESHES, [0, 0], near_enough)) == 2
    assert len(frusta.Draws(MESHES, [0], [on_a_map.astype(np.float32)])) == 1
