"""Threads, pickles and processes."""

import copy
import multiprocessing
import os
import pickle
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import frusta
from calls import ALL, CAMERA, CASTERS, PROJECTOR, SLAB, VOLUME
from frusta import Conventions, Distortion
from scenes import SIZE, K, assert_same, calibrated, cloud, projector


def python(code, **environment):
    command = [sys.executable, "-c", f"import frusta, numpy as np\n{code}"]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=300
    )


@pytest.mark.parametrize("name", ALL)
def test_threads_change_no_answer(name):
    points = cloud(150_000)
    assert_same(ALL[name](points, threads=3), ALL[name](points))


@pytest.mark.skipif(sys.platform != "linux", reason="It counts threads in /proc.")
def test_the_gil_is_released_and_threads_are_started():
    points, before = cloud(1_000_000), len(os.listdir("/proc/self/task"))
    counts, done = [], threading.Event()

    def work():
        while not done.is_set():
            CAMERA.count_visible(points, threads=4)

    # The library's threads live only during a call, which Python can watch only if it has the GIL.
    worker, deadline = threading.Thread(target=work), time.monotonic() + 100
    worker.start()
    while max(counts, default=0) < before + 3 and time.monotonic() < deadline:
        counts = [len(os.listdir("/proc/self/task"))]
    done.set()
    worker.join()
    assert counts[0] >= before + 3


def test_threads_share_a_lens_and_an_image():
    points, image = cloud(20_000), frusta.PointImage(SIZE)

    def frame(number):
        camera = CAMERA.with_pose(frusta.translation((number, 0, 0)))
        image.draw(CAMERA, points[number::16])
        depth = camera.depth_image(points, point_size=2)
        return depth, camera.unproject_depth(depth)

    with ThreadPoolExecutor(4) as pool:
        frames = tuple(pool.map(frame, range(16)))
    assert_same(image.depth(), CAMERA.depth_image(points))
    assert_same(frames, tuple(map(frame, range(16))))


def test_python_exits_cleanly_while_a_daemon_thread_projects():
    done = python("""
import sys, threading, time
class Slow:
    def __del__(self, sleep=time.sleep): sleep(0.2)  # The call returns while Python shuts down.
sys.slow = Slow()
scope = {"bounds_of": frusta.bounds_of, "points": np.ones((1_000_000, 3))}
threading.Thread(target=exec, args=("while True: bounds_of(points)", scope), daemon=True).start()
time.sleep(0.1)
""")
    assert (done.returncode, done.stderr) == (0, "")


def test_the_backend_is_chosen_at_run_time():
    assert frusta.backend() == os.environ.get("FRUSTA_EXPECT_BACKEND", frusta.backend())
    assert python("print(frusta.backend())", FRUSTA_BACKEND="scalar").stdout == "scalar\n"
    refused = python("frusta.bounds_of([[1, 2, 3]])", FRUSTA_BACKEND="abacus")
    assert "RuntimeError: FRUSTA_BACKEND does not name a backend" in refused.stderr


def test_unfused_arithmetic_has_the_bits_of_the_scalar_reference():
    code = "from scenes import *\nfor make in calibrated, projector:\n"
    code += "    print(make().project_visible(cloud()).x.tobytes().hex())"
    scalar = python(code, FRUSTA_BACKEND="scalar", PYTHONPATH=os.pathsep.join(sys.path))
    cameras = calibrated(arithmetic="unfused"), projector(arithmetic="unfused")
    assert scalar.stdout.split() == [c.project_visible(cloud()).x.tobytes().hex() for c in cameras]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_a_failed_allocation_is_a_memory_error():
    done = python("""
import resource
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**28, used + 2**28))
frusta.PointImage((2**14, 2**14))
""")
    assert "MemoryError: out of memory" in done.stderr


def stored_objects():
    """What pickles/version_1.pickle was made from. That file must never change."""
    fisheye = frusta.CalibratedCamera(
        K + np.array([[0, 2, 0], [0, 0, 0], [0, 0, 0]]),
        SIZE,
        distortion=Distortion.fisheye([0.1, 0.01, 0, 0]),
        pose=[[0, 1, 0, 1], [-1, 0, 0, 2], [0, 0, 1, 3]],
        near=2,
        far=9,
        pixel_center="half",
        depth="distance",
        arithmetic="unfused",
    )
    viewport = frusta.Viewport(x=1, y=2, width=30, height=40, min_depth=0.25, max_depth=0.5)
    flat = frusta.Projector(
        np.diag([0.1, 0.2, 0.3, 1]), viewport, Conventions.opengl().reversed(), arithmetic="unfused"
    )
    return [fisheye, flat, SLAB, frusta.ConvexVolume.casters(flat, (0, 1, 0))]


def answer(thing):
    if isinstance(thing, frusta.ConvexVolume):
        return thing.planes, thing.classify(frusta.Spheres(cloud(), 1))
    return thing.project(cloud(), threads=2)


DERIVED = [
    CAMERA.resized((100, 70)).cropped(3, 4, (50, 60)),
    frusta.CalibratedCamera.from_projection(3 * K @ CAMERA.pose[:3], SIZE),
]


@pytest.mark.parametrize("thing", [CAMERA, PROJECTOR, VOLUME, CASTERS, *DERIVED, *stored_objects()])
def test_a_pickle_gives_the_same_bits(thing):
    protocols = range(2, pickle.HIGHEST_PROTOCOL + 1)
    for twin in [copy.deepcopy(thing), *(pickle.loads(pickle.dumps(thing, p)) for p in protocols)]:
        assert_same(answer(twin), answer(thing))


def test_a_skin_is_pickled():
    skin = frusta.Skin([[0, 1]], [[0.25, 0.75]])
    poses = [np.eye(4), frusta.translation((4, 0, 0))]
    assert pickle.loads(pickle.dumps(skin)).positions(poses, [(0, 1, 2)]).tolist() == [[3, 1, 2]]


def test_stored_pickles_of_version_1_still_open():
    stored = (Path(__file__).parent / "pickles" / "version_1.pickle").read_bytes()
    for got, wanted in zip(pickle.loads(stored), stored_objects(), strict=True):
        assert_same(answer(got), answer(wanted))


def test_a_later_version_is_refused():
    stored = pickle.dumps(CAMERA, 2).replace(b"K\x01", b"K\x63")
    with pytest.raises(ValueError, match="state version 99"):
        pickle.loads(stored)


@pytest.mark.parametrize("thing", [frusta.BakedCloud([]), frusta.PointImage((1, 1))])
def test_what_cannot_be_pickled_says_so(thing):
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(thing)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_cameras_work_in_other_processes(method):
    wanted = answer(CAMERA), answer(PROJECTOR)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert_same(pool.map_async(answer, [CAMERA, PROJECTOR]).get(300), wanted)
