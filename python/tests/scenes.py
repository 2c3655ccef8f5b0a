"""Cameras and points that several tests share, and projection in plain NumPy."""

import tracemalloc

import numpy as np

import frusta

SIZE = (752, 480)
K = np.array([[458.654, 0, 367.215], [0, 457.296, 248.375], [0, 0, 1]])
EUROC = [-0.28340811, 0.07395907, 0.00019359, 1.76187114e-05]
RVEC, TVEC = np.array([0.1, -0.2, 0.05]), np.array([0.3, -0.1, 0.5])
METAL = frusta.Conventions.metal()


def calibrated(**settings):
    defaults = {
        "distortion": frusta.Distortion.opencv(EUROC),
        "pose": frusta.pose_from_rodrigues(RVEC, TVEC),
    }
    return frusta.CalibratedCamera(K, SIZE, **(defaults | settings))


def projector(conventions=METAL, **settings):
    view = frusta.look_at((1, 2, 9), (0, 0, 0), conventions=conventions)
    lens = frusta.perspective(1.0, SIZE[0] / SIZE[1], 1, 15, conventions=conventions)
    return frusta.Projector(lens @ view, SIZE, conventions, **settings)


def cloud(count=2000, seed=1, dtype=np.float32):
    """Both cameras see some of it."""
    return np.random.default_rng(seed).uniform(-10, 10, (count, 3)).astype(dtype)


def homogeneous(points):
    return np.column_stack([np.asarray(points, np.float64), np.ones(len(points))])


def window(camera, points):
    """x, y, depth and visibility, for a projector with Metal's conventions."""
    x, y, z, w = camera.matrix @ homogeneous(points).T
    visible = (abs(x) <= w) & (abs(y) <= w) & (z >= 0) & (z <= w)
    return (1 + x / w) * SIZE[0] / 2, (1 - y / w) * SIZE[1] / 2, z / w, visible


def assert_same(got, wanted):
    """Two arrays, or two results, have the same types and values."""
    if isinstance(wanted, tuple):
        for one, other in zip(got, wanted, strict=True):
            assert_same(one, other)
    else:
        np.testing.assert_array_equal(got, wanted, strict=True)


def peak_bytes(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
