"""The code of docs/python.md. It writes overlay.png in the current folder."""

# ruff: noqa: E402, I001

# [calibration]
import frusta
import numpy as np

K = np.array([[560, 0, 479.5], [0, 560, 149.5], [0, 0, 1]])
coefficients = [-0.28, 0.074, 0.0002, 0.00002]  # k1, k2, p1, p2
lidar_to_camera = np.array([[0, -1, 0, 0], [0, 0, -1, -0.08], [1, 0, 0, -0.27]])

camera = frusta.CalibratedCamera(
    K, (960, 300), distortion=frusta.Distortion.opencv(coefficients), pose=lidar_to_camera
)
# [/calibration]

# [data]
import street

sweep = street.sweep()  # (N, 4) float32: x, y, z and reflectance
photo = street.photograph(camera)  # (300, 960)
# [/data]

# [project]
seen = camera.project_visible(sweep[:, :3])
reflectance = sweep[seen.index, 3]  # seen.index picks out any other attribute.

depth = camera.depth_image(sweep[:, :3], point_size=5)  # (300, 960), with 0 where it is empty
# [/project]

# [plot]
import matplotlib.pyplot as plt

figure, (above, below) = plt.subplots(2, figsize=(9, 5.6), layout="constrained")
above.imshow(photo, cmap="gray", vmin=0, vmax=1)
above.scatter(seen.x, seen.y, c=seen.depth, s=1, linewidths=0, cmap="turbo", vmin=0, vmax=50)
above.set(title="Overlay", xlim=(-0.5, 959.5), ylim=(299.5, -0.5))
shown = below.imshow(np.where(depth > 0, depth, np.nan), cmap="turbo", vmin=0, vmax=50)
below.set(title="Depth image")
figure.colorbar(shown, ax=[above, below], label="Depth in metres")
figure.savefig("overlay.png")
# [/plot]

# [lookups]
found = camera.sample(photo, sweep[:, :3])  # found.values and found.index
labels = camera.paint(sweep[:, :3], sweep[:, 2] > -1.6, point_size=3, empty=-1)  # (300, 960)
# [/lookups]

# Points land on what the photograph shows there, except at the edges of things.
assert set(labels.flat) == {-1, 0, 1}
assert len(seen.index) > 10_000
assert np.isclose(found.values, reflectance).mean() > 0.95

# [back]
millimetres = np.rint(depth * 1000).astype(np.uint16)  # As a depth sensor gives them.
organised = camera.unproject_depth(millimetres, scale=0.001)  # (300, 960, 3), NaN at holes
points, pixel = camera.unproject_valid(millimetres, scale=0.001)  # Without the holes.
# [/back]

assert np.array_equal(camera.project(organised).visible, depth > 0)
assert np.array_equal(pixel, np.flatnonzero(depth))
assert abs(np.median(points[points[:, 0] < 6, 2]) + 1.7) < 0.02  # The road.

# [rig]
turns = [frusta.rotation((0, 0, 1), np.radians(angle)) for angle in range(0, 360, 60)]
rig = frusta.Rig(camera.with_pose(camera.pose @ turn) for turn in turns)
views = rig.project_visible(sweep[:, :3])  # One result for each camera.
found = rig.sample([photo] * 6, sweep[:, :3])  # One value for each point that any camera sees.
# [/rig]

assert np.array_equal(found.index, np.unique(np.concatenate([view.index for view in views])))

# [out]
room = frusta.Visible.empty(len(sweep))
for metres in range(3):
    moved = camera.with_pose(camera.pose @ frusta.translation([-metres, 0, 0]))
    x, y, z, index = moved.project_visible(sweep[:, :3], out=room)  # Views of `room`.
# [/out]

assert np.allclose(z, sweep[index, 0] - 2.27, atol=1e-4)

