"""Conventions, views, lenses, projection and transformation, against NumPy."""

import cv2
import numpy as np
import pytest
from numpy.testing import assert_allclose

import frusta
from calls import MODEL
from frusta import Conventions, Flag, Projector
from scenes import METAL, RVEC, SIZE, TVEC, K, calibrated, cloud, homogeneous, projector, window

OPENGL = Conventions.opengl()


@pytest.mark.parametrize(
    ("conventions", "forward", "clip_y", "near_z", "pixel_y", "near_depth"),
    [
        (OPENGL, -1, 0.5, -1, 75, 0),
        (Conventions.direct3d(), 1, 0.5, 0, 25, 0),
        (Conventions.vulkan(), -1, -0.5, 0, 25, 0),
        (Conventions.webgpu(), -1, 0.5, 0, 25, 0),
        (METAL.reversed(), -1, 0.5, 1, 25, 1),
    ],
)
def test_conventions(conventions, forward, clip_y, near_z, pixel_y, near_depth):
    lens = frusta.perspective(np.pi / 2, 1, 1, 10, conventions=conventions)
    point = (0, 0.5, forward)
    assert_allclose(lens @ (*point, 1), (0, clip_y, near_z, 1), atol=1e-12)
    x, y, depth, _ = Projector(lens, (100, 100), conventions).project([point])
    assert_allclose([*x, *y, *depth], (50, pixel_y, near_depth), atol=1e-5)


def test_lenses_are_those_of_opengl():
    frustum = [[0.5, 0, 0.5, 0], [0, 1, 0, 0], [0, 0, -1.5, -2.5], [0, 0, -1, 0]]
    assert_allclose(frusta.perspective_off_center(-1, 3, -1, 1, 1, 5, conventions=OPENGL), frustum)
    ortho = np.array([[0.5, 0, 0, -0.5], [0, 1, 0, 0], [0, 0, -0.5, -1.5], [0, 0, 0, 1]])
    assert_allclose(frusta.orthographic_off_center(-1, 3, -1, 1, 1, 5, conventions=OPENGL), ortho)
    ortho[0, 3] = 0
    assert_allclose(frusta.orthographic(4, 2, 1, 5, conventions=OPENGL), ortho)
    endless = [[0.5, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, -6], [0, 0, -1, 0]]
    assert_allclose(frusta.perspective(np.pi / 2, 2, 3, conventions=OPENGL), endless)


def test_views_from_the_x_axis():
    wanted = [[0, 0, -1, 0], [0, 1, 0, -1], [1, 0, 0, -5], [0, 0, 0, 1]]
    for view in (
        frusta.look_at((5, 1, 0), (0, 1, 0), conventions=METAL),
        frusta.look_along((5, 1, 0), (-2, 0, 0), conventions=METAL),
        frusta.orbit((0, 1, 0), 5, azimuth=np.pi / 2, conventions=METAL),
    ):
        assert_allclose(view, wanted, atol=1e-12)


def test_model_matrices():
    angle = np.linalg.norm(RVEC)
    quaternion = (*(RVEC / angle * np.sin(angle / 2)), np.cos(angle / 2))
    pose = np.r_[np.c_[cv2.Rodrigues(RVEC)[0], TVEC], [[0, 0, 0, 1]]]
    assert_allclose(frusta.pose_from_rodrigues(RVEC[:, None], TVEC[:, None]), pose)
    assert_allclose(frusta.translation(TVEC) @ frusta.rotation(RVEC, angle), pose)
    assert_allclose(frusta.translation(TVEC) @ frusta.rotation_from_quaternion(quaternion), pose)
    assert_allclose(frusta.scaling(2) @ frusta.scaling((1, 2, 3)), np.diag([2, 4, 6, 1]))


def test_a_pinhole_projector_shows_the_calibrated_picture():
    camera, points = calibrated(distortion=None, near=0.5), cloud()
    lens = frusta.pinhole(K, SIZE, 0.5, conventions=METAL)
    view = frusta.opencv_view(camera.pose, conventions=METAL)
    got = Projector(lens @ view, SIZE, METAL).project_visible(points)
    wanted = camera.project_visible(points)
    assert_allclose([got.x - 0.5, got.y - 0.5], wanted[:2], atol=0.002)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_projection(dtype):
    camera, points = projector(), cloud(dtype=dtype)
    *wanted, visible = window(camera, points)
    seen = camera.project_visible(points)
    assert 0 < visible.sum() < len(points)
    assert seen.index.tolist() == np.flatnonzero(visible).tolist()
    assert_allclose(seen[:3], np.array(wanted)[:, visible], atol=0.002)
    assert camera.project(points).visible.tolist() == visible.tolist()
    assert_allclose(camera.unproject(*seen[:3]), points[visible], atol=1e-4)

    moved = camera.with_model(MODEL).project_visible(points)
    assert_allclose(
        moved, camera.project_visible((homogeneous(points) @ MODEL.T)[:, :3]), atol=0.002
    )


def test_flags_and_a_viewport():
    viewport = frusta.Viewport(x=10, y=20, width=100, height=50, min_depth=2, max_depth=4)
    camera = Projector(np.eye(4), viewport, METAL)
    assert_allclose(np.ravel(camera.project([(0, 0, 0.5)])), (60, 45, 3, 0))
    outside = [(-2, 0, 0), (2, 0, 0), (0, -2, 0), (0, 2, 0), (0, 0, -1), (0, 0, 2), (np.nan, 0, 0)]
    assert camera.project(outside).flags.tolist() == [f for f in Flag if f != Flag.BEHIND]
    assert camera.project_visible([(1.1, 0, 0), (1.3, 0, 0)], margin=10).index.tolist() == [0]


def test_a_depth_buffer_and_a_ray():
    camera = projector()
    depths = np.random.default_rng(6).uniform(0.1, 0.9, (6, 9))
    points = camera.unproject_depth(np.pad(depths.astype(np.float32), 1)[1:-1, 1:-1])
    rows, columns = np.indices(depths.shape)
    wanted = [columns.ravel() + 0.5, rows.ravel() + 0.5, depths.ravel()]
    assert_allclose(window(camera, points.reshape(-1, 3))[:3], wanted, atol=0.002)
    assert camera.unproject_depth(np.empty((0, 9))).shape == (0, 9, 3)

    origin, direction, length = camera.pick_ray(100, 200)
    ends = window(camera, [origin, origin + length * direction])
    assert_allclose(ends[:3], [(100, 100), (200, 200), (0, 1)], atol=1e-6)


def test_transformation():
    points = cloud()

    def unit(vectors):
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    turned, normals = points @ MODEL[:3, :3].T, points @ np.linalg.inv(MODEL[:3, :3])
    clip = projector().matrix
    for got, wanted in [
        (frusta.transform(MODEL, points), turned + MODEL[:3, 3]),
        (frusta.transform(MODEL[:3], points), turned + MODEL[:3, 3]),
        (frusta.transform_to_clip(clip, points), homogeneous(points) @ clip.T),
        (frusta.transform_directions(MODEL, points), turned),
        (frusta.transform_directions(MODEL, points, normalize=True), unit(turned)),
        (frusta.transform_normals(MODEL, points), unit(normals)),
        (frusta.transform_normals(MODEL, points, normalize=False), normals),
    ]:
        assert_allclose(got, wanted, atol=2e-5)
