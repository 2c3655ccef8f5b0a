"""Meshes as images of depths and faces, and their attributes at each pixel."""

import pickle

import numpy as np
import pytest

import frusta

SIZE = 64, 48
K = [[40, 0, 31.5], [0, 40, 23.5], [0, 0, 1]]
PINHOLE = frusta.CalibratedCamera(K, SIZE)
BARREL = frusta.CalibratedCamera(K, SIZE, distortion=frusta.Distortion.opencv([-0.2, 0.05, 0, 0]))
FISHEYE = frusta.CalibratedCamera(K, SIZE, distortion=frusta.Distortion.fisheye([0.01, 0, 0, 0]))

# The plane z = 4 + x / 2, wound counter-clockwise as the cameras see it.
VERTICES = np.array([[-2, -1, 3], [-2, 1, 3], [2, 1, 5], [2, -1, 5]], np.float32)
FACES = np.array([[0, 1, 2], [0, 2, 3]])


def drawn(camera, **options):
    image = frusta.PointImage(SIZE)
    image.draw(camera, VERTICES, faces=FACES, **options)
    return image


@pytest.mark.parametrize("camera", [PINHOLE, BARREL, FISHEYE])
def test_a_depth_image_unprojects_onto_its_mesh(camera):
    depth = camera.depth_image(VERTICES, faces=FACES)
    points = camera.unproject_depth(depth)
    x, y, z = points[depth > 0].T
    assert len(z) > 600
    np.testing.assert_allclose(z, 4 + x / 2, rtol=1e-5)
    assert np.abs(x).max() <= 2.0001
    assert np.abs(y).max() <= 1.0001

    image = drawn(camera, threads=2)
    np.testing.assert_array_equal(image.depth(), depth)
    blended = image.interpolate(camera, VERTICES, FACES, VERTICES, empty=np.nan)
    np.testing.assert_allclose(blended, points, atol=1e-4)
    np.testing.assert_array_equal(camera.depth_image(VERTICES.astype(float), faces=FACES), depth)


def test_weights_blend_the_corners_of_each_pixels_face():
    image = drawn(BARREL, first_index=7)
    weights = image.weights(BARREL, VERTICES, FACES, first_index=7)
    index = image.index()
    shown = index != image.NO_POINT
    assert set(index[shown]) == {7, 8}
    assert not weights[~shown].any()
    z = (weights[shown] * VERTICES[FACES[index[shown] - 7], 2]).sum(axis=1)
    np.testing.assert_allclose(z, image.depth()[shown], rtol=1e-5)
    assert not image.weights(BARREL, VERTICES, FACES).any()


def test_attributes_of_vertices_corners_and_faces():
    image = drawn(PINHOLE)
    mesh = PINHOLE, VERTICES, FACES
    colours = np.array([[255, 0, 0], [0, 255, 0], [0, 0, 255], [9, 9, 9]], np.uint8)
    blended = image.interpolate(*mesh, colours)
    assert (blended.shape, blended.dtype) == ((48, 64, 3), np.float32)
    np.testing.assert_array_equal(image.interpolate(*mesh, colours[FACES], per="corner"), blended)

    labels = np.array([5, 200], np.uint8)
    expected = np.select([image.index() == 0, image.index() == 1], [5, 200], -1)
    np.testing.assert_array_equal(image.paint(labels, empty=-1), expected)
    assert image.paint(labels).dtype == np.uint8
    with pytest.raises(ValueError, match=r"values must have shape \(4, \.\.\.\)"):
        image.interpolate(*mesh, labels)


@pytest.mark.parametrize("camera", [PINHOLE, FISHEYE])
def test_a_list_of_draws_is_drawn_as_one_mesh_would_be(camera):
    meshes, faces, mesh_of = [VERTICES[:3], VERTICES, []], [FACES[:1], FACES, []], [1, 2, 0, 1]
    offsets = np.float32([(-2, -1, 2), (0, 0, 0), (2, 1, 1), (1, -2, 4)])
    draws = frusta.Draws(meshes, mesh_of, [*map(frusta.translation, offsets)], faces=faces)
    draws = pickle.loads(pickle.dumps(draws))
    assert draws.face_starts.tolist() == [0, 2, 2, 3, 5]
    vertices = np.vstack([VERTICES + offsets[0], VERTICES[:3] + offsets[2], VERTICES + offsets[3]])
    joined = np.vstack([FACES, FACES[:1] + 4, FACES + 7])
    depth = camera.depth_image(draws)
    np.testing.assert_allclose(depth, camera.depth_image(vertices, faces=joined), rtol=1e-5)

    image = frusta.PointImage(SIZE)
    image.draw(camera, draws, first_index=9)
    assert set(image.paint(np.arange(5), empty=-1, first_index=9).flat) == {-1, 0, 1, 2, 3, 4}
    blended = image.interpolate(camera, draws, values=vertices, empty=np.nan, first_index=9)
    np.testing.assert_allclose(blended, camera.unproject_depth(depth), atol=1e-4)
    weights = image.weights(camera, draws, first_index=9, out=np.empty((48, 64, 3), np.float32))
    np.testing.assert_allclose(weights.sum(axis=2), depth > 0, atol=1e-5)
    assert not camera.depth_image(draws.subset([1])).any()
    with pytest.raises(ValueError, match="no faces"):
        camera.depth_image(frusta.Draws(meshes, [0], [np.eye(4)]))


def test_faces_are_culled_and_masked_ones_left_out():
    assert PINHOLE.depth_image(VERTICES, faces=FACES, cull="back").any()
    assert not PINHOLE.depth_image(VERTICES, faces=FACES, cull="front").any()
    assert not drawn(FISHEYE, cull="back", front="clockwise").depth().any()
    image = frusta.PointImage(SIZE)
    masked = np.ma.masked_equal(FACES, 1)
    image.draw(PINHOLE, VERTICES, faces=masked)
    assert set(image.index().ravel()) == {1, image.NO_POINT}
    assert image.interpolate(PINHOLE, VERTICES, masked, np.ones(4)).max() == pytest.approx(1)
    assert not PINHOLE.depth_image(VERTICES, faces=np.empty((0, 3), int)).any()


def test_bad_arguments_are_named_and_draw_nothing():
    image = frusta.PointImage(SIZE)
    with pytest.raises(IndexError, match="faces must be at least 0 and below 4"):
        image.draw(PINHOLE, VERTICES, faces=[[0, 1, 2], [0, 2, 4]])
    with pytest.raises(ValueError, match="faces must have shape"):
        image.draw(PINHOLE, VERTICES, faces=[[0, 1, 2, 3]])
    with pytest.raises(ValueError, match="does not fit"):
        image.draw(PINHOLE.resized((32, 24)), VERTICES, faces=FACES)
    with pytest.raises(ValueError, match="point_size has no meaning with faces"):
        image.draw(PINHOLE, VERTICES, faces=FACES, point_size=3)
    with pytest.raises(ValueError, match="cull has no meaning without faces"):
        PINHOLE.depth_image(VERTICES, cull="back")
    with pytest.raises(TypeError, match="BakedCloud"):
        image.draw(PINHOLE, frusta.BakedCloud(VERTICES), faces=FACES)
    assert not image.depth().any()
