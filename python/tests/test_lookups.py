"""From images to points and back, through one camera or a rig."""

import pickle

import numpy as np
import pytest

import frusta
from calls import CAMERA, PROJECTOR
from scenes import SIZE, assert_same, calibrated, cloud

ROWS, COLUMNS = np.indices(SIZE[::-1])
COORDINATES = np.dstack([COLUMNS, ROWS]).astype(np.uint16)
CAMERAS = [(CAMERA, 0.5), (calibrated(pixel_center="half"), 0), (PROJECTOR, 0)]


@pytest.mark.parametrize(("camera", "to_edge"), CAMERAS)
def test_an_image_of_coordinates_gives_each_point_its_pixel(camera, to_edge):
    points = cloud(20_000)
    seen = camera.project_visible(points)
    from_edge = np.column_stack([seen.x, seen.y]).astype(float) + to_edge
    for image in (COORDINATES, np.asfortranarray(COORDINATES)):
        assert_same(camera.sample(image, points), (from_edge.astype(np.uint16), seen.index))
        blended = camera.sample(image, points, interpolation="linear").values
        assert blended.dtype == np.float32
        np.testing.assert_allclose(
            blended, (from_edge - 0.5).clip(0, np.subtract(SIZE, 1)), atol=2e-4
        )
    assert_same(camera.sample(ROWS > 99, points).values, from_edge[:, 1] >= 100)


def test_an_image_must_fit_its_camera():
    with pytest.raises(ValueError, match=r"\(480, 752, \.\.\.\), not \(2, 480, 752\).*last axis"):
        CAMERA.sample(COORDINATES.transpose(2, 0, 1), cloud())
    with pytest.raises(ValueError, match="resized"):
        CAMERA.sample(ROWS[::2, ::2], cloud())
    with pytest.raises(ValueError, match="does not hold"):
        PROJECTOR.sample(ROWS[1:], cloud())


def test_a_painted_image_shows_the_nearest_points_value():
    points = cloud(5000)
    depths = CAMERA.project(points).depth
    assert_same(
        CAMERA.paint(points, depths, point_size=9), CAMERA.depth_image(points, point_size=9)
    )

    colours = np.random.default_rng(0).integers(1, 256, (5000, 3), np.uint8)
    image = frusta.PointImage(SIZE)
    image.draw(CAMERA, points, point_size=3)
    index, photo = image.index(), (ROWS % 200).astype(np.uint8)
    drawn = index != image.NO_POINT
    wanted = np.where(drawn[..., None], colours[index * drawn], photo[..., None])
    assert_same(image.paint(colours, empty=photo), wanted)
    grid = frusta.BakedCloud(points.reshape(50, 100, 3))
    assert_same(CAMERA.paint(grid, colours.reshape(50, 100, 3), point_size=3, empty=photo), wanted)
    assert_same(image.paint(colours[:, 0], empty=-1) < 0, ~drawn)


def test_the_clouds_of_one_image_are_painted_apart_or_together():
    points, labels, image = cloud(), np.arange(1, 2001), frusta.PointImage(SIZE)
    image.draw(CAMERA, points[:500])
    image.draw(CAMERA, points[500:], first_index=500)
    together = CAMERA.paint(points, labels)
    assert_same(image.paint(labels), together)
    assert_same(image.paint(labels[:500]), together * (together <= 500))
    assert_same(image.paint(labels[500:], first_index=500), together * (together > 500))
    with pytest.raises(ValueError, match=r"values must have shape \(500, \.\.\.\), not \(499,\)"):
        image.paint(labels[:499])
    with pytest.raises(ValueError, match="nothing was drawn at first_index=3"):
        image.paint(labels, first_index=3)
    with pytest.raises(ValueError, match="empty must have shape"):
        image.paint(labels, empty=np.zeros((7, 7)))


def test_a_rig_sees_what_each_of_its_cameras_does():
    turns = [frusta.rotation((0, 1, 0), angle) for angle in (0, 0.7, 3)]
    cameras = [calibrated(pose=turn).resized((60 + 10 * i, 40)) for i, turn in enumerate(turns)]
    rig, points = pickle.loads(pickle.dumps(frusta.Rig(cameras))), cloud().tolist()
    assert_same(
        tuple(rig.project_visible(points)), tuple(c.project_visible(points) for c in cameras)
    )
    assert_same(tuple(rig.depth_images(points)), tuple(c.depth_image(points) for c in cameras))

    offsets = []
    for camera in cameras:
        screen, (width, height) = camera.project(points), camera.size
        offset = np.hypot((screen.x + 0.5) / width - 0.5, (screen.y + 0.5) / height - 0.5)
        offsets.append(np.where(screen.visible, offset, np.inf))
    sightings = np.isfinite(offsets).sum(axis=0)
    assert set(sightings) == {0, 1, 2}
    images = [np.full(camera.size[::-1], i) for i, camera in enumerate(cameras)]
    found = rig.sample(images, points)
    assert found.index.tolist() == np.flatnonzero(sightings).tolist()
    assert found.values.tolist() == np.argmin(offsets, axis=0)[found.index].tolist()
    with pytest.raises(ValueError, match="each of 3 cameras, not 2"):
        rig.sample(images[:2], points)
