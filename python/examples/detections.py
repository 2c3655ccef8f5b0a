"""The code of docs/detections.md."""

import cv2
import numpy as np

import frusta

K = np.array([[330, 0, 639.5], [0, 330, 479.5], [0, 0, 1]])
lens = frusta.Distortion.fisheye([0.02, -0.003, 0, 0])
camera = frusta.CalibratedCamera(K, (1280, 960), distortion=lens)
image = np.zeros((960, 1280, 3), np.uint8)

# [objects]
half = np.array([[2, 0.8, 0.9], [2, 0.8, 0.9]])
cars = frusta.Boxes(-half, half)
poses = [frusta.translation((0, 0, 2)), frusta.translation((0, 0, -9))]

rects = frusta.project_boxes(camera, cars, models=poses)
labels = np.column_stack(rects[:4])[rects.visible]  # min x, min y, max x, max y
# [/objects]

assert labels.shape == (1, 4)
assert 269 < labels[0, 1] < 271

# [lines]
lines = frusta.clip_lines(camera, *frusta.box_edges(cars, models=poses))
cv2.polylines(image, lines.polylines(shift=4), False, (0, 255, 0), 2, cv2.LINE_AA, shift=4)
# [/lines]

rows, columns = np.nonzero(image[:, :, 1])
assert np.allclose([columns.min(), rows.min(), columns.max(), rows.max()], labels[0], atol=3)

# [cull]
kept = frusta.ConvexVolume.of(camera).cull(cars, models=poses)
# [/cull]

assert kept.tolist() == [0]
