"""The Python code of docs/viewers.md."""

# ruff: noqa: I001

# [camera]
import frusta
import numpy as np

api = frusta.Conventions.direct3d()  # The eye is at the origin, and looks along +z.
lens = frusta.perspective(np.radians(90), aspect=1, near=1, far=101, conventions=api)
projector = frusta.Projector(lens, (800, 800), api)
cloud = np.array([(0, 0, 2), (0, 0, 5), (1, 0, 2), (0, 0, -1)], np.float32)
colours = np.array([(255, 0, 0), (0, 255, 0), (0, 0, 255), (9, 9, 9)], np.uint8)
# [/camera]

# [draw]
image = frusta.PointImage((800, 800))

# For each frame:
image.clear()
image.draw(projector, cloud)
depth, index = image.depth(), image.index()
picture = image.paint(colours, empty=255)  # (800, 800, 3)
# [/draw]

assert index[400, 400] == 0
assert abs(depth[400, 400] - 0.505) < 1e-6
assert picture[400, [0, 400, 600]].tolist() == [[255, 255, 255], [255, 0, 0], [0, 0, 255]]

# [hidden]
sights = image.find_hidden(projector, cloud, radius=3)
found = projector.sample(picture, cloud)  # A photograph's colours, for every point in view.
unhidden = sights[found.index] == frusta.Sight.SEEN
colours[found.index[unhidden]] = found.values[unhidden]
# [/hidden]

assert [frusta.Sight(each).name for each in sights] == ["SEEN", "HIDDEN", "SEEN", "OUT_OF_VIEW"]
assert colours[1].tolist() == [0, 255, 0]

image.clear()
# [bake]
baked = frusta.BakedCloud(cloud)
image.draw(projector, baked, points_per_pixel=5)
# [/bake]

assert np.array_equal(image.index(), index)

# [order]
splats = frusta.Spheres(cloud, radii=0.2)
order = projector.sort_by_depth(splats, back_to_front=True)  # Indices of those in view.
# [/order]

assert order.tolist() == [1, 0, 2]

# [select]
selected = projector.select(cloud, (700, 300, 500, 450))
in_slab = frusta.ConvexVolume([(0, 0, 1, -4), (0, 0, -1, 6)]).select(cloud)  # z from 4 to 6
picked = projector.pick(cloud, 403, 398, radius=8)  # Or None.
# [/select]

assert (selected.tolist(), in_slab.tolist()) == ([2], [1])
assert picked is not None
assert picked.index == 0

# [lasso]
drawn = [(350, 350), (700, 300), (650, 500), (500, 380), (380, 480)]
selected = projector.select(cloud, drawn)
# [/lasso]

assert selected.tolist() == [0, 1, 2]
