"""Bad arguments raise fitting exceptions, and none crashes the interpreter."""

import inspect

import numpy as np
import pytest

import frusta
from calls import CAMERA, MODEL, PROJECTOR, VOLUME
from frusta import BakedCloud, Boxes, CalibratedCamera, Distortion, PointImage, Projector, Skin
from scenes import METAL, SIZE, K, calibrated, cloud

POINTS = cloud(3)
SKIN = Skin([[0], [1], [1]], np.ones((3, 1)))
SPHERES = frusta.Spheres(POINTS, 1)
DRAWS = frusta.Draws([POINTS], [0], [MODEL])

REFUSALS = {
    ValueError: {
        "given in degrees": lambda: frusta.perspective(60, 1, 1, conventions=METAL),
        "eye is at the target": lambda: frusta.look_at((0, 0, 0), (0, 0, 0), conventions=METAL),
        "not affine": lambda: frusta.transform(MODEL.T, POINTS),
        "not finite": lambda: Projector(np.full((4, 4), np.nan), SIZE, METAL),
        "viewport is empty": lambda: Projector(np.eye(4), (0, 1), METAL),
        "singular": lambda: Projector(np.zeros((4, 4)), SIZE, METAL).pick_ray(0, 0),
        "K must be .*transposed": lambda: CalibratedCamera(K.T, SIZE),
        "whole numbers": lambda: CalibratedCamera(K, (640.5, 480)),
        r"\(2,\), not \(3,\)": lambda: CalibratedCamera(K, (480, 640, 3)),
        "right angles": lambda: calibrated(pose=frusta.scaling(2)),
        r"\(4, 4\) or \(3, 4\), not \(3, 3\)": lambda: calibrated(pose=np.eye(3)),
        "coefficients, not 3": lambda: Distortion.opencv([1, 2, 3]),
        "one of 'z', 'distance'": lambda: calibrated(depth="range"),
        "one of 'right', 'left'": lambda: frusta.Conventions(handedness="up"),
        "margin": lambda: CAMERA.project_visible(POINTS, margin=-1),
        "threads must be from 1 to 256": lambda: CAMERA.project(POINTS, threads=0),
        "not a rectangular": lambda: CAMERA.project([[1, 2, 3], [4]]),
        "scale": lambda: CAMERA.unproject_depth(np.ones(SIZE[::-1]), scale=0),
        "too large": lambda: PointImage((2**16, 2**16)),
        "at most 2..28 pixels": lambda: CAMERA.resized((2**23, 2**23)).depth_image(POINTS),
        "does not fit": lambda: PointImage((5, 5)).draw(CAMERA, POINTS),
        "32 planes": lambda: frusta.ConvexVolume(np.ones((33, 4))),
        "32 views": lambda: frusta.view_masks([VOLUME] * 33, SPHERES),
        r"max .*\(3, 3\), not \(2, 3\)": lambda: VOLUME.cull(Boxes(POINTS, POINTS[:2])),
        r"models .*\(3, 4, 4\), not \(1, 4, 4\)": lambda: VOLUME.cull(SPHERES, models=[MODEL]),
        r"x .*\(3,\), not \(2,\)": lambda: CAMERA.rays([1, 2], [1, 2, 3]),
        "pose .*transposed": lambda: SKIN.positions([MODEL.T] * 2, POINTS),
    },
    TypeError: {
        "frusta.Distortion, not list": lambda: calibrated(distortion=[0, 0, 0, 0]),
        "frusta.Conventions, not str": lambda: Projector(np.eye(4), SIZE, "opengl"),
        "frusta.Projector, not CalibratedCamera": lambda: VOLUME.casters(CAMERA, (0, 1, 0)),
        "pixel_center cannot be given here: COLMAP's": lambda: CalibratedCamera.from_colmap(
            "SIMPLE_PINHOLE", SIZE, (1, 0, 0), pixel_center="integer"
        ),
        "distortion cannot be given": lambda: CalibratedCamera.panorama(SIZE, distortion=None),
        "pose cannot be given": lambda: CalibratedCamera.from_projection(MODEL, SIZE, pose=MODEL),
        "margin must be a number": lambda: CAMERA.project_visible(POINTS, margin="1"),
        "threads must be an integer": lambda: CAMERA.project(POINTS, threads=1.5),
        "array of integers": lambda: frusta.clip_lines(PROJECTOR, POINTS, [[0.5, 1]]),
    },
    IndexError: {
        "below 3, not 4294967296": lambda: frusta.clip_lines(PROJECTOR, POINTS, [[0, 2**32]]),
        "below 3, not -1": lambda: frusta.cull_triangles(PROJECTOR, POINTS, [[0, 1, -1]]),
        "below 65536": lambda: Skin([[65536]], [[1]]),
        "joint 1, but there are only 1 poses": lambda: SKIN.positions([MODEL], POINTS),
    },
    OverflowError: {
        "32-bit": lambda: PointImage(SIZE).draw(CAMERA, POINTS, first_index=2**32 - 1),
    },
}


@pytest.mark.parametrize(("kind", "text"), [(k, text) for k in REFUSALS for text in REFUSALS[k]])
def test_refusals(kind, text):
    with pytest.raises(kind, match=text):
        REFUSALS[kind][text]()


