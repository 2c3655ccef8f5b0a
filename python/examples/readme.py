"""The README's five lines."""

# ruff: noqa: E401, I001
# fmt: off
# [first]
import frusta, numpy as np
points = np.random.default_rng(0).uniform(-20, 20, (100_000, 3))
camera = frusta.CalibratedCamera([[700, 0, 620], [0, 700, 185], [0, 0, 1]], (1242, 375))
seen = camera.project_visible(points)  # seen.x, seen.y, seen.depth, seen.index
depth = camera.depth_image(points)     # (375, 1242) float32, with 0 where it is empty
# [/first]
# fmt: on

assert len(seen.index) > 1000
assert np.allclose(seen.x, 620 + 700 * points[seen.index, 0] / seen.depth, atol=0.002)
assert depth.shape == (375, 1242)
assert depth[depth > 0].min() == seen.depth.min()
