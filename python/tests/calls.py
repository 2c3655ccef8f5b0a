"""Every batch call, as a function of (N, 3) points, for the tests of what they have in common."""

import numpy as np

import frusta
from scenes import SIZE, calibrated, projector

CAMERA, PROJECTOR = calibrated(), projector()
STRAIGHT = calibrated(distortion=None)
VOLUME = frusta.ConvexVolume.of(PROJECTOR)
CASTERS = frusta.ConvexVolume.casters(PROJECTOR, (0, -1, 0))
SLAB = frusta.ConvexVolume([[1, 0, 0, 2], [-1, 0, 0, 2]])
RIG, PHOTO = frusta.Rig([CAMERA, STRAIGHT]), np.arange(SIZE[0] * SIZE[1]).reshape(SIZE[::-1])
MODEL = frusta.translation((1, 2, 3)) @ frusta.rotation((1, 1, 0), 0.5) @ frusta.scaling((1, 2, 3))


def spheres(points):
    return frusta.Spheres(points, 0.5)


def models(points):
    return np.broadcast_to(MODEL, (len(points), 4, 4))


def skin(points):
    return frusta.Skin(np.tile([0, 1], (len(points), 1)), np.tile([0.25, 0.75], (len(points), 1)))


def draws(points):
    return frusta.Draws([points], [0], [MODEL])


def meshlets(points):
    return frusta.Meshlets(spheres(points), np.ones((len(points), 3)) / 2, np.ones(len(points)) / 2)


def drawn_list(points, **options):
    meshes = frusta.Draws([points], [0], [MODEL], faces=[runs(points, 3)[:20]])
    return CAMERA.resized((64, 48)).depth_image(meshes, **options)


def runs(points, corners):
    return np.arange(len(points) // corners * corners).reshape(-1, corners)


def drawn(points, **options):
    image = frusta.PointImage(SIZE)
    image.draw(CAMERA, points, point_size=5, **options)
    return image


def hidden(points, **options):
    return drawn(points).find_hidden(CAMERA, points, **options)


def on_pixels(call, count):
    """A call that takes x, y and perhaps depth as separate arrays."""
    return lambda points, **options: call(*np.reshape(points, (-1, 3)).T[:count], **options)


# These take `out`, and give one result for each point or pixel.
EXACT = {
    "camera.project": CAMERA.project,
    "projector.project": PROJECTOR.project,
    "depth_image": CAMERA.depth_image,
    "transform": lambda p, **o: frusta.transform(MODEL, p, **o),
    "transform_to_clip": lambda p, **o: frusta.transform_to_clip(PROJECTOR.matrix, p, **o),
    "transform_directions": lambda p, **o: frusta.transform_directions(MODEL, p, **o),
    "transform_normals": lambda p, **o: frusta.transform_normals(MODEL, p, **o),
    "project_draws": lambda p, **o: frusta.project_draws(PROJECTOR, draws(p), **o),
    "draws to clip": lambda p, **o: frusta.transform_draws_to_clip(MODEL, draws(p), **o),
    "draw normals": lambda p, **o: frusta.transform_draw_normals(MODEL, draws(p), **o),
    "skin.positions": lambda p, **o: skin(p).positions([MODEL, np.eye(4)], p, **o),
    "skin.normals": lambda p, **o: skin(p).normals([MODEL, np.eye(4)], p, **o),
    "classify": lambda p, **o: VOLUME.classify(frusta.Boxes(p, p), **o),
    "project_boxes": lambda p, **o: frusta.project_boxes(CAMERA, frusta.Boxes(p, p), **o),
    "view_masks": lambda p, **o: frusta.view_masks([VOLUME, SLAB], spheres(p), **o),
    "object masks": lambda p, **o: frusta.view_masks([SLAB], spheres(p), models=models(p), **o),
    "screen_sizes": lambda p, **o: frusta.screen_sizes(PROJECTOR, spheres(p), **o),
    "nearest_w": lambda p, **o: frusta.nearest_w(PROJECTOR, spheres(p), models=models(p), **o),
    "draws' image": drawn_list,
    "image.depth": lambda p, **o: drawn(p).depth(**o),
    "image.index": lambda p, **o: drawn(p).index(**o),
    "find_hidden": hidden,
}

# The same, but they take their input column by column.
ON_PIXELS = {
    "camera.unproject": on_pixels(CAMERA.unproject, 3),
    "projector.unproject": on_pixels(PROJECTOR.unproject, 3),
    "rays": on_pixels(CAMERA.rays, 2),
    "map_pixels": on_pixels(lambda x, y, **o: CAMERA.map_pixels(x, y, STRAIGHT, **o), 2),
}

# These take `out`, and keep some of the points.
COMPACTING = {
    "camera.project_visible": CAMERA.project_visible,
    "projector.project_visible": PROJECTOR.project_visible,
    "baked": lambda p, **o: PROJECTOR.project_visible(frusta.BakedCloud(p), **o),
    "camera baked": lambda p, **o: CAMERA.project_visible(frusta.BakedCloud(p), **o),
    "camera.select": lambda p, **o: CAMERA.select(p, (0, 0, 400, 400), **o),
    "volume.select": SLAB.select,
    "cull": lambda p, **o: CASTERS.cull(spheres(p), **o),
    "cull objects": lambda p, **o: VOLUME.cull(spheres(p), models=models(p), **o),
    "cull baked": lambda p, **o: VOLUME.cull(frusta.BakedBoxes(frusta.Boxes(p, p)), **o),
    "cull_by_size": lambda p, **o: frusta.cull_by_size(PROJECTOR, spheres(p), 30, **o),
    "cull_meshlets": lambda p, **o: frusta.cull_meshlets(PROJECTOR, meshlets(p), **o),
    "sort_by_depth": PROJECTOR.sort_by_depth,
    "sort objects": lambda p, **o: PROJECTOR.sort_by_depth(spheres(p), models=models(p), **o),
    "sort triangles": lambda p, **o: frusta.sort_triangles_by_depth(PROJECTOR, p, runs(p, 3), **o),
    "cull_triangles": lambda p, **o: frusta.cull_triangles(PROJECTOR, p, runs(p, 3), **o),
}

WITHOUT_OUT = {
    "clip_triangles": lambda p, **o: frusta.clip_triangles(PROJECTOR, p, runs(p, 3), **o),
    "clip_lines": lambda p, **o: frusta.clip_lines(PROJECTOR, p, runs(p, 2), **o),
    "polylines": lambda p, **o: frusta.clip_lines(CAMERA, p, runs(p, 2), **o),
    "count_visible": CAMERA.count_visible,
    "pick": lambda p, **o: CAMERA.pick(p, 300, 200, radius=100, **o),
    "sample": lambda p, **o: CAMERA.sample(PHOTO, p, **o),
    "rig.sample": lambda p, **o: RIG.sample([PHOTO, PHOTO], p, **o),
    "world_boxes": lambda p, **o: frusta.world_boxes(spheres(p), models(p), **o),
    "bounds_of": frusta.bounds_of,
    "draw": lambda p, **o: drawn(p, **o).index(),
}

WITH_OUT = EXACT | ON_PIXELS | COMPACTING
ON_POINTS = EXACT | COMPACTING | WITHOUT_OUT
ALL = ON_POINTS | ON_PIXELS


def arrays_of(result):
    parts = result if isinstance(result, tuple) else (result,)
    return [part for part in parts if isinstance(part, np.ndarray)]
