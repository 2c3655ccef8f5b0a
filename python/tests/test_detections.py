"""Rectangles, polylines and culling through real cameras."""

import pickle

import numpy as np
import pytest

import frusta
from frusta import Boxes, CalibratedCamera, ConvexVolume, Spheres
from scenes import projector

K = [[200, 0, 700], [0, 200, 700], [0, 0, 1]]
FISHEYE = CalibratedCamera(K, (1400, 1400), distortion=frusta.Distortion.fisheye([0, 0, 0, 0]))
WALL = Boxes([[-1, -1, 1]], [[1, 1, 2]])


def test_a_rectangle_reaches_the_middle_of_a_bent_edge():
    rects = frusta.project_boxes(FISHEYE, WALL)
    reach = 200 * np.pi / 4
    assert np.allclose(np.ravel(rects[:4]), 700 + reach * np.array([-1, -1, 1, 1]), atol=0.2)
    assert np.allclose(rects.nearest_depth, 1)
    ball = frusta.project_boxes(FISHEYE, Spheres([[0, 0, 2]], 1))
    assert np.allclose(ball.max_x, 700 + 200 * np.pi / 6, atol=0.4)


def test_a_projector_takes_doubles_and_models():
    camera = projector()
    boxes = Boxes([[-0.1, -0.1, -0.1]], [[0.1, 0.1, 0.1]])
    corners = camera.project(frusta.box_edges(boxes)[0])
    assert corners.visible.all()
    for models in (None, [np.eye(4)]):
        rects = frusta.project_boxes(camera, boxes, models=models)
        assert 0 <= corners.x.min() - rects.min_x[0] < 0.1
        assert 0 <= rects.max_y[0] - corners.y.max() < 0.1


def test_a_masked_box_has_no_rectangle():
    rects = frusta.project_boxes(FISHEYE, Boxes(np.ma.masked_all((1, 3)), WALL.max))
    assert not rects.visible.any()
    assert rects.max_x == 0


def test_the_edges_of_a_box_on_the_map_keep_their_precision():
    pose = frusta.translation((5e5, 5.4e6 + 0.3, 0)) @ frusta.rotation((0, 0, 1), np.pi / 2)
    corners, edges = frusta.box_edges(Boxes([[0, 0, 0]] * 2, [[1, 2, 3]] * 2), models=[pose] * 2)
    along = np.repeat([[0, 1, 0], [-2, 0, 0], [0, 0, 3]], 4, axis=0)
    assert np.allclose(corners[edges[12:, 1]] - corners[edges[12:, 0]], along, atol=1e-6)
    assert np.allclose(corners[8], [5e5, 5.4e6 + 0.3, 0], rtol=0, atol=1e-6)
    assert len({tuple(edge) for edge in edges}) == 24


def test_each_edge_is_one_polyline_and_a_finer_one_has_more_points():
    lines = frusta.clip_lines(FISHEYE, *frusta.box_edges(WALL))
    assert lines.source[lines.starts].tolist() == list(range(12))
    first = lines.polylines()[0]
    assert np.allclose(first[:, 1].min(), 700 - 200 * np.pi / 4, atol=0.25)
    assert np.array_equal(lines.polylines(shift=4)[0], np.rint(16 * first).astype(np.int32))
    assert len(frusta.clip_lines(FISHEYE, *frusta.box_edges(WALL), tolerance=0.02).x) > len(lines.x)
    with pytest.raises(ValueError, match="tolerance"):
        frusta.clip_lines(FISHEYE, *frusta.box_edges(WALL), tolerance=0)


def test_the_seam_breaks_a_polyline_and_nothing_gives_none():
    panorama = CalibratedCamera.panorama((800, 400))
    right, left = frusta.clip_lines(panorama, [[1, 0, -2], [-1, 0, -2]], [[0, 1]]).polylines()
    assert np.allclose([right[-1, 0], left[0, 0]], [799.5, -0.5], atol=0.01)
    assert frusta.clip_lines(panorama, [], []).polylines() == []


def test_a_volume_culls_past_a_right_angle_and_survives_pickling():
    volume = ConvexVolume.of(FISHEYE.cropped(300, 300, (800, 800)))
    balls = Spheres([[0, 0, 5], [5, 0, -1], [0, 0, -5]], 0.1)
    assert volume.cull(balls).tolist() == [0, 1]
    assert pickle.loads(pickle.dumps(volume)).cull(balls, threads=2).tolist() == [0, 1]
    with pytest.raises(ValueError, match="not convex"):
        volume.select([[0, 0, 1]])
    with pytest.raises(TypeError, match="Projector"):
        ConvexVolume.casters(FISHEYE, (0, 1, 0))


@pytest.mark.parametrize("offset", [(0, 0, 0), (5e5 + 0.01, 5.4e6 + 0.2, 100)])
def test_rectangles_on_the_map_keep_their_precision(offset):
    there, back = frusta.translation(offset), frusta.translation(np.negative(offset))
    turn = frusta.rotation((1, 2, 3), 0.4)
    near, far = FISHEYE.with_pose(turn), FISHEYE.with_pose(turn @ back)
    ball = Spheres([[0.1, 0.1, 3]], 0.5)
    moved = Boxes(np.add(WALL.min, offset), np.add(WALL.max, offset))
    for local, bounds, models in [
        (WALL, WALL, [there]),
        (WALL, WALL, [there[:3]]),
        (WALL, moved, [np.eye(4)]),
        (ball, ball, [there]),
        (ball, Spheres(np.add(ball.centers, offset), 0.5), None),
    ]:
        found = frusta.project_boxes(far, bounds, models=models)
        assert np.allclose(found[:5], frusta.project_boxes(near, local)[:5], rtol=0, atol=0.01)


def test_bounds_beyond_a_float_get_the_whole_image_and_no_warning():
    endless = Boxes([[-np.inf, 0, 0]], [[1, 1, 1]])
    assert frusta.project_boxes(FISHEYE, endless, models=[np.eye(4)]).max_x == 1399.5
    assert frusta.project_boxes(FISHEYE, Spheres([[1e300, 0, 0]], 1)).max_x == 1399.5
    assert np.isnan(frusta.box_edges(endless, models=[np.eye(4)])[0]).any()


def test_edges_refuse_a_transposed_matrix():
    with pytest.raises(ValueError, match="transposed"):
        frusta.box_edges(WALL, models=[frusta.translation((1, 2, 3)).T])
    masked = frusta.box_edges(WALL, models=np.ma.masked_all((1, 4, 4)))
    assert np.isnan(masked[0]).all()
