"""Depth order, and bounds that do not move."""

import numpy as np
import pytest

import frusta
from calls import CASTERS, MODEL, PROJECTOR, SLAB, VOLUME, models, runs, spheres
from scenes import assert_same, cloud

POINTS = cloud(3000).astype(np.float32)


def in_order(index, centres, back_to_front=False):
    w = centres[index].astype(np.float64) @ PROJECTOR.matrix[3, :3]
    assert len(index) > 50
    return index[np.argsort(-w if back_to_front else w, kind="stable")]


@pytest.mark.parametrize("backward", [False, True])
def test_what_is_visible_comes_in_the_order_of_its_distance(backward):
    seen = PROJECTOR.project_visible(POINTS, margin=30).index
    order = PROJECTOR.sort_by_depth(POINTS, margin=30, back_to_front=backward)
    assert_same(order, in_order(seen, POINTS, backward))

    order = PROJECTOR.sort_by_depth(spheres(POINTS), back_to_front=backward)
    assert_same(order, in_order(VOLUME.cull(spheres(POINTS)), POINTS, backward))

    placed, boxes = models(POINTS).astype(np.float32), frusta.Boxes(POINTS, POINTS)
    world = POINTS @ placed[0, :3, :3].astype(np.float64).T + MODEL[:3, 3]
    order = PROJECTOR.sort_by_depth(boxes, models=placed, back_to_front=backward)
    assert_same(order, in_order(VOLUME.cull(boxes, models=placed), world, backward))

    faces = runs(POINTS, 3)
    seen = frusta.cull_triangles(PROJECTOR, POINTS, faces, cull="back")
    order = frusta.sort_triangles_by_depth(
        PROJECTOR, POINTS, faces, cull="back", back_to_front=backward
    )
    assert_same(order, in_order(seen, POINTS[faces].mean(axis=1, dtype=np.float64), backward))


@pytest.mark.parametrize("placed", [None, models(POINTS)])
def test_baked_boxes_give_the_unbaked_set(placed):
    boxes, views = frusta.Boxes(POINTS, POINTS + 1), [VOLUME, SLAB, CASTERS]
    baked = frusta.BakedBoxes(boxes, models=placed, threads=2)
    assert len(baked) == len(POINTS)
    assert_same(np.sort(VOLUME.cull(baked)), VOLUME.cull(boxes, models=placed))
    index, masks = baked.view_masks(views)
    every = frusta.view_masks(views, boxes, models=placed)
    assert len(index) == np.count_nonzero(every) > 0
    assert_same(masks, every[index])


def test_models_in_the_wrong_place_are_refused():
    with pytest.raises(ValueError, match="do not move"):
        VOLUME.cull(frusta.BakedBoxes(frusta.Boxes(POINTS, POINTS)), models=models(POINTS))
    with pytest.raises(TypeError, match="only with models"):
        frusta.BakedBoxes(spheres(POINTS))
    with pytest.raises(TypeError, match="with_model"):
        PROJECTOR.sort_by_depth(POINTS, models=models(POINTS))
