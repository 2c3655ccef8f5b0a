"""Calls on a thread with little stack, and calls whose input another thread is changing."""

import subprocess
import sys
from pathlib import Path


def assert_survives(code):
    """In a process of its own, since a failure is a crash."""
    prelude = "import threading\nimport numpy as np\nimport calls, scenes\n"
    command = [sys.executable, "-c", prelude + code + "print('survived')"]
    done = subprocess.run(
        command, cwd=Path(__file__).parent, capture_output=True, text=True, timeout=300
    )
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, "survived", "")


def test_every_call_fits_a_stack_of_64_kib():
    assert_survives("""
try:
    threading.stack_size(64 * 1024)
except ValueError:  # The system's least is larger.
    threading.stack_size(128 * 1024)
points = scenes.cloud(3000)
for call in calls.ALL.values():
    thread = threading.Thread(target=call, args=(points,))
    thread.start()
    thread.join()
""")


def test_nothing_is_written_past_out_while_another_thread_refills_the_points():
    assert_survives("""
room, camera = 100_000, calls.PROJECTOR
sample = scenes.cloud(3000)
seen = np.tile(sample[camera.project_visible(sample).index[0]], (3 * room, 1))
points, done = seen.copy(), threading.Event()

def refill():
    while not done.is_set():
        points[:] = np.nan
        points[:] = seen

arrays = [np.full(3 * room, 7, part.dtype) for part in camera.project_visible(sample)]
thread = threading.Thread(target=refill, daemon=True)
thread.start()
for _ in range(100):
    try:
        camera.project_visible(points, out=tuple(array[:room] for array in arrays))
    except ValueError:  # Too many were in view when they were counted.
        pass
done.set()
thread.join()
assert all((array[room:] == 7).all() for array in arrays)
""")
