"""Arrays as people have them."""

import gc
import re

import numpy as np
import pytest

import frusta
from calls import ALL, CAMERA, COMPACTING, MODEL, ON_POINTS, PROJECTOR, WITH_OUT, arrays_of
from scenes import assert_same, cloud, peak_bytes


def read_only(points):
    points = points.copy()
    points.flags.writeable = False
    return points


def in_records(points, align):
    records = np.zeros(
        len(points), np.dtype([("tag", "u1"), ("xyz", points.dtype, 3)], align=align)
    )
    records["xyz"] = points
    return records["xyz"]


READ_IN_PLACE = {
    "packed": np.copy,
    "sweep[:, :3]": lambda p: np.column_stack([p, p[:, 0]])[:, :3],
    "wide[:, 2:5]": lambda p: np.column_stack([p[:, :2], p, p])[:, 2:5],
    "every other row": lambda p: p.repeat(2, axis=0)[::2],
    "Fortran": np.asfortranarray,
    "Fortran sweep[:, :3]": lambda p: np.asfortranarray(np.column_stack([p, p]))[:, :3],
    "read-only": read_only,
    "records": lambda p: in_records(p, align=True),
}
CONVERTED = {
    "other byte order": lambda p: p.astype(p.dtype.newbyteorder()),
    "rows reversed": lambda p: p[::-1].copy()[::-1],
    "columns reversed": lambda p: p[:, ::-1].copy()[:, ::-1],
    "every other column": lambda p: p.repeat(2, axis=1)[:, ::2],
    "Fortran, every other row": lambda p: np.asfortranarray(p.repeat(2, axis=0))[::2],
    "unaligned": lambda p: in_records(p, align=False),
}
LAYOUTS = READ_IN_PLACE | CONVERTED


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("name", ALL)
def test_every_layout_gives_the_same_answer(name, dtype):
    for count in (1, 2, 3, 301):
        points = cloud(count, dtype=dtype)
        wanted = ALL[name](points)
        for arrange in LAYOUTS.values():
            assert_same(ALL[name](arrange(points)), wanted)


@pytest.mark.parametrize("name", ALL)
def test_lists_and_integers_are_doubles_and_halves_are_floats(name):
    whole = cloud(300).astype(np.int32)
    wanted = ALL[name](whole.astype(np.float64))
    doubles = {"dtype": np.float64} if "unproject" in name else {}
    for same in (whole, whole.astype(np.int8), whole.astype(">i8"), whole.tolist()):
        assert_same(ALL[name](same, **doubles), wanted)
    if name in ON_POINTS:
        assert_same(ALL[name](whole.astype(np.float16)), ALL[name](whole.astype(np.float32)))


def test_a_broadcast_point_is_repeated():
    points = np.broadcast_to(np.float32([0, 0, 4]), (50, 3))
    assert_same(CAMERA.project(points), CAMERA.project(points.copy()))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_input_is_copied_once_or_not_at_all(layout, dtype):
    points = LAYOUTS[layout](cloud(100_000, dtype=dtype))
    copies = peak_bytes(lambda: CAMERA.count_visible(points)) / points.nbytes
    assert copies == pytest.approx(int(layout in CONVERTED), abs=0.1)


def test_a_mapped_file_is_read_where_it_lies(tmp_path):
    points = cloud(100_000)
    np.column_stack([points, points[:, 0]]).tofile(tmp_path / "sweep.bin")
    sweep = np.memmap(tmp_path / "sweep.bin", np.float32, "r").reshape(-1, 4)
    assert peak_bytes(lambda: CAMERA.count_visible(sweep[:, :3])) < 10_000
    assert_same(CAMERA.project_visible(sweep[:, :3]), CAMERA.project_visible(points))


@pytest.mark.parametrize("empty", [[], np.empty((0, 3), np.float32), np.empty((0, 4))[:, :3]])
@pytest.mark.parametrize("name", ALL)
def test_no_points_give_an_empty_result(name, empty):
    got, usual = ALL[name](empty), ALL[name](cloud(30, dtype=np.asarray(empty).dtype))
    if name in ("count_visible", "pick"):
        assert not got
    elif name == "bounds_of":
        assert got.tolist() == [[np.inf] * 3, [-np.inf] * 3]
    elif name in ("depth_image", "image.depth", "draws' image", "image.index", "draw"):
        assert set(got.flat) == {frusta.PointImage.NO_POINT if got.dtype == np.uint32 else 0}
    else:
        for array, like in zip(arrays_of(got), arrays_of(usual), strict=True):
            assert (array.shape, array.dtype) == ((0, *like.shape[1:]), like.dtype)


