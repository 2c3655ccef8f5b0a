"""The records of LAS files. test_libraries.py tries the real laspy."""

import pickle

import numpy as np
import pytest

import frusta
from calls import CAMERA, ON_POINTS
from scenes import assert_same, cloud, peak_bytes

SCALE, OFFSET = (2**-10, 2**-9, 2**-8), (0.5, -1, 2)  # Decoding by these is exact.
XYZ = [("X", "<i4"), ("Y", "<i4"), ("Z", "<i4")]
UNALIGNED = [*XYZ, ("intensity", "<u2"), ("flags", "u1")]


def records(count, fields=UNALIGNED):
    table = np.zeros(count, fields)
    table["X"], table["Y"], table["Z"] = (cloud(count) / SCALE).T
    return table


def decoded(table):
    return np.column_stack([table[name] for name in "XYZ"]) * np.array(SCALE) + OFFSET


@pytest.mark.parametrize("name", ON_POINTS)
def test_records_stand_for_their_points(name):
    table = records(300)
    survey = frusta.SurveyPoints(table, SCALE, OFFSET)
    assert_same(ON_POINTS[name](survey), ON_POINTS[name](decoded(table)))


@pytest.mark.parametrize(
    "table",
    [
        records(50)[::-2],
        records(50, [("tag", "u1"), *XYZ]),
        records(50, XYZ[::-1]),
        records(50, [(name, ">i4") for name in "XYZ"]),
        records(1),
        records(0),
    ],
)
def test_other_layouts_slices_and_pickles(table):
    survey, points = frusta.SurveyPoints(table, SCALE, OFFSET), decoded(table)
    assert_same(CAMERA.project(pickle.loads(pickle.dumps(survey))), CAMERA.project(points))
    assert_same(CAMERA.project(survey[1::2]), CAMERA.project(points[1::2]))
    assert_same(np.asarray(survey[points[:, 0] > 0]), points[points[:, 0] > 0])


def test_a_column_is_not_taken_for_points():
    with pytest.raises(IndexError, match="whole points"):
        frusta.SurveyPoints(records(6), SCALE, OFFSET)[:, 2]


def test_records_are_not_copied():
    table, small = records(200_000), CAMERA.resized((8, 8))
    image = frusta.PointImage((8, 8))

    def use():
        survey = frusta.SurveyPoints(table, SCALE, OFFSET)
        small.count_visible(survey), small.depth_image(survey), small.pick(survey, 4, 4)
        image.draw(small, survey), frusta.bounds_of(survey), frusta.BakedCloud(survey)

    assert peak_bytes(use) < 20_000


def test_bad_records_are_refused():
    with pytest.raises(TypeError, match="int32 coordinates, not float32"):
        frusta.SurveyPoints(cloud(3), SCALE, OFFSET)
    with pytest.raises(ValueError, match="fields X, Y and Z, not x, y"):
        frusta.SurveyPoints(np.zeros(3, [("x", "i4"), ("y", "i4")]), SCALE, OFFSET)
    with pytest.raises(ValueError, match="finite"):
        frusta.SurveyPoints(records(3), (1, np.nan, 1), OFFSET)
    with pytest.raises(TypeError, match="masked"):
        frusta.SurveyPoints(np.ma.masked_all((2, 3), np.int32), SCALE, OFFSET)
