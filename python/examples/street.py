"""A made-up street, and what a LiDAR and a camera record there. x is forward, y left and z up."""

import numpy as np
from numpy.typing import NDArray

import frusta

# The least and greatest corners of each box, and its brightness. The LiDAR is at the origin.
BOXES = [
    ((-80, -80, -2.7), (80, 80, -1.7), 0.35),  # The road.
    ((8, -3.8, -1.7), (12, -2, -0.3), 0.95),  # Three vehicles.
    ((14, 1.5, -1.7), (18, 3.3, -0.2), 0.15),
    ((24, -2.5, -1.7), (31, 0, 1.3), 0.8),
    ((9, 4.5, -1.7), (9.25, 4.75, 3), 0.1),  # A post.
    ((-30, 8, -1.7), (35, 16, 6), 0.75),  # Buildings.
    ((-30, -16, -1.7), (28, -8, 4), 0.85),
    ((48, -30, -1.7), (55, 30, 7), 0.6),
]


def cast(
    origin: NDArray[np.floating], directions: NDArray[np.floating]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The distance to the first box along each ray, or infinity, and the brightness there."""
    distance, brightness = np.full(len(directions), np.inf), np.ones(len(directions))
    for least, greatest, shade in BOXES:
        with np.errstate(divide="ignore", invalid="ignore"):
            crossings = (np.array([least, greatest]) - origin)[:, None] / directions
        entries, exits = crossings.min(axis=0), crossings.max(axis=0)
        entry = entries.max(axis=1)
        hit = (entry > 0) & (entry < exits.min(axis=1)) & (entry < distance)
        distance[hit] = entry[hit]
        brightness[hit] = shade * np.array([0.85, 0.65, 1])[entries[hit].argmax(axis=1)]
    return distance, brightness


def sweep() -> NDArray[np.float32]:
    """One turn of 64 rings, with x, y, z and reflectance for each point."""
    angles = np.meshgrid(np.arange(0, 360, 0.2), np.linspace(3, -22, 64))
    around, up = np.radians(angles).reshape(2, -1)
    rays = np.column_stack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])
    distance, reflectance = cast(np.zeros(3), rays)
    hit = np.isfinite(distance)
    return np.column_stack([rays[hit] * distance[hit, None], reflectance[hit]]).astype(np.float32)


def photograph(camera: frusta.CalibratedCamera) -> NDArray[np.float64]:
    """A grey picture of the street, from 0 to 1."""
    width, height = camera.size
    rows, columns = np.indices((height, width))
    _, brightness = cast(camera.position, camera.rays(columns.ravel(), rows.ravel()))
    return brightness.reshape(height, width)