@pytest.mark.parametrize("shape", [(3, 10), (10, 4), (10, 2), (2,), (2, 3, 5), (3, 0)])
@pytest.mark.parametrize("name", ON_POINTS)
def test_a_wrong_shape_is_named(name, shape):
    wanted = r"must have shape \((N|\.\.\.), 3\), not " + re.escape(str(shape))
    with pytest.raises(ValueError, match=wanted):
        ON_POINTS[name](np.zeros(shape))


@pytest.mark.parametrize(
    "points", [None, "points", [["1", "2", "3"]], np.zeros((2, 3), complex), np.zeros((2, 3), bool)]
)
def test_only_real_numbers_are_points(points):
    with pytest.raises(TypeError, match="points must be an array of real numbers"):
        CAMERA.project(points)


def room_like(result, length=None):
    arrays = [np.full((length,) if length else a.shape, 7, a.dtype) for a in arrays_of(result)]
    return type(result)(*arrays) if isinstance(result, tuple) else arrays[0]


@pytest.mark.parametrize("name", WITH_OUT)
def test_out_is_filled_and_returned(name):
    points = cloud()
    wanted = WITH_OUT[name](points)
    out = room_like(wanted, len(points) if name in COMPACTING else None)
    got = WITH_OUT[name](points, out=out)
    assert_same(got, wanted)
    for array, mine in zip(arrays_of(got), arrays_of(out), strict=True):
        assert array.size > 0
        assert (array.base if name in COMPACTING else array) is mine


FAULTS = {
    "dtype": (lambda a: a.astype(np.int64), TypeError),
    "masked": (lambda a: np.ma.array(a, mask=True), TypeError),
    "byte order": (lambda a: a.astype(">u4" if a.dtype.kind == "u" else ">f4"), TypeError),
    "list": (lambda a: a.tolist()[:5], TypeError),
    "read-only": (read_only, ValueError),
    "short": (lambda a: a[:5], ValueError),
    "reversed": (lambda a: a[::-1], ValueError),
    "extra axis": (lambda a: a[None], ValueError),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("name", WITH_OUT)
def test_an_unfit_out_is_refused_untouched(name, fault):
    spoil, error = FAULTS[fault]
    points = cloud()
    out = room_like(WITH_OUT[name](points), len(points) if name in COMPACTING else None)
    spoilt = (spoil(out[0]), *out[1:]) if isinstance(out, tuple) else spoil(out)
    with pytest.raises(error, match="out"):
        WITH_OUT[name](points, out=spoilt)
    assert all((array == 7).all() for array in arrays_of(out))


def test_out_may_have_gaps_and_only_the_room_that_is_needed():
    points = cloud()
    wanted = CAMERA.project_visible(points)
    table = np.full((len(wanted.x), 5), 7, np.float32)
    out = (table[:, 0], table[:, 1], table[:, 2], np.empty_like(wanted.index))
    assert_same(CAMERA.project_visible(points, out=out), wanted)
    assert (table[:, 3:] == 7).all()
    with pytest.raises(ValueError, match="too little room"):
        CAMERA.project_visible(points, out=frusta.Visible.empty(len(wanted.x) - 1))


@pytest.mark.parametrize("layout", [name for name in READ_IN_PLACE if name != "read-only"])
def test_transform_works_in_place(layout):
    points = READ_IN_PLACE[layout](cloud(100_000))
    wanted = frusta.transform(MODEL, points)
    assert peak_bytes(lambda: frusta.transform(MODEL, points, out=points)) < 10_000
    assert_same(points, wanted)


def test_an_out_that_overlaps_the_input_changes_no_answer():
    points = cloud()
    wanted = frusta.transform(MODEL, points[:-1])
    assert_same(frusta.transform(MODEL, points[:-1], out=points[1:]), wanted)

    wanted = PROJECTOR.project_visible(points[:1500])
    out = (*points[500:].T, np.empty(1500, np.uint32))
    assert_same(PROJECTOR.project_visible(points[:1500], out=out), wanted)


def test_outputs_may_not_overlap_each_other():
    out = frusta.Visible.empty(10)
    with pytest.raises(ValueError, match="overlap"):
        CAMERA.project_visible(cloud(10), out=out._replace(y=out.x))


@pytest.mark.parametrize("name", ALL)
def test_a_result_owns_exactly_its_own_memory(name):
    got = ALL[name](cloud())
    gc.collect()
    assert all(a.flags.owndata and a.flags.writeable for a in arrays_of(got))
    ALL[name](cloud(seed=2))
    assert_same(got, ALL[name](cloud()))
