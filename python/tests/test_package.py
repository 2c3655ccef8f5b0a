"""What the installed package says about itself."""

import inspect
from importlib import metadata

import pytest

import frusta
from calls import CAMERA, PROJECTOR, SLAB
from frusta import _spares
from scenes import assert_same, cloud


def test_the_wheel():
    assert metadata.version("frusta") == frusta.__version__
    assert [need.split(">")[0] for need in metadata.requires("frusta")] == ["numpy"]
    files = metadata.files("frusta")
    assert {"py.typed", "_core.pyi"} <= {file.name for file in files}
    assert {file.parts[0] for file in files} == {"frusta", f"frusta-{frusta.__version__}.dist-info"}


@pytest.mark.parametrize("name", frusta.__all__)
def test_everything_public_is_documented(name):
    thing = getattr(frusta, name)
    owners = [each for each in getattr(thing, "__mro__", []) if "frusta" in each.__module__]
    members = [member for each in owners for key, member in vars(each).items() if key[0] != "_"]
    kinds = inspect.isfunction, lambda member: isinstance(member, property | classmethod)
    for each in [thing, *(member for member in members if any(kind(member) for kind in kinds))]:
        assert each.__doc__


@pytest.mark.parametrize("camera", [CAMERA, PROJECTOR])
def test_a_cameras_repr_makes_it_again(camera):
    assert_same(eval(repr(camera), dict(vars(frusta))).project(cloud()), camera.project(cloud()))


def test_other_reprs():
    assert repr(frusta.BakedCloud(cloud(5))) == "<BakedCloud of 5 points>"
    assert repr(frusta.PointImage((4, 3))) == "<PointImage of 4 by 3 pixels>"
    assert repr(SLAB) == "<ConvexVolume of 2 planes>"
    assert repr(frusta.Skin([[0, 1]], [[1, 0]])) == "<Skin of 1 vertices, with 2 joints each>"


@pytest.mark.parametrize("width", [8, 2000])
def test_working_memory_is_bounded(width):
    for height in range(500, 540):
        CAMERA.resized((width, height)).depth_image([], point_size=2)
    assert 0 < len(_spares._kept) <= _spares.MOST_THINGS
    assert sum(size for _, size in _spares._kept.values()) <= _spares.MOST_BYTES
