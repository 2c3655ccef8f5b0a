"""The code of the manual that needs PyTorch or laspy. It writes site.las in the current folder."""

# ruff: noqa: E402, I001

import frusta
import laspy
import numpy as np

import street

K = np.array([[560, 0, 479.5], [0, 560, 149.5], [0, 0, 1]])
camera = frusta.CalibratedCamera(K, (960, 300), pose=[[0, -1, 0, 0], [0, 0, -1, 0], [1, 0, 0, 0]])
sweep = street.sweep()

# [torch]
import torch

points = torch.from_numpy(sweep)
seen = camera.project_visible(points[:, :3])
index = torch.from_numpy(seen.index.view(np.int32))  # PyTorch does not index by uint32.
reflectance = points[index, 3]

batch = torch.empty(4, 1, 300, 960)
camera.depth_image(points[:, :3], out=batch[0, 0])
# [/torch]

assert np.array_equal(reflectance.numpy(), sweep[seen.index, 3])
assert np.array_equal(batch[0, 0].numpy(), camera.depth_image(sweep[:, :3]))

written = laspy.create()
written.x, written.y, written.z = sweep[:, :3].T
written.write("site.las")

# [laspy]
las = laspy.read("site.las")
cloud = frusta.SurveyPoints(las.points.array, las.header.scales, las.header.offsets)
# [/laspy]

assert np.allclose(frusta.bounds_of(cloud), frusta.bounds_of(sweep[:, :3]), atol=0.01)
