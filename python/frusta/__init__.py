"""Batches of 3D points to pixels, on the CPU.

    camera = frusta.CalibratedCamera(K, (width, height), pose=world_to_camera)
    seen = camera.project_visible(points)  # seen.x, seen.y, seen.depth, seen.index

Points are (..., 3) arrays or CPU tensors, and pixels are float32. A masked element is a hole.
Matrices are indexed by row and then column, and multiply column vectors. Batch calls release the
GIL, and take `threads=` to use several cores.
"""

from . import _core
from ._bounds import Boxes, Spheres
from ._calibrated import CalibratedCamera
from ._camera import Camera
from ._clipping import (
    Lines,
    Triangles,
    clip_lines,
    clip_triangles,
    cull_triangles,
    sort_triangles_by_depth,
)
from ._clouds import BakedCloud
from ._conventions import Conventions, Viewport
from ._culling import BakedBoxes, Containment, ConvexVolume, bounds_of, view_masks
from ._distortion import Distortion
from ._draws import Draws, project_draws, transform_draw_normals, transform_draws_to_clip
from ._images import PointImage, Sight
from ._lens_matrices import LensCheck, check_lens, linear_depth
from ._matrices import (
    Framing,
    frame_box,
    look_along,
    look_at,
    opencv_view,
    orbit,
    orthographic,
    orthographic_off_center,
    perspective,
    perspective_off_center,
    pinhole,
    pose_from_rodrigues,
    rotation,
    rotation_from_quaternion,
    scaling,
    translation,
)
from ._projector import Projector
from ._rectangles import Rects, box_edges, project_boxes
from ._results import DepthPoints, Flag, Picked, Pixels, Projected, Ray, Sampled, Visible
from ._rig import Rig
from ._shutter import RollingShutter
from ._sizes import (
    Meshlets,
    cull_by_size,
    cull_meshlets,
    nearest_w,
    screen_sizes,
    world_boxes,
    world_spheres,
)
from ._skinning import Skin, SkinnedVertices
from ._survey import SurveyPoints
from ._transforms import transform, transform_directions, transform_normals, transform_to_clip

__version__ = _core.version()

__all__ = [
    "BakedBoxes",
    "BakedCloud",
    "Boxes",
    "CalibratedCamera",
    "Camera",
    "Containment",
    "Conventions",
    "ConvexVolume",
    "DepthPoints",
    "Distortion",
    "Draws",
    "Flag",
    "Framing",
    "LensCheck",
    "Lines",
    "Meshlets",
    "Picked",
    "Pixels",
    "PointImage",
    "Projected",
    "Projector",
    "Ray",
    "Rects",
    "Rig",
    "RollingShutter",
    "Sampled",
    "Sight",
    "Skin",
    "SkinnedVertices",
    "Spheres",
    "SurveyPoints",
    "Triangles",
    "Viewport",
    "Visible",
    "backend",
    "bounds_of",
    "box_edges",
    "check_lens",
    "clip_lines",
    "clip_triangles",
    "cull_by_size",
    "cull_meshlets",
    "cull_triangles",
    "frame_box",
    "linear_depth",
    "look_along",
    "look_at",
    "nearest_w",
    "opencv_view",
    "orbit",
    "orthographic",
    "orthographic_off_center",
    "perspective",
    "perspective_off_center",
    "pinhole",
    "pose_from_rodrigues",
    "project_boxes",
    "project_draws",
    "rotation",
    "rotation_from_quaternion",
    "scaling",
    "screen_sizes",
    "sort_triangles_by_depth",
    "transform",
    "transform_directions",
    "transform_draw_normals",
    "transform_draws_to_clip",
    "transform_normals",
    "transform_to_clip",
    "translation",
    "view_masks",
    "world_boxes",
    "world_spheres",
]


def backend() -> str:
    """The kernels in use, such as "avx2": this CPU's best, or those named by FRUSTA_BACKEND."""
    return _core.backend()


# Pickles and `help` then name frusta.Projector, and not a private module that may move.
for _name in __all__:
    globals()[_name].__module__ = __name__
