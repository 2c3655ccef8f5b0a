"""The real PyTorch and laspy, where they are installed."""

import numpy as np
import pytest

import frusta
from calls import CAMERA, MODEL
from scenes import assert_same, calibrated, cloud, peak_bytes

torch, laspy = pytest.importorskip("torch"), pytest.importorskip("laspy")


def test_tensors_are_read_and_written_in_place():
    points = cloud(100_000)
    tensor, wanted = torch.from_numpy(points.copy()), frusta.transform(MODEL, points)
    assert peak_bytes(lambda: frusta.transform(torch.tensor(MODEL), tensor, out=tensor)) < 50_000
    assert_same(tensor.numpy(), wanted)

    planes = torch.empty((3, 100_000), dtype=torch.float64)
    frusta.transform(MODEL, points, out=planes.T)
    assert_same(planes.numpy().T, frusta.transform(MODEL, points, dtype=np.float64))


def test_a_feature_map_is_sampled():
    features = torch.rand((5, *CAMERA.size[::-1]))
    found, seen = CAMERA.sample(features.permute(1, 2, 0), cloud()), CAMERA.project_visible(cloud())
    rows, columns = torch.from_numpy(np.rint([seen.y, seen.x])).long()
    assert_same(found.values, features[:, rows, columns].T.numpy())


def test_unfit_tensors_are_named():
    tensor = torch.zeros((5, 3))
    for unfit, text in [
        (tensor.clone().requires_grad_(), "requires a gradient"),
        (tensor.to("meta"), "is on meta"),
        (tensor.bfloat16(), "BFloat16|dtype"),
    ]:
        with pytest.raises(TypeError, match=text):
            CAMERA.project(unfit)
        with pytest.raises(TypeError, match=text):
            frusta.transform(MODEL, tensor, out=unfit)
    with pytest.raises(ValueError, match="strides above zero"):
        frusta.transform(MODEL, tensor, out=torch.zeros(3).expand(5, 3))


@pytest.mark.parametrize("point_format", [0, 3, 4, 7, 10])
def test_a_las_file_is_read_in_place(point_format, tmp_path):
    site = np.array([500_000, 4_000_000, 100])
    written = laspy.create(point_format=point_format)
    written.header.scales, written.header.offsets = np.full(3, 0.001), site * 1.0
    written.x, written.y, written.z = (cloud(50_000, dtype=np.float64) + site).T
    written.write(tmp_path / "site.las")

    las = laspy.read(tmp_path / "site.las")
    camera = calibrated(pose=frusta.translation(-site))
    survey = frusta.SurveyPoints(las.points.array, las.header.scales, las.header.offsets)
    assert peak_bytes(lambda: camera.count_visible(survey)) < 10_000
    assert_same(camera.project_visible(survey), camera.project_visible(las.xyz))
    las.X += 1000
    assert_same(frusta.bounds_of(survey), frusta.bounds_of(las.xyz))