SMALL = CAMERA.resized((4, 3))
ODD_VALUES = [
    *(None, "z", b"", object(), True, -1, 0, 2**31, 2**64, 10**400, 1e308, np.nan, np.inf, 1j),
    *((), [[]], [None] * 4, {}, (2**23, 0), (-1, -1), range(3), SMALL, PROJECTOR, VOLUME, METAL),
    *(np.zeros(shape, np.float32) for shape in [(), (0,), (3,), (0, 3), (3, 0), (3, 3), (3, 4, 4)]),
    *(np.full(shape, np.nan) for shape in [(2,), (3,), (3, 3), (3, 4), (4, 4), (3, 4, 4)]),
    *(np.full((3, 3), value) for value in [-1, 2**62, 1e300]),
    *(np.zeros(3, dtype) for dtype in ["u1", "u4", "O", "M8[s]", "f4,f4"]),
    BakedCloud([]),
]
GOOD_VALUES = {
    "points directions normals rest vertices values": POINTS,
    "matrix model pose": np.eye(4),
    "eye axis offset factors rvec tvec direction light_direction x y": (1, 2, 3),
    "target": (0, 0, 0),
    "area xyzw coefficients": (0, 0, 1, 1),
    "size viewport": (4, 3),
    "left bottom": -1,
    "right top near width height fov_y aspect angle distance room least_pixels": 1,
    "far": 2,
    "omega k xi alpha beta": 0.5,
    "elevation": (-0.4, 0.1),
    "K": K,
    "rolling_shutter": frusta.RollingShutter((1, 0, 0), readout_time=0.01),
    "P planes": np.eye(4)[:3],
    "depth": np.ones((3, 4)),
    "image": np.ones(SIZE[::-1]),
    "images": [np.ones((3, 4))],
    "cameras": [SMALL],
    "records": np.ones((3, 3), np.int32),
    "scale": (1, 1, 1),
    "box": [(0, 0, 0), (1, 1, 1)],
    "lens": frusta.perspective(1, 1, 1, conventions=METAL),
    "meshlets": frusta.Meshlets(SPHERES, POINTS, np.ones(3)),
    "conventions": METAL,
    "camera to": SMALL,
    "projector": PROJECTOR,
    "bounds": SPHERES,
    "boxes": Boxes(POINTS, POINTS),
    "params": (2, 2, 1.5),
    "views": [VOLUME],
    "draws": DRAWS,
    "meshes": [POINTS],
    "mesh_of indices": [0],
    "models": [MODEL],
    "poses": [MODEL, MODEL],
    "faces joints weights": [[0, 1, 2]],
    "edges": [[0, 1]],
}
GOOD = {name: value for names, value in GOOD_VALUES.items() for name in names.split()}
GOOD_IN_CALL = {
    "BakedBoxes": {"bounds": GOOD["boxes"]},
    "fisheye624": {"coefficients": np.zeros(12)},
    "from_colmap": {"model": "SIMPLE_PINHOLE"},
    "interpolate": {"faces": GOOD["faces"], "values": POINTS},
    "thin_prism_fisheye": {"coefficients": np.zeros(8)},
    "transform_draw_normals": {"normals": DRAWS},
    "unproject": {"depth": 1},
    "warped": {"matrix": np.eye(3)},
    "weights": {"faces": GOOD["faces"]},
    "with_meshes": {"normals": [POINTS]},
    **{name: {"x": 1, "y": 1} for name in ("pick", "pick_ray", "pose_at")},
    **{name: {"models": [MODEL] * 3} for name in ("world_boxes", "world_spheres")},
}


def public_calls():
    yield from (CalibratedCamera, Projector, Distortion, frusta.RollingShutter, frusta.Rig)
    yield from (BakedCloud, frusta.BakedBoxes, frusta.SurveyPoints, frusta.Draws, PointImage, Skin)
    yield from (frusta.ConvexVolume, frusta.Viewport, frusta.Conventions)
    yield from filter(inspect.isfunction, (getattr(frusta, name) for name in frusta.__all__))
    for owner in (
        SMALL,
        PROJECTOR,
        VOLUME,
        SKIN,
        DRAWS,
        PointImage((4, 3)),
        Distortion(),
        frusta.Rig([SMALL]),
    ):
        methods = inspect.getmembers(owner, inspect.ismethod)
        public = (method for name, method in methods if not name.startswith("_"))
        yield from (method for method in public if method != SMALL.projector)  # SMALL distorts.
    yield CalibratedCamera(K, SIZE, near=0.1).projector


@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::DeprecationWarning")
@pytest.mark.filterwarnings("ignore:Casting complex")
@pytest.mark.parametrize("call", list(public_calls()), ids=lambda call: call.__qualname__)
def test_any_value_in_any_place_gives_a_result_or_a_clear_error(call):
    parameters = [p for p in inspect.signature(call).parameters.values() if p.kind != p.VAR_KEYWORD]
    values = GOOD | ({"image": np.ones((3, 4))} if getattr(call, "__self__", 0) is SMALL else {})
    good = {p.name: values[p.name] for p in parameters if p.default is p.empty}
    good |= GOOD_IN_CALL.get(call.__name__, {})
    call(**good)
    unclear = []
    for parameter in parameters:
        for value in ODD_VALUES:
            try:
                call(**{**good, parameter.name: value})
            except (TypeError, ValueError, IndexError, OverflowError) as error:
                if "incompatible function arguments" in str(error):  # nanobind's own refusal.
                    unclear.append((parameter.name, value))
    assert unclear == []
