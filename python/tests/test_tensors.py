"""Other libraries' arrays, as inputs and as `out`. test_libraries.py tries the real PyTorch."""

import numpy as np
import pytest

import frusta
from calls import CAMERA, COMPACTING, MODEL, WITH_OUT, arrays_of
from scenes import assert_same, cloud


class OnlyDlpack:
    def __init__(self, array, device=1, requires_grad=False):
        self._array, self._device, self.requires_grad = array, device, requires_grad

    def __dlpack__(self, **options):
        return self._array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self._device, 0


class OnlyInterface:
    def __init__(self, array):
        self._array, self.__array_interface__ = array, array.__array_interface__


class OnlyCopies:
    def __array__(self, dtype=None, copy=None):
        return np.zeros((5, 3), np.float32)


KINDS = [OnlyDlpack, OnlyInterface, memoryview]


@pytest.mark.parametrize("kind", KINDS)
def test_inputs(kind):
    points, depth = cloud(), np.ones(CAMERA.size[::-1])
    assert_same(CAMERA.project(kind(points[::2])), CAMERA.project(points[::2]))
    assert_same(frusta.transform(kind(MODEL), kind(points)), frusta.transform(MODEL, points))
    assert_same(CAMERA.unproject_valid(kind(depth)), CAMERA.unproject_valid(depth))
    assert_same(CAMERA.sample(kind(depth), kind(points)), CAMERA.sample(depth, points))


@pytest.mark.parametrize("name", WITH_OUT)
def test_outputs(name):
    points = cloud(300)
    wanted = WITH_OUT[name](points)
    for kind in KINDS:
        room = [
            np.zeros(300 if name in COMPACTING else a.shape, a.dtype) for a in arrays_of(wanted)
        ]
        out = tuple(map(kind, room)) if isinstance(wanted, tuple) else kind(room[0])
        assert_same(WITH_OUT[name](points, out=out), wanted)
        for mine, array in zip(room, arrays_of(wanted), strict=True):
            assert_same(mine[: len(array)], array)


def test_a_tensor_that_overlaps_the_input_changes_no_answer():
    points = cloud()
    wanted = frusta.transform_directions(MODEL, points[:-1])
    assert_same(frusta.transform_directions(MODEL, points[:-1], out=OnlyDlpack(points[1:])), wanted)

    wanted = CAMERA.project(points[:1500])
    out = (*map(OnlyDlpack, points[500:].T), np.empty(1500, np.uint8))
    assert_same(CAMERA.project(points[:1500], out=out), wanted)


def test_indices_may_be_written_to_int32():
    points, index = cloud(), np.zeros(2000, np.int32)
    wanted = CAMERA.select(points, (0, 0, 400, 400))
    assert_same(CAMERA.select(points, (0, 0, 400, 400), out=index), wanted)
    assert index[: len(wanted)].tolist() == wanted.tolist()


@pytest.mark.parametrize(
    ("options", "text"),
    [({"requires_grad": True}, "requires a gradient.*detach"), ({"device": 2}, "is on .*cpu")],
)
def test_gradients_and_other_devices_are_refused(options, text):
    tensor = OnlyDlpack(cloud(5), **options)
    with pytest.raises(TypeError, match=f"points {text}"):
        CAMERA.project(tensor)
    with pytest.raises(TypeError, match=f"out {text}"):
        frusta.transform(MODEL, cloud(5), out=tensor)


def test_an_out_that_would_lose_its_results_is_refused():
    with pytest.raises(TypeError, match="out must be a NumPy array or a CPU tensor"):
        frusta.transform(MODEL, cloud(5), out=OnlyCopies())
    frozen = np.zeros((5, 3), np.float32)
    frozen.flags.writeable = False
    for kind in KINDS:
        with pytest.raises((TypeError, ValueError), match="out is read-only"):
            frusta.transform(MODEL, cloud(5), out=kind(frozen))
    assert not frozen.any()