# [mesh_images]
wall = np.array([(8, 3, -1.7), (8, -3, -1.7), (12, -3, 1), (12, 3, 1)])
halves = np.array([(0, 1, 2), (0, 2, 3)])
depth = camera.depth_image(wall, faces=halves)  # (300, 960), with 0 where it is empty

image = frusta.PointImage(camera.size)
image.draw(camera, wall, faces=halves)
face = image.index()  # The row of `halves` in each pixel
weights = image.weights(camera, wall, halves)  # (300, 960, 3)
heights = image.interpolate(camera, wall, halves, wall[:, 2], empty=np.nan)
labels = image.paint([4, 7])
# [/mesh_images]

assert np.allclose(heights, camera.unproject_depth(depth)[..., 2], atol=1e-3, equal_nan=True)
assert np.array_equal(weights.any(axis=2), face != frusta.PointImage.NO_POINT)
assert set(labels.ravel()) == {0, 4, 7}

# [projector]
api = frusta.Conventions.opengl()  # or direct3d(), vulkan(), metal(), webgpu()
view = frusta.look_at(eye=(-5, 0, 2), target=(20, 0, -1), up=(0, 0, 1), conventions=api)
lens = frusta.perspective(np.radians(60), aspect=16 / 9, near=0.1, far=200, conventions=api)
projector = frusta.Projector(lens @ view, (1280, 720), api)

screen = projector.project([(20, 0, -1), (-20, 0, 0)])
assert screen.visible.tolist() == [True, False]
assert screen.flags[1] & frusta.Flag.BEHIND
# [/projector]

# [culling]
boxes = frusta.Boxes(min=np.full((2, 3), -1), max=np.full((2, 3), 1))
models = [frusta.translation([20, 0, 0]), frusta.translation([20, 0, 60])]

frustum = frusta.ConvexVolume.of(projector)
assert frustum.cull(boxes, models=models).tolist() == [0]

casters = frusta.ConvexVolume.casters(projector, light_direction=(0, 0, -1))
assert frusta.view_masks([frustum, casters], boxes, models=models).tolist() == [0b11, 0b10]

levels = np.digitize(frusta.screen_sizes(projector, boxes, models=models), [200, 50])  # Of detail.
# [/culling]

assert levels.tolist() == [1, 2]

# [draws]
meshes, faces_of = [wall - (10, 0, 0), wall[:3] - (10, 0, 0)], [halves, halves[:1]]
draws = frusta.Draws(meshes, mesh_of=[1, 0], models=models, faces=faces_of)
in_view = draws.subset(frustum.cull(boxes, models=models))
screen = frusta.project_draws(projector, in_view)
assert in_view.starts.tolist() == [0, len(screen.x)] == [0, 3]

image = frusta.PointImage((1280, 720))
image.draw(projector, draws)
which = image.paint(np.repeat([1, 2], np.diff(draws.face_starts)))  # Which draw, or 0.
# [/draws]

assert set(which.flat) == {0, 1}

# [baked-boxes]
world = frusta.BakedBoxes(boxes, models=models)
assert frustum.cull(world).tolist() == [0]
index, masks = world.view_masks([frustum, casters])  # Only what some view keeps.
# [/baked-boxes]

assert dict(zip(index.tolist(), masks.tolist(), strict=True)) == {0: 0b11, 1: 0b10}

# [meshes]
rest = np.array([(10, -1, 0), (10, 1, 0), (10, 0, 1)])
faces = np.array([(0, 1, 2)])
skin = frusta.Skin(joints=[[0], [0], [1]], weights=[[1], [1], [1]])
vertices = skin.positions([np.eye(4), frusta.translation([0, 0, 50])], rest)

pieces = frusta.clip_triangles(projector, vertices, faces)  # The top of the view cuts it.
corners = pieces.weights @ vertices[faces[pieces.source]]  # Any attribute blends like this.
# [/meshes]

assert len(pieces.source) == 2
assert np.allclose(projector.project(corners).y, pieces.y, atol=0.01)
