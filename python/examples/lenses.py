"""The code of docs/lenses.md."""

import numpy as np
import street

import frusta

# [kalibr]
# camera_model: ds
xi, alpha, fu, fv, pu, pv = -0.172, 0.593, 158.3, 158.3, 255.0, 256.9  # intrinsics
camera = frusta.CalibratedCamera(
    np.array([[fu, 0, pu], [0, fv, pv], [0, 0, 1]]),
    (512, 512),
    distortion=frusta.Distortion.double_sphere(xi, alpha),
)
# [/kalibr]
assert len(camera.project_visible([[1, 1, -0.2]]).index) == 1

sweep = street.sweep()
# [range]
lidar = frusta.CalibratedCamera.range_image((2048, 64), elevation=np.radians([-25, 3]))
ranges = lidar.depth_image(sweep[:, :3])  # (64, 2048), with 0 where it is empty
cloud = lidar.unproject_depth(ranges)  # (64, 2048, 3), back in the LiDAR's frame
# [/range]
assert np.count_nonzero(ranges) > 10_000
assert np.allclose(np.linalg.norm(cloud, axis=-1)[ranges > 0], ranges[ranges > 0])

# [panorama]
all_round = frusta.CalibratedCamera.panorama((4096, 2048))
rolled = all_round.cropped(1024, 0, all_round.size)  # np.roll(picture, -1024, axis=1)
# [/panorama]
assert abs(rolled.project([[-1, 0, -1]]).x[0] - 3583.5) < 0.01
